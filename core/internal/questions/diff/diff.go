// Package diff says how the plan changed between two revisions.
package diff

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"sync"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/lookup"
	"github.com/spectool/spectool/core/internal/schedule"
	"github.com/spectool/spectool/core/internal/snapshot"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// Question compares the plan at two revisions.
var Question = &query.Question{
	Name: "diff", Summary: "Show how the plan changed between two revisions",
	Doc: `Each end is a git ref, a date such as 2026-03-01, or an age such as 7d. TO is the
working tree unless given. Nothing in the repository is changed.`,
	Examples: []string{"diff 7d", "diff origin/main --format markdown", "diff v1.0 v1.1 --code"},
	ReadOnly: true,
	Tool: query.Tool{
		Doc:  "Show how the plan changed between two revisions: work added, finished or unblocked, and new edges and cycles.",
		When: "for what changed in the plan since a commit or a date.", Narrow: "a nearer from", Ranked: true, Core: true,
		Conclusions: []string{"cycles_added", "finished", "newly_ready"},
	},
	Codes:  []sdk.Code{snapshot.CodeNotInHistory},
	Output: reflect.TypeFor[Result](),
	New:    func() query.Request { return &request{} },
}

type request struct {
	from, to    string
	tasks, code bool
	limit       *int
}

func (r *request) Params() []query.Param {
	return []query.Param{
		{Name: "from", Arg: "FROM", Required: true, Value: query.String(&r.from), Doc: "a git ref, a date, or an age such as 7d"},
		{Name: "to", Arg: "TO", Value: query.String(&r.to), Doc: "the same as from (default: the working tree)"},
		{Name: "tasks", Value: query.Bool(&r.tasks), Doc: "compare tasks too"},
		{Name: "code", Value: query.Bool(&r.code), Doc: "add the imports between folders"},
		{Name: "limit", Value: query.OptionalInt(&r.limit, 0), Doc: "show at most `N` rows of each list; 0 is no limit (default: 15 in text)"},
	}
}

func (r *request) Run(ctx context.Context, session *query.Session) (*query.Answer, error) {
	if session.FromInput {
		return nil, query.Errorf(query.Usage, "diff reads a project's history, and so takes no input")
	}
	span, err := resolve(ctx, session, r.from, r.to)
	if err != nil {
		return nil, lookup.GitError(err)
	}
	before, after, err := r.read(ctx, session, span)
	if err != nil {
		return nil, lookup.GitError(err)
	}
	if before.Len()+after.Len()+core.Vertex(len(before.Unread())+len(after.Unread())) == 0 {
		if _, err := session.Load(ctx, query.Need{Content: sdk.ContentSpecs}); err != nil { // This error says what was looked for.
			return nil, r.withCodeAdvice(err)
		}
	}
	result := &Result{From: span.from, To: span.to, request: r, session: session, before: before, after: after}
	result.compare(sync.OnceValue(func() map[string]string { return span.renames(ctx, session) }))
	if r.code {
		result.compareFolders()
	}
	answer := &query.Answer{Diagnostics: slices.Concat(unreadAt(before, span.from), unreadAt(after, span.to))}
	if r.limit != nil {
		answer.Limit = *r.limit
	}
	return answer.With(result), nil
}

// withCodeAdvice tells a project that has no specs what diff can still show.
func (r *request) withCodeAdvice(err error) error {
	failure := query.ErrorOf(err)
	if failure.Kind != query.NoSource || r.code {
		return err
	}
	advice := query.Step("Compare the imports between folders with ", "", ".", "code")
	return failure.Try(failure.Fix, slices.Insert(failure.Advice, 0, advice)...)
}

func (r *request) read(ctx context.Context, session *query.Session, span *span) (before, after *core.Graph, err error) {
	need := schedule.Need(r.tasks)
	need.Content |= sdk.ContentProgress
	if r.code {
		need.Content |= sdk.ContentCode
	}
	reader, err := snapshot.NewReader(ctx, session, need, span.repositories)
	if err != nil {
		return nil, nil, err
	}
	var other sync.WaitGroup
	var afterErr error
	other.Go(func() { after, afterErr = reader.Read(ctx, span.to.commits) })
	before, err = reader.Read(ctx, span.from.commits)
	other.Wait()
	return before, after, cmp.Or(err, afterErr)
}

// unreadAt says at which end something could not be read.
func unreadAt(graph *core.Graph, at Revision) []sdk.Diagnostic {
	unread := graph.Unread()
	for i := range unread {
		if at.commits != nil && unread[i].Code != query.CodeMissingPlugin {
			unread[i].Message = "at " + at.label() + ": " + unread[i].Message
			unread[i].Fix = "" // A commit cannot be repaired.
			unread[i].Advice = nil
		}
	}
	return unread
}
