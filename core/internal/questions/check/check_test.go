package check_test

import (
	"strings"
	"testing"

	"github.com/spectool/spectool/core/internal/asktest"
	"github.com/spectool/spectool/sdk"
)

func TestASharedCauseIsSaidOnceAndHistoryComesLast(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("a:done>gone b:done>gone c:done>gone d:done>gone e:done>f f>e")}
	project.Expect(t, "check", "gone is missing; 4 specs refer to it", "and 1 more", "On finished work: 5", "!a depends on")
	project.Expect(t, "check limit=0", "d.md:4")
	if _, text := project.Ask(t, "check"); strings.Index(text, "cycle: e -> f") > strings.Index(text, "Errors on finished work") {
		t.Errorf("today's cycle is not first:\n%s", text)
	}
	if answer, text := project.Ask(t, "check open"); len(answer.Diagnostics) != 1 || !answer.Failed {
		t.Errorf("want only the cycle, which holds up f:\n%s", text)
	}
}

func TestALimitChangesNoVerdict(t *testing.T) {
	answer, text := asktest.Project{Reply: asktest.Sketch("a>b b>a c>gone")}.Ask(t, "check limit=1")
	if !answer.Failed || !strings.Contains(text, "2 errors") || !strings.Contains(text, "Not shown: 1") {
		t.Error(text)
	}
}

func TestImportCyclesSayWhetherTheyCanHurt(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("a.ts>b.ts b.ts~a.ts c.ts~d.ts d.ts>c.ts d.ts>e.ts e.ts>d.ts")}
	project.Expect(t, "check", "a.ts -> b.ts -> a.ts; it cannot hurt at run time, as it needs a type-only import",
		"cycle: d.ts -> e.ts -> d.ts")
	project.Expect(t, "check runtime-only", "1 warning", "!a.ts")
	project.Config = "check: {runtime-only: true}"
	project.Expect(t, "check", "1 warning", "!a.ts")
}

func TestNoFixEditsAGeneratedFile(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("a.ts>b.ts b.ts>a.ts")}
	project.Reply.Nodes[0].Generated = true
	project.Expect(t, "check", "remove the import of a.ts at b.ts:2")
	project.Reply.Nodes[1].Generated = true
	project.Expect(t, "check", "change what generates a.ts", "!remove the")
}

func TestIgnoreSilencesACodeUnderItsPathsOnly(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("old/a.ts>old/b.ts old/b.ts>old/a.ts new/a.ts>new/b.ts new/b.ts>new/a.ts")}
	project.Config = "check:\n  ignore:\n    - {code: import-cycle, paths: [old]}"
	project.Expect(t, "check", "new/a.ts", "!old/")
	project.Config = "check:\n  ignore:\n    - {code: import-cycles, paths: [old]}"
	project.Expect(t, "check", "spectool.yaml:3: no diagnostic has the code import-cycles")
}

func TestNoSettingHidesWhatCouldNotBeRead(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("a:done"), Config: "check: {severities: {unreadable-file: off}}"}
	project.Reply.Diagnostics = []sdk.Diagnostic{
		{Severity: sdk.SeverityError, Code: sdk.CodeUnreadableFile, File: "a.md", Node: "a", Message: "torn"},
	}
	if answer, text := project.Ask(t, "check open"); !answer.Failed || !strings.HasPrefix(text, "Incomplete: could not read a.md.") {
		t.Error(text)
	}
}

func TestNotesOnTextAndProgress(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("001-cart 002-tax 003-old:done")}
	for _, at := range []int{0, 2} {
		project.Reply.Nodes[at].Body = []sdk.Passage{{Text: "Intro.\n\nThis depends on 002-tax.\n", File: "body.md", Line: 5}}
	}
	project.Reply.Nodes[1].Progress = sdk.Progress{Done: 3, Total: 3}
	project.Expect(t, "check notes", "body.md:7: the text of 001-cart says that it depends on 002-tax", "!text of 003-old",
		"002-tax is unfinished, but all its parts are finished")
	project.Expect(t, "check", "No problems.")
}

func TestNeighboursThatShareAFixGiveItOnce(t *testing.T) {
	_, text := asktest.Project{Reply: asktest.Sketch("a.ts>b.ts b.ts~a.ts c.ts>d.ts d.ts~c.ts e.ts>f.ts f.ts>e.ts")}.Ask(t, "check")
	if strings.Count(text, "none is") != 1 || !strings.Contains(text, "fix for these 2: none") || !strings.Contains(text, "fix: remove") {
		t.Error(text)
	}
}
