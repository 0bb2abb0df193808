package openspec

import (
	"strconv"
	"strings"
	"testing"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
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

func TestBoxesCountAsInOtherFormats(t *testing.T) {
	const list = "- [x] 1.1 a\n- [ x ] 1.2 b\n- [] 1.3 c\n- [ ]1.4 d\n### [ ] 1.5 e\n"
	progress := fixture.Node(t, sample.With(login+"tasks.md", list).Load(t), "add-login").Progress
	fixture.Same(t, progress, sdk.Progress{Done: 2, Total: 5})
	fixture.Same(t, progress, textfile.Boxes([]byte(list)))
}

func TestNoListIsPassedOverInSilence(t *testing.T) {
	const (
		change = "openspec/changes/a/"
		list   = "- [x] 1.1 One\n- [ ] 1.2 Two\n"
		schema = "artifacts: [{id: work, generates: '@(work|more).md'}]\napply: {tracks: '@(work|more).md'}\n"
	)
	for want, files := range map[string][]string{
		"2": {
			"openspec/config.yml", "schema: mine\n", "openspec/schemas/mine/schema.yaml", schema, change + "work.md", list,
		},
		"4":                                    {change + "api/tasks.md", list, change + "web/tasks.md", list},
		"0 unread-box " + change + "work.md:2": {change + ".openspec.yaml", "schema: mine\n", change + "work.md", list},
		"2 unread-box " + change + "api/tasks.md:2":   {change + "tasks.md", list, change + "api/tasks.md", list},
		"0 unnumbered-tasks " + change + "tasks.md:2": {change + "tasks.md", "## 1. Work\n1. Add the table\n"},
	} {
		reply := fixture.Sample{Source: New()}.With(change+"proposal.md", "# A\n").With(files...).Load(t)
		got := append([]string{strconv.Itoa(reply.Nodes[0].Progress.Total)}, fixture.Problems(reply)...)
		fixture.Same(t, strings.Join(got, " "), want)
	}
}

func TestChangesThatLieElsewhere(t *testing.T) {
	stored := fixture.Sample{Source: New()}.With("openspec/config.yaml", "store: team\n", "docs/os/changes/a/tasks.md", "- [ ] 1.1 One\n")
	fixture.Equal(t, fixture.Problems(stored.Load(t)), "external-store openspec/config.yaml:1")
	fixture.Equal(t, fixture.IDs(stored.Option("specs-dir", "docs/os").Load(t)), "a", "a/1.1")
	fixture.Equal(t, fixture.Problems(stored.Option("specs-dir", "gone").Load(t)), "unreadable-file gone:0")
}

func TestCapabilitiesAndRequirements(t *testing.T) {
	reply := sample.With(
		"openspec/specs/auth/spec.md", "# auth Specification\n### Requirement: Sessions\n\nThey SHALL\nend.\n\nMore.\n",
		login+"specs/auth/spec.md", "## ADDED Requirements\n### Requirement: Keys\nKeys SHALL work.\n"+
			"## REMOVED Requirements\n### Requirement: Old\n",
	).Load(t)
	fixture.Equal(t, fixture.Links(reply, sdk.Modifies, ""), "add-login auth")
	fixture.Same(t, fixture.Node(t, reply, "auth").Requirements,
		[]sdk.Requirement{{ID: "Sessions", Text: "They SHALL end.", File: "openspec/specs/auth/spec.md", Line: 2}})
	fixture.Same(t, fixture.Node(t, reply, "add-login").Requirements,
		[]sdk.Requirement{{ID: "Keys", Text: "Keys SHALL work.", File: login + "specs/auth/spec.md", Line: 2}})
}
