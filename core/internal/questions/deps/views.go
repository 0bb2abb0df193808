package deps

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/picture"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

// Report has a section for each kind of relation.
func (r *Result) Report() []sdk.Section {
	var sections []sdk.Section
	add := func(title string, items []sdk.Item) {
		if len(items) > 0 {
			sections = append(sections, sdk.Section{Title: title, Items: items})
		}
	}
	needs := r.rows("→", r.Upstream.All)
	neededBy := r.rows("←", r.Downstream.All)
	related := r.rows("⟷", r.Related)
	switch r.mode {
	case impact:
		noun := r.Graph.Node(r.Focus).Kind
		affected := fmt.Sprintf("%d %ss", r.Total(), noun)
		if noun == sdk.KindFile || noun == sdk.KindFolder {
			affected = report.Count(r.Total(), "file")
		}
		sections = []sdk.Section{
			report.Sentence(report.Plain(fmt.Sprintf("Changing this %s affects %s:", noun, affected))),
			{Title: fmt.Sprintf("Upstream Dependencies (%d)", len(r.Upstream.Found)), Items: needs},
			{Title: fmt.Sprintf("Downstream Dependents (%d)", len(r.Downstream.Found)), Items: neededBy},
		}
		if noun.IsWork() {
			sections = append(sections, sdk.Section{Title: fmt.Sprintf("Related Specs (%d)", len(r.present(r.Related))), Items: related})
		}
	case complete:
		add("Depends On (Upstream)", needs)
		add("Required By (Downstream)", neededBy)
		add("Related Specs (Bidirectional)", related)
	default:
		add("", slices.Concat(needs, neededBy))
	}
	add("Uses, With No Import", r.rows("→", r.Uses))
	add("Used By, With No Import", r.rows("←", r.UsedBy))
	add("Parent", r.rows("↑", r.Parents))
	add("Children", r.rows("↓", r.Children))
	if r.twoWay() {
		add("Outside Packages", r.rows("→", r.Upstream.External))
	}
	add("Mentions", list.Map(r.Mentions, func(arc core.Arc) sdk.Item { return r.mentionItem(arc, arc.To) }))
	add("Mentioned By", list.Map(r.MentionedBy, func(arc core.Arc) sdk.Item { return r.mentionItem(arc, arc.From) }))
	if r.withChain && len(r.Upstream.All)+len(r.Downstream.All) > 0 {
		add("Dependency Chain", r.chain().items(r.Graph, 0, nil))
	}
	if len(sections) == 0 {
		empty := map[mode]string{complete: "No dependencies or relationships", upstream: "No dependencies", downstream: "No dependents"}
		sections = append(sections, report.Sentence(report.Muted(strings.TrimSuffix(view.None(r.Graph, empty[r.mode]), "."))))
	}
	if r.Graph.Node(r.Focus).HasTasks && r.twoWay() && len(r.Children) == 0 {
		step := report.Step(r.session.Command("show", "ref="+r.Graph.ID(r.Focus)))
		sections = append(sections, report.Sentence(report.Muted("It has tasks; "), step, report.Muted(" lists them.")))
	}
	if r.Cycle != nil {
		sections = append(sections, report.Sentence(append(sdk.Line{report.Bad("Cycle:"), report.Plain(" ")}, view.Chain(r.Cycle)...)...))
	}
	if r.mode != complete {
		for _, note := range view.Beyond(r.session, r.Upstream.Beyond, r.Downstream.Beyond, r.depth) {
			sections = append(sections, report.Sentence(report.Muted(note)))
		}
	}
	return sections
}

func (r *Result) rows(mark string, visits []core.Visit) []sdk.Item {
	return list.Map(visits, func(visit core.Visit) sdk.Item { return sdk.Item{Mark: mark, Text: view.Label(r.Graph, visit.Vertex)} })
}

func (r *Result) mentionItem(arc core.Arc, shown core.Vertex) sdk.Item {
	where := " (" + report.Place(view.ArcFile(r.Graph, arc), arc.Edge.Line) + ")"
	if shown == arc.From && arc.To != r.Focus {
		where = " (as " + r.Graph.ID(arc.To) + "/, " + where[2:]
	}
	return sdk.Item{Mark: "·", Text: append(view.Label(r.Graph, shown), report.Muted(where))}
}

// Picture draws the focus with all that is listed.
func (r *Result) Picture() sdk.Picture {
	needs := r.Upstream
	neededBy := r.Downstream
	if r.withChain && r.mode == complete {
		needs = walk(r.Graph, r.Focus, core.Upstream, r.depth)
		neededBy.Beyond = 0
	}
	shown := view.NewSet(r.Graph, []core.Vertex{r.Focus}, view.Vertices(needs.All, neededBy.All, r.Related, r.Parents, r.Children))
	mentions := slices.Concat(r.Mentions, r.MentionedBy)
	for _, arc := range mentions {
		shown[arc.From] = true
		shown[arc.To] = true
	}
	drawing := view.NewCanvas(r.Graph, "Dependencies of "+r.Graph.ID(r.Focus), shown.Members())
	drawing.Opening = sdk.OpenGraph
	drawing.Narrowing = picture.Nearest()
	drawing.Node(r.Focus).Focus = true
	drawing.Connect(func(arc core.Arc) bool {
		touches := arc.From == r.Focus || arc.To == r.Focus
		return core.Dependencies(arc) || view.ShownByDefault(arc) && touches && (r.twoWay() || view.IsMention(arc)) ||
			view.IsMention(arc) && r.Graph.Node(arc.To).Kind == sdk.KindFolder && len(r.MentionedBy) > 0
	}, nil)
	if r.withChain || r.mode != complete {
		drawing.Notes = view.Beyond(r.session, needs.Beyond, neededBy.Beyond, r.depth)
	}
	return drawing.Picture
}
