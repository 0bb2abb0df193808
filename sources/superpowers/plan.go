package superpowers

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/lazy"
	"github.com/spectool/spectool/sdk/phrase"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/specdir"
	"github.com/spectool/spectool/sources/internal/tasklist"
)

var (
	syntax = tasklist.Syntax{
		Identify: identify, Headings: true, InDocument: true, TrustsTicks: true, Example: "### Task 1: Create the schema",
	}
	wording = tasklist.Wording{
		Grammar:    phrase.Grammar{Reference: phrase.Number, Nouns: []string{"task", "tasks"}, Numeric: true},
		LabelsOnly: true,
		Example:    "**Depends on:** Task 1",
	}

	skillLine   = lazy.Regexp(`superpowers:(executing-plans|subagent-driven-development)`)
	taskHeading = lazy.Regexp(`^[*✅ ]*Task +([A-Z]?-?[0-9]+(?:\.[0-9]+)*[A-Za-z]?|[A-Z])\b[*]*\s*[:：.—–-]?\s*(.*)`)
	doneSign    = lazy.Regexp(`✅|[(\[—-] ?(DONE|COMPLETED?|done|completed?)[)\]]?$`)
	fileLine    = lazy.Regexp(`(?i)^\**(create|modify|test|delete|remove|rename|move|rewrite|replace|update|add)\b[^:\x60]{0,24}:`)
	codeSpan    = lazy.Regexp("`([^`\\s:#]+)[^`\\s]*`")
	ledgerLine  = lazy.Regexp(`(?m)^\W*Task ([\w.]+): complete\b`)
)

// identify reads "Task 3: Title". The box of a step, such as "Step 1: Write the test", gets no number.
func identify(task *tasklist.Task) {
	if match := taskHeading().FindStringSubmatch(task.Title); match != nil {
		if doneSign().MatchString(task.Title) {
			task.Mark = 'x'
		}
		task.Number = match[1]
		task.Title = strings.Trim(match[2], "* ")
	}
}

func readPlan(spec *tasklist.Spec, id, file string, names specdir.Names) {
	spec.Name(id, file)
	text := spec.ReadTasks(file, syntax)
	if len(spec.Tasks) == 0 && !spec.Node.Unreadable && !skillLine().MatchString(text) {
		spec.Node = sdk.Node{} // a note among the plans
		return
	}
	opening := []byte(text)
	if len(spec.Tasks) > 0 {
		opening = []byte(strings.Join(strings.SplitAfterN(text, "\n", spec.Tasks[0].Line)[:spec.Tasks[0].Line-1], ""))
	}
	readOpening(spec, opening)
	spec.AddMentions(sdk.Passage{File: file, Line: 1}, []byte(text))
	ledger := path.Join(".superpowers/sdd", strings.TrimSuffix(path.Base(file), ".md"), "progress.md")
	complete := map[string]bool{}
	for _, match := range ledgerLine().FindAllSubmatch(spec.Data(ledger), -1) {
		complete[string(match[1])] = true
	}
	for i := range spec.Tasks {
		task := &spec.Tasks[i]
		if complete[task.Number] {
			task.Tick()
		}
		if spec.Wants(sdk.ContentMentions) {
			declareFiles(task)
		}
	}
	spec.Settle()
	if unread := spec.ReadNeeds(file, opening, names); !spec.Node.State.Finished() {
		spec.Warn(unread...)
	}
	spec.CloseBy(`add the line "**Status:** done" below its title`)
	spec.ReadTaskNeeds(wording)
	if spec.WantsOrder() {
		spec.InSequence(spec.Leaves())
	}
}

// readOpening reads what stands above the first task. Few plans are ever ticked, so a status line or a folder such as "done" counts.
func readOpening(spec *tasklist.Spec, opening []byte) {
	file := spec.Node.File
	name := strings.TrimSuffix(path.Base(file), ".md")
	if spec.Node.Created = specdir.Date(name); spec.Node.Created != "" && len(name) > len(time.DateOnly)+1 {
		name = name[len(time.DateOnly)+1:]
		spec.Node.Nicknames = []string{name}
	}
	title, line := specdir.Title(opening, "Implementation Plan", "Plan")
	spec.Node.Title = cmp.Or(strings.TrimRight(strings.TrimSuffix(title, "Implementation Plan"), " -–—:"), name)
	spec.Node.Line = line
	spec.AddText(sdk.Passage{File: file, Line: 1}, opening)
	for label := range specdir.Labels(opening) {
		if strings.EqualFold(label.Name, "status") {
			spec.SetCommonStatus(label.Value)
		}
	}
	if folder := strings.Trim(path.Base(path.Dir(file)), "_"); slices.Contains([]string{"archive", "archived", "done", "completed"}, folder) {
		spec.SetState("archived", sdk.StateArchived)
	}
}

// declareFiles reads lines such as "- Modify: `src/cart.py:12-40`". Code spans in a remark after the paths are no files.
func declareFiles(task *tasklist.Task) {
	for line := range textfile.MarkdownLines([]byte(task.Text)) {
		label := fileLine().Find(line.Content)
		if label == nil || !line.Item || line.Hidden() {
			continue
		}
		rest := string(line.Content[len(label):])
		for {
			match := codeSpan().FindStringSubmatchIndex(rest)
			if match == nil || !slices.Contains([]string{"", "and"}, strings.Trim(rest[:match[0]], " *,+")) {
				break
			}
			task.Declared = append(task.Declared, tasklist.DeclaredFile{Path: rest[match[2]:match[3]], Line: task.Line + line.Number - 1})
			rest = rest[match[1]:]
		}
	}
}
