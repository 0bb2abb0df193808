package check_test

import (
	"testing"

	"github.com/spectool/spectool/core/internal/asktest"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/questions/check"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

// problems gives each diagnostic as "FILE:LINE CODE".
func problems(t *testing.T, project asktest.Project, line string) []string {
	t.Helper()
	return list.Map(asktest.Result[*check.Result](t, project, line).Diagnostics, func(found sdk.Diagnostic) string {
		return report.Place(found.File, found.Line) + " " + string(found.Code)
	})
}

func TestASharedCauseIsSaidOnceAndFinishedWorkComesLast(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("a:done>gone b:done>gone c:done>gone d:done>gone e:done>f f>e")}
	result := asktest.Result[*check.Result](t, project, "check")
	asktest.Equal(t, "summary", result.Summary(), check.Summary{Errors: 5, Warnings: 1, OnFinishedWork: 5})
	asktest.Equal(t, "on open work", problems(t, project, "check open"), []string{"e.md:5 spec-cycle"})
	project.Golden(t, "shared-cause", "check")
	project.Golden(t, "shared-cause-in-full", "check limit=0")
}

func TestALimitDoesNotChangeTheOutcome(t *testing.T) {
	answer, text := asktest.Project{Reply: asktest.Sketch("a>b b>a c>gone")}.Ask(t, "check limit=1")
	asktest.Equal(t, "failed", answer.Failed, true)
	asktest.Golden(t, "limit", text)
}

func TestImportCyclesSayWhetherTheyCanHurt(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("a.ts>b.ts b.ts~a.ts c.ts~d.ts d.ts>c.ts d.ts>e.ts e.ts>d.ts")}
	project.Golden(t, "import-cycles", "check")
	asktest.Equal(t, "with the flag", problems(t, project, "check runtime-only"), []string{"d.ts:5 import-cycle"})
	project.Config = "check: {runtime-only: true}"
	asktest.Equal(t, "with the setting", problems(t, project, "check"), []string{"d.ts:5 import-cycle"})
}

func TestNoFixEditsAGeneratedFile(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("a.ts>b.ts b.ts>a.ts")}
	for i, want := range []string{"remove the import of a.ts at b.ts:2", "change what generates a.ts, so that it drops the import of b.ts"} {
		project.Reply.Nodes[i].Generated = true
		asktest.Equal(t, "fix", asktest.Result[*check.Result](t, project, "check").Diagnostics[0].Fix, want)
	}
}

func TestIgnoreSilencesACodeUnderItsPathsOnly(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("old/a.ts>old/b.ts old/b.ts>old/a.ts new/a.ts>new/b.ts new/b.ts>new/a.ts")}
	project.Config = "check:\n  ignore:\n    - {code: import-cycle, paths: [old]}"
	asktest.Equal(t, "problems", problems(t, project, "check"), []string{"new/a.ts:3 import-cycle"})
	project.Config = "check:\n  ignore:\n    - {code: import-cycles, paths: [old]}"
	asktest.Equal(t, "first with a misspelt code", problems(t, project, "check")[0], "spectool.yaml:3 unknown-code")
}

func TestNoSettingHidesWhatCouldNotBeRead(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("a:done"), Config: "check: {severities: {unreadable-file: off}}"}
	project.Reply.Diagnostics = []sdk.Diagnostic{
		{Severity: sdk.SeverityError, Code: sdk.CodeUnreadableFile, File: "a.md", Node: "a", Message: "torn"},
	}
	answer, text := project.Ask(t, "check open")
	asktest.Equal(t, "failed", answer.Failed, true)
	asktest.Golden(t, "unread", text)
}

func TestNotesOnTextAndProgress(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("001-cart 002-tax 003-old:done")}
	for _, at := range []int{0, 2} {
		project.Reply.Nodes[at].Body = []sdk.Passage{{Text: "Intro.\n\nThis depends on 002-tax.\n", File: "body.md", Line: 5}}
	}
	project.Reply.Nodes[1].Progress = sdk.Progress{Done: 3, Total: 3}
	asktest.Equal(t, "notes", problems(t, project, "check notes"), []string{"002-tax.md:1 closable", "body.md:7 prose-dependency"})
	asktest.Equal(t, "without notes", problems(t, project, "check"), []string{})
}

func TestIsolatedSpecsAreReportedOnlyOnRequest(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("a>b c")}
	asktest.Equal(t, "by default", problems(t, project, "check notes"), []string{})
	project.Config = "check: {severities: {isolated-spec: warning}}"
	asktest.Equal(t, "on request", problems(t, project, "check"), []string{"c.md:1 isolated-spec"})
}

func TestNeighboursThatShareAFixGiveItOnce(t *testing.T) {
	asktest.Project{Reply: asktest.Sketch("a.ts>b.ts b.ts~a.ts c.ts>d.ts d.ts~c.ts e.ts>f.ts f.ts>e.ts")}.Golden(t, "shared-fix", "check")
}

func TestAStoredConfigMayNameARetiredCode(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("a.ts>b.ts b.ts>a.ts"), Config: "check: {severities: {needs-no-imports: off}}"}
	asktest.Equal(t, "problems", problems(t, project, "check"), []string{"a.ts:1 import-cycle"})
}
