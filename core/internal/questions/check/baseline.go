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
func (r *Result) applyBaseline(findings []core.Finding) (kept []core.Finding, _ error) {
	accepted, err := r.readBaseline()
	if err != nil {
		return nil, err
	}
	isNarrowed := r.Graph.Whole() != r.Graph
	if r.updateBaseline && isNarrowed {
		return nil, query.Errorf(query.Usage, "a baseline is for all projects, so it is not written from an answer about some")
	}
	if r.updateBaseline {
		return nil, r.writeBaseline(findings)
	}
	for _, finding := range findings {
		entries := r.baselineEntries(finding)
		all := len(entries)
		fresh := slices.DeleteFunc(entries, func(entry core.Finding) bool {
			// An entry for what cannot be read is used up, but accepts nothing.
			return accepted.Take(baseline.KeyOf(entry.Diagnostic)) && !core.IsUnread(entry.Diagnostic)
		})
		r.accepted += all - len(fresh)
		if len(fresh) == all {
			fresh = []core.Finding{finding}
		}
		kept = append(kept, fresh...)
	}
	if len(r.Graph.Unread()) > 0 || isNarrowed { // An entry that did not match may lie in what was not read.
		return kept, nil
	}
	for _, key := range accepted.Keys() {
		r.fixed += accepted[key]
		kept = append(kept, core.Finding{Vertex: core.Nowhere, Diagnostic: sdk.Diagnostic{
			Severity: sdk.SeverityNote, Code: codeBaselineFixed, File: r.baseline, Line: 1,
			Message: "fixed: " + strings.TrimSpace(string(key.Code)+" in "+cmp.Or(key.Node, key.File, "the project")+" "+key.Subject),
			Fix:     "drop it from the baseline with " + r.session.Flag("update-baseline"),
		}})
	}
	return kept, nil
}

// baselineEntries splits a cyclic group into its edges. Those stay the same wherever a
// cycle is said to start, and a new edge in a known group stands out.
func (r *Result) baselineEntries(finding core.Finding) []core.Finding {
	graph := r.Graph
	if finding.Cycle == nil {
		return []core.Finding{finding}
	}
	var entries []core.Finding
	for _, member := range finding.Cycle {
		for _, visit := range view.Neighbours(graph, member, r.follows, graph.Out(member)) {
			if _, inGroup := slices.BinarySearch(finding.Cycle, visit.Vertex); inGroup {
				entries = append(entries, atArc(graph, visit.Via, sdk.Diagnostic{
					Severity: finding.Severity, Code: finding.Code, Fix: graph.Removal(visit.Via),
					Message: "new edge in a cyclic group: " + graph.ID(member) + " -> " + graph.ID(visit.Vertex),
				}))
			}
		}
	}
	return entries
}

// readBaseline runs before an update too, which must not replace some other
// file, or a baseline of a later version. Conflict markers are no bar to one.
func (r *Result) readBaseline() (baseline.Set, error) {
	text, err := r.session.Reader(r.session.WorkingDir).Text(r.session.Absolute(r.baseline), sdk.LimitDataBytes)
	absent := errors.Is(err, fs.ErrNotExist)
	replaceable := err == nil && (len(text) == 0 || textfile.Conflict(text) != nil && strings.Contains(string(text), `"findings"`))
	switch {
	case r.updateBaseline && (absent || replaceable):
		return baseline.Set{}, nil
	case absent:
		return nil, query.Errorf(query.BadPath, "the baseline %s does not exist", r.baseline).
			Try("Add " + r.session.Flag("update-baseline") + " to write it.")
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

func (r *Result) writeBaseline(findings []core.Finding) error {
	accepted := baseline.Set{}
	for _, finding := range findings {
		if core.IsUnread(finding.Diagnostic) {
			cause := strings.TrimPrefix(report.Place(finding.File, finding.Line)+": "+finding.Message, ": ")
			return query.Errorf(query.SourceFailed, "the baseline is not written, as %s", cause).Try("Repair that first.")
		}
		if finding.Severity == sdk.SeverityNote {
			continue
		}
		for _, entry := range r.baselineEntries(finding) {
			accepted[baseline.KeyOf(entry.Diagnostic)]++
			r.accepted++
		}
	}
	r.wrote = r.baseline
	return safefile.Write(r.session.Absolute(r.baseline), r.session.Roots(), accepted.Format())
}
