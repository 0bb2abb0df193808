package conductor

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/lazy"
	"github.com/spectool/spectool/sources/internal/specdir"
	"github.com/spectool/spectool/sources/internal/tasklist"
)

var (
	syntax = tasklist.Syntax{Identify: identify, TrustsTicks: true, Example: "- [ ] Task: Create the schema"}

	taskLabel = lazy.Regexp(`^[*_]*Task(?: [0-9.]+)?[*_]*[:：][*_]* *`)
	// commit matches the hash that the tool appends to a finished task, and checkpoint the one that it appends to a phase.
	commit     = lazy.Regexp(" [\\[(`]?(?:commit:? )?([0-9a-f]{7,40})[\\])`]? *$")
	checkpoint = lazy.Regexp(`\[checkpoint: *([0-9a-f]{7,40})\]`)
	nameDate   = lazy.Regexp(`_(20[0-9]{6})$`)

	genericTitles = []string{
		"Specification", "Track Specification", "Feature Specification", "Spec", "Track", "Implementation Plan", "Plan", "Track Plan",
	}
)

// identify reads "Task: Title abc1234". Tasks have no numbers of their own.
func identify(task *tasklist.Task) {
	if task.Mark == '~' {
		task.Mark = tasklist.MarkStarted
	}
	if label := taskLabel().FindString(task.Title); label != "" {
		task.Title = task.Title[len(label):]
		if strings.Count(label, "**") == 1 {
			task.Title = strings.Replace(task.Title, "**", "", 1)
		}
	}
	if match := commit().FindStringSubmatch(task.Title); match != nil && strings.ContainsAny(match[1], "0123456789") {
		task.Title = strings.TrimSuffix(task.Title, match[0])
		task.Outcome = "the plan gives its commit, " + match[1]
	}
}

func (p *project) readTrack(spec *tasklist.Spec, track *track) {
	var folder specdir.Folder
	if track.folder != "" {
		folder = spec.List(track.folder)
	}
	specFile := folder.File("spec.md")
	planFile := folder.File("plan.md")
	if specFile == "" && planFile == "" && track.listed.line == 0 && !folder.Unreadable {
		return
	}
	spec.Name(track.id, cmp.Or(specFile, planFile, track.folder))
	spec.Node.Unreadable = folder.Unreadable
	text := spec.Read(specFile)
	title, line := specdir.Title(text, genericTitles...)
	spec.Node.Line = line
	names := specdir.ByID(func(id string) bool { return p.byID[id] != nil }, "track", "accounts_20260105")
	unread := spec.ReadNeeds(specFile, text, names)
	spec.AddText(sdk.Passage{Title: "Specification", File: specFile, Line: 1}, text)

	planTitle, _ := specdir.Title([]byte(spec.ReadTasks(planFile, syntax)), genericTitles...)
	spec.Node.Title = cmp.Or(specdir.Shorten(track.listed.title), title, planTitle, track.id)
	if match := nameDate().FindStringSubmatch(track.id); match != nil {
		spec.Node.Nicknames = []string{strings.TrimSuffix(track.id, match[0])}
		if day, err := time.Parse("20060102", match[1]); err == nil {
			spec.Node.Created = sdk.Date(day.Format(time.DateOnly))
		}
	}
	numberTasks(spec)
	p.readState(spec, track)
	if !spec.Node.State.Finished() {
		spec.Warn(unread...)
	}
	if spec.WantsOrder() {
		spec.InSequence(spec.Leaves())
	}
}

// readState lets the list say that a track is finished, as it does for the tool. Otherwise the plan's boxes say it.
func (p *project) readState(spec *tasklist.Spec, track *track) {
	switch {
	case track.archived:
		spec.SetState("archived", sdk.StateArchived)
	case track.listed.box.Done():
		spec.SetState("complete", sdk.StateDone)
	}
	spec.Settle()
	if track.folder == "" {
		spec.Node.File = p.registry
		spec.Node.Line = track.listed.line
		if !spec.Node.State.Finished() {
			spec.Node.Hold = "it is in the list of tracks, but has no folder"
		}
	}
	if spec.Node.State.Finished() {
		return
	}
	if track.listed.box.Mark == '~' {
		spec.SetState("in-progress", sdk.StateActive)
	}
	if track == p.current {
		spec.Attribute("current", "true")
	}
	if track.listed.line > 0 {
		spec.CloseBy("tick it at " + p.registry + ":" + strconv.Itoa(track.listed.line))
	}
}

// numberTasks calls the third task of the second phase "2.3". It also notes the unticked tasks that the work has gone past.
func numberTasks(spec *tasklist.Spec) {
	lastDone := tasklist.None
	for i := range spec.Tasks {
		if spec.Tasks[i].Done() {
			lastDone = i
		}
	}
	var phase, position int
	for i := range spec.Tasks {
		task := &spec.Tasks[i]
		if i == 0 || task.Heading != spec.Tasks[i-1].Heading {
			phase++
			position = 0
		}
		position++
		task.Number = strconv.Itoa(phase) + "." + strconv.Itoa(position)
		if i < lastDone && strings.Contains(task.Title, "User Manual Verification") {
			task.Outcome = "later tasks are ticked, which the tool begins only after this check"
		}
		if task.Heading != tasklist.None {
			if match := checkpoint().FindStringSubmatch(spec.Headings[task.Heading].Text); match != nil {
				task.Outcome = "its phase has the checkpoint " + match[1]
			}
		}
	}
}
