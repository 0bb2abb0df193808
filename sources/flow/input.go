package flow

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/jsonwalk"
	"github.com/spectool/spectool/sdk/textfile"
)

const whatHoldsEdges = "edges are in the output of `flowctl show ID --json` for each spec, " +
	"in an array of {id, title, status, plan_review, deps}, and in .flow/ itself, which is read without --input"

// inputReader reads flowctl's replies, which may follow each other or stand in arrays.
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
	p.specs = sortedWithoutRepeats(p.specs)
	p.tasks = sortedWithoutRepeats(p.tasks)
	p.countTasks(p.tasks)
	if !p.want.Any(sdk.ContentTasks) {
		p.tasks = nil
	}
	return nil
}

// sortedWithoutRepeats keeps the first of the replies about a spec. A task may rightly
// come twice, inside its spec's reply and in its own, and keeps its last.
func sortedWithoutRepeats(items []item) (kept []item) {
	slices.SortStableFunc(items, func(a, b item) int { return compareNames(a.name, b.name) })
	for _, current := range items {
		switch last := len(kept) - 1; {
		case last < 0 || kept[last].id != current.id:
			kept = append(kept, current)
		case current.isTask():
			kept[last] = current
		default:
			kept[last].warn(sdk.CodeInvalidField, located{text: current.id, line: current.node.Line},
				current.id+" is listed again, and only its first entry counts", "list each spec once")
		}
	}
	return kept
}

func (r *inputReader) read(ctx context.Context) error {
	if len(r.request.Input.Data) > r.request.Limits.Of(sdk.LimitDataBytes) {
		return r.request.Limits.Exceeded(sdk.LimitDataBytes)
	}
	text := r.reader.Decode(r.request.Input.Name, r.request.Input.Data)
	r.cursor.Reset(text, r.request.Limits)
	for r.cursor.More() && ctx.Err() == nil {
		if r.cursor.Kind() == '[' {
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
		case isReply && (field == "specs" || field == "epics" || field == "tasks") && r.cursor.Kind() == '[':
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
	if len(r.specs)+len(r.tasks) >= r.request.Limits.Of(sdk.LimitNodes) {
		r.refusal = cmp.Or(r.refusal, r.request.Limits.Exceeded(sdk.LimitNodes))
		return
	}
	added := newItem(parseName(found.id.text), r.request.Input.Name, line)
	if added.isTask() {
		added.fillTask(found)
		r.tasks = append(r.tasks, added)
		return
	}
	edges := firstPresent(found.specEdges, found.deps, found.taskEdges)
	r.holdsEdges = r.holdsEdges || edges.line > 0
	added.fillSpec(found, edges)
	r.specs = append(r.specs, added)
}
