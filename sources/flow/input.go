package flow

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/jsonwalk"
	"github.com/spectool/spectool/sdk/textfile"
)

const whatHoldsEdges = "edges are in the output of `flowctl show ID --json` for each spec, " +
	"in an array of {id, title, status, plan_review, deps}, and in .flow/ itself, which is read without --input"

// inputReader takes any run of flowctl's replies, and arrays of them.
type inputReader struct {
	*project
	cursor jsonwalk.Cursor

	// holdsEdges says that some spec has a key for edges, even an empty one.
	holdsEdges bool
	refusal    error
}

func (p *project) readInput(ctx context.Context) error {
	input := &inputReader{project: p}
	if err := input.read(ctx); err != nil {
		return fmt.Errorf("%s: %w", p.request.Input.Name, err)
	}
	p.sortItems()
	p.dropRepeats()
	p.countTasks(p.items[p.specCount:], p.nodes[p.specCount:])
	if !p.want.Any(sdk.ContentTasks) {
		p.items, p.nodes = p.items[:p.specCount], p.nodes[:p.specCount]
	}
	return nil
}

// sortItems puts the specs before the tasks, each in flowctl's order. It moves
// them in place, since the nodes are most of a large project's memory.
func (p *project) sortItems() {
	order := make([]int32, len(p.items))
	for index := range order {
		order[index] = int32(index)
	}
	slices.SortFunc(order, func(a, b int32) int {
		switch first, second := p.items[a].name, p.items[b].name; {
		case first.isTask() == second.isTask():
			return cmp.Or(compareNames(first, second), cmp.Compare(a, b))
		case first.isTask():
			return 1
		default:
			return -1
		}
	})
	for start := range order {
		at := int32(start)
		for order[at] != int32(start) {
			from := order[at]
			p.items[at], p.items[from] = p.items[from], p.items[at]
			p.nodes[at], p.nodes[from] = p.nodes[from], p.nodes[at]
			order[at], at = at, from
		}
		order[at] = at
	}
}

// dropRepeats keeps the first of the replies about a spec. A task may rightly come
// twice, inside its spec's reply and in its own, and keeps its last.
func (p *project) dropRepeats() {
	kept := 0
	for index := range p.items {
		switch current := &p.items[index]; {
		case kept == 0 || p.items[kept-1].id != current.id:
			kept++
		case !current.isTask():
			p.items[kept-1].warn(&p.nodes[kept-1], sdk.CodeInvalidField, located{text: current.id, line: p.nodes[index].Line},
				current.id+" is listed again, and only its first entry counts", "list each spec once")
			p.specCount--
			continue
		}
		p.items[kept-1], p.nodes[kept-1] = p.items[index], p.nodes[index]
	}
	p.items, p.nodes = p.items[:kept], p.nodes[:kept]
}

func (r *inputReader) read(ctx context.Context) error {
	if len(r.request.Input.Data) > r.request.Limits.Of(sdk.LimitDataBytes) {
		return r.request.Limits.Exceeded(sdk.LimitDataBytes)
	}
	text := r.reader.Decode(r.request.Input.Name, r.request.Input.Data)
	most := min(bytes.Count(text, []byte(`"id"`)), r.request.Limits.Of(sdk.LimitNodes))
	r.items, r.nodes = make([]item, 0, most), make([]sdk.Node, 0, most)
	r.cursor.Reset(text, r.request.Limits)
	for r.cursor.More() && ctx.Err() == nil {
		if r.cursor.Kind() == jsontext.KindBeginArray {
			r.readList(true)
		} else {
			r.readObject(true)
		}
	}
	switch err := cmp.Or(ctx.Err(), r.refusal, r.cursor.Err()); {
	case err != nil:
		return err
	case r.specCount == 0:
		return errors.New("it holds no specs, and so no edges; " + whatHoldsEdges)
	case !r.holdsEdges:
		return errors.New("it lists specs but holds no edges between them, as with `flowctl specs --json`; " + whatHoldsEdges)
	default:
		return nil
	}
}

func (r *inputReader) readList(isReply bool) {
	for range r.cursor.Elements() {
		r.readObject(isReply)
	}
}

// readObject reads a whole reply, or a row of one of a reply's lists.
func (r *inputReader) readObject(isReply bool) {
	var (
		found   = record{earlier: r.items}
		failed  bool
		failure string
		line    = r.cursor.Line()
		isList  bool
	)
	for key := range r.cursor.Members() {
		switch field := string(key); {
		case field == "success":
			failed = r.cursor.Text() == "false"
		case field == "error":
			failure = r.cursor.Text()
		case isReply && (field == "specs" || field == "epics" || field == "tasks") && r.cursor.Kind() == jsontext.KindBeginArray:
			isList = true
			r.readList(false)
		default:
			found.readMember(&r.cursor, key)
		}
	}
	switch {
	case r.cursor.Err() != nil:
	case failed:
		r.refuse(line, fmt.Sprintf("flowctl failed with %q", cmp.Or(failure, "success: false")))
	case found.id.text != "":
		r.add(&found, line)
	case !isList:
		r.refuse(line, "this object has no id, and holds no edges")
	}
}

func (r *inputReader) refuse(line int, cause string) {
	if r.refusal == nil {
		r.refusal = &textfile.SyntaxError{Line: line, Cause: cause + "; " + whatHoldsEdges}
	}
}

func (r *inputReader) add(found *record, line int) {
	parsed := parseName(found.id.text)
	if len(r.items) >= r.request.Limits.Of(sdk.LimitNodes) {
		r.refusal = cmp.Or(r.refusal, r.request.Limits.Exceeded(sdk.LimitNodes))
		return
	}
	r.items = append(r.items, item{name: parsed})
	r.nodes = append(r.nodes, sdk.Node{ID: parsed.id, Kind: sdk.KindSpec, File: r.request.Input.Name, Line: line})
	added, node := &r.items[len(r.items)-1], &r.nodes[len(r.nodes)-1]
	if parsed.isTask() {
		node.Kind = sdk.KindTask
		added.fillTask(node, found)
		return
	}
	edges := firstPresent(found.specEdges, found.deps, found.taskEdges)
	r.holdsEdges = r.holdsEdges || edges.line > 0
	added.fillSpec(node, found, edges)
	r.specCount++
}
