package check

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/baseline"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/core/safefile"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

// applyBaseline returns the findings that the baseline does not accept, or writes
// one that accepts them all.
func (v *verdict) applyBaseline(findings []core.Finding) (kept []core.Finding, _ error) {
	accepted, err := v.readBaseline()
	if err != nil {
		return nil, err
	}
	if v.updateBaseline {
		return nil, v.writeBaseline(findings)
	}
	for _, finding := range findings {
		pieces := v.piecesOf(finding)
		all := len(pieces)
		fresh := slices.DeleteFunc(pieces, func(piece core.Finding) bool {
			// An entry for what cannot be read is used up, but accepts nothing.
			return accepted.Take(baseline.KeyOf(piece.Diagnostic)) && !core.IsUnread(piece.Diagnostic)
		})
		v.accepted += all - len(fresh)
		if len(fresh) == all {
			fresh = []core.Finding{finding}
		}
		kept = append(kept, fresh...)
	}
	if len(v.graph.Unread()) > 0 { // An entry that did not match may lie in what was not read.
		return kept, nil
	}
	for _, key := range accepted.Keys() {
		v.fixed += accepted[key]
		kept = append(kept, core.Finding{Vertex: core.Nowhere, Diagnostic: sdk.Diagnostic{
			Severity: sdk.SeverityNote, Code: codeBaselineFixed, File: v.baseline, Line: 1,
			Message: "fixed: " + strings.TrimSpace(string(key.Code)+" in "+cmp.Or(key.Node, key.File, "the project")+" "+key.Subject),
			Fix:     "drop it from the baseline with " + v.session.Flag("update-baseline"),
		}})
	}
	return kept, nil
}

// piecesOf splits a cyclic group into its edges. Those stay the same wherever a
// cycle is said to start, and a new edge in a known group stands out.
func (v *verdict) piecesOf(finding core.Finding) []core.Finding {
	graph := v.graph
	if finding.Cycle == nil {
		return []core.Finding{finding}
	}
	var pieces []core.Finding
	for _, member := range finding.Cycle {
		for _, visit := range view.Neighbours(graph, member, v.follows, graph.Out(member)) {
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
func (v *verdict) readBaseline() (baseline.Set, error) {
	text, err := v.session.Reader(v.session.WorkingDir).Text(v.session.Absolute(v.baseline), sdk.LimitDataBytes)
	absent := errors.Is(err, fs.ErrNotExist)
	replaceable := err == nil && (len(text) == 0 || textfile.Conflict(text) != nil && strings.Contains(string(text), `"findings"`))
	switch {
	case v.updateBaseline && (absent || replaceable):
		return baseline.Set{}, nil
	case absent:
		return nil, query.Errorf(query.BadPath, "the baseline %s does not exist", v.baseline).
			Try("Add " + v.session.Flag("update-baseline") + " to write it.")
	}
	var accepted baseline.Set
	if err == nil {
		accepted, err = baseline.Parse(text)
	}
	if err != nil {
		return nil, query.FileError(v.baseline, err)
	}
	return accepted, nil
}

func (v *verdict) writeBaseline(findings []core.Finding) error {
	accepted := baseline.Set{}
	for _, finding := range findings {
		if core.IsUnread(finding.Diagnostic) {
			cause := strings.TrimPrefix(report.Place(finding.File, finding.Line)+": "+finding.Message, ": ")
			return query.Errorf(query.SourceFailed, "the baseline is not written, as %s", cause).Try("Repair that first.")
		}
		if finding.Severity == sdk.SeverityNote {
			continue
		}
		for _, piece := range v.piecesOf(finding) {
			accepted[baseline.KeyOf(piece.Diagnostic)]++
			v.accepted++
		}
	}
	v.wrote = v.baseline
	return safefile.Write(v.session.Absolute(v.baseline), v.session.Roots(), accepted.Format())
}
