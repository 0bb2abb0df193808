package leanspec

import (
	"bytes"
	"errors"
	"path"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/frontmatter"
	"github.com/spectool/spectool/sdk/textfile"
)

// scratch is one worker's reusable memory.
type scratch struct {
	buffer   []byte
	document frontmatter.Document
}

// specReader reads one spec.
type specReader struct {
	*scanner
	*scratch
	outcome
	node      *sdk.Node
	candidate folder
	name      folderName
}

// read fills in the node from a file, and reports false if there is none, or if
// the folder is no spec of lean-spec's after all.
func (r *specReader) read(file string) bool {
	heading, err := r.readHead(file)
	if textfile.Absent(err) {
		return false
	}
	r.certain = err != nil || r.document.Get("status").Line > 0 || r.document.Get("depends_on").Line > 0
	if !r.certain && (r.candidate.inSpec || r.isForeign(path.Dir(file))) {
		return false
	}
	r.identify(file)
	if heading != "" {
		r.node.Title = heading
	}
	switch {
	case err != nil:
		problem := textfile.Problem(file, err)
		problem.Node = r.node.ID
		problem.Line = max(problem.Line, 1)
		r.node.Unreadable = true
		r.node.Status = "unreadable"
		r.node.State = sdk.StateOpen
		r.diagnostics = append(r.diagnostics, problem)
	case r.document.Found:
		r.readFields(heading == "")
	default:
		r.readBareBody()
	}
	if r.want.Any(sdk.ContentBodies) && !r.node.State.Finished() {
		r.node.Close = []string{"lean-spec", "update", r.node.ID, "--status", "complete"}
	}
	if r.want.Any(sdk.ContentMentions | sdk.ContentProgress | sdk.ContentBodies) {
		r.readDocuments()
	}
	return true
}

// readHead parses the frontmatter and finds the heading, reading further only
// while one of them is still to come.
func (r *specReader) readHead(file string) (heading string, err error) {
	const (
		firstRead     = 2 << 10
		growth        = 8
		headingSearch = 64 << 10
	)
	// UTF-16 takes two bytes where the limit counts one.
	most := 2*r.limits.Of(sdk.LimitFrontmatterBytes) + headingSearch
	for size := firstRead; ; size = min(size*growth, most) {
		if cap(r.buffer) < size {
			r.buffer = make([]byte, size)
		}
		text, whole, err := r.files.Head(file, r.buffer[:size])
		if err != nil {
			return "", err
		}
		err = r.document.Parse(text, r.limits)
		heading = firstHeading(r.document.Body)
		switch unclosed := errors.Is(err, frontmatter.ErrUnclosed); {
		case whole || err != nil && !unclosed:
			return heading, err
		case unclosed && size == most:
			return heading, r.limits.Exceeded(sdk.LimitFrontmatterBytes)
		case !unclosed && (heading != "" && r.document.Found || len(r.document.Body) > headingSearch || size == most):
			return heading, nil
		}
	}
}

func firstHeading(body []byte) string {
	for line := range textfile.MarkdownLines(body) {
		if title := line.Title(); line.Heading == 1 && title != "" {
			return title
		}
	}
	return ""
}

// identify sets what the folder's name says. Accents are composed, so that a
// checkout on macOS has the same ids.
func (r *specReader) identify(file string) {
	id := norm.NFC.String(r.candidate.path)
	base := path.Base(id)
	*r.node = sdk.Node{ID: id, Kind: sdk.KindSpec, Title: base, File: file, Line: 1, Aliases: []string{r.name.number}}
	if base != id {
		r.node.Aliases = append(r.node.Aliases, base)
	}
	if r.name.slug != "" {
		r.node.Nicknames = []string{r.name.slug}
	}
	r.node.Area, _ = groupOf(id)
}

// readBareBody serves a spec without frontmatter, as early lean-spec did.
func (r *specReader) readBareBody() {
	r.warn(
		codeNoFrontmatter,
		1,
		"",
		"has no frontmatter, so it has no relations",
		`start the file with a block between two "---" lines that sets status`,
	)
	for number, line := range textfile.Prose(r.document.Body) {
		for _, label := range []string{"**status**:", "**status:**"} {
			if _, rest, found := strings.Cut(strings.ToLower(string(line)), label); found {
				words := strings.TrimLeftFunc(rest, func(char rune) bool { return char < 'a' || char > 'z' })
				end := len(words) - len(strings.TrimLeft(words, "abcdefghijklmnopqrstuvwxyz-_ "))
				r.setStatus(strings.TrimRight(words[:end], "-_ "), number)
				return
			}
		}
	}
	r.setStatus("", 0)
}

func (r *specReader) warn(code sdk.Code, line int, subject, complaint, fix string) {
	r.diagnostics = append(r.diagnostics, sdk.Diagnostic{
		Severity: sdk.SeverityWarning, Code: code, Message: r.node.ID + " " + complaint,
		File: r.node.File, Line: line, Fix: fix, Node: r.node.ID, Subject: subject,
	})
}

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
	text, err := r.files.Text(file, sdk.LimitSourceFileBytes)
	if err != nil {
		if !textfile.Absent(err) && (!r.node.Unreadable || file != r.node.File) {
			r.diagnostics = append(r.diagnostics, textfile.Problem(file, err))
		}
		return
	}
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
