package speckit

import (
	"bytes"
	"cmp"
	"path"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/lazy"
	"github.com/spectool/spectool/sdk/phrase"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/specdir"
	"github.com/spectool/spectool/sources/internal/tasklist"
)

func (p *project) readFeature(spec *tasklist.Spec, feature feature) {
	name := path.Base(feature.Path)
	specFile := feature.File("spec.md")
	tasksFile := cmp.Or(feature.File("tasks.md"), feature.File("task.md"))
	spec.Name(feature.id, cmp.Or(specFile, tasksFile))
	if digits := number(name); digits != "" && digits != name {
		spec.Node.Aliases = []string{digits}
		spec.Node.Nicknames = []string{strings.TrimLeft(name[len(digits):], "-_")}
	}
	spec.Node.Area = strings.TrimSuffix(strings.TrimSuffix(specdir.Below(feature.home, feature.Path), name), "/")

	text := spec.Read(specFile)
	readHead(spec, text)
	unread := spec.ReadNeeds(specFile, text, p.names())
	spec.AddText(sdk.Passage{Title: "Specification", File: specFile, Line: 1}, text)
	spec.ReadRequirements(specFile, text, requirement)
	spec.AddFile("Plan", feature.File("plan.md"))

	spec.ReadTasks(tasksFile, tasklist.Syntax{Identify: identify, Example: "- [ ] T001 Create the schema"})
	if strings.Contains(strings.ToLower(spec.Node.Area), "archive") {
		spec.Node.Area = ""
		spec.SetState("archived", sdk.StateArchived)
	}
	spec.Settle()
	if !spec.Node.State.Finished() {
		spec.Warn(unread...)
		if name == path.Base(p.current) {
			spec.Attribute("current", "true")
			spec.SetState("in-progress", sdk.StateActive)
		}
	}
	spec.ReadTaskNeeds(wording)
	if spec.WantsOrder() {
		order(spec)
	}
}

// readHead keeps the written status only as a fact, since few people update it.
func readHead(spec *tasklist.Spec, text []byte) {
	title, line := specdir.Title(text, "Feature Specification", "Specification", "Feature", "Spec", "機能仕様書", "功能规格", "功能規格")
	spec.Node.Title = cmp.Or(title, spec.Node.Title)
	spec.Node.Line = line
	for label := range specdir.Labels(text) {
		switch {
		case strings.EqualFold(label.Name, "created"):
			spec.Node.Created = specdir.Date(label.Value)
		case strings.EqualFold(label.Name, "updated"), strings.EqualFold(label.Name, "last updated"):
			spec.Node.Updated = specdir.Date(label.Value)
		case strings.EqualFold(label.Name, "status"):
			spec.Attribute("written_status", label.Value)
		}
	}
}

var requirementLine = lazy.Regexp(`^[*_]*(N?FR-[A-Z]*-?[0-9]+(?:\.[0-9]+)*[a-z]?)\b[*_]*(?: ?\([^)]*\))?[*_]*\s*[:：.—–-]?[*_]*(.*)`)

// requirement reads "- **FR-003**: The system must".
func requirement(line textfile.MarkdownLine) (id, text string) {
	match := requirementLine().FindSubmatch(bytes.TrimLeft(line.Content, "# "))
	// A wrapped sentence may also start with an id.
	if match == nil || !line.Item && line.Heading == 0 && line.Content[0] != '*' {
		return "", ""
	}
	return string(match[1]), string(match[2])
}

// names reads "012-search" and "Spec 012". A whole name that is no feature is
// kept, and found missing. A number alone may be an issue's, and is not.
func (p *project) names() specdir.Names {
	const fewestDigits = 3
	return specdir.Names{
		Grammar: phrase.Grammar{
			Nouns: []string{"spec", "specs", "feature", "features"},
			Reference: func(text string) int {
				if text == "" || (text[0] < '0' || text[0] > '9') && p.ids[text[:phrase.Slug(text)]] == "" {
					return 0
				}
				if name := text[:phrase.Slug(text)]; p.ids[name] != "" || name[0] == '0' && len(number(name)) >= fewestDigits {
					return len(name)
				}
				return 0
			},
		},
		Resolve: func(reference string) string {
			if strings.Trim(reference, "0123456789-") == "" {
				return p.ids[reference]
			}
			return cmp.Or(p.ids[reference], reference)
		},
		Fix: `name the feature's folder, as in "**Depends on**: 001-accounts"`,
	}
}

// taskID returns the length of an id such as T001, T027a, T1.1, T-001 or T1-001.
func taskID(text string) int {
	if len(text) < 2 || text[0] != 'T' {
		return 0
	}
	end := 1 + phrase.Number(text[1:])
	// In "T001-003" the dash is a range's.
	if end <= len("T10") && strings.HasPrefix(text[end:], "-") && phrase.Number(text[end+1:]) >= end {
		return end + 1 + phrase.Number(text[end+1:])
	}
	if end == 1 {
		return 0
	}
	return end
}

var taskGrammar = phrase.Grammar{Reference: taskID, Nouns: []string{"task", "tasks"}}

var wording = tasklist.Wording{
	Grammar: taskGrammar,
	Example: "(depends on T001, T002)",
}

// identify reads "T012 [P] [US1] Title". The tags may also come first.
func identify(task *tasklist.Task) {
	cutTags(task)
	if task.CutNumber(taskID) {
		cutTags(task)
	}
}

func cutTags(task *tasklist.Task) {
	const longestTag = 24
	for strings.HasPrefix(task.Title, "[") {
		tag, rest, closed := strings.Cut(task.Title[1:], "]")
		if !closed || tag == "" || len(tag) > longestTag || strings.HasPrefix(rest, "(") || taskGrammar.Refers(tag) {
			break
		}
		for part := range strings.SplitSeq(tag, ",") {
			if part = strings.TrimSpace(part); part == "P" {
				task.Parallel = true
				part = "parallel"
			}
			task.Tags = append(task.Tags, part)
		}
		task.Title = strings.TrimLeft(rest, " ")
	}
}
