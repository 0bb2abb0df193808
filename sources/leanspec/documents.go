package leanspec

import (
	"bytes"
	"path"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

// readDocuments reads the spec's own file whole, and then its sub-spec files.
func (r *specReader) readDocuments() {
	seen := map[string]bool{}
	r.readDocument(r.node.File, "", seen)
	// lean-spec judges completion by the main file, so the others count only if that has no boxes.
	ownBoxes := r.node.Progress
	if ownBoxes.Total > 0 && !r.want.Any(sdk.ContentMentions|sdk.ContentBodies) {
		return
	}
	home := path.Dir(r.node.File)
	entries, _ := r.files.Dir(home) // findNested reports a folder that cannot be listed
	for _, entry := range entries {
		if file := home + "/" + entry.Name(); !entry.IsDir() && file != r.node.File && strings.EqualFold(path.Ext(file), ".md") {
			r.readDocument(file, entry.Name(), seen)
		}
	}
	if ownBoxes.Total > 0 {
		r.node.Progress = ownBoxes
	}
}

func (r *specReader) readDocument(file, title string, seen map[string]bool) {
	raw, err := r.files.Bytes(file, sdk.LimitSourceFileBytes, r.raw)
	if err != nil {
		if !textfile.Absent(err) && (!r.node.Unreadable || file != r.node.File) {
			r.diagnostics = append(r.diagnostics, textfile.Problem(file, err))
		}
		return
	}
	r.raw = raw
	text := r.files.DecodeInto(&r.text, file, raw)
	_ = r.document.Parse(text, r.limits) // the text is of use even below broken frontmatter
	body := bytes.TrimLeft(r.document.Body, "\n")
	if r.want.Any(sdk.ContentProgress) {
		boxes := textfile.Boxes(body)
		r.node.Progress.Done += boxes.Done
		r.node.Progress.Total += boxes.Total
	}
	if r.want.Any(sdk.ContentBodies) && len(body) > 0 {
		line := r.document.BodyLine + len(r.document.Body) - len(body)
		r.node.Body = append(r.node.Body, sdk.Passage{Title: title, Text: string(body), File: file, Line: line})
	}
	if !r.want.Any(sdk.ContentMentions) {
		return
	}
	// Links among the specs' documents are not links to code.
	for _, edge := range r.files.Mentions(r.node.ID, file, text) {
		if !seen[edge.To] && !strings.HasPrefix(edge.To, r.layout.specsDir+"/") && !strings.HasPrefix(edge.To, path.Dir(file)+"/") {
			seen[edge.To] = true
			r.edges = append(r.edges, edge)
		}
	}
}
