package openspec

import (
	"testing"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/fixture"
)

const (
	login  = "openspec/changes/add-login/"
	prefix = "add-login/"
)

var sample = fixture.Sample{Source: New(), Files: map[string]string{
	login + "proposal.md": "# Change: Log in\n\n- **Depends on** `add-users`; see `add-teams`\n\nDependencies: `bcrypt`\n",
	login + "tasks.md":    "## 1. Work\n- [x] 1.1 Schema\n* [~] 1.2 Form\n1. [] No number\n- [A](link)\n- [WIP] no task\n",

	login + ".openspec.yaml":                    "schema: spec-driven\ncreated: 2026-02-01\n",
	login + "specs/auth/spec.md":                "## ADDED Requirements\n",
	"openspec/changes/add-teams/.openspec.yaml": "depends_on: [add-login]\n",

	"openspec/changes/archive/2026-01-05-add-users/tasks.md": "- [ ] 1.1 Left open\n",
	"openspec/specs/auth/spec.md":                            "# Auth\n",
}}

func TestConforms(t *testing.T) { sample.Conforms(t) }
func FuzzFiles(f *testing.F)    { sample.Fuzz(f) }

func TestUnreadableIsNotAbsent(t *testing.T) {
	sample.ReportsEach(t, "openspec", "openspec/changes", "openspec/changes/archive", "openspec/changes/add-login",
		login+"proposal.md", login+"tasks.md", login+".openspec.yaml")
}

func TestChanges(t *testing.T) {
	reply := sample.Load(t)
	fixture.Equal(t, fixture.States(reply, sdk.KindSpec), "add-login active", "add-teams open", "2026-01-05-add-users archived")
	fixture.Equal(t, fixture.States(reply, sdk.KindTask)[:3], "add-login/1.1 done", "add-login/1.2 open", "add-login/3 open")
	fixture.Equal(t, fixture.Links(reply, sdk.DependsOn, ""), "add-login 2026-01-05-add-users", "add-teams add-login")
	fixture.Equal(t, fixture.Links(reply, sdk.Follows, prefix), "1.2 1.1", "3 1.2")
	fixture.Equal(t, fixture.Links(reply, sdk.Mentions, ""), "add-login openspec/specs/auth/spec.md")
	fixture.Equal(t, fixture.Problems(reply))
	change := fixture.Node(t, reply, "add-login")
	archived := fixture.Node(t, reply, "2026-01-05-add-users")
	fixture.Equal(t, []string{change.Title, string(change.Created), string(archived.Updated), archived.Aliases[0]},
		"Log in", "2026-02-01", "2026-01-05", "add-users")
}

func TestBoxesInFencesCountAsTheToolCountsThem(t *testing.T) {
	reply := sample.With(login+"tasks.md", "- [X] 1.1 One\n```\n- [ ] 1.1 Two\n```\n<!--\n- [ ]* Three\n-->\n").Load(t)
	fixture.Same(t, fixture.Node(t, reply, "add-login").Progress, sdk.Progress{Done: 1, Total: 3})
}

func TestASchemaNamesTheTaskFiles(t *testing.T) {
	reply := sample.With(
		"openspec/schemas/split/schema.yaml", "artifacts:\n  - {id: tasks, generates: '**/tasks.md'}\napply: {tracks: '**/tasks.md'}\n",
		login+".openspec.yaml", "schema: split\n", login+"api/tasks.md", "- [x] 1.1 Route\n",
	).Load(t)
	fixture.Same(t, fixture.Node(t, reply, "add-login").Progress, sdk.Progress{Done: 2, Total: 4})
}

func TestUnclearWordsAreReported(t *testing.T) {
	for _, text := range []string{"Depends on `add-tems`", "Builds on `add-teams`", "Apply order: after `add-teams`"} {
		reply := sample.With(login+"proposal.md", text+"\n").Load(t)
		fixture.Equal(t, fixture.Problems(reply), "unread-dependency "+login+"proposal.md:1")
		fixture.Equal(t, fixture.Links(reply, sdk.DependsOn, ""), "add-teams add-login")
	}
}

func TestANestedChangeIsReported(t *testing.T) {
	reply := sample.With("openspec/changes/later/add-x/proposal.md", "# X\n").Load(t)
	fixture.Equal(t, fixture.Problems(reply), "nested-change openspec/changes/later/add-x/proposal.md:1")
}
