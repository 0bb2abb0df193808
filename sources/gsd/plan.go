package gsd

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/frontmatter"
	"github.com/spectool/spectool/sources/internal/specdir"
)

type plan struct {
	id, file string
	done     bool
}

func (p *phase) readPlan(reader specdir.Reader, plan plan) *specdir.Work {
	work := &specdir.Work{Reader: reader, Node: sdk.Node{ID: plan.id, Kind: sdk.KindTask, File: plan.file, Line: 1, Area: p.milestone}}
	document := work.Frontmatter(plan.file, work.Read(plan.file))
	heading, _ := specdir.Title(document.Body)
	work.Node.Title = cmp.Or(objective(document.Body), document.Get("title").Text(), document.Get("objective").Text(), heading, plan.id)
	if plan.done {
		work.SetState("done", sdk.StateDone)
	} else {
		work.SetState("open", sdk.StateOpen)
	}
	work.Attribute("wave", document.Get("wave").Text())
	work.Attribute("autonomous", document.Get("autonomous").Text())
	work.ChildOf(p.id())

	unread := document.UnreadDependencies(plan.file, "depends_on")
	for _, field := range document.Fields {
		switch strings.ToLower(field.Key) {
		case "depends_on":
			unread = append(unread, p.linkPlan(work, field)...)
		case "files_modified", "files-modified":
			for _, item := range field.Items() {
				work.Declare(item.Text, plan.file, item.Line)
			}
		}
	}
	if !plan.done {
		work.Warn(unread...)
	}
	work.AddText(sdk.Passage{File: plan.file, Line: document.BodyLine}, document.Body)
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
		if strings.EqualFold(reference.Text, "none") {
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

// resolve reads "03-02", a plan's file, "02" for a plan of the same phase, and "Phase 2".
// An id of the usual form is kept even if no plan has it.
func (p *phase) resolve(reference string) string {
	n := p.numbering
	name := path.Base(reference)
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
		return n.prefix + normalize(numbers[0])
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
	var files []string
	var plans, summaries []fileName
	for _, listing := range listings {
		for _, entry := range listing.Entries {
			if name, isPlan := parseName(entry.Name(), "PLAN"); isPlan {
				plans = append(plans, name)
				files = append(files, listing.Path+"/"+entry.Name())
			} else if name, isSummary := parseName(entry.Name(), "SUMMARY"); isSummary {
				summaries = append(summaries, name)
			}
		}
	}
	stems := map[string]bool{}
	doneStems := map[string]bool{}
	doneKeys := map[string]bool{}
	for _, name := range plans {
		stems[name.stem] = true
	}
	for _, name := range summaries {
		if _, key := name.id(number, len(plans) == 1); stems[name.stem] {
			doneStems[name.stem] = true
		} else if len(name.numbers) == 2 || len(plans) == 1 || len(name.numbers) == 1 && normalize(name.numbers[0]) != p.number {
			doneKeys[key] = true
		}
	}
	for i, name := range plans {
		id, key := name.id(number, len(plans) == 1)
		done := doneStems[name.stem] || doneKeys[key]
		// "03-02-FIX-PLAN.md" leaves the short id to "03-02-PLAN.md".
		if name.stem != id && stems[id] || p.numbering.plans[key] != "" {
			id = cmp.Or(name.stem, id)
			key = ""
			done = doneStems[name.stem]
		}
		if p.numbering.planIDs[p.numbering.prefix+id] || !strings.Contains(id, "-") {
			id = strings.TrimPrefix(files[i], toolFolder+"/")
		} else {
			id = p.numbering.prefix + id
		}
		p.numbering.planIDs[id] = true
		if key != "" {
			p.numbering.plans[key] = id
		}
		p.plans = append(p.plans, plan{id: id, file: files[i], done: done})
		if done {
			p.summaries++
		}
	}
}
