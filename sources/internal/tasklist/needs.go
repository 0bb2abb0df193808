package tasklist

import (
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/phrase"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/specdir"
)

// Wording is how a format's tasks refer to each other.
type Wording struct {
	phrase.Grammar
	// LabelsOnly reads only phrases that open a sentence, such as "Depends on: Task 1". It suits tasks that are pages of prose.
	LabelsOnly bool
	// Example is a dependency as it is best written.
	Example string
}

// ReadTaskNeeds reads the dependencies that tasks and notes state between tasks.
// What it cannot read is reported where that could hold up unfinished work.
func (s *Spec) ReadTaskNeeds(wording Wording) {
	if !s.Wants(sdk.ContentTasks) {
		return
	}
	reader := needsReader{Spec: s, Wording: wording, budget: 200*len(s.Tasks) + 100_000}
	for index := range s.Tasks {
		task := &s.Tasks[index]
		text := strings.Replace(task.Text, task.Number, "", 1)
		// Words that name no task give no edge, and a warning only in a task that is still to do.
		if !task.Done() || wording.Refers(text) {
			reader.read(index, Note{Text: text, File: task.File, Line: task.Line})
		}
	}
	for _, note := range s.Notes {
		if wording.Refers(note.Text) {
			reader.read(None, note)
		}
	}
}

type needsReader struct {
	*Spec
	Wording Wording
	// budget is how many more edges may be made, since ranges can state one for every pair.
	budget int
	// reported is the last line that got a warning.
	reported int
}

// read reads the text of a task, or with [None] a note.
func (r *needsReader) read(owner int, note Note) {
	text := flattenLists(note.Text)
	line := note.Line
	counted := 0
	named := map[phrase.Reference]bool{}
	for found := range r.Wording.Find(text) {
		line += strings.Count(text[counted:found.Offset], "\n")
		counted = found.Offset
		if r.budget < 0 {
			return
		}
		if r.Wording.LabelsOnly && (!found.Opens || !found.Verb.IsExplicit()) {
			continue
		}
		for _, reference := range slices.Concat(found.Subjects, found.Targets, found.Leftover) {
			named[reference] = true
		}
		subjects, known := r.expand(found.Subjects)
		if found.Subjects == nil && owner != None {
			subjects = []int{owner}
		}
		targets, allFound := r.expand(found.Targets)
		if r.budget -= (len(subjects) + 1) * (len(targets) + 1); r.budget < 0 {
			cause := "the ranges up to here state too many dependencies; a phase for each group of tasks says the same"
			r.Fail(note.File, &textfile.SyntaxError{Line: line, Cause: cause})
			r.SetState("", sdk.StateOpen)
			return
		}
		if found.Firm && r.link(subjects, targets, line) {
			allFound = allFound || found.Subjects == nil && owner != None && r.linkMissing(owner, found.Targets, line)
			if known && allFound && !found.Unread() {
				for _, subject := range subjects {
					r.Tasks[subject].statesNeeds = true
				}
				continue
			}
		}
		if r.matters(found, subjects, targets) {
			r.report(owner, note.File, line, found.Text())
		}
	}
	if !r.Wording.LabelsOnly && !r.Node.State.Finished() && (owner == None || !r.Tasks[owner].Done()) {
		r.reportPointers(owner, Note{Text: text, File: note.File, Line: note.Line}, named)
	}
}

// reportPointers warns of the words that name an unfinished task, and that no phrase explains.
// In a note they must name two, since one of those has to be the task that waits.
func (r *needsReader) reportPointers(owner int, note Note, named map[phrase.Reference]bool) {
	line := note.Line
	counted := 0
	for pointer := range r.Wording.Pointers(note.Text, r.isEnglish) {
		line += strings.Count(note.Text[counted:pointer.Offset], "\n")
		counted = pointer.Offset
		others := slices.DeleteFunc(pointer.References, func(reference phrase.Reference) bool {
			task := r.Find(reference.First)
			return named[reference] || task == None || r.Tasks[task].Done() ||
				owner != None && (task == owner || r.isPart(task, owner) || r.isPart(owner, task))
		})
		if len(others) > 1 || len(others) == 1 && owner != None {
			r.report(owner, note.File, line, pointer.Clause)
		}
	}
}

// report gives a line at most one warning.
func (r *needsReader) report(owner int, file string, line int, words string) {
	if line == r.reported {
		return
	}
	r.reported = line
	warning := specdir.UnreadDependency(file, line, words, `write it in the task that waits, as in "`+r.Wording.Example+`"`)
	if owner != None {
		warning.Node = r.Tasks[owner].id
	}
	r.Warn(warning)
}

// matters reports whether reading the phrase could have made unfinished work wait.
func (r *needsReader) matters(found phrase.Phrase, subjects, targets []int) bool {
	unfinished := func(task int) bool { return !r.Tasks[task].Done() }
	if r.Node.State.Finished() {
		return false
	}
	if !found.Firm {
		return slices.ContainsFunc(subjects, unfinished) && slices.ContainsFunc(targets, unfinished)
	}
	return slices.ContainsFunc(subjects, unfinished) || found.Subjects != nil && subjects == nil && slices.ContainsFunc(targets, unfinished)
}

// link reports whether each pair could be linked. A task cannot wait for the
// task that it is a part of, and waits for its own parts anyway.
func (r *needsReader) link(subjects, targets []int, line int) bool {
	all := true
	for _, from := range subjects {
		for _, to := range targets {
			switch {
			case r.isPart(from, to):
				all = false
			case from == to && len(subjects)+len(targets) > 2, r.isPart(to, from):
			default:
				r.links = append(r.links, link{from: int32(from), to: int32(to), line: int32(line), kind: stated})
			}
		}
	}
	return all
}

func (s *Spec) isPart(task, whole int) bool {
	for task = s.Tasks[task].Parent; task >= 0 && task != whole; {
		task = s.Tasks[task].Parent
	}
	return task == whole
}

// linkMissing keeps a task's own dependencies on tasks that are not there. It
// reports false for a range, of which the members cannot be known.
func (r *needsReader) linkMissing(owner int, targets []phrase.Reference, line int) bool {
	task := &r.Tasks[owner]
	all := true
	for _, target := range targets {
		if first := r.Find(target.First); target.Last != "" {
			all = all && first != None && first <= r.Find(target.Last)
		} else if first == None {
			r.Edges = append(r.Edges, sdk.Edge{
				From: task.id, To: r.Node.ID + "/" + target.First, Kind: sdk.DependsOn, File: task.File, Line: line,
			})
		}
	}
	return all
}

// expand returns the tasks that some references mean, and whether each meant any.
// A range holds the tasks that stand between its ends, and are no deeper than those.
func (s *Spec) expand(references []phrase.Reference) (tasks []int, all bool) {
	all = true
	for _, reference := range references {
		first := s.Find(reference.First)
		last := first
		if reference.Last != "" {
			last = s.Find(reference.Last)
		}
		if first == None || last < first || len(tasks) > len(s.Tasks) {
			all = false
			continue
		}
		depth := max(strings.Count(reference.First, "."), strings.Count(reference.Last, "."))
		for index := first; index <= last; index++ {
			task := &s.Tasks[index]
			if own := strings.Count(task.Number, "."); index == first || index == last || own == depth || own < depth && !task.hasParts {
				tasks = append(tasks, index)
			}
		}
	}
	return tasks, all
}

// flattenLists blanks the fenced lines of a task, and joins a label such as
// "Depends on:" to the bullets below it. The lines keep their numbers.
func flattenLists(text string) string {
	if !strings.Contains(text, "\n") {
		return text
	}
	lines := make([]string, strings.Count(text, "\n")+1)
	labelIndent := None
	for number, content := range textfile.Prose([]byte(text)) {
		line := string(content)
		item, indent := cutIndent(line)
		switch {
		case phrase.IsLeadIn(item):
			line = ""
			labelIndent = indent
		case labelIndent != None && indent >= labelIndent+1:
			line = "Depends on " + strings.TrimLeft(item, "-*+ ")
		default:
			labelIndent = None
		}
		lines[min(number, len(lines))-1] = line
	}
	return strings.Join(lines, "\n")
}
