package ops

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/spectool/spectool/cmd/internal/baseline"
	"github.com/spectool/spectool/cmd/internal/fault"
	"github.com/spectool/spectool/cmd/internal/safefile"
	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

// applyBaseline keeps the findings that the baseline does not accept, or writes
// one that accepts them all.
func (s *Session) applyBaseline(found *verdict, findings []core.Finding, request CheckRequest) error {
	accepted, err := s.readBaseline(request)
	if err != nil {
		return err
	}
	if request.UpdateBaseline {
		return s.writeBaseline(found, findings, request.Baseline)
	}
	for _, finding := range findings {
		pieces := piecesOf(found.graph, finding)
		all := len(pieces)
		fresh := slices.DeleteFunc(pieces, func(piece core.Finding) bool { return accepted.Take(baseline.KeyOf(piece.Diagnostic)) })
		found.accepted += all - len(fresh)
		if len(fresh) == all {
			fresh = []core.Finding{finding}
		}
		found.diagnostics = append(found.diagnostics, mapped(fresh, found.graph.Explain)...)
	}
	for _, key := range accepted.Keys() {
		found.fixed += accepted[key]
		found.diagnostics = append(found.diagnostics, sdk.Diagnostic{
			Severity: sdk.SeverityNote, Code: codeBaselineFixed, File: request.Baseline, Line: 1,
			Message: "fixed: " + strings.TrimSpace(string(key.Code)+" in "+cmp.Or(key.Node, key.File, "the project")+" "+key.Subject),
			Fix:     "drop it from the baseline with --update-baseline",
		})
	}
	return nil
}

// piecesOf splits a cyclic group into its edges. Those stay the same wherever a
// cycle is said to start, and a new edge in a known group stands out.
func piecesOf(graph *core.Graph, finding core.Finding) []core.Finding {
	if finding.Cycle == nil {
		return []core.Finding{finding}
	}
	var pieces []core.Finding
	for _, member := range finding.Cycle {
		for _, visit := range neighbours(graph, member, core.Dependencies, graph.Out(member)) {
			if _, inGroup := slices.BinarySearch(finding.Cycle, visit.Vertex); inGroup {
				pieces = append(pieces, atArc(graph, visit.Via, sdk.Diagnostic{
					Severity: finding.Severity, Code: finding.Code, Fix: graph.Removal(visit.Via),
					Message: "new edge in a cyclic group: " + graph.ID(member) + " -> " + graph.ID(visit.Vertex),
				}))
			}
		}
	}
	return pieces
}

// readBaseline runs before an update too, which must not replace some other
// file, or a baseline of a later version. Conflict markers are no bar to one.
func (s *Session) readBaseline(request CheckRequest) (baseline.Set, error) {
	text, err := s.Reader(s.WorkingDir).Text(s.Absolute(request.Baseline), sdk.LimitDataBytes)
	absent := errors.Is(err, fs.ErrNotExist)
	switch {
	case request.UpdateBaseline && (absent || err == nil && (len(text) == 0 || textfile.Conflict(text) != nil && strings.Contains(string(text), `"findings"`))):
		return baseline.Set{}, nil
	case absent:
		return nil, fault.New(fault.BadPath, "the baseline %s does not exist", request.Baseline).Try("Add --update-baseline to write it.")
	}
	var accepted baseline.Set
	if err == nil {
		accepted, err = baseline.Parse(text)
	}
	if err != nil {
		return nil, fileError(request.Baseline, err)
	}
	return accepted, nil
}

func (s *Session) writeBaseline(found *verdict, findings []core.Finding, file string) error {
	accepted := baseline.Set{}
	for _, finding := range findings {
		if marksIncomplete(finding.Diagnostic) {
			return fault.New(fault.SourceFailed, "the baseline is not written, as %s", finding.Message)
		}
		if finding.Severity == sdk.SeverityNote {
			continue
		}
		for _, piece := range piecesOf(found.graph, finding) {
			accepted[baseline.KeyOf(piece.Diagnostic)]++
			found.accepted++
		}
	}
	found.wrote = file
	return safefile.Write(s.Absolute(file), s.Roots(), accepted.Format())
}
