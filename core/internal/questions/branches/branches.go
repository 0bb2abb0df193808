// Package branches lists the work that is not on the main line yet.
package branches

import (
	"context"
	"reflect"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/branches"
	"github.com/spectool/spectool/core/internal/config"
	"github.com/spectool/spectool/core/internal/lookup"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// codeUnchecked is a warning: with --fail, some merges could not be tried, so there may be more conflicts.
const codeUnchecked sdk.Code = "merges-unchecked"

// Question lists the branches and worktrees with their specs, their collisions and an order to merge them in.
var Question = &query.Question{
	Name: "branches", Summary: "Show the work on other branches and worktrees, and what collides",
	Doc: "It reads local branches, remote-tracking ones and the uncommitted edits of worktrees. Merged and old branches\n" +
		"are only counted. It never fetches, and changes nothing in the repository.",
	Examples: []string{"branches", "branches --base origin/dev --active 90d", "branches --fail"},
	ReadOnly: true,
	Tool: query.Tool{
		Doc:  "List the unmerged branches and worktrees with the specs they are for, their conflicts, and an order to merge in.",
		When: "before you merge, or to see what other agents are changing.", Narrow: "active",
		Ranked: true, Core: true,
	},
	Codes:  []sdk.Code{codeUnchecked},
	Output: reflect.TypeFor[output](),
	New:    func() query.Request { return &request{active: "30d"} },
}

type request struct {
	base, active string
	fail         bool
	limit        *int
}

func (r *request) Params() []query.Param {
	return []query.Param{
		{
			Name: "base", Value: query.String(&r.base),
			Doc: "the main line's `REF` (default: the remote's default branch, or main, master, trunk or develop)",
		},
		{Name: "active", Value: query.String(&r.active), Doc: "leave out branches that last changed more than `AGE` before the newest commit"},
		{
			Name: "fail", Value: query.Bool(&r.fail), Gate: true, Offered: query.CommandOnly,
			Doc: "exit 3 if git cannot merge some branch, or a merge could not be tried",
		},
		{Name: "limit", Value: query.OptionalInt(&r.limit, 0), Doc: "show at most `N` rows of each list; 0 is no limit"},
	}
}

// Result is the work in flight.
type Result struct {
	*branches.Survey
	// Collisions has the survey's, and then the predicted ones.
	Collisions []branches.Collision
	Order      []*branches.Step

	*request
	session *query.Session
}

func (r *request) Run(ctx context.Context, session *query.Session) (*query.Answer, error) {
	active, isAge := config.ParseAge(r.active)
	if !isAge {
		return nil, query.Errorf(query.Usage, "%s takes days or weeks, such as 30d or 8w, not %q", session.Flag("active"), r.active)
	}
	loader := branches.Start(ctx, &session.Layout, branches.Options{Base: r.base, Active: active, Scope: branches.AllConflicts})
	defer loader.Close()
	graph, err := session.Load(ctx, query.Need{Content: branches.Content})
	if err != nil && query.ErrorOf(err).Kind == query.NoSource { // The first spec may be on a branch.
		graph = core.Link(nil)
	} else if err != nil {
		return nil, err
	}
	survey, err := loader.Survey(ctx, session, graph)
	if err != nil {
		return nil, err
	}
	if survey.Err != nil && r.base != "" && survey.Base == "" {
		return nil, lookup.GitError(survey.Err)
	}
	forecasts, err := survey.Forecast(ctx, session)
	if err != nil {
		return nil, err
	}
	result := &Result{
		Survey: survey, Collisions: slices.Concat(survey.Collisions, forecasts), Order: survey.MergeOrder(), request: r, session: session,
	}
	answer := session.NewAnswer(graph, nil)
	answer.Failed = result.count(branches.Conflict) > 0
	if r.fail && (survey.Unsure || survey.Err != nil) {
		answer.Diagnostics = append(answer.Diagnostics, sdk.Diagnostic{
			Severity: sdk.SeverityWarning, Code: codeUnchecked, Unread: true, File: ".git",
			Message: "not every merge could be tried, so there may be more conflicts", Fix: "use git 2.39 or later, in a full clone",
		})
	}
	if r.limit != nil {
		answer.Limit = *r.limit
	}
	return answer.With(result), nil
}

func (r *Result) count(kind branches.Kind) (count int) {
	for _, collision := range r.Collisions {
		if collision.Kind == kind {
			count++
		}
	}
	return count
}

// notes says what could not be seen.
func (r *Result) notes() []string {
	if r.Err != nil && !r.Unsure {
		return append(slices.Clone(r.Notes), "A project's branches cannot be read, because "+r.Err.Error()+".")
	}
	return r.Notes
}
