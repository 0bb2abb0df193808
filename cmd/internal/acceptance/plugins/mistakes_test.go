//go:build unix

package plugins_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spectool/spectool/plugins"
)

func TestAnAuthorsMistakesAreHarmless(t *testing.T) {
	m := newMachineWithCLI(t, "source-careless", "source-absolute-file")
	stdout, _ := m.run(0, "next", "--source", "careless", "--json")
	// "part" is ready, since its child_of edge with no role is no dependency.
	if contains(t, stdout, `"part"`, "By default"); strings.Contains(stdout, `"step"`) {
		t.Errorf("a task that was not wanted is listed:\n%s", stdout)
	}
	stdout, _ = m.run(0, "render", "--source", "absolute-file", "--json")
	contains(t, stdout, `"file": "`+standInMarker+`"`)
}

func TestVerifyNamesAnAuthorsMistakes(t *testing.T) {
	m := newMachine(t, "source-careless", "source-absolute-file")
	m.write(map[string]string{standInMarker: ""})
	for name, wanted := range map[string][]string{
		"careless":      {"give it the role hierarchy", "also gives tasks"},
		"absolute-file": {"not a relative path"},
	} {
		_, checks, err := plugins.Verify(t.Context(), m.bin+"/spectool-source-"+name, m.project)
		must(t, err)
		contains(t, fmt.Sprint(checks), wanted...)
	}
}

func TestAMissingPluginOfOursMakesTheAnswerIncomplete(t *testing.T) {
	m := newMachineWithCLI(t)
	m.write(sampleFor(t, "beads"))
	stdout, stderr := m.run(3, "cycles", "--fail")
	contains(t, stdout+stderr, "Incomplete", "install spectool-source-beads")
}
