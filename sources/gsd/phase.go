package gsd

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/specdir"
)

type phase struct {
	entry
	numbering *numbering
	inRoadmap bool
	// shipped says that only a finished milestone has the phase.
	shipped bool
	folders []specdir.Folder
	plans   []plan
}

func (p *phase) id() string { return p.numbering.idOf(p.number) }

func (p *phase) area() string { return cmp.Or(p.numbering.workstream, p.milestone) }

// read adds the phase and its plans to a reply.
func (p *phase) read(reader specdir.Reader, reply *sdk.LoadReply) {
	work := specdir.Work{Reader: reader, Node: sdk.Node{
		ID: p.id(), Kind: sdk.KindSpec, Title: cmp.Or(p.title, "Phase "+p.number), File: p.file, Line: p.line, Area: p.area(),
		Updated: p.completed, HasTasks: len(p.plans) > 0,
		Unreadable: !p.ticked && !p.shipped && (p.numbering.unreadable ||
			slices.ContainsFunc(p.folders, func(folder specdir.Folder) bool { return folder.Unreadable })),
	}}
	if p.numbering.prefix == "" {
		work.Node.Aliases = []string{p.id()}
	}
	for i := range p.plans {
		p.plans[i].readStatus(&work)
	}
	p.readState(&work)
	work.CloseWith("gsd-tools", "phase", "complete", cmp.Or(p.written, p.number))
	if p.numbering.workstream != "" {
		work.CloseWith(append(work.Node.Close, "--ws", p.numbering.workstream)...)
	}
	unread := slices.Concat(p.unread, p.link(&work))
	if !work.Node.State.Finished() {
		work.Warn(unread...)
	}
	work.AddText(sdk.Passage{Title: "Roadmap", File: p.file, Line: p.line}, []byte(p.section))
	for _, folder := range p.folders {
		work.Node.Nicknames = append(work.Node.Nicknames, path.Base(folder.Path))
		for _, file := range folder.Entries {
			if strings.HasSuffix(file.Name(), "CONTEXT.md") {
				work.AddFile("Context", folder.Path+"/"+file.Name())
			}
		}
	}
	work.AddTo(reply)
	if reader.Wants(sdk.ContentTasks) {
		for _, plan := range p.plans {
			p.readPlan(reader, plan).AddTo(reply)
		}
	}
}

// progress goes by the roadmap where the files of plans are gone, as when git ignores them. Until a box
// is ticked there, the boxes may only be the template's.
func (p *phase) progress() sdk.Progress {
	if len(p.plans) == 0 && p.planBoxes.Done > 0 {
		return p.planBoxes
	}
	var progress sdk.Progress
	for _, plan := range p.plans {
		if plan.status != superseded {
			progress.Total++
		}
		if plan.status == done {
			progress.Done++
		}
	}
	return progress
}

// verification returns the status of the phase's own report, such as "passed", or "".
func (p *phase) verification(work *specdir.Work) (status string) {
	for _, folder := range p.folders {
		for _, entry := range folder.Entries {
			if number, isReport := strings.CutSuffix(entry.Name(), "VERIFICATION.md"); isReport && strings.Trim(number, digits+".-") == "" {
				status = statusOf(work, folder.Path+"/"+entry.Name())
			}
		}
	}
	return status
}

func (p *phase) readState(work *specdir.Work) {
	progress := p.progress()
	var verification string
	if !p.shipped {
		verification = p.verification(work)
	}
	work.Attribute("verification", verification)
	allRun := progress.Done == progress.Total && (progress.Total > 0 || len(p.plans) > 0)
	// The files count for more than a tick, except in a milestone that has shipped.
	isTrusted := p.ticked && (p.shipped || allRun || len(p.plans) == 0 || verification == "passed")
	if p.ticked && !isTrusted && !p.retired {
		p.warnOfTick(work)
	}
	switch {
	case p.retired:
		work.SetState("retired", sdk.StateArchived)
	case verification == "gaps_found":
		work.SetState("gaps-found", sdk.StateActive)
		if allRun { // Until then, plans that close the gaps are under way.
			work.Node.Hold = "its verification found gaps, for which there is no plan yet"
		}
	case verification == "human_needed" && !p.ticked:
		work.SetState("human-needed", sdk.StateActive)
	case isTrusted || allRun:
		work.SetState("complete", sdk.StateDone)
	case p.shipped:
		work.SetState("archived", sdk.StateArchived)
	case progress.Done > 0:
		work.SetState("in-progress", sdk.StateActive)
	case len(p.plans) > 0:
		work.SetState("planned", sdk.StateOpen)
	default:
		work.SetState("no-plans", sdk.StateOpen)
	}
	switch {
	case work.Node.State.Finished():
	case p.number == "999" || strings.HasPrefix(p.number, "999."):
		work.Node.Hold = "it is parked in the backlog"
	case !p.inRoadmap:
		work.Node.Hold = "it is not in the roadmap"
	}
	if work.Wants(sdk.ContentProgress) {
		work.Node.Progress = progress
	}
}

func (p *phase) warnOfTick(work *specdir.Work) {
	var unfinished []string
	for _, plan := range p.plans {
		if plan.status != done && plan.status != superseded {
			unfinished = append(unfinished, plan.id)
		}
	}
	work.Warn(sdk.Diagnostic{
		Code: codeTickedUnfinished, File: p.file, Line: p.line, Fix: tickedFix,
		Message: "phase " + p.id() + " is ticked, but is unfinished, since " + strings.Join(unfinished, ", ") + " has no finished summary",
	})
}

const tickedFix = `write the summary, or give the plan "status: superseded"`

// link adds the dependencies, and returns warnings for the ranges that hold no phase, or too many.
func (p *phase) link(work *specdir.Work) (unread []sdk.Diagnostic) {
	const maxNeeds = 200
	order := p.numbering.order
	for _, need := range p.needs {
		if need.Last == "" {
			work.DependOn(p.numbering.idOf(need.First), p.file, need.line)
			continue
		}
		first, _ := slices.BinarySearchFunc(order, need.First, compareNumbers)
		last, found := slices.BinarySearchFunc(order, need.Last, compareNumbers)
		if found {
			last++
		}
		if first >= last || len(work.Edges)+last-first > maxNeeds {
			unread = append(unread, specdir.UnreadDependency(p.file, need.line, "Phases "+need.First+"-"+need.Last, needsFix))
			continue
		}
		for _, number := range order[first:last] {
			if number != p.number {
				work.DependOn(p.numbering.idOf(number), p.file, need.line)
			}
		}
	}
	return unread
}
