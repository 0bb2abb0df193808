package imports

import (
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"github.com/spectool/spectool/cmd/internal/testenv"
)

// TestAgainstRustc takes any crate that needs no other crate, through -project.
func TestAgainstRustc(t *testing.T) {
	rustc := testenv.Installed(t, "tools/rust/bin/rustc")
	fixture, err := filepath.Abs("testdata/crate")
	if err != nil {
		t.Fatal(err)
	}
	projects(t, func(t *testing.T, root string) {
		t.Helper()
		command := exec.CommandContext(t.Context(), rustc, rustcArguments(t, root)...)
		command.Dir = root
		command.Env = append(os.Environ(), "RUSTC_BOOTSTRAP=1")
		truth, compiled := resolvedPaths(output(t, command))
		requireAccuracy(t, scanned(t, root, 0).among(compiled), truth)
	}, fixture)
}

// rustcArguments asks for the crate's resolved syntax tree, with tests and every feature.
func rustcArguments(t *testing.T, root string) []string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(root, "Cargo.toml"))
	if err != nil {
		t.Fatal(err)
	}
	var manifest struct {
		Package  struct{ Edition string }
		Features map[string][]string
	}
	manifest.Package.Edition = "2015"
	if err := toml.Unmarshal(text, &manifest); err != nil {
		t.Fatal(err)
	}
	args := []string{"src/lib.rs", "--test", "--crate-name=own", "--cap-lints=allow", "-Zunpretty=hir-tree",
		"--edition=" + manifest.Package.Edition}
	for feature := range manifest.Features {
		args = append(args, `--cfg=feature="`+feature+`"`)
	}
	return args
}

// resolvedPaths pairs the file of each "use", and of each path that starts at a
// module, with the file of the definition that rustc found for it.
func resolvedPaths(tree string) (truth pairs, compiled map[string]bool) {
	var lines []string
	for line := range strings.Lines(tree) {
		lines = append(lines, strings.TrimSpace(line))
	}
	definition := regexp.MustCompile(`DefId\(0:\d+ ~ (own[^)]*)\)`)
	relativeStart := regexp.MustCompile(`^ident: (super|crate)#`)
	fileOf := func(span string) string {
		_, span, _ = strings.Cut(span, " ")
		file, _, _ := strings.Cut(span, ":")
		return path.Clean(file)
	}
	var (
		owner string
		uses  [][2]string
	)
	modules := map[string]string{}
	compiled = map[string]bool{}
	for index, line := range lines {
		switch {
		case strings.HasSuffix(line, "=> OwnerNodes {"):
			owner = definition.FindStringSubmatch(line)[1]
		case strings.HasPrefix(line, "inner_span:"):
			modules[owner] = fileOf(line)
			compiled[fileOf(line)] = true
		case strings.HasSuffix(line, "Path {") && strings.HasPrefix(lines[index+1], "span:"):
			segments := index
			for !strings.HasPrefix(lines[segments], "segments:") {
				segments++
			}
			if lines[index-1] != "kind: Use(" && lines[segments+5] != "Mod," && !relativeStart.MatchString(lines[segments+2]) {
				continue
			}
			for _, match := range definition.FindAllStringSubmatch(strings.Join(lines[index:segments], " "), -1) {
				uses = append(uses, [2]string{fileOf(lines[index+1]), match[1]})
			}
		}
	}
	truth = pairs{}
	for _, use := range uses {
		file := use[0]
		defined := use[1]
		for modules[defined] == "" {
			defined = defined[:strings.LastIndex(defined, "::")]
		}
		if compiled[file] && modules[defined] != file {
			truth[file+"\t"+modules[defined]] = true
		}
	}
	return truth, compiled
}
