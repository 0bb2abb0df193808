package kiro

import (
	"testing"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/fixture"
)

const (
	tasksFile = ".kiro/specs/login/tasks.md"
	prefix    = "login/"
	list      = `# Implementation Plan: Log in
- [ ] 1. Model
  - [x] 1.1 Schema
    - _Requirements: 2.1, 1.2_
  - [ ]* 1.2 Property test
- [ ] 2. Screens
- [-] 2.1 Form
  - _Depends:_ 1.1
- [ ] 2.2 Button
- [ ] 3. Checkpoint
`
)

var sample = fixture.Sample{Source: New(), Files: map[string]string{
	tasksFile:                                list,
	".kiro/specs/login/requirements.md":      "# Requirements Document\n",
	".kiro/specs/login/spec.json":            `{"created_at": "2026-01-05T10:00:00Z"}`,
	".kiro/specs/teams/tasks.md":             "- [x] 1. Invite\n- [ ]* 2. Tests\n",
	".kiro/specs/archived-old/sso/design.md": "# Design\n",
	roadmapFile:                              "- [ ] login -- Log in. Dependencies: teams, sso\n- [x] teams -- Teams. Dependencies: none\n",
}}

func TestConforms(t *testing.T) { sample.Conforms(t) }
func FuzzFiles(f *testing.F)    { withWaves(`[{"id": 0, "tasks": ["1.1", 2.2]}, ["2.1"]]`).Fuzz(f) }

func TestUnreadableIsNotAbsent(t *testing.T) {
	sample.ReportsEach(t, ".kiro", ".kiro/specs", ".kiro/specs/login", tasksFile, roadmapFile)
}

func withWaves(waves string) fixture.Sample {
	return sample.With(tasksFile, list+"\n```json\n{\"waves\": "+waves+"}\n```\n")
}

func TestSpecs(t *testing.T) {
	reply := sample.Load(t)
	fixture.Equal(t, fixture.States(reply, sdk.KindSpec), "archived-old/sso archived", "login active", "teams done")
	fixture.Equal(t, fixture.Links(reply, sdk.DependsOn, prefix), "2.1 1.1", "login archived-old/sso", "login teams")
	fixture.Equal(t, fixture.Links(reply, sdk.ChildOf, prefix)[:4], "1 login", "1.1 1", "1.2 1", "2 login")
	fixture.Equal(t, fixture.Problems(reply))
	login := fixture.Node(t, reply, "login")
	fixture.Equal(t, []string{login.Title, string(login.Created)}, "Log in", "2026-01-05T10:00:00Z")
	fixture.Same(t, fixture.Node(t, reply, "login/2.1").State, sdk.StateActive)
	fixture.Same(t, fixture.Node(t, reply, "login/1.2").Optional, true)
}

func TestNothingWaitsForAnOptionalTask(t *testing.T) {
	fixture.Equal(t, fixture.Links(sample.Load(t), sdk.Follows, prefix), "1.2 1.1", "2.1 1.1", "2.2 2.1", "3 2.2", "teams/2 teams/1")
}

func TestWavesTakeThePlaceOfTheList(t *testing.T) {
	for _, waves := range []string{
		`[{"id": 7, "tasks": ["1.1"]}, {"id": 0, "tasks": ["1.2", "2.1", "2.2"]}]`, `[[1.1], [1.2, 2.1, 2.2]]`, `[["1.1"], ["1", "2"]]`,
	} {
		fixture.Equal(t, fixture.Links(withWaves(waves).Load(t), sdk.Follows, prefix),
			"1.2 wave-1", "2.1 wave-1", "2.2 wave-1", "3 1.1", "3 2.1", "3 2.2", "teams/2 teams/1",
			"wave-1 1.1", "wave-2 2.1", "wave-2 2.2")
	}
}

func TestBadWavesAreReported(t *testing.T) {
	for _, waves := range []string{`[["1.1"], ["9.9"]]`, `[["1.1"] ["2.1"]]`} {
		fixture.Equal(t, fixture.Problems(withWaves(waves).Load(t)), "unread-dependency "+tasksFile+":13")
	}
}

func TestParallelTasks(t *testing.T) {
	reply := fixture.Sample{Source: New()}.With(tasksFile, "- [ ] 1. A\n- [ ] 2. B\n- [ ] 2.1 (P) C\n- [ ] 2.2 (P) D\n").Load(t)
	fixture.Equal(t, fixture.Links(reply, sdk.Follows, prefix), "2.1 group-1", "2.2 group-1", "group-1 1", "group-2 2.1", "group-2 2.2")
}

func TestUntickedBoxesOutsideASpecAreNamed(t *testing.T) {
	reply := sample.With(
		specsFolder+"/launch.md", "- [ ] Ship\n", specsFolder+"/ideas/spec.md", "- [x] Ask\n- [ ] Try\n",
		specsFolder+"/README.md", "- [x] Done\n", specsFolder+"/login/notes.md", "- [ ] Aside\n", specsFolder+"/archive/old.md", "- [ ] Old\n",
	).Load(t)
	fixture.Equal(t, fixture.Problems(reply), "stray-tasks "+specsFolder+"/launch.md:1", "stray-tasks "+specsFolder+"/ideas/spec.md:1")
}

func TestTitlesLoseTheTemplatesWords(t *testing.T) {
	for heading, want := range map[string]string{
		"Cart Implementation Plan": "Cart", "Cart - Implementation Tasks": "Cart", "Implementation Tasks": "login", "Cart Design": "Cart Design",
	} {
		fixture.Same(t, fixture.Node(t, sample.With(tasksFile, "# "+heading+"\n").Load(t), "login").Title, want)
	}
}

func only(list string) fixture.Sample { return fixture.Sample{Source: New()}.With(tasksFile, list) }

func TestEveryBoxIsATask(t *testing.T) {
	reply := only("- [x] 1. One\n- [ ] Task 2: Two\n- [ ] Fix the bug\n").Load(t)
	fixture.Equal(t, fixture.States(reply, sdk.KindTask), "login/1 done", "login/2 open", "login/item-3 open")
}

func TestALabelBelowATaskIsItsOwnAtAnyIndent(t *testing.T) {
	reply := only("    - [ ] 1. One\n    - [ ] 2. Two\n  - _Depends: 1_\n").Load(t)
	fixture.Equal(t, fixture.Links(reply, sdk.DependsOn, prefix), "2 1")
}

func TestATaskWithOnlyOptionalPartsIsOrdered(t *testing.T) {
	reply := only("- [ ] 1. Chart\n- [ ]* 1.1 Property test\n- [ ] 2. Check\n").Load(t)
	fixture.Equal(t, fixture.Links(reply, sdk.Follows, prefix), "2 1")
}

func TestACheckpointHoldsUpTheWavesBelowIt(t *testing.T) {
	reply := only("- [x] 1. Model\n- [ ] 2. Checkpoint\n- [ ] 3. List\n```json\n{\"waves\": [[1], [3]]}\n```\n").Load(t)
	fixture.Equal(t, fixture.Links(reply, sdk.Follows, prefix), "2 1", "3 2", "3 wave-1", "wave-1 1", "wave-2 3")
}

func TestNeedsInASpecsTextIsNoticed(t *testing.T) {
	file := specsFolder + "/login/requirements.md"
	fixture.Equal(t, fixture.Problems(sample.With(file, "Needs teams.\n").Load(t)), "unread-dependency "+file+":1")
}

func TestRequirements(t *testing.T) {
	const file = "plan/login/requirements.md"
	reply := fixture.Sample{Source: New()}.Option("specs-dir", "plan").With(
		file, "### Requirement 2: Keys\n#### Acceptance Criteria\n1. WHEN a key\n   is used\n2. IF it is old\n## Notes\n1. No criterion\n",
		"plan/login/tasks.md", "- [ ] 1. One\n  - _Requirements: 1.1-1.2, 2_\n",
	).Load(t)
	fixture.Same(t, reply.Nodes[0].Requirements,
		[]sdk.Requirement{{ID: "2.1", Text: "WHEN a key is used", File: file, Line: 3}, {ID: "2.2", Text: "IF it is old", File: file, Line: 5}})
	fixture.Equal(t, fixture.Node(t, reply, "login/1").Satisfies, "1.1", "1.2", "2.1", "2.2")
}
