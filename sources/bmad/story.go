package bmad

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/lazy"
	"github.com/spectool/spectool/sdk/phrase"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/specdir"
	"github.com/spectool/spectool/sources/internal/tasklist"
)

var (
	syntax = tasklist.Syntax{InDocument: true, Example: "- [ ] Task 1: Create the schema", Identify: func(task *tasklist.Task) {
		task.Title = strings.Replace(task.Title, "Subtask ", "", 1)
		task.CutNumber(tasklist.OutlineNumber)
	}}
	// states holds the tool's own statuses, with those of earlier releases, where they are not common ones.
	states = map[string]sdk.State{
		"backlog": sdk.StateOpen, "ready for dev": sdk.StateOpen, "drafted": sdk.StateOpen, "contexted": sdk.StateActive,
	}
	sectionHeading = lazy.Regexp(`(?i)^(epic|story)\s+([a-z]{0,4}[0-9]+(?:[.-][0-9]+[a-z]?)?)\s*[:：.—–-]?\s*(.*)`)
)

// section is what an epics document says of one epic or story.
type section struct {
	title string
	file  string
	line  int
	text  []byte
}

// readEpicFiles finds the titles of epics, and the text of stories that have no file yet.
func (p *project) readEpicFiles() {
	p.sections = map[string]*section{}
	for _, file := range p.Glob(p.planning, "{*[Ee]pic*.md,[Ee]pic*/*.md}") {
		text := p.Data(file)
		var open *section
		var heading textfile.MarkdownLine
		for line := range textfile.MarkdownLines(text) {
			if match := sectionHeading().FindStringSubmatch(line.Title()); match != nil {
				key := match[2]
				if strings.EqualFold(match[1], "epic") {
					key = "epic-" + key
				}
				heading = line
				open = &section{title: match[3], file: file, line: line.Number}
				p.sections[key] = open
			} else if line.Heading > 0 && line.Heading <= heading.Heading {
				open = nil
			}
			if open != nil {
				open.text = text[heading.Start:line.Next]
			}
		}
	}
}

// readEntry places a node at its line of the status file, since that is where its state is changed.
func (p *project) readEntry(spec *tasklist.Spec, entry entry) {
	spec.Node = sdk.Node{ID: entry.key, Kind: sdk.KindSpec, File: p.statusFile, Line: entry.line}
	planned := cmp.Or(p.sections[entry.key], p.sections[entry.number], &section{})
	var title string
	if file := p.storyFile(entry); file != "" {
		title = p.readStory(spec, file)
	} else {
		spec.AddText(sdk.Passage{File: planned.file, Line: planned.line}, planned.text)
	}
	slug := strings.ReplaceAll(storyKey().ReplaceAllString(entry.key, ""), "-", " ")
	spec.Node.Title = cmp.Or(title, planned.title, slug, entry.key)
	if entry.number != "" {
		spec.Node.Aliases = []string{entry.number, strings.Replace(entry.number, ".", "-", 1)}
	}
	if entry.isEpic() {
		spec.Node.Area = entry.key
	} else if entry.epic != "" && p.ids[entry.epic] == entry.epic {
		spec.Node.Area = entry.epic
		spec.ChildOf(entry.epic)
	}
	p.readStatus(spec, entry)
	spec.Nest()
	spec.Settle()
	spec.CloseBy("set it to done")
	if spec.Node.State.Finished() {
		spec.Diagnostics = slices.DeleteFunc(spec.Diagnostics, func(found sdk.Diagnostic) bool { return found.Code == sdk.CodeUnreadDependency })
	} else if specdir.StatusWords(entry.status) == "review" {
		spec.SetOutcome("it is built, and waits for its review")
	}
	if spec.WantsOrder() {
		spec.InSequence(spec.Leaves())
	}
}

func (p *project) readStatus(spec *tasklist.Spec, entry entry) {
	if state, isOwn := states[specdir.StatusWords(entry.status)]; isOwn {
		spec.SetState(entry.status, state)
	} else if !spec.SetCommonStatus(entry.status) {
		spec.SetState(entry.status, sdk.StateOpen)
		spec.Warn(sdk.Diagnostic{
			Code: sdk.CodeUnknownStatus, File: p.statusFile, Line: entry.line, Subject: entry.status,
			Message: "the status " + strconv.Quote(entry.status) + " is unknown, so " + entry.key + " counts as open",
			Fix:     "use backlog, ready-for-dev, in-progress, review or done",
		})
	}
}

func (p *project) storyFile(entry entry) string {
	key := strings.ToLower(entry.key)
	if entry.isEpic() {
		return ""
	}
	return cmp.Or(p.storyFiles[key], p.storyFiles["spec-"+key], p.storyFiles["story-"+key], p.storyFiles["story-"+entry.number])
}

// readStory reads the file of a story, and returns its title.
func (p *project) readStory(spec *tasklist.Spec, file string) (title string) {
	text := []byte(spec.ReadTasks(file, syntax))
	title, _ = specdir.Title(text)
	if match := sectionHeading().FindStringSubmatch(title); match != nil {
		title = match[3]
	}
	if declareFiles(spec, file, text) {
		spec.SetOutcome("its File List is filled in")
	}
	for label := range specdir.Labels(text) {
		if written := specdir.StatusWords(specdir.WithoutRemark(label.Value)); strings.EqualFold(label.Name, "status") && written == "done" {
			spec.SetOutcome("its own file says that it is done")
		}
	}
	spec.AddText(sdk.Passage{File: file, Line: 1}, text)
	spec.Warn(spec.ReadNeeds(file, text, specdir.Names{
		Grammar: phrase.Grammar{Reference: p.reference, Nouns: []string{"story", "stories"}, Numeric: true},
		Resolve: func(number string) string { return p.ids[number] },
		Fix:     `name a story on a line of its own, as in "Depends on: Story 1.2"`,
	})...)
	return title
}

// reference returns the length of the key or the number of a story that starts text.
func (p *project) reference(text string) int {
	if key := text[:phrase.Slug(text)]; p.ids[key] != "" {
		return len(key)
	}
	return phrase.Number(text)
}

var listedPath = lazy.Regexp("^[*`]*((?:[\\w@.()\\[\\]-]+/)*[\\w.-]*\\.[A-Za-z]\\w*)(?:[*`: ]|$)")

// declareFiles reads the paths under "File List", which is written once the work is built.
func declareFiles(spec *tasklist.Spec, file string, text []byte) (found bool) {
	level := 0
	for line := range textfile.MarkdownLines(text) {
		switch {
		case strings.EqualFold(line.Title(), "File List"):
			level = line.Heading
		case line.Heading > 0 && line.Heading <= level:
			level = 0
		case level > 0 && !line.Comment:
			if match := listedPath().FindSubmatch(line.Content); match != nil && path.Dir(string(match[1])) != path.Dir(file) {
				found = true
				spec.Declare(string(match[1]), file, line.Number)
			}
		}
	}
	return found
}
