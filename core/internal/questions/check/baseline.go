package check

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/baseline"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/core/safefile"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

// applyBaseline keeps the findings that the baseline does not accept, or writes
// one that accepts them all.
func (r *request) applyBaseline(session *query.Session, found *verdict, findings []core.Finding) error {
	accepted, err := r.readBaseline(session)
	if err != nil {
		return err
	}
	if r.updateBaseline {
		return writeBaseline(session, found, findings, r.baseline)
	}
	for _, finding := range findings {
		pieces := piecesOf(found.graph, finding)
		all := len(pieces)
		fresh := slices.DeleteFunc(pieces, func(piece core.Finding) bool {
			// An entry for what cannot be read is used up, but accepts nothing.
			return accepted.Take(baseline.KeyOf(piece.Diagnostic)) && !core.IsUnread(piece.Diagnostic)
		})
		found.accepted += all - len(fresh)
		if len(fresh) == all {
			fresh = []core.Finding{finding}
		}
		found.diagnostics = append(found.diagnostics, list.Map(fresh, found.graph.Explain)...)
	}
	for _, key := range accepted.Keys() {
		found.fixed += accepted[key]
		found.diagnostics = append(found.diagnostics, sdk.Diagnostic{
			Severity: sdk.SeverityNote, Code: codeBaselineFixed, File: r.baseline, Line: 1,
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
		for _, visit := range view.Neighbours(graph, member, core.Stated, graph.Out(member)) {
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
func (r *request) readBaseline(session *query.Session) (baseline.Set, error) {
	text, err := session.Reader(session.WorkingDir).Text(session.Absolute(r.baseline), sdk.LimitDataBytes)
	absent := errors.Is(err, fs.ErrNotExist)
	replaceable := err == nil && (len(text) == 0 || textfile.Conflict(text) != nil && strings.Contains(string(text), `"findings"`))
	switch {
	case r.updateBaseline && (absent || replaceable):
		return baseline.Set{}, nil
	case absent:
		return nil, query.Errorf(query.BadPath, "the baseline %s does not exist", r.baseline).Try("Add --update-baseline to write it.")
	}
	var accepted baseline.Set
	if err == nil {
		accepted, err = baseline.Parse(text)
	}
	if err != nil {
		return nil, query.FileError(r.baseline, err)
	}
	return accepted, nil
}

func writeBaseline(session *query.Session, found *verdict, findings []core.Finding, file string) error {
	accepted := baseline.Set{}
	for _, finding := range findings {
		if core.IsUnread(finding.Diagnostic) {
			cause := strings.TrimPrefix(report.Place(finding.File, finding.Line)+": "+finding.Message, ": ")
			return query.Errorf(query.SourceFailed, "the baseline is not written, as %s", cause).Try("Repair that first.")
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
	return safefile.Write(session.Absolute(file), session.Roots(), accepted.Format())
}
