package ops

import (
	"fmt"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

func (r *relations) document() sdk.Object {
	graph, node := r.graph, r.graph.Node(r.focus)
	document := sdk.Object{
		field("spec", sdk.String(graph.ID(r.focus))),
		field("mode", sdk.String(r.Mode)),
		field("current", sdk.Object{
			field("path", sdk.String(graph.ID(r.focus))), field("status", sdk.String(node.Status)),
			field("title", sdk.String(node.Title)), field("depth", sdk.Int(0)),
			field("kind", sdk.String(node.Kind)), field("state", sdk.String(node.State)),
			field("readiness", sdk.String(graph.Plan().Readiness(r.focus))), field("file", sdk.String(graph.File(r.focus))),
		}),
	}
	add := func(when bool, name string, value sdk.Value) {
		if when {
			document = append(document, field(name, value))
		}
	}
	upstream, downstream := r.items(r.upstream.found), r.items(r.downstream.found)
	add(r.Mode == Impact, "total", sdk.Int(r.total()))
	add(r.Mode != Downstream, "dependsOn", upstream)
	add(r.Mode != Upstream, "requiredBy", downstream)
	add(r.twoWay(), "related", r.items(r.related))
	add(r.Mode != Downstream, "missing", r.missing())
	add(r.Mode == Impact, "upstream", upstream)
	add(r.Mode == Impact, "downstream", downstream)
	add(r.twoWay(), "parents", r.items(r.parents))
	add(r.twoWay(), "children", r.items(r.children))
	add(r.Mode != Downstream && !node.Kind.IsWork(), "external", ids(graph, vertices(r.upstream.external)))
	add(r.Code, "mentions", r.mentionTable(r.mentions, func(arc core.Arc) core.Vertex { return arc.To }))
	add(r.Code, "mentioned_by", r.mentionTable(r.mentionedBy, func(arc core.Arc) core.Vertex { return arc.From }))
	add(r.Mode != Complete, "beyond_depth", sdk.Object{field("upstream", sdk.Int(r.upstream.beyond)), field("downstream", sdk.Int(r.downstream.beyond))})
	add(true, "cycle", sdk.Strings(r.cycle))
	if r.Chain {
		add(true, "chain", r.chain().object(graph))
	}
	return document
}

// missing lists, as written, the dependencies and related specs that do not exist.
func (r *relations) missing() (references sdk.Strings) {
	seen := map[core.Vertex]bool{}
	for _, visit := range slices.Concat(r.upstream.missing, r.related) {
		if r.graph.Node(visit.Vertex).Kind == sdk.KindMissing && !seen[visit.Vertex] {
			seen[visit.Vertex], references = true, append(references, visit.Via.Edge.To)
		}
	}
	return references
}

func (r *relations) items(visits []core.Visit) sdk.Table {
	return table([]string{"path", "status", "title", "depth"}, r.present(visits), func(visit core.Visit) []sdk.Value {
		node := r.graph.Node(visit.Vertex)
		return []sdk.Value{sdk.String(r.graph.ID(visit.Vertex)), sdk.String(node.Status), sdk.String(node.Title), sdk.Int(visit.Depth)}
	})
}

func (r *relations) mentionTable(arcs []core.Arc, end func(core.Arc) core.Vertex) sdk.Table {
	return table([]string{"path", "status", "file", "line"}, arcs, func(arc core.Arc) []sdk.Value {
		return []sdk.Value{
			sdk.String(r.graph.ID(end(arc))), sdk.String(statusSpan(r.graph.Node(end(arc))).Text),
			sdk.String(arcFile(r.graph, arc)), sdk.Int(arc.Edge.Line),
		}
	})
}

func (r *relations) report() []sdk.Section {
	var sections []sdk.Section
	add := func(title string, items []sdk.Item) {
		if len(items) > 0 {
			sections = append(sections, sdk.Section{Title: title, Items: items})
		}
	}
	upstream, downstream, related := r.rows("→", r.upstream.all), r.rows("←", r.downstream.all), r.rows("⟷", r.related)
	switch r.Mode {
	case Impact:
		noun := r.graph.Node(r.focus).Kind
		sections = []sdk.Section{
			sentence(plain(fmt.Sprintf("Changing this %s affects %d %ss:", noun, r.total(), noun))),
			{Title: fmt.Sprintf("Upstream Dependencies (%d)", len(r.upstream.found)), Items: upstream},
			{Title: fmt.Sprintf("Downstream Dependents (%d)", len(r.downstream.found)), Items: downstream},
		}
		if noun.IsWork() {
			sections = append(sections, sdk.Section{Title: fmt.Sprintf("Related Specs (%d)", len(r.present(r.related))), Items: related})
		}
	case Complete:
		add("Depends On (Upstream)", upstream)
		add("Required By (Downstream)", downstream)
		add("Related Specs (Bidirectional)", related)
	default:
		add("", slices.Concat(upstream, downstream))
	}
	add("Parent", r.rows("↑", r.parents))
	add("Children", r.rows("↓", r.children))
	if r.twoWay() {
		add("Outside Packages", r.rows("→", r.upstream.external))
	}
	add("Mentions", mapped(r.mentions, func(arc core.Arc) sdk.Item { return r.mentionRow(arc, arc.To) }))
	add("Mentioned By", mapped(r.mentionedBy, func(arc core.Arc) sdk.Item { return r.mentionRow(arc, arc.From) }))
	if r.Chain && len(r.upstream.all)+len(r.downstream.all) > 0 {
		add("Dependency Chain", r.chain().items(r.graph, 0, nil))
	}
	if len(sections) == 0 {
		empty := map[DepsMode]string{Complete: "No dependencies or relationships", Upstream: "No dependencies", Downstream: "No dependents"}
		sections = append(sections, sentence(muted(empty[r.Mode])))
	}
	if r.cycle != nil {
		sections = append(sections, sentence(append(sdk.Line{bad("Cycle:"), plain(" ")}, chainLine(r.cycle)...)...))
	}
	if r.Mode != Complete {
		for _, note := range beyondNotes(r.upstream, r.downstream, r.Depth) {
			sections = append(sections, sentence(muted(note)))
		}
	}
	return sections
}

func beyondNotes(upstream, downstream reach, depth int) []string {
	var counts string
	switch {
	case upstream.beyond > 0 && downstream.beyond > 0:
		counts = fmt.Sprintf("%d more upstream and %d more downstream", upstream.beyond, downstream.beyond)
	case upstream.beyond+downstream.beyond > 0:
		counts = fmt.Sprintf("%d more", upstream.beyond+downstream.beyond)
	default:
		return nil
	}
	return []string{fmt.Sprintf("%s beyond depth %d; --depth 0 shows all.", counts, depth)}
}

func (r *relations) rows(mark string, visits []core.Visit) []sdk.Item {
	return mapped(visits, func(visit core.Visit) sdk.Item { return sdk.Item{Mark: mark, Text: label(r.graph, visit.Vertex)} })
}

func (r *relations) mentionRow(arc core.Arc, shown core.Vertex) sdk.Item {
	where := " (" + Place(arcFile(r.graph, arc), arc.Edge.Line) + ")"
	if shown == arc.From && arc.To != r.focus {
		where = " (as " + r.graph.ID(arc.To) + "/, " + where[2:]
	}
	return sdk.Item{Mark: "·", Text: append(label(r.graph, shown), muted(where))}
}

func (r *relations) picture() sdk.Picture {
	upstream, downstream := r.upstream, r.downstream
	if r.Chain && r.Mode == Complete {
		upstream, downstream.beyond = walk(r.graph, r.focus, core.Upstream, r.Depth), 0
	}
	shown := setOf(r.graph, []core.Vertex{r.focus}, vertices(upstream.all, downstream.all, r.related, r.parents, r.children))
	mentions := slices.Concat(r.mentions, r.mentionedBy)
	for _, arc := range mentions {
		shown[arc.From], shown[arc.To] = true, true
	}
	drawing := newCanvas(r.graph, "Dependencies of "+r.graph.ID(r.focus), shown.members())
	drawing.node(r.focus).Focus = true
	drawing.connect(func(arc core.Arc) bool {
		touches := arc.From == r.focus || arc.To == r.focus
		return core.Dependencies(arc) || shownByDefault(arc) && touches && (r.twoWay() || isMention(arc)) ||
			isMention(arc) && r.graph.Node(arc.To).Kind == sdk.KindFolder && len(r.mentionedBy) > 0
	}, nil)
	if r.Chain || r.Mode != Complete {
		drawing.Notes = beyondNotes(upstream, downstream, r.Depth)
	}
	return drawing.Picture
}
