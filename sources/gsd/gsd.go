// Package gsd reads GSD projects: a roadmap of phases, each with a folder of plans.
package gsd

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/parallel"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/specdir"
)

const (
	toolFolder       = ".planning"
	roadmapFile      = toolFolder + "/ROADMAP.md"
	phasesFolder     = toolFolder + "/phases"
	milestonesFolder = toolFolder + "/milestones"
)

// New returns the source.
func New() sdk.Source { return source{} }

type source struct{}

func (source) Describe() sdk.SourceInfo {
	markers := []string{roadmapFile, phasesFolder, milestonesFolder}
	return sdk.SourceInfo{
		Name:        "gsd",
		Description: "GSD phases and their plans",
		Provides:    specdir.Content,
		Markers:     markers,
		Roots:       markers,
		PlansTasks:  true,
	}
}

func (source) Load(ctx context.Context, request *sdk.LoadRequest) (*sdk.LoadReply, error) {
	return specdir.Load(ctx, request, func(reader *specdir.Reader, reply *sdk.LoadReply) error {
		all := project{Reader: reader, numberings: []*numbering{newNumbering("")}, byMilestone: map[string]*numbering{}}
		all.find()
		var phases []*phase
		for _, numbering := range slices.Backward(all.numberings) {
			phases = append(phases, numbering.settle()...)
		}
		parts := make([]sdk.LoadReply, len(phases))
		err := parallel.Each(ctx, len(phases), func(scratch *specdir.Scratch, i int) { phases[i].read(reader.Fork(scratch), &parts[i]) })
		for i := range parts {
			reply.Nodes = append(reply.Nodes, parts[i].Nodes...)
			reply.Edges = append(reply.Edges, parts[i].Edges...)
			reply.Diagnostics = append(reply.Diagnostics, parts[i].Diagnostics...)
		}
		reply.Folders = []string{toolFolder}
		return err
	})
}

type project struct {
	*specdir.Reader
	// numberings has the current one first. A milestone may start again from 1.
	numberings  []*numbering
	byMilestone map[string]*numbering
}

// find reads the roadmaps, the latest first, and then lists the folders of phases.
func (p *project) find() {
	parts := p.readRoadmap(cmp.Or(p.List(toolFolder).File(path.Base(roadmapFile)), roadmapFile), "")
	milestones := p.List(milestonesFolder)
	for _, entry := range milestones.Entries {
		if milestone, isRoadmap := strings.CutSuffix(entry.Name(), "-ROADMAP.md"); isRoadmap {
			parts = append(parts, p.readRoadmap(milestonesFolder+"/"+entry.Name(), cmp.Or(milestone, "archive"))...)
		}
	}
	slices.SortStableFunc(parts[1:], func(a, b part) int { return compareNumbers(b.milestone, a.milestone) })
	for _, part := range parts {
		p.merge(part)
	}
	p.addFolders(phasesFolder, "")
	for _, folder := range milestones.Folders() {
		if milestone, holdsPhases := strings.CutSuffix(path.Base(folder), "-phases"); holdsPhases {
			p.addFolders(folder, milestone)
		}
	}
}

// readRoadmap takes the milestone of an archived roadmap.
func (p *project) readRoadmap(file, milestone string) []part {
	text, err := p.Markdown(file)
	if err != nil && !textfile.Absent(err) {
		p.Diagnostics = append(p.Diagnostics, textfile.Problem(file, err))
		p.numberings[0].unreadable = p.numberings[0].unreadable || milestone == ""
	}
	return parseRoadmap(file, text, milestone)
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
		current = newNumbering(part.milestone + "/")
		p.numberings = append(p.numberings, current)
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

func (p *project) earlier(milestone string) *numbering {
	if last := p.numberings[len(p.numberings)-1]; last.prefix != milestone+"/" {
		p.numberings = append(p.numberings, newNumbering(milestone+"/"))
	}
	return p.numberings[len(p.numberings)-1]
}
