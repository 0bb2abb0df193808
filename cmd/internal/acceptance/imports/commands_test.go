package imports

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/spectool/spectool/cmd/internal/testenv"
)

// TestCommands asks about one small project in each of several languages, as a user would.
func TestCommands(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/projects.txtar")
	if err != nil {
		t.Fatal(err)
	}
	root := t.TempDir()
	spectool := filepath.Join(testenv.Build(t, "./cmd/spectool"), "spectool")
	if err := txtar.Write(archive, root); err != nil {
		t.Fatal(err)
	}
	run := func(t *testing.T, project, line string) (printed string, exit int) {
		t.Helper()
		var out, complaints bytes.Buffer
		args := append([]string{"-C", filepath.Join(root, project)}, strings.Fields(line)...)
		command := exec.CommandContext(t.Context(), spectool, args...)
		command.Dir = os.TempDir()
		command.Stdout = &out
		command.Stderr = &complaints
		if err := command.Run(); command.ProcessState == nil {
			t.Fatal(err)
		}
		return out.String() + complaints.String(), command.ProcessState.ExitCode()
	}
	for _, test := range []struct {
		project, line, want string
		exit                int
	}{
		{"bundled", "cycles --fail", "1 cycle", 3},
		{"rooted", "cycles --fail", "1 cycle", 3},
		{"unknown", "check --strict", "undeclared-import", 3},
		{"unknown", "cycles --fail --source-option code.aliases=@deck=deck", "1 cycle", 3},
		{"configured", "cycles --fail --cross-area-only", "1 cycle", 3},
		{"folders", "cycles --fail", "No cycles", 0},
		{"folders", "cycles --fail --collapse 2", "src/print", 3},
		{"python", "cycles --fail", "No cycles", 0},
	} {
		if printed, exit := run(t, test.project, test.line); exit != test.exit || !strings.Contains(printed, test.want) {
			t.Errorf("%s: %s exits %d:\n%s", test.project, test.line, exit, printed)
		}
	}
	for changed, want := range map[string]string{
		"bundled src/vendor/clamp.js": "src/helm.test.js", "bundled src/limits.json": "src/helm.test.js",
		"python src/dairy/churn.py": "tests/test_cheese.py", "python src/dairy/cellar.py": "tests/test_cheese.py",
		"go scale/weigh.go": "scale/heavy_test.go", "java src/main/java/zoo/Cage.java": "src/test/java/zoo/LockTest.java",
	} {
		project, file, _ := strings.Cut(changed, " ")
		if printed, exit := run(t, project, "affected --tests "+file); exit != 0 || printed != want+"\n" {
			t.Errorf("a change to %s exits %d:\n%s", changed, exit, printed)
		}
	}
	type edge struct {
		From, To, Kind, File string
		Line                 int
	}
	for project, want := range map[string]edge{
		"python": {"src/dairy/site.py", "src/dairy/cellar.py", "uses", "src/dairy/site.py", 2},
		"java":   {"src/test/java/zoo/LockTest.java", "src/main/java/zoo/Cage.java", "uses", "src/test/java/zoo/LockTest.java", 2},
	} {
		var graph struct{ Edges []edge }
		printed, _ := run(t, project, "render --source code --json")
		if err := json.Unmarshal([]byte(printed), &graph); err != nil || !slices.Contains(graph.Edges, want) {
			t.Errorf("%s lacks %+v (%v):\n%s", project, want, err, printed)
		}
	}
}
