package gaps_test

import (
	"strings"
	"testing"

	"github.com/spectool/spectool/core/internal/asktest"
	"github.com/spectool/spectool/sdk"
)

func withGaps(words string, languages ...string) asktest.Project {
	project := asktest.Project{Reply: asktest.Sketch(words)}
	for _, language := range languages {
		project.Reply.Diagnostics = append(project.Reply.Diagnostics, sdk.Diagnostic{
			Severity: sdk.SeverityNote, Code: "unread-language", File: "x." + strings.ToLower(language), Message: language + " is not scanned",
		})
	}
	return project
}

func TestAllClearOwnsUpToWhatIsNotScanned(t *testing.T) {
	withGaps("a.go>b.go").Expect(t, "status", "!scanned")
	withGaps("a.go>b.go", "Lua").Expect(t, "status", "in what was scanned.", "!Lua")
	for _, question := range []string{"check", "cycles"} {
		withGaps("a.go>b.go").Expect(t, question, "!scanned")
		withGaps("a.go>b.go", "Lua").Expect(t, question, "in what was scanned.", "Lua is not scanned.")
		withGaps("a.go>b.go b.go>a.go", "Lua").Expect(t, question, "Lua is not scanned.")
		withGaps("a.go>b.go", "Lua", "Zig", "Elm", "Nim").Expect(t, question, "Zig is not scanned.", "lists 2 more", "!Elm")
	}
}

func TestTheConfigSilencesAGap(t *testing.T) {
	project := withGaps("a.go>b.go", "Lua")
	project.Config = "check: {severities: {unread-language: off}}"
	project.Expect(t, "check", "No problems.", "!Lua")
}
