package flow

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/jsonwalk"
)

const whatHoldsEdges = "edges are in the output of `flowctl show ID --json` for each spec, " +
	"in an array of {id, title, status, plan_review, deps}, and in .flow/ itself, which is read without --input"

// inputItem is a spec or task of flowctl's output.
type inputItem struct {
	item
	node sdk.Node
}

// inputReader takes any run of flowctl's replies, and arrays of them.
type inputReader struct {
	*project
	cursor jsonwalk.Cursor

	specs, tasks []*inputItem
	// holdsEdges says that some spec has a key for edges, even an empty one.
	holdsEdges bool
	refusal    error
}

func (p *project) readInput(ctx context.Context) error {
	input := &inputReader{project: p}
	if err := input.read(ctx); err != nil {
		return fmt.Errorf("%s: %w", p.request.Input.Name, err)
	}
	byName := func(a, b *inputItem) int { return compareNames(a.name, b.name) }
	slices.SortStableFunc(input.specs, byName)
	input.specs = withoutRepeats(input.specs)
	// A task may come twice: inside its spec's reply, and in its own.
	slices.Reverse(input.tasks)
	slices.SortStableFunc(input.tasks, byName)
	input.tasks = slices.CompactFunc(input.tasks, func(a, b *inputItem) bool { return a.id == b.id })

	all := slices.Concat(input.specs, input.tasks)
	p.items, p.nodes = make([]item, len(all)), make([]sdk.Node, len(all))
	for index, found := range all {
		p.items[index], p.nodes[index] = found.item, found.node
	}
	p.specCount = len(input.specs)
	p.countTasks(p.items[p.specCount:], p.nodes[p.specCount:])
	if !p.want.Any(sdk.ContentTasks) {
		p.items, p.nodes = p.items[:p.specCount], p.nodes[:p.specCount]
	}
	return nil
}

// withoutRepeats keeps the first of the replies about one spec.
func withoutRepeats(sorted []*inputItem) []*inputItem {
	kept := sorted[:0]
	for _, spec := range sorted {
		if len(kept) == 0 || kept[len(kept)-1].id != spec.id {
			kept = append(kept, spec)
			continue
		}
		first := kept[len(kept)-1]
		first.warn(&first.node, sdk.CodeInvalidField, located{text: spec.id, line: spec.node.Line},
			spec.id+" is listed again, and only its first entry counts", "list each spec once")
	}
	return kept
}

func (r *inputReader) read(ctx context.Context) error {
	if len(r.request.Input.Data) > r.request.Limits.Of(sdk.LimitDataBytes) {
		return r.request.Limits.Exceeded(sdk.LimitDataBytes)
	}
	r.cursor.Reset(r.reader.Decode(r.request.Input.Name, r.request.Input.Data), r.request.Limits)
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
	case len(r.specs) == 0:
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
		found   record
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
	if len(r.specs)+len(r.tasks) >= r.request.Limits.Of(sdk.LimitNodes) {
		r.refusal = cmp.Or(r.refusal, r.request.Limits.Exceeded(sdk.LimitNodes))
		return
	}
	added := &inputItem{
		item: item{name: parsed},
		node: sdk.Node{ID: parsed.id, Kind: sdk.KindSpec, File: r.request.Input.Name, Line: line, Nicknames: parsed.nicknames()},
	}
	if parsed.isTask() {
		added.node.Kind = sdk.KindTask
		added.fillTask(&added.node, found)
		r.tasks = append(r.tasks, added)
		return
	}
	edges := firstPresent(found.specEdges, found.deps, found.taskEdges)
	r.holdsEdges = r.holdsEdges || edges.line > 0
	added.fillSpec(&added.node, found, edges)
	r.specs = append(r.specs, added)
}
