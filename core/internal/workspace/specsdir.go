package workspace

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/safefile"
	"github.com/spectool/spectool/sdk"
)

// specsDirOption is the option that [Selection.SpecsDir] sets.
const specsDirOption = "specs-dir"

// setSpecsDir gives the typed folder to the sources whose specs lie in it. Failing that,
// it goes to those that recognise the project, and else to the first that takes one.
func (w *Workspace) setSpecsDir(ctx context.Context, member *project, listed listings) error {
	takers := list.Filter(w.candidates(ctx), func(source sdk.Source) bool { return declares(source.Describe(), specsDirOption) })
	if len(takers) == 0 {
		return query.Errorf(query.Usage, "a specs folder does not apply to %s", strings.Join(list.Map(w.candidates(ctx), nameOf), " or ")).
			Try("", query.Step("Name the project's root with ", "", ".", "project=DIR"))
	}
	root := cmp.Or(member.original, member.Root)
	folder := w.specsFolder(member)
	chosen := list.Filter(takers, func(source sdk.Source) bool {
		return w.allows(join(root, folder)) && listed.detect(join(root, folder), markersInSpecsDir(source.Describe())).found
	})
	if len(chosen) == 0 {
		chosen = list.Filter(takers, func(source sdk.Source) bool { return listed.detect(root, source.Describe().Markers).found })
	}
	if len(chosen) == 0 {
		chosen = takers[:1]
	}
	for _, source := range chosen {
		member.setOption(nameOf(source), specsDirOption, folder)
		member.marker[nameOf(source)] = w.selection.SpecsDir
		member.givenSpecsDir = append(member.givenSpecsDir, nameOf(source))
	}
	return nil
}

// markersInSpecsDir returns the markers that lie in a source's usual specs folder, as paths from there.
func markersInSpecsDir(source sdk.SourceInfo) (markers []string) {
	option := source.Options[slices.IndexFunc(source.Options, func(option sdk.Option) bool { return option.Name == specsDirOption })]
	for _, marker := range source.Markers {
		if rest, within := strings.CutPrefix(marker, option.Default+"/"); within {
			markers = append(markers, rest)
		}
	}
	return markers
}

func (w *Workspace) allows(path string) bool { return within(w.Confine, safefile.RealPath(path)) }

// specsFolder reads the typed folder from the project's root, else from the working folder.
func (w *Workspace) specsFolder(member *project) string {
	typed := w.selection.SpecsDir
	root := cmp.Or(member.original, member.Root)
	if _, err := os.Stat(filepath.Join(root, typed)); err == nil && !filepath.IsAbs(typed) {
		return typed
	}
	if _, err := os.Stat(w.Absolute(typed)); err != nil {
		return typed
	}
	folder := safefile.RealPath(w.Absolute(typed))
	if member.original != "" && safefile.Within(root, folder) {
		return safefile.Relative(root, folder)
	}
	return folder
}
