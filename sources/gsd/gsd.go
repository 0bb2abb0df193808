// Package gsd reads GSD projects: a roadmap of phases, each with a folder of plans.
package gsd

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/lazy"
	"github.com/spectool/spectool/sdk/parallel"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/specdir"
)

const toolFolder = ".planning"

const (
	// codeNoPhases is a warning: the roadmap lists work but gives no phase, so the answer is incomplete.
	codeNoPhases sdk.Code = "no-phases"
	// codeTickedUnfinished is a warning: a phase or a plan is ticked, but GSD counts it as unfinished.
	codeTickedUnfinished sdk.Code = "ticked-unfinished"
)

// New returns the source.
func New() sdk.Source { return source{} }

type source struct{}

func (source) Describe() sdk.SourceInfo {
	markers := []string{toolFolder + "/ROADMAP.md", toolFolder + "/phases", toolFolder + "/milestones", toolFolder + "/workstreams"}
	return sdk.SourceInfo{
		Name:        "gsd",
		Description: "GSD phases and their plans",
		Provides:    specdir.Content,
		Markers:     markers,
		Roots:       markers,
		Options:     []sdk.Option{specdir.FolderOption("the folder that holds the roadmap", toolFolder)},
		Codes:       []sdk.Code{codeNoPhases, codeTickedUnfinished},
		PlansTasks:  true,
	}
}

func (source) Load(ctx context.Context, request *sdk.LoadRequest) (*sdk.LoadReply, error) {
	return specdir.Load(ctx, request, func(reader *specdir.Reader, reply *sdk.LoadReply) error {
		home, _ := reader.Home(toolFolder)
		phases := findPhases(reader, home, "")
		for _, folder := range reader.List(path.Join(home, "workstreams")).Folders() {
			phases = append(phases, findPhases(reader, folder, path.Base(folder))...)
		}
		parts := make([]sdk.LoadReply, len(phases))
		err := parallel.Each(ctx, len(phases), func(scratch *specdir.Scratch, i int) { phases[i].read(reader.Fork(scratch), &parts[i]) })
		for i := range parts {
			reply.Nodes = append(reply.Nodes, parts[i].Nodes...)
			reply.Edges = append(reply.Edges, parts[i].Edges...)
			reply.Diagnostics = append(reply.Diagnostics, parts[i].Diagnostics...)
		}
		readQuickTasks(reader, home, reply)
		reply.Folders = []string{home}
		return err
	})
}

// findPhases returns the phases of the main roadmap, or of a workstream.
func findPhases(reader *specdir.Reader, folder, workstream string) (phases []*phase) {
	p := project{Reader: reader, folder: folder, workstream: workstream, byMilestone: map[string]*numbering{}}
	p.addNumbering("")
	p.find()
	for _, numbering := range slices.Backward(p.numberings) {
		phases = append(phases, numbering.settle()...)
	}
	return phases
}

// project is the tool's folder, or that of one workstream.
type project struct {
	*specdir.Reader
	folder, workstream string
	// numberings has the current one first. A milestone may start again from 1.
	numberings  []*numbering
	byMilestone map[string]*numbering
}

// find reads the roadmaps, the latest first, and then lists the folders of phases.
func (p *project) find() {
	roadmap := cmp.Or(p.List(p.folder).File("ROADMAP.md"), path.Join(p.folder, "ROADMAP.md"))
	parts := p.readRoadmap(roadmap, "")
	milestones := p.List(path.Join(p.folder, "milestones"))
	for _, entry := range milestones.Entries {
		if milestone, isRoadmap := strings.CutSuffix(entry.Name(), "-ROADMAP.md"); isRoadmap {
			parts = append(parts, p.readRoadmap(milestones.Path+"/"+entry.Name(), cmp.Or(milestone, "archive"))...)
		}
	}
	slices.SortStableFunc(parts[1:], func(a, b part) int { return compareNumbers(b.milestone, a.milestone) })
	for _, part := range parts {
		p.merge(part)
	}
	p.addFolders(path.Join(p.folder, "phases"), "")
	for _, folder := range milestones.Folders() {
		if milestone, holdsPhases := strings.CutSuffix(path.Base(folder), "-phases"); holdsPhases {
			p.addFolders(folder, milestone)
		}
	}
}

var numberedHeading = lazy.Regexp(`(?m)^#+ .*[0-9]\s*[:：]`)

// readRoadmap takes the milestone of an archived roadmap.
func (p *project) readRoadmap(file, milestone string) []part {
	text, err := p.Markdown(file)
	if err != nil && !textfile.Absent(err) {
		p.Diagnostics = append(p.Diagnostics, textfile.Problem(file, err))
		p.numberings[0].unreadable = p.numberings[0].unreadable || milestone == ""
	}
	parts := parseRoadmap(file, text, milestone)
	isEmpty := !slices.ContainsFunc(parts, func(part part) bool { return len(part.entries)+len(part.spans) > 0 })
	if boxes := textfile.Boxes(text); isEmpty && milestone == "" && (boxes.Done < boxes.Total || numberedHeading().Match(text)) {
		p.Diagnostics = append(p.Diagnostics, sdk.Diagnostic{
			Severity: sdk.SeverityWarning, Code: codeNoPhases, File: file, Line: 1, Unread: true,
			Message: "the roadmap lists work, but none of it is read as a phase", Fix: `write each as in "### Phase 1: Accounts"`,
		})
	}
	return parts
}

// merge adds a part of a roadmap. If most of its numbers already stand for phases with other
// titles, a later milestone started again from 1, so the part gets a numbering of its own.
func (p *project) merge(part part) {
	current := p.numberings[len(p.numberings)-1]
	agreement := 0
	for _, entry := range part.entries {
		if known := current.phases[entry.number]; known != nil && firstWord(known.title) == firstWord(entry.title) {
			agreement++
		} else if known != nil {
			agreement--
		}
	}
	if known := p.byMilestone[part.milestone]; known != nil {
		current = known
	} else if agreement < 0 && part.milestone != "" {
		current = p.addNumbering(part.milestone)
	}
	p.byMilestone[part.milestone] = current
	current.merge(part)
}

func firstWord(title string) string {
	word, _, _ := strings.Cut(strings.ToLower(title), " ")
	return word
}

// addFolders takes the milestone of archived folders.
func (p *project) addFolders(parent, milestone string) {
	numbering := cmp.Or(p.byMilestone[milestone], p.numberings[0])
	listing := p.List(parent)
	numbering.unreadable = numbering.unreadable || listing.Unreadable && milestone == ""
	for _, inner := range listing.Folders() {
		number, slug := cutPhaseNumber(path.Base(inner))
		if joined, rest := cutPhaseNumber(joinPrefix(path.Base(inner))); numbering.isPrefixed(normalize(joined)) {
			number = joined
			slug = rest
		}
		if number == "" {
			continue
		}
		owner := numbering
		// No roadmap shows that the milestone's numbers were used again, but its folders do.
		if known := owner.phases[normalize(number)]; known != nil && milestone != "" && p.byMilestone[milestone] == nil &&
			(len(known.folders) > 0 || !known.ticked && !known.shipped) {
			owner = p.earlier(milestone)
		}
		owner.addFolder(p.Reader, p.List(inner), number, slug, milestone)
	}
}

// earlier returns the numbering of a milestone whose numbers were used again.
func (p *project) earlier(milestone string) *numbering {
	if last := p.numberings[len(p.numberings)-1]; last.milestone == milestone {
		return last
	}
	return p.addNumbering(milestone)
}

func (p *project) addNumbering(milestone string) *numbering {
	added := &numbering{
		folder: p.folder, workstream: p.workstream, milestone: milestone,
		phases: map[string]*phase{}, plans: map[string]string{}, planIDs: map[string]bool{}, summaries: map[string]bool{},
	}
	if prefix := path.Join(p.workstream, milestone); prefix != "" {
		added.prefix = prefix + "/"
	}
	p.numberings = append(p.numberings, added)
	return added
}
