// Package codetest runs the code source on the projects in a package's testdata.
package codetest

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/code"
	"github.com/spectool/spectool/sources/internal/fixture"
)

var update = flag.Bool("update", false, "rewrite the expected answers in testdata")

// Everything is all that the source provides.
const Everything = sdk.ContentCode | sdk.ContentOutlines | sdk.ContentUses | sdk.ContentReach

// Load also checks what must hold of every reply.
func Load(tb testing.TB, request *sdk.LoadRequest) *sdk.LoadReply {
	tb.Helper()
	reply, err := code.New().Load(tb.Context(), request)
	if err != nil {
		tb.Fatal(err)
	}
	ids := map[string]bool{}
	for _, node := range reply.Nodes {
		if ids[node.ID] || node.ID == "" {
			tb.Errorf("the id %q is empty or repeated", node.ID)
		}
		ids[node.ID] = true
		texts := append([]string{node.Title}, node.Tags...)
		for _, symbol := range node.Symbols {
			texts = append(texts, symbol.Context)
			if symbol.Name == "" || symbol.Line < 1 || symbol.EndLine < symbol.Line {
				tb.Errorf("%s has the symbol %+v", node.ID, symbol)
			}
		}
		for _, text := range texts {
			if isShort := utf8.RuneCountInString(text) <= 80 && utf8.ValidString(text); node.Kind == sdk.KindFile &&
				(!isShort || strings.Contains(text, "\n")) {
				tb.Errorf("%s has %q, which is not one short line", node.ID, text)
			}
		}
	}
	for _, edge := range reply.Edges {
		if !ids[edge.From] || !ids[edge.To] || edge.Line < 1 || edge.File == "" {
			tb.Errorf("the edge %+v lacks an end or a line", edge)
		}
	}
	return reply
}

func when(holds bool, word string) string {
	if holds {
		return word
	}
	return ""
}

func lines(symbol sdk.Symbol) string {
	return fmt.Sprint(symbol.Line, when(symbol.EndLine > symbol.Line, fmt.Sprint("-", symbol.EndLine)))
}

// Listing prints each file with its symbols and edges, and then the diagnostics.
func Listing(reply *sdk.LoadReply) string {
	var out strings.Builder
	outside := map[string]bool{}
	for _, node := range reply.Nodes {
		outside[node.ID] = node.Kind == sdk.KindExternal
	}
	for _, node := range reply.Nodes {
		if node.Kind != sdk.KindFile {
			continue
		}
		name := node.ID + when(node.Test, " (test)") + when(node.HoldsTests, " (holds tests)") + when(node.Generated, " (generated)")
		heading := slices.DeleteFunc(append([]string{name, node.Title}, node.Tags...), func(text string) bool { return text == "" })
		fmt.Fprintln(&out, strings.Join(heading, " | "))
		for _, symbol := range node.Symbols {
			name := strings.TrimPrefix(symbol.Owner+"."+symbol.Name, ".")
			fmt.Fprintln(&out, strings.TrimRight(fmt.Sprintf("  %s %s %s %s", lines(symbol), symbol.Kind, name, symbol.Context), " "))
		}
		for _, reach := range node.Reaches {
			// What every file of a language has would only crowd the answers. Package reach tests it.
			if reach.Kind != sdk.ReachModule && reach.Kind != sdk.ReachUnfollowed {
				fmt.Fprintln(&out, strings.TrimRight(fmt.Sprintf("  %d %s ~> ./%s %s",
					reach.Line, reach.Kind, reach.Path, strings.Join(reach.Extensions, "")), " "))
			}
		}
		for _, edge := range reply.Edges {
			if edge.File != node.ID {
				continue
			}
			marks := when(outside[edge.To], " (external)") + when(edge.Marks.Any(sdk.MarkTypeOnly), " type-only") +
				when(edge.Marks.Any(sdk.MarkLazy), " lazy") + when(edge.Marks.Any(sdk.MarkHarmless), " harmless") +
				when(edge.Marks.Any(sdk.MarkNamed), " named")
			fmt.Fprintf(&out, "  %d %s%s-> %s%s\n",
				edge.Line, when(edge.Kind == sdk.Uses, "uses "), strings.TrimPrefix(edge.From, node.ID), edge.To, marks)
		}
	}
	for _, problem := range reply.Diagnostics {
		fmt.Fprintf(&out, "%s %s %s:%d %q%s\n",
			problem.Severity, problem.Code, problem.File, problem.Line, problem.Subject, when(problem.Unread, " unread"))
	}
	return out.String()
}

// archive is a project whose comment is its answer. Its file OPTIONS has a line NAME=VALUE for each option.
type archive struct {
	*txtar.Archive
	path           string
	files, options map[string]string
}

func archives(tb testing.TB) (found []archive) {
	tb.Helper()
	names, _ := filepath.Glob("testdata/*.txtar")
	for _, name := range names {
		parsed, err := txtar.ParseFile(name)
		if err != nil {
			tb.Fatal(err)
		}
		one := archive{parsed, name, map[string]string{}, map[string]string{}}
		for _, file := range parsed.Files {
			one.files[file.Name] = string(file.Data)
		}
		for line := range strings.Lines(one.files["OPTIONS"]) {
			option, value, _ := strings.Cut(strings.TrimSpace(line), "=")
			one.options[option] = value
		}
		found = append(found, one)
	}
	if found == nil {
		tb.Fatal("testdata has no project")
	}
	return found
}

func (a archive) load(tb testing.TB, root string, want sdk.Content) *sdk.LoadReply {
	tb.Helper()
	return Load(tb, &sdk.LoadRequest{Root: root, Want: want, Options: a.options})
}

// Projects checks each project against its answer, also with less wanted, and as Windows saves it.
func Projects(t *testing.T) {
	t.Helper()
	for _, project := range archives(t) {
		t.Run(filepath.Base(project.path), project.check)
	}
}

func (a archive) check(t *testing.T) {
	root := fixture.Project(t, a.files)
	full := a.load(t, root, Everything)
	if *update {
		a.Comment = []byte(Listing(full))
		if err := os.WriteFile(a.path, txtar.Format(a.Archive), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if difference := cmp.Diff(string(a.Comment), Listing(full)); difference != "" {
		t.Errorf("(-want +got):\n%s", difference)
	}

	bare := a.load(t, root, sdk.ContentCode)
	imports := slices.DeleteFunc(slices.Clone(full.Edges), func(edge sdk.Edge) bool {
		return edge.Kind != sdk.Imports && !edge.Marks.Any(sdk.MarkNamed)
	})
	if difference := cmp.Diff(imports, bare.Edges, cmpopts.EquateEmpty(), cmpopts.IgnoreFields(sdk.Edge{}, "Bindings")); difference != "" {
		t.Errorf("edges without outlines and uses (-want +got):\n%s", difference)
	}
	for _, node := range bare.Nodes {
		if node.Title != "" || node.Tags != nil || node.Symbols != nil {
			t.Errorf("%s has an outline that was not asked for", node.ID)
		}
	}

	fromWindows := map[string]string{}
	for name, text := range a.files {
		fromWindows[name] = "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")
	}
	if difference := cmp.Diff(Listing(full), Listing(a.load(t, fixture.Project(t, fromWindows), Everything))); difference != "" {
		t.Errorf("with a byte-order mark and CRLF (-want +got):\n%s", difference)
	}
}

// Fuzz replaces one file of a project at a time, so that resolving is fuzzed along with scanning.
func Fuzz(f *testing.F) {
	f.Helper()
	type slot struct {
		archive
		root, name string
	}
	var slots []slot
	for _, project := range archives(f) {
		root := fixture.Project(f, project.files)
		for _, name := range slices.Sorted(maps.Keys(project.files)) {
			if project.files[name] != "" {
				f.Add(uint16(len(slots)), []byte(project.files[name]))
				slots = append(slots, slot{project, root, name})
			}
		}
	}
	f.Fuzz(func(t *testing.T, index uint16, content []byte) {
		chosen := slots[int(index)%len(slots)]
		write := func(content []byte) {
			if err := os.WriteFile(filepath.Join(chosen.root, chosen.name), content, 0o644); err != nil {
				t.Fatal(err)
			}
		}
		write(content)
		defer write([]byte(chosen.files[chosen.name]))
		chosen.load(t, chosen.root, Everything)
	})
}
