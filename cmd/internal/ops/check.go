package ops

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spectool/spectool/cmd/internal/config"
	"github.com/spectool/spectool/cmd/internal/fault"
	"github.com/spectool/spectool/cmd/internal/workspace"
	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

// CheckRequest asks for every diagnostic.
type CheckRequest struct {
	Notes bool
	// Baseline is a file of accepted findings, as the user typed it.
	Baseline       string
	UpdateBaseline bool
}

// verdict is what check found.
type verdict struct {
	graph       *core.Graph
	diagnostics []sdk.Diagnostic
	// accepted and fixed count the entries of a baseline that matched and did not.
	accepted, fixed int
	wrote           string
}

// Check gathers every diagnostic. It is a gate, which errors fail.
func (s *Session) Check(ctx context.Context, request CheckRequest) (*Answer, error) {
	if request.UpdateBaseline && request.Baseline == "" {
		return nil, fault.New(fault.Usage, "--update-baseline needs --baseline FILE").Try("Try: spectool check --baseline spectool-baseline.json --update-baseline")
	}
	// A note that the config raises is looked for unasked.
	wants := func(code sdk.Code) bool {
		severity := s.Config.Severity(code, sdk.SeverityNote)
		return severity != config.Off && (request.Notes || severity != sdk.SeverityNote)
	}
	need := workspace.Need{Content: sdk.ContentSpecs | sdk.ContentTasks | sdk.ContentCode}
	if wants(codeStaleMention) {
		need.Content |= sdk.ContentMentions
	}
	graph, err := s.Load(ctx, need)
	if err != nil {
		return nil, err
	}
	var findings []core.Finding
	for _, finding := range slices.Concat(graph.Findings(), inspect(ctx, graph, wants), s.unknownCodes(graph)) {
		finding.Severity = s.Config.Severity(finding.Code, finding.Severity)
		if finding.Severity != config.Off && (finding.Severity != sdk.SeverityNote || request.Notes) {
			findings = append(findings, finding)
		}
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	found := &verdict{graph: graph}
	if request.Baseline == "" {
		found.diagnostics = mapped(findings, graph.Explain)
	} else if err := s.applyBaseline(found, findings, request); err != nil {
		return nil, err
	}
	sortDiagnostics(found.diagnostics)
	return &Answer{
		Question: "check", Diagnostics: found.diagnostics, ListsDiagnostics: true, GateFailed: found.count(sdk.SeverityError) > 0,
		Document: found.document, Report: found.report, Picture: found.picture,
	}, nil
}

// unknownCodes catches a misspelt code in the config. With an external source
// loaded, any code may be real.
func (s *Session) unknownCodes(graph *core.Graph) []core.Finding {
	if s.UsesExternalSource() {
		return nil
	}
	var findings []core.Finding
	for _, setting := range s.Config.Severities {
		code := sdk.Code(setting.Key)
		if !slices.Contains(Codes, code) && !slices.ContainsFunc(graph.Findings(), func(finding core.Finding) bool { return finding.Code == code }) {
			findings = append(findings, core.Finding{Vertex: core.Nowhere, Diagnostic: sdk.Diagnostic{
				Severity: sdk.SeverityError, Code: codeUnknownCode, File: config.File, Line: setting.Line, Subject: setting.Key,
				Message: "no diagnostic has the code " + setting.Key, Fix: "use one of: " + strings.Join(Names(Codes), ", "),
			}})
		}
	}
	return findings
}

func (v *verdict) count(severity sdk.Severity) (count int) {
	for _, found := range v.diagnostics {
		count += oneIf(found.Severity == severity)
	}
	return count
}

func (v *verdict) summary() string {
	summary := "No problems."
	if len(v.diagnostics) > 0 {
		summary = Count(v.count(sdk.SeverityError), "error") + ", " + Count(v.count(sdk.SeverityWarning), "warning")
		if notes := v.count(sdk.SeverityNote); notes > 0 {
			summary += ", " + Count(notes, "note")
		}
		summary += "."
	}
	switch {
	case v.wrote != "":
		return fmt.Sprintf("Wrote %s, which accepts %s.", v.wrote, Count(v.accepted, "finding"))
	case v.accepted+v.fixed > 0:
		return fmt.Sprintf("%s Baseline: %d accepted, %d fixed.", summary, v.accepted, v.fixed)
	default:
		return summary
	}
}

func (v *verdict) document() sdk.Object {
	return sdk.Object{field("summary", sdk.Object{
		field("errors", sdk.Int(v.count(sdk.SeverityError))), field("warnings", sdk.Int(v.count(sdk.SeverityWarning))),
		field("notes", sdk.Int(v.count(sdk.SeverityNote))), field("accepted", sdk.Int(v.accepted)), field("fixed", sdk.Int(v.fixed)),
	})}
}

func (v *verdict) report() []sdk.Section {
	var sections []sdk.Section
	for i, found := range v.diagnostics {
		if i == 0 || found.Severity != v.diagnostics[i-1].Severity {
			titles := map[sdk.Severity]string{sdk.SeverityError: "Errors", sdk.SeverityWarning: "Warnings", sdk.SeverityNote: "Notes"}
			sections = append(sections, sdk.Section{Title: titles[found.Severity]})
		}
		text := sdk.Line{plain(found.Message), muted(" [" + string(found.Code) + "]")}
		if found.File != "" {
			text = slices.Insert(text, 0, code(Place(found.File, found.Line)), plain(": "))
		}
		section := &sections[len(sections)-1]
		section.Items = append(section.Items, sdk.Item{Text: text})
		if found.Fix != "" {
			section.Items = append(section.Items, sdk.Item{Indent: 1, Text: sdk.Line{muted("fix: "), plain(found.Fix)}})
		}
	}
	return append(sections, sentence(plain(v.summary())))
}

// picture draws what the diagnostics are about, with the far end of each faulty edge.
func (v *verdict) picture() sdk.Picture {
	type spot struct {
		node string
		line int
	}
	spots, shown := map[spot]bool{}, setOf(v.graph)
	for _, found := range v.diagnostics {
		if at, known := v.graph.ByID(found.Node); known {
			spots[spot{found.Node, found.Line}], shown[at] = true, true
		}
	}
	groups := v.graph.Groups(core.Dependencies)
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
	drawing := newCanvas(v.graph, "Problems", shown.members())
	drawing.Notes = []string{v.summary()}
	drawing.connect(func(arc core.Arc) bool {
		return atFault(arc) || core.Dependencies(arc) && groups.Contain(arc) && inFaultyGroup(arc.From)
	}, nil)
	return drawing.Picture
}
