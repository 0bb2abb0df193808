package documents

import (
	"strings"
	"testing"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/fixture"
)

var sample = fixture.Sample{Source: New(), Options: map[string]string{"files": "docs/*.{md,rst}, docs/*/kep.yaml, !docs/README.md"},
	Files: map[string]string{
		"docs/README.md":     "# Records\n",
		"docs/0001-files.md": "---\nstatus: superseded by [ADR-0002](0002-sql.md)\ndate: 2026-01-05\n---\n# Use files\n",
		"docs/0002-sql.md":   "---\nstatus: { accepted }\n---\n# Use SQL\n",
		"docs/0003-cache.md": "# Cache\n\nDate: 2026-02-01\n\n## Status\n\nProposed\n\nAmends [2. SQL](0002-sql.md)\n\n## Context\n",
		"docs/0004-queue.md": "# Queue\n\n- **Status**: In Progress\n- **Depends on**: ADR-3, 2\n",
		"docs/pep-0008.rst":  "PEP: 8\nTitle: A title that\n   wraps\nStatus: Final\nRequires:  1,\n  4\n\nRequires: 99\n",
		"docs/5-a/kep.yaml":  "title: A\nstatus: implemented\nsee-also: [n/a, /docs/6-b/README.md]\n",
		"docs/6-b/kep.yaml":  "title: B\nstatus: draft\nrequires: [8, 77]\n",
	}}

func TestConforms(t *testing.T) { sample.Conforms(t) }
func FuzzFiles(f *testing.F)    { sample.Option("id-key", "pep").Fuzz(f) }

func TestUnreadableIsNotAbsent(t *testing.T) {
	sample.ReportsEach(t, "docs", "docs/0002-sql.md", "docs/5-a/kep.yaml")
}

func TestEachStyleOfHeader(t *testing.T) {
	reply := sample.Load(t)
	fixture.Equal(t, fixture.States(reply, sdk.KindSpec),
		"0001-files done", "0002-sql done", "0003-cache open", "0004-queue active", "5-a done", "6-b open", "pep-0008 done")
	fixture.Equal(t, fixture.Links(reply, sdk.DependsOn, ""),
		"0004-queue 0002-sql", "0004-queue 0003-cache", "6-b 77", "6-b pep-0008", "pep-0008 0001-files", "pep-0008 0004-queue")
	fixture.Equal(t, fixture.Links(reply, sdk.Related, ""), "0001-files 0002-sql", "0003-cache 0002-sql", "5-a 6-b")
	fixture.Equal(t, fixture.Problems(reply))
	first := fixture.Node(t, reply, "0001-files")
	fixture.Equal(t, []string{first.Title, first.Status, string(first.Created), fixture.Node(t, reply, "pep-0008").Title},
		"Use files", "superseded", "2026-01-05", "A title that wraps")
}

func TestOptions(t *testing.T) {
	reply := fixture.Sample{Source: New(), Options: map[string]string{
		"files": "rfc", "id-key": "RFC", "title-key": "name", "status-key": "stage", "needs-keys": "After", "done-statuses": "last call",
		"held-statuses": "parked", "area-key": "team",
	}}.With(
		"rfc/a.md", "---\nrfc: 010\nname: A\nstage: Last-Call\nteam: core\n---\n",
		"rfc/b.md", "---\nrfc: 11\nstage: parked\nafter: 10\n---\n",
		"rfc/c.md", "---\nrfc: 11\nstage: last\n---\n",
	).Load(t)
	fixture.Equal(t, fixture.States(reply, sdk.KindSpec), "010 done", "11 open", "c open")
	fixture.Equal(t, fixture.Links(reply, sdk.DependsOn, ""), "11 010")
	fixture.Equal(t, fixture.Problems(reply), "unknown-status rfc/c.md:3", "duplicate-number rfc/c.md:1")
	first := fixture.Node(t, reply, "010")
	fixture.Equal(t, []string{first.Title, first.Area, fixture.Node(t, reply, "11").Hold}, "A", "core", "status is parked")
}

func TestUnclearDependenciesAreReported(t *testing.T) {
	for _, line := range []string{"requires: the cache work", "requires: https://example.com/9", "blocked_by: 3", "requires: {a: 3}"} {
		reply := sample.With("docs/0002-sql.md", "---\n"+line+"\nstatus: draft\n---\n").Load(t)
		fixture.Equal(t, fixture.Problems(reply), "unread-dependency docs/0002-sql.md:2")
	}
}

func TestABadPatternFailsEveryGate(t *testing.T) {
	for _, pattern := range []string{"", "doc/*.md", "docs/[", "../*.md", "/etc/*", "!docs/README.md", strings.Repeat("{a,b}", 30)} {
		reply := sample.Option("files", pattern).Load(t)
		fixture.Equal(t, append(fixture.IDs(reply), fixture.Problems(reply)...), "no-documents :0")
		fixture.Same(t, reply.Diagnostics[0].Unread, true)
	}
}

func TestAStatusIsNotGuessedFromItsFirstWord(t *testing.T) {
	for header, want := range map[string]string{
		"Status: ✅ Done": "done", "Status: Accepted (2026-01-05)": "done", "Status: Done on 5 May": "done",
		"Status: Cancelled": "done", "Status: blocked": "open held", "# A\n\n| Status | Accepted |\n|--|--|": "done",
		"Status: Final review pending": "open unknown-status", "Status: Complete rewrite needed": "open unknown-status",
		"# No status": "open unknown-status", "+++\nstatus = \"accepted\"\n+++": "open unknown-status",
	} {
		reply := fixture.Sample{Source: New()}.Option("files", "*.md").With("a.md", header+"\n").Load(t)
		facts := []string{string(reply.Nodes[0].State)}
		if reply.Nodes[0].Hold != "" {
			facts = append(facts, "held")
		}
		for _, problem := range reply.Diagnostics {
			facts = append(facts, string(problem.Code))
		}
		if got := strings.Join(facts, " "); got != want {
			t.Errorf("%q gave %q, want %q", header, got, want)
		}
	}
}

var plans = fixture.Sample{Source: New(), Options: map[string]string{"files": "*.plan.md", "title-key": "name", "tasks-key": "todos"}}.With(
	"cart.plan.md", `---
name: Cart
todos:
  - {id: model, content: Add the model, status: completed}
  - id: form
    content: Add the form
    status: in_progress
    dependencies: [model]
---
`, "old.plan.md", "# Old\n- [x] Ship\n")

func FuzzTasks(f *testing.F) { plans.Fuzz(f) }

func TestTasksInTheHeader(t *testing.T) {
	reply := plans.Load(t)
	fixture.Equal(t, fixture.States(reply, sdk.KindSpec), "cart.plan active", "old.plan done")
	fixture.Equal(t, fixture.States(reply, sdk.KindTask), "cart.plan/model done", "cart.plan/form active")
	fixture.Equal(t, append(fixture.Links(reply, sdk.DependsOn, "cart.plan/"), fixture.Problems(reply)...), "form model")
	fixture.Same(t, fixture.Node(t, reply, "cart.plan/form").Line, 5)
}
