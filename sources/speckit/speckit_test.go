package speckit

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/fixture"
)

const (
	specFile  = "specs/001-login/spec.md"
	tasksFile = "specs/001-login/tasks.md"
	prefix    = "001-login/"
)

var sample = fixture.Sample{Source: New(), Files: map[string]string{
	".specify/feature.json": `{"feature_directory": "specs/001-login"}`,
	"src/user.go":           "package src\n",
	specFile:                "# Feature Specification: Log in\n\n**Created**: 2026-01-05\n**Status**: Draft\n\n## Stories\n",
	tasksFile: `# Tasks
## Phase 1: Setup
- [x] T001 Create the module
## Phase 2: User Story 1 - Sign in
- [ ] **T002** [P] [US1] Model in ` + "`src/user.go`" + `
- [ ] T003 [P] [US1] Session
- [ ] T004 [US1] Form
## Phase 3: User Story 2 - Sign out
- [ ] T005 [US2] Button (depends on T003)
## Phase 4: Polish
- [ ] T006 Docs
- [P] marks a parallel task
`,
	"specs/002-teams/spec.md":  "# Teams\n\n**Depends on**: 001-login\n",
	"specs/003-audit/tasks.md": "- [X] T001 Log\n",
}}

func TestConforms(t *testing.T) { sample.Conforms(t) }
func FuzzFiles(f *testing.F)    { sample.Fuzz(f) }

func TestUnreadableIsNotAbsent(t *testing.T) {
	sample.ReportsEach(t, "specs", "specs/001-login", specFile, tasksFile)
}

func TestFeatures(t *testing.T) {
	reply := sample.Load(t)
	fixture.Equal(t, fixture.States(reply, sdk.KindSpec), "001-login active", "002-teams open", "003-audit done")
	fixture.Equal(t, fixture.Problems(reply))
	login := fixture.Node(t, reply, "001-login")
	fixture.Equal(t, []string{login.Title, string(login.Created)}, "Log in", "2026-01-05")
	fixture.Same(t, login.Progress, sdk.Progress{Done: 1, Total: 6})
	task := fixture.Node(t, reply, prefix+"T002")
	fixture.Equal(t, append(task.Tags, task.Title), "parallel", "US1", "Model in `src/user.go`")
	fixture.Same(t, []int{task.Line, task.Body[0].Line}, []int{5, 5})
	fixture.Equal(t, fixture.Links(reply, sdk.DependsOn, prefix), "002-teams 001-login", "T005 T003")
	fixture.Equal(t, fixture.Links(reply, sdk.Mentions, prefix), "001-login src/user.go", "T002 src/user.go")
}

func TestStoriesRunSideBySide(t *testing.T) {
	fixture.Equal(t, fixture.Links(sample.Load(t), sdk.Follows, prefix),
		"T002 phase-1", "T003 phase-1", "T004 T002", "T004 T003", "T004 phase-1", "T005 phase-1", "T006 stories-1-2",
		"phase-1 T001", "phase-2 T002", "phase-2 T003", "phase-2 T004", "phase-3 T005", "phase-4 T006",
		"stories-1-2 phase-2", "stories-1-2 phase-3")
}

func TestANoteOrdersTwoStories(t *testing.T) {
	for note, edge := range map[string]string{
		"- **User Story 2 (P2)**: Depends on Foundational and US1": "T005 phase-2",
		"- **US2**: needs T002": "T005 T002",
		"- **US2**: can start after Setup; does not depend on US1": "",
	} {
		plain := fixture.Links(sample.Load(t), sdk.Follows, prefix)
		added := fixture.Links(sample.With(tasksFile, sample.Files[tasksFile]+"## Order\n"+note+"\n").Load(t), sdk.Follows, prefix)
		fixture.Same(t, strings.Join(slices.DeleteFunc(added, func(edge string) bool { return slices.Contains(plain, edge) }), ", "), edge)
	}
}

func TestRangesCannotStateEveryPair(t *testing.T) {
	var list strings.Builder
	for number := range 600 {
		fmt.Fprintf(&list, "- [x] T%03d Task (depends on T000-T599)\n", number)
	}
	reply := sample.With(tasksFile, list.String()).Option("order", "stated").Load(t)
	fixture.Equal(t, fixture.Problems(reply), "unreadable-file "+tasksFile+":184")
	fixture.Same(t, fixture.Node(t, reply, "001-login").State, sdk.StateOpen)
}

func TestNoBreakSpaces(t *testing.T) {
	pasted := sample.With(tasksFile, strings.ReplaceAll(sample.Files[tasksFile], " ", "\u00a0"))
	fixture.Same(t, pasted.Load(t), sample.Load(t))
}

func TestStatedOrderOnly(t *testing.T) {
	reply := sample.Option("order", "stated").Load(t)
	fixture.Equal(t, append(fixture.Links(reply, sdk.Follows, ""), fixture.States(reply, sdk.KindStage)...))
	fixture.Equal(t, fixture.Links(reply, sdk.DependsOn, prefix), "002-teams 001-login", "T005 T003")
}

func TestAStatedEdgeWinsOverTheList(t *testing.T) {
	reply := sample.With(tasksFile, "- [ ] T001 Use it (depends on T002)\n- [ ] T002 Make it\n").Load(t)
	fixture.Equal(t, fixture.Links(reply, sdk.Follows, prefix))
}

func TestSpellingsOfADependency(t *testing.T) {
	const above = "- [ ] T001 One\n- [ ] T002 Two\n- [ ] T003 Three\n- [ ] T004 Four"
	for text, want := range map[string][]string{
		" (depends on T001, T002)":                          {"T004 T001", "T004 T002"},
		" [Depends on T001–T003]":                           {"T004 T001", "T004 T002", "T004 T003"},
		" (after T001/T002)":                                {"T004 T001", "T004 T002"},
		"\n  - **Dependencies**: T002":                      {"T004 T002"},
		"\n  - Depends on:\n    - T001\n    - T002":         {"T004 T001", "T004 T002"},
		", which depends\n  on T001.":                       {"T004 T001"},
		" (depends on T009)":                                {"T004 T009"},
		" does not depend on T001":                          nil,
		"\n  - Dependencies: none":                          nil,
		"\n\nT003 needs T001 (the model) · T004 needs T002": {"T003 T001", "T004 T002"},
		"\n```\nT004 depends on T001\n```":                  nil,
	} {
		t.Run(text, func(t *testing.T) {
			reply := fixture.Sample{Source: New()}.With(tasksFile, above+text+"\n").Load(t)
			fixture.Equal(t, fixture.Links(reply, sdk.DependsOn, prefix), want...)
			fixture.Equal(t, fixture.Problems(reply))
		})
	}
}

func TestUnclearWordsAreReported(t *testing.T) {
	for _, text := range []string{"(depends on the schema work)", "(depends on T001 or T002)", "(depends on T001-T009)"} {
		reply := sample.With(tasksFile, "- [ ] T001 One\n- [ ] T002 Two\n- [ ] T003 Three "+text+"\n").Load(t)
		fixture.Equal(t, fixture.Problems(reply), "unread-dependency "+tasksFile+":3")
	}
}

func TestSpellingsOfAnID(t *testing.T) {
	list := "- [ ] T027a A\n- [ ] **T1.1**: B\n- [ ] T0-001 C\n- [ ] [T-002] D (depends on T0-001)\n"
	reply := fixture.Sample{Source: New()}.With("specs/001-login/task.md", list, specFile, "## Dependencies\n- FR-001 stays\n").Load(t)
	fixture.Equal(t, fixture.IDs(reply)[1:], prefix+"T027a", prefix+"T1.1", prefix+"T0-001", prefix+"T-002")
	fixture.Equal(t, append(fixture.Links(reply, sdk.DependsOn, prefix), fixture.Problems(reply)...), "T-002 T0-001")
}

func TestAWrappedSentenceIsNotTheFeaturesOwn(t *testing.T) {
	reply := sample.With("specs/002-teams/spec.md", "The last story\ndepends on the others.\n<!--\nDepends on: 001-login\n-->\n").Load(t)
	fixture.Equal(t, append(fixture.Links(reply, sdk.DependsOn, prefix), fixture.Problems(reply)...), "T005 T003")
}

func TestDamagedLists(t *testing.T) {
	for text, want := range map[string]string{
		"- [x] T001 One\n```\n- [ ] T002 Two\n":                        "unreadable-file " + tasksFile + ":3",
		"- [x] T001 One\n<<<<<<< ours\n- [x] T002\n=======\n>>>>>>> b": "unreadable-file " + tasksFile + ":2",
		"- [ ] T001 One\n- [ ] T001 Again\n":                           "duplicate-number " + tasksFile + ":2",
		"# Tasks\n### T001: One\n":                                     "unnumbered-tasks " + tasksFile + ":2",
	} {
		reply := sample.With(tasksFile, text).Load(t)
		fixture.Equal(t, fixture.Problems(reply), want)
		fixture.Same(t, fixture.Node(t, reply, "001-login").State.Finished(), false)
	}
}

func TestAnotherToolsFolderIsLeftAlone(t *testing.T) {
	reply := sample.With(
		"specs/001-login/README.md", "# Notes\n",
		"specs/004-lean/README.md", "---\nstatus: planned\n---\n", "specs/004-lean/tasks.md", "- [ ] T001 One\n",
	).Load(t)
	fixture.Equal(t, fixture.States(reply, sdk.KindSpec), "001-login active", "002-teams open", "003-audit done")
}

func TestBoxesWithoutNumbersFinishASpec(t *testing.T) {
	reply := sample.With(tasksFile, "- [x] One\n- [x] Two\n").Load(t)
	fixture.Same(t, fixture.Node(t, reply, "001-login").State, sdk.StateDone)
	fixture.Equal(t, fixture.Problems(reply))
}

func only(list string) fixture.Sample { return fixture.Sample{Source: New()}.With(tasksFile, list) }

func TestAnUntickedBoxIsATask(t *testing.T) {
	for line, id := range map[string]string{
		"- [ ] Fix the bug": "item-2", "- [ ] FIX-1 Form": "item-2", "- [ ] [P] T002 View": "T002", "[ ] T002 View": "T002",
		"### [ ] T002 View": "T002", `- \[ \] T002 View`: "T002", `- \[ ] T002 View`: "T002", "• [ ] T002 View": "T002",
		"> - [ ] T002 View": "T002", "  - [ ] A step that is left": "T001",
	} {
		reply := only("- [x] T001 Model\n" + line + "\n").Load(t)
		if reply.Nodes[0].State.Finished() || fixture.Node(t, reply, prefix+id).State.Finished() {
			t.Errorf("%q counts as finished", line)
		}
		fixture.Equal(t, fixture.Problems(reply))
	}
}

func TestAnyOtherUntickedBoxIsAWarning(t *testing.T) {
	for _, list := range []string{
		"```markdown\n- [x] T001 One\n- [ ] T002 Two\n```", "- [x] T001 One\n<!--\n- [ ] T002 Two\n-->",
		"- [x] T001 One\n\n| T002 | [ ] |", "- [x] T001 One\n## Success Criteria\n- [ ] Fast",
	} {
		fixture.Equal(t, fixture.Problems(only(list).Load(t)), "unread-box "+tasksFile+":3")
	}
	fixture.Equal(t, fixture.Problems(only("Write `[ ]`, as in:\n```\n- [ ] T001 Title\n```\n- [x] T001 One").Load(t)))
}

func TestAWrappedTitleIsJoined(t *testing.T) {
	for _, rest := range []string{"  after the backup", "after the backup", "  after the\n  backup\n  **Files**: a.sql\n  - More"} {
		reply := only("- [ ] T001 Delete the old table only\n" + rest + "\n").Load(t)
		fixture.Same(t, reply.Nodes[1].Title, "Delete the old table only after the backup")
	}
}

const fiveTasks = "- [ ] T001 [P] A\n- [ ] T002 [P] B\n- [ ] T003 [P] C\n- [ ] T004 [P] D\n- [ ] T005 [P] E"

func TestAPhraseEndsWithItsClause(t *testing.T) {
	for note, want := range map[string][]string{
		"T002 depends on T001, T003 depends on T002":         {"T002 T001", "T003 T002"},
		"T003 needs T001 and T004 needs T002":                {"T003 T001", "T004 T002"},
		"T003 depends on T001, T004 and T005 depend on T002": {"T003 T001", "T004 T002", "T005 T002"},
		"T002 depends on T001, T003 can start at once":       {"T002 T001"},
		"T003 needs T002 needs T001":                         {"T002 T001", "T003 T002"},
		"T004, T005 depend on T001, T002":                    {"T004 T001", "T004 T002", "T005 T001", "T005 T002"},
	} {
		reply := only(fiveTasks + "\n\n- " + note + "\n").Load(t)
		fixture.Equal(t, append(fixture.Links(reply, sdk.DependsOn, prefix), fixture.Problems(reply)...), want...)
	}
}

func TestOtherLanguagesAreReadOrReported(t *testing.T) {
	const reported = "unread-dependency " + tasksFile + ":5"
	for words, want := range map[string]string{
		"(зависит от T001)": "T005 T001", "(Зависит от T001)": "T005 T001", "(dépend de T001)": "T005 T001",
		"（T001に依存）": reported, "(T001 に依存)": reported, "(setelah T001)": reported, "T001 완료 후": reported,
		"of the form, once T001 lands": reported, "(see T001)": "", "for the model of T001": "", "(параллельно с T001)": "",
	} {
		reply := only(fiveTasks + " " + words + "\n").Load(t)
		if got := strings.Join(append(fixture.Links(reply, sdk.DependsOn, prefix), fixture.Problems(reply)...), ", "); got != want {
			t.Errorf("%q gave %q, want %q", words, got, want)
		}
	}
}

func TestTestsComeBeforeTheCode(t *testing.T) {
	reply := only("## Phase 3: Login\n### Tests for User Story 1\n- [ ] T010 [P] Test\n### Implementation\n- [ ] T012 [P] Model\n").Load(t)
	fixture.Equal(t, fixture.Links(reply, sdk.Follows, prefix), "T012 phase-3-tests", "phase-3 T010", "phase-3 T012", "phase-3-tests T010")
}

func TestATaskThatStatesItsNeedsWaitsForNoOther(t *testing.T) {
	reply := only("- [x] T001 A\n- [ ] T002 B (depends on T001)\n- [ ] T003 C (depends on T001)\n- [ ] T004 D\n").Load(t)
	fixture.Equal(t, fixture.Links(reply, sdk.Follows, prefix), "T004 T001", "T004 T002", "T004 T003")
}

func TestOtherFoldersOfFeatures(t *testing.T) {
	project := fixture.Sample{Source: New()}.With(
		".specify/feature.json", `{"feature_directory": "docs/features/002-b"}`,
		".specify/specs/001-a/spec.md", "# A\n", "docs/features/002-b/spec.md", "# B\n", "plan/003-c/spec.md", "# C\n",
	)
	fixture.Equal(t, fixture.IDs(project.Load(t)), "001-a", "002-b")
	fixture.Equal(t, fixture.IDs(project.Option("specs-dir", "plan").Load(t)), "003-c")
}

func TestRequirements(t *testing.T) {
	reply := sample.With(specFile, "- **FR-001**: It MUST log in, as\n  FR-002 says.\n- **FR-002a** (new): Keys\n- **SC-001**: Fast\n").Load(t)
	fixture.Same(t, reply.Nodes[0].Requirements, []sdk.Requirement{
		{ID: "FR-001", Text: "It MUST log in, as FR-002 says.", File: specFile, Line: 1}, {ID: "FR-002a", Text: "Keys", File: specFile, Line: 3},
	})
}
