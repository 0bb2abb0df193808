package evidence

import (
	"cmp"
	"path"
	"slices"
	"time"

	"github.com/spectool/spectool/core/internal/attribution"
	"github.com/spectool/spectool/core/internal/git"
)

// timeline is a project's commits in the order in which they reached the main line.
// A moment is a count of its commits: those before that index have happened.
type timeline struct {
	// commits are oldest first.
	commits []*attribution.Commit
	index   map[*attribution.Commit]int
	// files has the history of each file under its present path, apart from the text of specs.
	files map[string]*fileHistory
	// edits has the indexes of the commits that changed each path, under the name that it then had.
	edits map[string][]int
}

type fileHistory struct {
	// changes are the indexes of the commits that changed the file.
	changes []int
	// isAdded says that the first of them added it. Otherwise it is older than the history that was read.
	isAdded bool
}

func newTimeline(project *attribution.Project) *timeline {
	t := &timeline{index: map[*attribution.Commit]int{}, files: map[string]*fileHistory{}, edits: map[string][]int{}}
	t.commits = slices.Clone(project.Commits)
	slices.SortFunc(t.commits, func(a, b *attribution.Commit) int {
		return cmp.Or(cmp.Compare(landing(b).Age, landing(a).Age), cmp.Compare(b.Age, a.Age))
	})
	for i, commit := range t.commits {
		t.index[commit] = i
		added := map[string]bool{}
		for _, change := range commit.Files {
			t.edits[change.Path] = append(t.edits[change.Path], i)
			if change.Added {
				added[path.Base(change.Path)] = true // The file may have moved since.
			}
		}
		for _, file := range slices.Concat(commit.Code, commit.Others) {
			if t.files[file] == nil {
				t.files[file] = &fileHistory{isAdded: added[path.Base(file)]}
			}
			t.files[file].changes = append(t.files[file].changes, i)
		}
	}
	return t
}

func landing(commit *attribution.Commit) *attribution.Commit { return cmp.Or(commit.Landing, commit) }

// now is the time of the newest commit. Ages are counted from it, so that an answer does not depend on the clock.
func (t *timeline) now() time.Time {
	if len(t.commits) == 0 {
		return time.Time{}
	}
	return t.commits[len(t.commits)-1].Time
}

// addedAt returns the index of the commit that added a file, or -1 if the file is older than the history that was read.
func (t *timeline) addedAt(file string) int {
	if history := t.files[file]; history != nil && history.isAdded {
		return history.changes[0]
	}
	return -1
}

// changesSince returns the indexes of the commits that changed a file at a moment or later.
func (t *timeline) changesSince(file string, moment int) []int {
	history := t.files[file]
	if history == nil {
		return nil
	}
	at, _ := slices.BinarySearch(history.changes, moment)
	return history.changes[at:]
}

// versionAt returns a file as it was at a moment, which must be after the first commit.
func (t *timeline) versionAt(file string, moment int) git.Version {
	changes := t.files[file].changes
	if at, _ := slices.BinarySearch(changes, moment); at > 0 {
		return git.Version{Commit: t.commits[changes[at-1]].ID, Path: file}
	}
	if first := t.commits[changes[0]]; len(first.Parents) > 0 {
		return git.Version{Commit: first.Parents[0], Path: file}
	}
	return git.Version{}
}
