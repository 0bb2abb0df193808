package speckit

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/spectool/spectool/sdk/lazy"
	"github.com/spectool/spectool/sdk/phrase"
	"github.com/spectool/spectool/sources/internal/tasklist"
)

type phase struct {
	tasklist.Step
	heading tasklist.Heading
	// number is as in "Phase 3", and story as in "US1". Either may be empty.
	number, story string
	// group counts the phases before it, taking stories that run side by side as one.
	group int
	// waits holds what notes say of other stories that this one needs.
	waits []int
}

// order gives the order of the tool's template: phase after phase, but the user
// stories side by side. Within a phase, a task waits for those above it,
// unless it has [P] or states what it needs.
func order(spec *tasklist.Spec) {
	phases := findPhases(spec)
	spec.TrustStatedNeeds()
	taken := make(map[string]bool, len(phases))
	for i := range phases {
		phase := &phases[i]
		name := "phase-" + phase.number
		if phase.number == "" || taken[name] {
			name = "part-" + strconv.Itoa(i+1)
		}
		taken[name] = true
		phase.Stage = tasklist.None
		if phase.heading.Line > 0 || len(phases) > 1 {
			phase.Stage = spec.AddStage(name, phase.heading.Text, max(phase.heading.Line, 1), phase.Tasks)
		}
		spec.InSequence(phase.Tasks)
		putTestsFirst(spec, name, phase)
	}
	var steps []tasklist.Step
	for rest := phases; len(rest) > 0; {
		count := sideBySide(rest)
		step := rest[0].Step
		stages := make([]int, count)
		for i := range count {
			rest[i].group = len(steps)
			stages[i] = rest[i].Stage
			step.Tasks = step.Tasks[:len(step.Tasks)+min(i, 1)*len(rest[i].Tasks)] // the phases are neighbours in one list
		}
		if count > 1 && count < len(rest) {
			name := "stories-" + rest[0].story[len("US"):] + "-" + rest[count-1].story[len("US"):]
			if taken[name] {
				name += "-" + strconv.Itoa(len(steps))
			}
			taken[name] = true
			step.Stage = spec.AddStage(name, "User stories", rest[0].heading.Line, stages)
		}
		steps = append(steps, step)
		rest = rest[count:]
	}
	spec.InSteps(steps)
	orderStories(spec, phases)
}

// putTestsFirst makes the rest of a phase wait for a first section such as "Tests for User Story 1",
// since the template has those tests written before the code.
func putTestsFirst(spec *tasklist.Spec, name string, phase *phase) {
	section := spec.Tasks[phase.Tasks[0]].Heading
	count := slices.IndexFunc(phase.Tasks, func(task int) bool { return spec.Tasks[task].Heading != section })
	if count < 0 || section == tasklist.None {
		return
	}
	heading := spec.Headings[section]
	// The other tasks wait for all above them anyway.
	parallel := slices.DeleteFunc(slices.Clone(phase.Tasks[count:]), func(task int) bool { return !spec.Tasks[task].Parallel })
	if len(parallel) == 0 || heading == phase.heading || !testsHeading().MatchString(heading.Text) {
		return
	}
	tests := spec.AddStage(name+"-tests", heading.Text, heading.Line, phase.Tasks[:count])
	for _, task := range parallel {
		spec.Follow(task, tests, heading.Line)
	}
}

var testsHeading = lazy.Regexp(`^\W*(\w+ )?[Tt]ests\b`)

// sideBySide counts the first phases that are each for another story, or else returns 1.
func sideBySide(phases []phase) int {
	const most = 100
	count := 1
	for phases[0].story != "" && count < min(len(phases), most) && phases[count].story != "" &&
		!slices.ContainsFunc(phases[:count], func(earlier phase) bool { return earlier.story == phases[count].story }) {
		count++
	}
	return count
}

// findPhases groups the tasks by second-level headings, and by deeper ones that
// are called phases and are not within one.
func findPhases(spec *tasklist.Spec) []phase {
	owners := make([]int, len(spec.Headings))
	owner := tasklist.None
	phaseLevel := 0
	for i, heading := range spec.Headings {
		isPhase := phaseNumber(heading.Text) != ""
		if heading.Level <= max(2, phaseLevel) || isPhase && phaseLevel == 0 {
			owner = i
			phaseLevel = 0
			if isPhase {
				phaseLevel = heading.Level
			}
			if heading.Level == 1 && !isPhase {
				owner = tasklist.None
			}
		}
		owners[i] = owner
	}
	var phases []phase
	tasks := spec.Leaves()
	previous := 0
	for i := range tasks {
		if owner = spec.Tasks[i].Heading; owner >= 0 {
			owner = owners[owner]
		}
		if i == 0 || owner != previous {
			phases = append(phases, phase{Step: tasklist.Step{Tasks: tasks[i:i]}})
		}
		last := &phases[len(phases)-1]
		last.Tasks = last.Tasks[:len(last.Tasks)+1]
		previous = owner
		if owner >= 0 {
			last.heading = spec.Headings[owner]
		}
	}
	for i := range phases {
		phases[i].number = phaseNumber(phases[i].heading.Text)
		phases[i].story = storyOf(spec, &phases[i])
	}
	return phases
}

func phaseNumber(heading string) string {
	_, rest, found := strings.Cut(heading[:min(len(heading), len("🎯 **Phase 10.10"))], "Phase ")
	if !found {
		return ""
	}
	return rest[:phrase.Number(rest)]
}

// storyOf finds the one story that a phase's heading names, or that all its tasks are tagged with.
func storyOf(spec *tasklist.Spec, phase *phase) string {
	if at := strings.Index(phase.heading.Text, "User Story "); at >= 0 {
		if length := storyID(phase.heading.Text[at:]); length > 0 {
			return storyKey(phase.heading.Text[at : at+length])
		}
	}
	story := ""
	for _, task := range phase.Tasks {
		tags := spec.Tasks[task].Tags
		at := slices.IndexFunc(tags, func(tag string) bool { return tag != "" && storyID(tag) == len(tag) })
		if at < 0 || story != "" && story != tags[at] {
			return ""
		}
		story = tags[at]
	}
	return storyKey(story)
}

// storyID returns the length of "US1", "User Story 1" or "Story 1".
func storyID(text string) int {
	for _, prefix := range [...]string{"US", "User Story ", "Story "} {
		if strings.HasPrefix(text, prefix) && phrase.Number(text[len(prefix):]) > 0 {
			return len(prefix) + phrase.Number(text[len(prefix):])
		}
	}
	return 0
}

func storyKey(story string) string {
	if at := strings.LastIndexByte(story, ' '); at >= 0 {
		return "US" + story[at+1:]
	}
	return story
}

var storyGrammar = phrase.Grammar{Reference: func(text string) int {
	if number, isPhase := strings.CutPrefix(text, "Phase "); isPhase && phrase.Number(number) > 0 {
		return len("Phase ") + phrase.Number(number)
	}
	for _, name := range [...]string{"Foundational", "Setup"} {
		if strings.HasPrefix(text, name) {
			return len(name)
		}
	}
	return max(storyID(text), taskID(text))
}}

// orderStories reads notes such as "**US2**: depends on US1", since the stories
// would otherwise run side by side.
func orderStories(spec *tasklist.Spec, phases []phase) {
	// mostWaits keeps the edges in proportion to the tasks.
	const mostWaits = 16
	stories := map[string]*phase{}
	for i := range slices.Backward(phases) {
		if phase := &phases[i]; phase.story != "" {
			stories[phase.story] = phase
			stories["Phase "+phase.number] = phase
		}
	}
	find := func(reference string) *phase {
		if storyID(reference) > 0 {
			reference = storyKey(reference)
		}
		return stories[reference]
	}
	for _, note := range spec.Notes {
		text := strings.TrimLeft(note.Text, "-+* ")
		story := find(text[:storyGrammar.Reference(text)])
		if story == nil {
			continue
		}
		for _, target := range storyNeeds(text) {
			// The end of a range waits for the rest, or runs beside it.
			other := find(target.First)
			earlier := spec.Find(cmp.Or(target.Last, target.First))
			if other != nil {
				earlier = other.Stage
			} else if earlier != tasklist.None {
				other = phaseOf(phases, earlier)
			}
			if other == nil || other == story || other.group != story.group ||
				slices.Contains(story.waits, earlier) || len(story.waits) == mostWaits {
				continue
			}
			story.waits = append(story.waits, earlier)
			for _, task := range story.Tasks {
				spec.Follow(task, earlier, note.Line)
			}
		}
	}
}

// storyNeeds returns the targets of the first phrase that is about the note's own story.
func storyNeeds(note string) []phrase.Reference {
	for found := range storyGrammar.Find(note) {
		if found.Firm && found.Verb != phrase.After && (found.Subjects == nil || found.Offset == 0) {
			return found.Targets
		}
	}
	return nil
}

func phaseOf(phases []phase, task int) *phase {
	at, _ := slices.BinarySearchFunc(phases, task, func(phase phase, task int) int { return phase.Tasks[len(phase.Tasks)-1] - task })
	return &phases[at]
}
