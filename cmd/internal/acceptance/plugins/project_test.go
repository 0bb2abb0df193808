//go:build unix

package plugins_test

import (
	"os"
	"path/filepath"
	"testing"
)

// TestNoPluginInAProjectIsStarted plants plugins in the project's bin folder, which is in PATH.
func TestNoPluginInAProjectIsStarted(t *testing.T) {
	spectool := buildSpectool(t)
	for name, marker := range map[string]string{
		"a repository":                     ".git/HEAD",
		"specs and no git":                 "specs/001-a/README.md",
		"a missing plugin's files":         ".beads/issues.jsonl",
		"files that only a plugin can see": standInMarker,
	} {
		t.Run(name, func(t *testing.T) {
			m := newMachine(t)
			m.spectool = spectool
			m.write(map[string]string{marker: "", "app/specs/001-b/README.md": "# B\n", "app/.git": "", "docs/deep/notes.md": ""})
			must(t, os.WriteFile(m.bin+"/spectool-script-trusted", []byte("#!/bin/sh\n"+soundDescription), 0o755))
			m.script(m.project+"/bin", "planted", soundDescription, ":")
			for _, file := range []string{"spectool-source-other", "spectool-renderer-planted"} {
				must(t, os.Link(m.project+"/bin/spectool-script-planted", filepath.Join(m.project, "bin", file)))
			}
			t.Setenv("PATH", m.project+"/bin:/usr/bin:/bin")
			for _, start := range [][]string{{m.project + "/docs/deep"}, {m.project + "/app"}, {"/", "-C", m.project + "/app"}} {
				for _, question := range [][]string{{"plugins", "list"}, {"plan", "--format", "planted"}, {"plan", "--source", "planted"}} {
					t.Setenv("HOME", t.TempDir()) // with no cached description
					command := m.command(append(question, start[1:]...)...)
					command.Dir = start[0]
					output, _ := command.CombinedOutput()
					if len(m.noted("start")) > 0 {
						t.Fatalf("%q from %q started a plugin:\n%s", question, start, output)
					}
					contains(t, string(output), "inside a project", m.project+"/bin")
				}
			}
		})
	}
}
