package attribution

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/sdk"
)

// log is newest first.
type log []git.Commit

// add puts a commit after the others. A path starts with "+" if it is added, or "-" if it is deleted.
func (l *log) add(message string, paths ...string) *git.Commit {
	commit := git.Commit{ID: fmt.Sprint("c", len(*l)+1)}
	commit.Subject, commit.Body, _ = strings.Cut(message, "\n")
	if len(*l) > 0 {
		commit.Parents = []string{(*l)[0].ID}
	}
	for _, path := range paths {
		commit.Files = append(commit.Files, git.FileChange{Path: strings.TrimLeft(path, "+-"), Added: path[0] == '+', Deleted: path[0] == '-'})
	}
	*l = slices.Insert(*l, 0, commit)
	return &(*l)[0]
}

// graphOf has finished specs, each in specs/ID.md.
func graphOf(ids ...string) *core.Graph {
	nodes := list.Map(ids, func(id string) sdk.Node {
		return sdk.Node{ID: id, Kind: sdk.KindSpec, State: sdk.StateDone, File: "specs/" + id + ".md"}
	})
	return core.Link([]core.Part{{Project: "p", Source: "specs", Reply: &sdk.LoadReply{Nodes: nodes}}})
}

func (l *log) project(ids ...string) *Project {
	return New(graphOf(ids...), map[string]History{"p": {Commits: *l}}).Project("p")
}

func idsOf(work []*Work) string {
	return strings.Join(list.Map(work, func(w *Work) string { return w.Node.ID }), " ")
}

func linked(c *Commit) string {
	return idsOf(list.Map(c.Links, func(link Link) *Work { return link.Work }))
}

func TestMessagesThatNameWork(t *testing.T) {
	for message, want := range map[string]string{
		"task-12: add search":                           "task-12",
		"Add search (TASK-012)":                         "task-12",
		"Add search\nCloses task-12":                    "task-12",
		"feat(1): more":                                 "001-request",
		"Export (spec 001)":                             "001-request",
		"feat(7): more":                                 "",
		"task-120: another":                             "",
		"Rational(1, 0) returns zoo":                    "",
		"Rational(1): no longer zoo":                    "",
		"test(1, 0) is false":                           "",
		"fix(api, 001)!: more":                          "001-request",
		"Fix #12":                                       "",
		"Tidy\nThis is much like what task-12 did once": "",
	} {
		var history log
		history.add(message, "src/a.ts")
		if got := linked(history.project("task-12", "001-request").Commits[0]); got != want {
			t.Errorf("%q: got %q, want %q", message, got, want)
		}
	}
}

func TestACommitOfYearsBeforeASpecIsNotForIt(t *testing.T) {
	var history log
	for _, year := range []int{2015, 2024} {
		history.add("Follow RFC 1", "src/a.ts").Time = time.Date(year, 1, 1, 0, 0, 0, 0, time.UTC)
	}
	links := history.project("001-request").Work[0].Links
	if len(links) != 1 || links[0].Commit.Time.Year() != 2024 {
		t.Errorf("got %v", links)
	}
}

func TestBranchesThatNameWork(t *testing.T) {
	project := new(log).project("004-vaults", "120-sort", "task-12", "add-dark-mode", "billing")
	for branch, want := range map[string]string{
		"004-vaults": "004-vaults", "origin/feat/004-rename": "004-vaults", "me/TASK-12-search": "task-12", "feat/add-dark-mode": "add-dark-mode",
		"feature/billing": "billing", "120-fix-crash": "", "fix/4-typo": "", "origin/pr-12": "", "main": "", "a//b": "",
	} {
		if got := idsOf(project.NamedByBranch(branch)); got != want {
			t.Errorf("%s: got %q, want %q", branch, got, want)
		}
	}
}

func TestCommitsThatEditASpecOrAreMergedForIt(t *testing.T) {
	var history log
	history.add("Work", "src/a.ts", "src/c.ts", "specs/012-search.md")
	history.add("Move", "-src/c.ts", "+src/moved/c.ts")
	history.add("Reformat", "src/d.ts", "specs/012-search.md", "specs/014-page.md", "specs/015-zoom.md")
	history.add("More work", "src/b.ts")
	history.add("Merge pull request #3 from team/013-sort").Parents = []string{"c3", "c4"}
	project := history.project("012-search", "013-sort", "014-page", "015-zoom")
	got := list.Map(project.Commits, func(c *Commit) string { return fmt.Sprint(c.Code, " for ", linked(c), " by ", c.Landing.ID) })
	want := []string{
		"[] for  by c5", "[src/b.ts] for 013-sort by c5", "[src/d.ts] for  by c3", "[src/moved/c.ts] for  by c2",
		"[src/a.ts src/moved/c.ts] for 012-search by c1",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if edits := project.Work[0].Edits; len(edits) != 2 || edits[1].ID != "c1" {
		t.Errorf("edits: %v", edits)
	}
}
