package footprint

import (
	"maps"
	"slices"

	"github.com/spectool/spectool/core/internal/git"
)

// History is what git and the working tree know of one project, beyond the graph.
type History struct {
	// Commits are newest first, and at most [git.MaxCommits].
	Commits []git.Commit
	// Unscanned are the source files that the commits changed, and that exist though
	// the graph lacks them, as in a hidden folder or a language that is not scanned.
	Unscanned []string
	// Read, if not nil, returns the start of a source file, or "". It is never called concurrently.
	Read func(path string) string
	// Gap says why some or all of the history is missing, as in "the clone is
	// shallow". It is empty if all was read that was asked for.
	Gap string
}

func (h History) note() string {
	switch {
	case h.Gap == "":
		return ""
	case len(h.Commits) == 0:
		return "No git history was used, because " + h.Gap + "."
	}
	return "Only part of the git history was used, because " + h.Gap + "."
}

// Notes returns a sentence for each history that is missing or partial, for an answer to pass on.
func (x *Index) Notes() []string {
	var notes []string
	for _, name := range slices.Sorted(maps.Keys(x.histories)) {
		if note := x.histories[name].note(); note != "" && len(x.histories) > 1 {
			notes = append(notes, name+": "+note)
		} else if note != "" {
			notes = append(notes, note)
		}
	}
	return notes
}
