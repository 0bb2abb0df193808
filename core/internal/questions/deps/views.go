package deps

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

func (r *relations) report() []sdk.Section {
	var sections []sdk.Section
	add := func(title string, items []sdk.Item) {
		if len(items) > 0 {
			sections = append(sections, sdk.Section{Title: title, Items: items})
		}
	}
	needs, neededBy, related := r.rows("→", r.upstream.all), r.rows("←", r.downstream.all), r.rows("⟷", r.related)
	switch r.mode {
	case impact:
		noun := r.graph.Node(r.focus).Kind
		affected := fmt.Sprintf("%d %ss", r.total(), noun)
		if noun == sdk.KindFile || noun == sdk.KindFolder {
			affected = report.Count(r.total(), "file")
		}
		sections = []sdk.Section{
			report.Sentence(report.Plain(fmt.Sprintf("Changing this %s affects %s:", noun, affected))),
			{Title: fmt.Sprintf("Upstream Dependencies (%d)", len(r.upstream.found)), Items: needs},
			{Title: fmt.Sprintf("Downstream Dependents (%d)", len(r.downstream.found)), Items: neededBy},
		}
		if noun.IsWork() {
			sections = append(sections, sdk.Section{Title: fmt.Sprintf("Related Specs (%d)", len(r.present(r.related))), Items: related})
		}
	case complete:
		add("Depends On (Upstream)", needs)
		add("Required By (Downstream)", neededBy)
		add("Related Specs (Bidirectional)", related)
	default:
		add("", slices.Concat(needs, neededBy))
	}
	add("Uses, With No Import", r.rows("→", r.uses))
	add("Used By, With No Import", r.rows("←", r.usedBy))
	add("Parent", r.rows("↑", r.parents))
	add("Children", r.rows("↓", r.children))
	if r.twoWay() {
		add("Outside Packages", r.rows("→", r.upstream.external))
	}
	add("Mentions", list.Map(r.mentions, func(arc core.Arc) sdk.Item { return r.mentionItem(arc, arc.To) }))
	add("Mentioned By", list.Map(r.mentionedBy, func(arc core.Arc) sdk.Item { return r.mentionItem(arc, arc.From) }))
	if r.withChain && len(r.upstream.all)+len(r.downstream.all) > 0 {
		add("Dependency Chain", r.chain().items(r.graph, 0, nil))
	}
	if len(sections) == 0 {
		empty := map[mode]string{complete: "No dependencies or relationships", upstream: "No dependencies", downstream: "No dependents"}
		sections = append(sections, report.Sentence(report.Muted(strings.TrimSuffix(view.None(r.graph, empty[r.mode]), "."))))
	}
	if r.graph.Node(r.focus).HasTasks && r.twoWay() && len(r.children) == 0 {
		step := report.Step(r.session.Command("show", "ref="+r.graph.ID(r.focus)))
		sections = append(sections, report.Sentence(report.Muted("It has tasks; "), step, report.Muted(" lists them.")))
	}
	if r.cycle != nil {
		sections = append(sections, report.Sentence(append(sdk.Line{report.Bad("Cycle:"), report.Plain(" ")}, view.Chain(r.cycle)...)...))
	}
	if r.mode != complete {
		for _, note := range view.Beyond(r.session, r.upstream.beyond, r.downstream.beyond, r.depth) {
			sections = append(sections, report.Sentence(report.Muted(note)))
		}
	}
	return sections
}

func (r *relations) rows(mark string, visits []core.Visit) []sdk.Item {
	return list.Map(visits, func(visit core.Visit) sdk.Item { return sdk.Item{Mark: mark, Text: view.Label(r.graph, visit.Vertex)} })
}

func (r *relations) mentionItem(arc core.Arc, shown core.Vertex) sdk.Item {
	where := " (" + report.Place(view.ArcFile(r.graph, arc), arc.Edge.Line) + ")"
	if shown == arc.From && arc.To != r.focus {
		where = " (as " + r.graph.ID(arc.To) + "/, " + where[2:]
	}
	return sdk.Item{Mark: "·", Text: append(view.Label(r.graph, shown), report.Muted(where))}
}

func (r *relations) picture() sdk.Picture {
	needs, neededBy := r.upstream, r.downstream
	if r.withChain && r.mode == complete {
		needs, neededBy.beyond = walk(r.graph, r.focus, core.Upstream, r.depth), 0
	}
	shown := view.NewSet(r.graph, []core.Vertex{r.focus}, view.Vertices(needs.all, neededBy.all, r.related, r.parents, r.children))
	mentions := slices.Concat(r.mentions, r.mentionedBy)
	for _, arc := range mentions {
		shown[arc.From], shown[arc.To] = true, true
	}
	drawing := view.NewCanvas(r.graph, "Dependencies of "+r.graph.ID(r.focus), shown.Members())
	drawing.Node(r.focus).Focus = true
	drawing.Connect(func(arc core.Arc) bool {
		touches := arc.From == r.focus || arc.To == r.focus
		return core.Dependencies(arc) || view.ShownByDefault(arc) && touches && (r.twoWay() || view.IsMention(arc)) ||
			view.IsMention(arc) && r.graph.Node(arc.To).Kind == sdk.KindFolder && len(r.mentionedBy) > 0
	}, nil)
	if r.withChain || r.mode != complete {
		drawing.Notes = view.Beyond(r.session, needs.beyond, neededBy.beyond, r.depth)
	}
	return drawing.Picture
}
