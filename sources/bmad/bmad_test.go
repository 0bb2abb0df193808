package bmad

import (
	"testing"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/fixture"
)

const (
	statusFile = usualFolder + "/" + statusName
	storyFile  = usualFolder + "/1-2-form.md"
)

var sample = fixture.Sample{Source: New(), Files: map[string]string{
	statusFile: `# STATUS DEFINITIONS
notes: free text: that is "not YAML
development_status:
  epic-1: in-progress
  1-1-model: done  # merged
  1-2-form: review
	1-3-audit: ready-for-dev
  1-4-export: backlog
  epic-1-retrospective: optional

  epic-2: backlog
  2-1-search: backlog
  2-2-ranking: deferred
action_items:
  - status: open
`,
	storyFile: `# Story 1.2: Sign-in form
Status: review

Depends on: Story 1.1

## Tasks / Subtasks
- [x] Task 1: Fields (AC: 1)
  - [x] 1.1 Name
- [ ] Task 2: Button

### File List
- ` + "`src/form.ts`" + ` - new
src/gone.ts
`,
	"src/form.ts": "export {}\n",
	"_bmad-output/planning-artifacts/epics.md": "## Epic 2: Finding\n### Story 2.1: Search by name\nAs a user.\n## Notes\n",
}}

func TestConforms(t *testing.T) { sample.Conforms(t) }
func FuzzFiles(f *testing.F)    { sample.Fuzz(f) }

func TestUnreadableIsNotAbsent(t *testing.T) {
	sample.ReportsEach(t, usualFolder, statusFile, storyFile)
}

func TestEpicsAndStories(t *testing.T) {
	reply := sample.Load(t)
	fixture.Equal(t, fixture.States(reply, sdk.KindSpec), "epic-1 active", "1-1-model done", "1-2-form active", "1-3-audit open",
		"1-4-export open", "epic-2 open", "2-1-search open", "2-2-ranking open")
	fixture.Equal(t, fixture.States(reply, sdk.KindTask), "1-2-form/1 done", "1-2-form/1.1 done", "1-2-form/2 open")
	fixture.Equal(t, fixture.Links(reply, sdk.DependsOn, ""), "1-2-form 1-1-model")
	fixture.Equal(t, fixture.Links(reply, sdk.Mentions, ""), "1-2-form src/form.ts", "1-2-form src/gone.ts")
	fixture.Equal(t, fixture.Problems(reply))
	form := fixture.Node(t, reply, "1-2-form")
	search := fixture.Node(t, reply, "2-1-search")
	fixture.Equal(t, []string{form.Title, form.Area, form.Aliases[0], form.Outcome, search.Title, search.Body[0].Text},
		"Sign-in form", "epic-1", "1.2", "it is built, and waits for its review", "Search by name", "### Story 2.1: Search by name\nAs a user.\n")
	fixture.Same(t, form.Line, 6)
	fixture.Same(t, fixture.Node(t, reply, "2-2-ranking").Hold, "status is deferred")
}

func TestTheBacklogWaitsForWhatIsStillToBeBuilt(t *testing.T) {
	fixture.Equal(t, fixture.Links(sample.Load(t), sdk.Follows, "1-2-form/"), "1-4-export 1-3-audit", "2 1.1", "2-1-search 1-4-export")
	fixture.Equal(t, fixture.Links(sample.Option("order", "stated").Load(t), sdk.Follows, ""))
}

func TestOtherFolders(t *testing.T) {
	const status = "development_status:\n  1-1-a: drafted\n"
	empty := fixture.Sample{Source: New()}
	for _, project := range []fixture.Sample{
		empty.With("docs/sprint-artifacts/"+statusName, status),
		empty.With("plan/"+statusName, status, configFile, `implementation_artifacts: "{project-root}/plan"`),
		empty.With("plan/"+statusName, status).Option("specs-dir", "plan"),
	} {
		fixture.Equal(t, fixture.States(project.Load(t), sdk.KindSpec), "1-1-a open")
	}
}

func TestFaults(t *testing.T) {
	for text, want := range map[string]string{
		"stories: []\n": "unreadable-file " + statusFile + ":1",
		"development_status:\n  1-1-a: done enough\n":            "unknown-status " + statusFile + ":2",
		"development_status:\n  1-1-a: done\n  1-1-a: backlog\n": "unreadable-file " + statusFile + ":3",
		"development_status:\n<<<<<<< ours\n  1-1-a: done\n":     "unreadable-file " + statusFile + ":2",
	} {
		fixture.Equal(t, fixture.Problems(sample.With(statusFile, text).Load(t)), want)
	}
}

func TestKeysOfAProjectsOwn(t *testing.T) {
	reply := fixture.Sample{Source: New()}.With(statusFile, "development_status:\n  extra-epic-1: backlog\n  e1-1-form: backlog\n").Load(t)
	fixture.Equal(t, fixture.Links(reply, sdk.ChildOf, ""), "e1-1-form extra-epic-1")
}
