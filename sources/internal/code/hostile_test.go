package code_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/code"
	"github.com/spectool/spectool/sources/internal/fixture"
)

var extensions = []string{
	".js", ".ts", ".tsx", ".vue", ".py", ".go", ".rs", ".java", ".kt", ".scala", ".c", ".cs", ".rb", ".php", ".swift", ".dart",
	".astro", ".mdx",
}

// fragments are what scanners treat specially. Repeated, or mixed at random,
// they make the inputs on which a scanner would go wrong or slow down.
var fragments = []string{
	"(", ")", "[", "]", "{", "}", "<", ">", "</", "<a ", "<a>", "<script>", "<script ", "</script>", "/", "/[", "/*", "*/", "//", "#",
	"`", "${",
	"'", `"`, `"""`, `\`, `\a`, "\n", " ", "a", "A", "a.", "a::", "a,", "a:", "?", "=", "=>", ";", "@", "*", "é", "r#", `R"`, "<<<A",
	"<<~A", "%w(",
	"<?php ", "?>", "#if 0\n", "#include ", "#define ", "import ", "import {", "export ", "export {", "from ", "from 'a'", "require(",
	"use ", "use a::{",
	"mod a {", "mod a;", "class A ", "class A extends ", "class A(", "interface A ", "type A = ", "const ", "const a = ", "function ",
	"func ",
	"fn ", "def ", "fun ", "trait A:", "impl ", "struct ", "namespace a ", "package a\n", "using ", "as ", "if ", "// TODO(", "typedef ",
	"import(", "import(`./a/${", "import.meta.glob(", "require.context('.',", "new URL(", "__dirname", "join(__dirname,", "+", "/** @a {",
	"/** @import ", "<style>", "@import ", "url(", "---\n", "\nimport ", "src='.", "vi.mock(", "sys.path.append(", "'a.b'", "//go:embed ",
	"alias:", "alias:[", "func (a A) B(", "#[test]", "extension A ", "styleUrls:",
	"spawn(", "$`", "'node',", "subprocess.run([", "include:", "setupFiles:[", "var a = ", "end", "import_module(", `"a.js"`,
}

func inEveryLanguage(text string) map[string]string {
	files := map[string]string{}
	for _, extension := range extensions {
		files["a"+extension] = text
	}
	files["a.php"] = "<?php " + text
	files["b.vue"] = "<script>" + text
	files["vite.config.js"] = text
	files["a.css"] = text
	files["c.js"] = "import 'a'; import './a.css'"
	files["test/jest.config.js"] = text
	files["test/a.test.js"] = text
	files["pytest.ini"] = "[pytest]\n" + text
	return files
}

func TestRandomFragments(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 9))
	files := map[string]string{}
	for index := range 120 {
		var text strings.Builder
		for range 1 + random.IntN(40) {
			text.WriteString(fragments[random.IntN(len(fragments))])
		}
		for name, content := range inEveryLanguage(text.String()) {
			files[strings.Repeat("x", index)+name] = content
		}
	}
	if reply := load(t, &sdk.LoadRequest{Root: fixture.Project(t, files), Want: everything}); len(reply.Nodes) < len(files) {
		t.Errorf("%d files gave %d nodes", len(files), len(reply.Nodes))
	}
}

func TestEscapesAfterAnApostrophe(t *testing.T) {
	root := fixture.Project(t, map[string]string{"a.py": "# it's\nx = '" + strings.Repeat(`\a`, 100_000) + "'\nimport b", "b.py": ""})
	if reply := load(t, &sdk.LoadRequest{Root: root, Want: everything}); len(reply.Edges) != 1 || reply.Edges[0].Line != 3 {
		t.Errorf("edges = %+v, want the import on line 3", reply.Edges)
	}
}

func timeLoad(b *testing.B, root string) time.Duration {
	b.Helper()
	start := time.Now()
	if _, err := code.New().Load(b.Context(), &sdk.LoadRequest{Root: root, Want: everything}); err != nil {
		b.Fatal(err)
	}
	return time.Since(start)
}

// BenchmarkRepeatedFragments reports how much longer the worst fragment takes
// when it is repeated ten times as often. Linear work gives about 10.
func BenchmarkRepeatedFragments(b *testing.B) {
	worst := 0.0
	worstFragment := ""
	for b.Loop() {
		for _, fragment := range fragments {
			best := func(repeats int) float64 {
				root := fixture.Project(b, inEveryLanguage(strings.Repeat(fragment, repeats)))
				return float64(min(timeLoad(b, root), timeLoad(b, root)))
			}
			if growth := best(20_000) / best(2_000); growth > worst {
				worst = growth
				worstFragment = fragment
			}
		}
	}
	b.ReportMetric(worst, "growth")
	b.Logf("worst: %q", worstFragment)
}
