package check

import (
	"fmt"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

func (v *verdict) count(severity sdk.Severity) (count int) {
	for _, found := range v.diagnostics {
		count += list.OneIf(found.Severity == severity)
	}
	return count
}

func (v *verdict) summary() string {
	summary := "No problems."
	if len(v.diagnostics) > 0 {
		summary = report.Count(v.count(sdk.SeverityError), "error") + ", " + report.Count(v.count(sdk.SeverityWarning), "warning")
		if notes := v.count(sdk.SeverityNote); notes > 0 {
			summary += ", " + report.Count(notes, "note")
		}
		summary += "."
	}
	switch {
	case v.wrote != "":
		return fmt.Sprintf("Wrote %s, which accepts %s.", v.wrote, report.Count(v.accepted, "finding"))
	case v.accepted+v.fixed > 0:
		return fmt.Sprintf("%s Baseline: %d accepted, %d fixed.", summary, v.accepted, v.fixed)
	default:
		return summary
	}
}

type output struct {
	Summary summary `json:"summary"`
}

type summary struct {
	Errors   int `json:"errors"`
	Warnings int `json:"warnings"`
	Notes    int `json:"notes"`
	Accepted int `json:"accepted"`
	Fixed    int `json:"fixed"`
}

func (v *verdict) document() sdk.Object {
	return query.Encode(output{summary{
		Errors: v.count(sdk.SeverityError), Warnings: v.count(sdk.SeverityWarning), Notes: v.count(sdk.SeverityNote),
		Accepted: v.accepted, Fixed: v.fixed,
	}})
}

func (v *verdict) report() []sdk.Section {
	var sections []sdk.Section
	for i, found := range v.diagnostics {
		if i == 0 || found.Severity != v.diagnostics[i-1].Severity {
			titles := map[sdk.Severity]string{sdk.SeverityError: "Errors", sdk.SeverityWarning: "Warnings", sdk.SeverityNote: "Notes"}
			sections = append(sections, sdk.Section{Title: titles[found.Severity]})
		}
		text := sdk.Line{report.Plain(found.Message), report.Muted(" [" + string(found.Code) + "]")}
		if found.File != "" {
			text = slices.Insert(text, 0, report.Code(report.Place(found.File, found.Line)), report.Plain(": "))
		}
		section := &sections[len(sections)-1]
		section.Items = append(section.Items, sdk.Item{Text: text})
		if found.Fix != "" {
			section.Items = append(section.Items, sdk.Item{Indent: 1, Text: sdk.Line{report.Muted("fix: "), report.Plain(found.Fix)}})
		}
	}
	return append(sections, report.Sentence(report.Plain(v.summary())))
}

// picture draws what the diagnostics are about, with the far end of each faulty edge.
func (v *verdict) picture() sdk.Picture {
	type spot struct {
		node string
		line int
	}
	spots, shown := map[spot]bool{}, view.NewSet(v.graph)
	for _, found := range v.diagnostics {
		if at, known := v.graph.ByID(found.Node); known {
			spots[spot{found.Node, found.Line}], shown[at] = true, true
		}
	}
	groups := v.graph.Groups(core.Stated)
	faultyGroups := map[int]bool{}
	atFault := func(arc core.Arc) bool { return spots[spot{v.graph.ID(arc.From), arc.Edge.Line}] }
	for _, arc := range v.graph.Arcs() {
		if group, _ := groups.Of(arc.From); atFault(arc) {
			shown[arc.To], faultyGroups[group] = true, faultyGroups[group] || groups.Contain(arc)
		}
	}
	inFaultyGroup := func(at core.Vertex) bool {
		group, cyclic := groups.Of(at)
		return cyclic && faultyGroups[group]
	}
	for at := range v.graph.Len() {
		shown[at] = shown[at] || inFaultyGroup(at)
	}
	drawing := view.NewCanvas(v.graph, "Problems", shown.Members())
	drawing.Notes = []string{v.summary()}
	drawing.Connect(func(arc core.Arc) bool {
		return atFault(arc) || core.Stated(arc) && groups.Contain(arc) && inFaultyGroup(arc.From)
	}, nil)
	return drawing.Picture
}
