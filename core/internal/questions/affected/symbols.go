package affected

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/callers"
	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/review"
	"github.com/spectool/spectool/core/internal/selection"
	"github.com/spectool/spectool/core/internal/sourcefile"
)

// Symbol is a declaration that the change adds or edits. One that it deletes is not among them.
type Symbol struct {
	File string `json:"file"`
	Name string `json:"name"`
	Line int    `json:"line"`
	// Callers are matched by name alone outside JavaScript, TypeScript, Python and Go.
	Callers []Caller `json:"callers"`
}

// Caller is a line that calls a declaration.
type Caller struct {
	// ID is the calling file.
	ID   string `json:"id"`
	Line int    `json:"line"`
	// Symbol is the declaration around the call, or empty at the top of the file.
	Symbol string `json:"symbol"`
}

// readPatches finds the changed lines of each source file that git named. All the lines of an untracked file are new.
func (i *impact) readPatches(ctx context.Context, c *change) (err error) {
	sources := list.Filter(c.paths, func(one changedPath) bool { return one.typed == "" && sourcefile.IsCode(one.path) })
	if len(sources) == 0 || i.lacksBlobs {
		return nil
	}
	c.patches, err = c.repository.Patches(ctx, c.from, c.to, list.Map(sources, func(one changedPath) string { return one.path }))
	if errors.Is(err, git.ErrHistoryMissing) {
		i.warnMissing(err, "the changed lines are not known", false)
		return nil
	} else if err != nil {
		return err
	}
	for _, one := range sources {
		if c.patches[one.path] != nil || c.isTracked[one.path] {
			continue
		}
		patch := &git.Patch{}
		for line := range strings.Lines(i.trees[c.project.Name].Text(one.path)) {
			patch.Added = append(patch.Added, git.Line{Number: len(patch.Added) + 1, Text: strings.TrimRight(line, "\r\n")})
		}
		c.patches[one.path] = patch
	}
	return nil
}

// addSymbols adds the changed declarations of the product's files, and returns the files that call each.
func (i *impact) addSymbols(c *change) (calling [][]core.Vertex) {
	// maxSearched bounds the cost of a sweeping change. Later declarations are listed without their callers.
	const maxSearched = 1000
	finder := callers.New(i.graph, func(v core.Vertex) ([]byte, error) {
		return []byte(i.trees[i.graph.Origin(v).Project].Text(i.graph.Node(v).ID)), nil
	})
	for _, file := range slices.Sorted(maps.Keys(c.patches)) {
		v, known := i.graph.ByID(i.id(c, file))
		if !known || i.graph.Node(v).Test {
			continue
		}
		for _, symbol := range review.ChangedSymbols(i.graph.Node(v), c.patches[file]) {
			row := Symbol{File: i.graph.ID(v), Name: callers.Name(symbol), Line: symbol.Line}
			if len(calling) < maxSearched {
				found := finder.Of(v, symbol)
				row.Callers = list.Map(found, func(one callers.Caller) Caller { return Caller{i.graph.ID(one.File), one.Line, one.Symbol} })
				calling = append(calling, slices.Compact(list.Map(found, func(one callers.Caller) core.Vertex { return one.File })))
			} else if note := "Callers are given only for the first 1,000 changed declarations."; !slices.Contains(i.notes, note) {
				i.notes = append(i.notes, note)
			}
			i.symbols = append(i.symbols, row)
		}
	}
	return calling
}

// rankTests orders one project's selected tests.
func (i *impact) rankTests(c *change, calling [][]core.Vertex) {
	if len(c.tests) == 0 {
		return
	}
	var lines strings.Builder
	for _, file := range slices.Sorted(maps.Keys(c.patches)) {
		lines.WriteString(c.patches[file].Text() + "\n")
	}
	i.ranked = append(i.ranked, selection.Rank(i.graph, c.tests, selection.Evidence{
		Changed: list.Filter(i.starts, func(v core.Vertex) bool { return i.graph.Origin(v).Project == c.project.Name }),
		Callers: calling, Lines: lines.String(), Commits: i.index.Attribution.Project(c.project.Name).Commits,
		Text: i.trees[c.project.Name].Text,
	})...)
}
