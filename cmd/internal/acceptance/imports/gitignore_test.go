package imports

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/spectool/spectool/cmd/internal/testenv"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/code"
)

// TestIgnoresWhatGitIgnores gives each of many small trees random, nested rules.
func TestIgnoresWhatGitIgnores(t *testing.T) {
	git := testenv.Program(t, "git")
	root := t.TempDir()
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	write := func(name, content string) {
		name = filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for tree := range 150 {
		top := "t" + strings.Repeat("x", tree) + "/"
		for range 12 {
			write(top+pick("", "a/", "b/", "a/a/", "a/b/", "b/a/b/", "a/a/b/")+pick("a.js", "b.js", "ab.js", "1.js"), "")
		}
		for _, folder := range []string{"", "a/"} {
			var rules strings.Builder
			for range 3 {
				rules.WriteString(pick("", "", "!") + pick("", "", "/", "**/") + pick("", "", "a/", "*/", "a/**/", "b/") +
					pick("a", "b", "*", "**", "a.js", "?.js", "a*", "[!a]*", "[a-b].js", "[[:digit:]].js", `\a.js`, "*b*") + pick("",
					"", "/", " ") + "\n")
			}
			write(top+folder+".gitignore", rules.String())
		}
	}
	output(t, exec.CommandContext(t.Context(), git, "init", "-q", root))
	want := strings.Fields(output(t, exec.CommandContext(t.Context(), git, "-C", root, "ls-files", "--others", "--exclude-standard",
		"*.js")))
	reply, err := code.New().Load(t.Context(), &sdk.LoadRequest{Root: root, Want: sdk.ContentCode})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, node := range reply.Nodes {
		got = append(got, node.ID)
	}
	slices.Sort(want)
	if difference := cmp.Diff(want, got); difference != "" || len(want) < 100 {
		t.Errorf("files of %d (-git +ours):\n%s", len(want), difference)
	}
}
