package gsd

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/frontmatter"
	"github.com/spectool/spectool/sdk/lazy"
	"github.com/spectool/spectool/sources/internal/specdir"
)

type plan struct {
	id, key string
	// summary is the path of its summary, or "".
	file, summary string
	status        planStatus
}

type planStatus string

const (
	open       planStatus = "open"
	done       planStatus = "done"
	superseded planStatus = "superseded"
	// A summary may say that the work stopped: by design, or against its will.
	halted  planStatus = "halted"
	blocked planStatus = "blocked"
)

var planStates = map[planStatus]sdk.State{
	open: sdk.StateOpen, done: sdk.StateDone, superseded: sdk.StateArchived, halted: sdk.StateActive, blocked: sdk.StateActive,
}

func (p *plan) readStatus(phase *specdir.Work) {
	switch status := planStatus(statusOf(phase, p.summary)); {
	case p.summary != "" && status != halted && status != blocked:
		p.status = done
	case planStatus(statusOf(phase, p.file)) == superseded:
		p.status = superseded
	default:
		p.status = cmp.Or(status, open)
	}
}

var statusLine = lazy.Regexp(`(?mi)^status\s*:\s*["']?([\w-]+)`)

// statusOf returns the status in a file's frontmatter, which need not be valid YAML.
func statusOf(phase *specdir.Work, file string) string {
	if file == "" {
		return ""
	}
	block, found := bytes.CutPrefix(bytes.TrimSpace(phase.Read(file)), []byte("---"))
	block, _, _ = bytes.Cut(block, []byte("\n---"))
	if match := statusLine().FindSubmatch(block); found && match != nil {
		return strings.ToLower(string(match[1]))
	}
	return ""
}

// readQuickTasks adds the plans outside any phase that have no summary yet. Nothing can depend on one.
func readQuickTasks(reader *specdir.Reader, home string, reply *sdk.LoadReply) {
	for _, folder := range reader.List(path.Join(home, "quick")).Folders() {
		plans := reader.Glob(folder, "*PLAN.md")
		if len(plans) == 0 || len(reader.Glob(folder, "*SUMMARY.md")) > 0 {
			continue
		}
		id := "quick/" + path.Base(folder)
		work := specdir.Work{Reader: reader.Fork(nil), Node: sdk.Node{ID: id, Kind: sdk.KindSpec, File: plans[0], Line: 1, Area: "quick"}}
		if planStatus(statusOf(&work, plans[0])) != superseded {
			readPlanFile(&work, open)
			work.AddTo(reply)
		}
	}
}

// readPlanFile gives a node the title, the text and the files of its plan, and returns the frontmatter.
func readPlanFile(work *specdir.Work, status planStatus) frontmatter.Document {
	file := work.Node.File
	document := work.Frontmatter(file, work.Read(file))
	heading, _ := specdir.Title(document.Body)
	work.Node.Title = cmp.Or(objective(document.Body), document.Get("title").Text(), document.Get("objective").Text(), heading, work.Node.ID)
	for _, key := range []string{"files_modified", "files-modified", "files_deleted"} {
		for _, item := range document.Get(key).Items() {
			work.Declare(item.Text, file, item.Line)
		}
	}
	work.AddText(sdk.Passage{File: file, Line: document.BodyLine}, document.Body)
	work.SetState(string(status), planStates[status])
	work.CloseBy("write " + strings.Replace(path.Base(file), "PLAN", "SUMMARY", 1) + " beside it")
	return document
}

func (p *phase) readPlan(reader specdir.Reader, plan plan) *specdir.Work {
	work := &specdir.Work{Reader: reader, Node: sdk.Node{ID: plan.id, Kind: sdk.KindTask, File: plan.file, Line: 1, Area: p.area()}}
	document := readPlanFile(work, plan.status)
	if plan.status == halted {
		work.Node.Hold = "its summary says that it was halted"
	}
	if plan.status == open && !p.shipped && slices.Contains(p.tickedPlans, plan.key) {
		work.SetOutcome("the roadmap ticks it")
		work.Warn(sdk.Diagnostic{
			Code: codeTickedUnfinished, File: plan.file, Line: 1, Fix: tickedFix,
			Message: "the roadmap ticks " + plan.id + ", but it is unfinished, since it has no summary",
		})
	}
	work.Attribute("wave", document.Get("wave").Text())
	work.Attribute("autonomous", document.Get("autonomous").Text())
	work.ChildOf(p.id())

	unread := append(document.UnreadDependencies(plan.file, "depends_on"), p.linkPlan(work, document.Get("depends_on"))...)
	if !work.Node.State.Finished() {
		work.Warn(unread...)
	}
	return work
}

// objective returns the first line of a plan's <objective>.
func objective(body []byte) string {
	_, rest, _ := bytes.Cut(body, []byte("<objective>"))
	rest, _, _ = bytes.Cut(rest, []byte("</objective>"))
	line, _, _ := bytes.Cut(bytes.TrimSpace(rest), []byte("\n"))
	return specdir.Shorten(strings.TrimSpace(string(line)))
}

func (p *phase) linkPlan(work *specdir.Work, field frontmatter.Field) (unread []sdk.Diagnostic) {
	const fix = `list the ids of plans, as in depends_on: ["03-01"]`
	if field.Shape == frontmatter.ShapeNested {
		return []sdk.Diagnostic{specdir.UnreadDependency(work.Node.File, field.Line, field.Key, fix)}
	}
	for _, reference := range field.References() {
		if strings.EqualFold(reference.Text, "none") || p.isOnlySummarized(reference.Text) {
			continue
		}
		if target := p.resolve(reference.Text); target == "" || target == p.id() {
			unread = append(unread, specdir.UnreadDependency(work.Node.File, reference.Line, reference.Text, fix))
		} else {
			work.DependOn(target, work.Node.File, reference.Line)
		}
	}
	return unread
}

// isOnlySummarized reports whether a reference means a finished plan whose own file is gone.
func (p *phase) isOnlySummarized(reference string) bool {
	phase, plan, _ := strings.Cut(p.inOwnTerms(reference), "-")
	key := planKey(phase, plan)
	return p.numbering.summaries[key] && p.numbering.plans[key] == ""
}

// inOwnTerms applies [joinPrefix] to the name of a plan, such as "01-02-03", in a phase such as "1-02".
func (p *phase) inOwnTerms(name string) string {
	if p.written == "" {
		return name
	}
	return joinPrefix(name)
}

// resolve reads "03-02", a plan's file, "02" for a plan of the same phase, and "Phase 2".
// An id of the usual form is kept even if no plan has it.
func (p *phase) resolve(reference string) string {
	n := p.numbering
	name := p.inOwnTerms(path.Base(reference))
	if file, isPlan := parseName(strings.TrimSuffix(name, ".md")+".md", "PLAN"); isPlan {
		name = file.stem
	}
	parts := strings.FieldsFunc(name, func(char rune) bool { return char == '-' || char == ' ' })
	switch numbers := leadingNumbers(parts); {
	case n.planIDs[n.prefix+name]:
		return n.prefix + name
	case len(numbers) == 2:
		return cmp.Or(n.plans[planKey(numbers[0], numbers[1])], n.prefix+name)
	case len(numbers) == 0:
		return ""
	case strings.EqualFold(parts[0], "phase"):
		return n.idOf(normalize(numbers[0]))
	case len(parts) == 1 || strings.EqualFold(parts[0], "plan"):
		phase, plan, _ := strings.Cut(numbers[0], ".")
		return cmp.Or(n.plans[planKey(p.number, numbers[0])], n.plans[planKey(phase, plan)])
	default:
		return n.phaseInFolder(normalize(numbers[0]), name)
	}
}

func (n *numbering) phaseInFolder(number, name string) string {
	known := n.phases[number]
	if known != nil && slices.ContainsFunc(known.folders, func(folder specdir.Folder) bool { return path.Base(folder.Path) == name }) {
		return known.id()
	}
	return ""
}

// fileName is what a name such as "03-02-search-PLAN.md" or "PLAN-02.md" says.
type fileName struct {
	// stem is the name without its word, and numbers are those that start it.
	stem    string
	numbers []string
	file    string
}

// parseName reports whether a file is a "PLAN" or a "SUMMARY", whichever the word is.
func parseName(name, word string) (fileName, bool) {
	stem, isMarkdown := strings.CutSuffix(strings.ToUpper(name), ".MD")
	parts := strings.Split(stem, "-")
	at := slices.Index(parts, word)
	if !isMarkdown || at < 0 || at < len(parts)-1 && !isNumber(parts[at+1]) || parts[len(parts)-1] == "OUTLINE" {
		return fileName{}, false
	}
	parts = slices.Delete(strings.Split(strings.TrimSuffix(name, path.Ext(name)), "-"), at, at+1)
	return fileName{stem: strings.Join(parts, "-"), numbers: leadingNumbers(parts)}, true
}

// leadingNumbers returns the phase and the plan, or one of them, after any code of the project.
func leadingNumbers(parts []string) (numbers []string) {
	if len(parts) > 1 && !isNumber(parts[0]) {
		parts = parts[1:]
	}
	for _, part := range parts[:min(len(parts), 2)] {
		if !isNumber(part) {
			break
		}
		numbers = append(numbers, part)
	}
	return numbers
}

func planKey(phase, plan string) string { return normalize(phase) + "-" + normalize(plan) }

// id gives the usual form, "03-02". A phase's only plan may have no number of its own.
func (f fileName) id(phase string, alone bool) (id, key string) {
	switch {
	case len(f.numbers) == 2:
		return f.numbers[0] + "-" + f.numbers[1], planKey(f.numbers[0], f.numbers[1])
	case len(f.numbers) == 1 && (!alone || normalize(f.numbers[0]) != normalize(phase)):
		return phase + "-" + f.numbers[0], planKey(phase, f.numbers[0])
	default:
		return phase + "-01", planKey(phase, "1")
	}
}

// findPlans lists a folder's plans. One is finished if a summary has its name, or its numbers.
func (p *phase) findPlans(reader *specdir.Reader, folder specdir.Folder, number string) {
	listings := []specdir.Folder{folder}
	if inner := folder.File("plans"); inner != "" {
		listings = append(listings, reader.List(inner))
	}
	var plans, summaries []fileName
	for _, listing := range listings {
		for _, entry := range listing.Entries {
			if name, isPlan := parseName(p.inOwnTerms(entry.Name()), "PLAN"); isPlan {
				name.file = listing.Path + "/" + entry.Name()
				plans = append(plans, name)
			} else if name, isSummary := parseName(p.inOwnTerms(entry.Name()), "SUMMARY"); isSummary {
				name.file = listing.Path + "/" + entry.Name()
				summaries = append(summaries, name)
			}
		}
	}
	stems := map[string]bool{}
	summaryByStem := map[string]string{}
	summaryByKey := map[string]string{}
	for _, name := range plans {
		stems[name.stem] = true
	}
	for _, name := range summaries {
		if _, key := name.id(number, len(plans) == 1); stems[name.stem] {
			summaryByStem[name.stem] = name.file
		} else if len(name.numbers) == 2 || len(plans) == 1 || len(name.numbers) == 1 && normalize(name.numbers[0]) != p.number {
			summaryByKey[key] = name.file
			p.numbering.summaries[key] = true
		}
	}
	for _, name := range plans {
		id, key := name.id(number, len(plans) == 1)
		summary := cmp.Or(summaryByStem[name.stem], summaryByKey[key])
		// "03-02-FIX-PLAN.md" leaves the short id to "03-02-PLAN.md".
		if name.stem != id && stems[id] || p.numbering.plans[key] != "" {
			id = cmp.Or(name.stem, id)
			key = ""
			summary = summaryByStem[name.stem]
		}
		if p.written != "" {
			id = strings.Replace(id, ".", "-", 1)
		}
		if p.numbering.planIDs[p.numbering.prefix+id] || !strings.Contains(id, "-") {
			id = path.Join(p.numbering.workstream, specdir.Below(p.numbering.folder, name.file))
		} else {
			id = p.numbering.prefix + id
		}
		p.numbering.planIDs[id] = true
		if key != "" {
			p.numbering.plans[key] = id
		}
		p.plans = append(p.plans, plan{id: id, key: key, file: name.file, summary: summary})
	}
}
