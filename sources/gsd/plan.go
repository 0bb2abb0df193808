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
		return n.prefix + normal(numbers[0])
	case len(parts) == 1 || strings.EqualFold(parts[0], "plan"):
		phase, plan, _ := strings.Cut(numbers[0], ".")
		return cmp.Or(n.plans[planKey(p.number, numbers[0])], n.plans[planKey(phase, plan)])
	default:
		return n.phaseInFolder(normal(numbers[0]), name)
	}
}

func (n *numbering) phaseInFolder(number, name string) string {
	known := n.phases[number]
	if known != nil && slices.ContainsFunc(known.folders, func(folder specdir.Folder) bool { return path.Base(folder.Path) == name }) {
		return known.id()
	}
	return ""
}
