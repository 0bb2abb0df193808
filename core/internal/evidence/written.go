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
	"github.com/spectool/spectool/core/internal/sourcefile"
	"github.com/spectool/spectool/core/internal/tasktitle"
	"github.com/spectool/spectool/core/internal/textindex"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/lazy"
)

// written returns the moment at which a spec was written. What its own first commit added counts as
// later, unless that commit was made for other work and only filed this spec as the next job.
func (t *timeline) written(spec *attribution.Work) int {
	if len(spec.Edits) == 0 {
		return t.writtenInSharedFile(spec.Node)
	}
	first := t.firstEdit(spec)
	isOwn := func(link attribution.Link) bool { return link.Work.Spec == spec }
	isOther := func(work *attribution.Work) bool { return work.Spec != spec }
	isFiledWithOthers := len(first.Links) > 0 || slices.ContainsFunc(slices.Concat(first.Created, first.Edited), isOther)
	cameWithTicks := len(first.Created) == 1 && spec.Node.Progress.Done > 0
	if len(first.Parents) == 0 || isFiledWithOthers && !cameWithTicks && !slices.ContainsFunc(first.Links, isOwn) && !cameWithFiles(spec) {
		return t.index[first] + 1
	}
	return t.index[first]
}

func (t *timeline) firstEdit(spec *attribution.Work) *attribution.Commit {
	return slices.MinFunc(spec.Edits, func(a, b *attribution.Commit) int { return cmp.Compare(t.index[a], t.index[b]) })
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

// createdPattern matches a step that is to create a file or a class, and takes its name.
var createdPattern = lazy.Regexp(`(?i)^create (?:(?:the|an?|new|file) )*([\w./-]*\w)`)

// committedLate returns the moment before a plan's work, if that was committed ahead of the plan: within the day before,
// commits added several files that it says to create. People who commit a day's work in pieces often leave the plan for last.
func (t *timeline) committedLate(c *claim) (moment int, isLate bool) {
	const several = 2
	const day = 24 * time.Hour
	if len(c.Edits) == 0 {
		return 0, false
	}
	toCreate := map[string]string{}
	for _, one := range c.steps {
		if match := createdPattern().FindStringSubmatch(tasktitle.WithoutLabels(one.title)); match != nil {
			toCreate[looseName(match[1])] = strings.TrimPrefix(match[1], "./")
		}
	}
	filed := t.index[t.firstEdit(c.Work)]
	created := map[string]bool{}
	for i := filed - 1; i > 0 && len(toCreate) >= several && t.commits[filed].Time.Sub(t.commits[i].Time) <= day; i-- {
		for _, change := range t.commits[i].Files {
			if name := toCreate[looseName(change.Path)]; change.Added && sourcefile.IsCode(change.Path) && isFileOf(name, change.Path) {
				created[name] = true
				moment = i
			}
		}
	}
	return moment, len(created) >= several
}

// isFileOf reports whether a file with the right loose name is the one meant. A single word, such as "index", could be any.
func isFileOf(name, file string) bool {
	if strings.Contains(name, "/") {
		return strings.HasSuffix("/"+file, "/"+name)
	}
	return textindex.IsCompound(strings.TrimSuffix(name, path.Ext(name)))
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
