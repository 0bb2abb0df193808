package evidence

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/spectool/spectool/core/internal/attribution"
	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk"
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

// written returns the moment at which a spec was written. What its own first commit added counts as
// later, unless that commit was made for other work and only filed this spec as the next job.
func (t *timeline) written(spec *attribution.Work) int {
	if len(spec.Edits) == 0 {
		return t.writtenInSharedFile(spec.Node)
	}
	first := slices.MinFunc(spec.Edits, func(a, b *attribution.Commit) int { return cmp.Compare(t.index[a], t.index[b]) })
	isOwn := func(link attribution.Link) bool { return link.Work.Spec == spec }
	isOther := func(work *attribution.Work) bool { return work.Spec != spec }
	isFiledWithOthers := len(first.Links) > 0 || slices.ContainsFunc(slices.Concat(first.Created, first.Edited), isOther)
	cameWithTicks := len(first.Created) == 1 && spec.Node.Progress.Done > 0
	if len(first.Parents) == 0 || isFiledWithOthers && !cameWithTicks && !slices.ContainsFunc(first.Links, isOwn) && !cameWithFiles(spec) {
		return t.index[first] + 1
	}
	return t.index[first]
}

// cameWithFiles reports whether a spec's only commit also added several source files that it names, and that the
// commit's other work does not. A squashed branch may hold two features, and be named for one.
func cameWithFiles(spec *attribution.Work) bool {
	const several = 3
	if len(spec.Edits) != 1 || spec.Edits[0].IsSweepOfSpecs() {
		return false
	}
	commit := spec.Edits[0]
	linked := list.Map(commit.Links, func(link attribution.Link) *attribution.Work { return link.Work })
	others := list.Filter(slices.Concat(linked, commit.Created, commit.Edited), func(work *attribution.Work) bool { return work.Spec != spec })
	ownText := wholeText(spec)
	othersText := strings.Join(list.Map(others, wholeText), "\n")
	own := list.Filter(commit.Files, func(change git.FileChange) bool {
		return change.Added && strings.Contains(ownText, change.Path) && slices.Contains(commit.Code, change.Path) &&
			!strings.Contains(othersText, path.Base(change.Path))
	})
	return len(own) >= several
}

// wholeText is that of the work's spec and of all its tasks.
func wholeText(work *attribution.Work) string {
	return strings.Join(list.Map(work.Spec.Parts, func(part *attribution.Work) string { return view.Text(part.Node) }), "\n")
}

// planned returns the moment at which a spec's open steps were written. An idea may be filed months before it is
// planned, and its steps then name the code of that later day, which they only build on.
func (t *timeline) planned(c *claim) int {
	planned := len(t.commits)
	for _, one := range c.steps {
		edits := t.edits[one.file]
		if len(edits) == 0 || !createsFile(t.commits[edits[0]], one.file) {
			return c.written
		}
		planned = min(planned, edits[0])
	}
	if len(c.steps) == 0 {
		return c.written
	}
	return max(planned, c.written)
}

// createsFile is false if the commit may only have moved the file.
func createsFile(commit *attribution.Commit, file string) bool {
	isAdded := func(change git.FileChange) bool { return change.Added && change.Path == file }
	isMoved := func(change git.FileChange) bool { return change.Deleted && path.Base(change.Path) == path.Base(file) }
	return slices.ContainsFunc(commit.Files, isAdded) && !slices.ContainsFunc(commit.Files, isMoved)
}

// writtenInSharedFile goes by the date that the spec states. Without one it takes the last
// change to the file, which is too late but never too early. A file that no commit has is new.
func (t *timeline) writtenInSharedFile(node *sdk.Node) int {
	edits := t.edits[node.File]
	if len(edits) == 0 {
		return len(t.commits)
	}
	if created, ok := parseDate(node.Created); ok {
		later := list.Filter(edits, func(i int) bool { return !t.commits[i].Time.Before(created) })
		if len(later) > 0 {
			return later[0] + 1
		}
	}
	return edits[len(edits)-1] + 1
}

func parseDate(date sdk.Date) (time.Time, bool) {
	if moment, err := time.Parse(time.RFC3339, string(date)); err == nil {
		return moment, true
	}
	day, err := time.Parse(time.DateOnly, string(date[:min(len(date), len(time.DateOnly))]))
	return day, err == nil
}
