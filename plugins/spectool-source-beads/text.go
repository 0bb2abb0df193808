package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

// contentOfText is the content for which an issue's prose must be read.
const contentOfText = sdk.ContentMentions | sdk.ContentProgress | sdk.ContentBodies

// prose is decoded only on request, as it is most of an export.
type prose struct {
	description, design, acceptance, notes scalar
	comments                               []comment
}

type comment struct {
	Author, Text string
}

func (p *prose) field(name string) *scalar {
	switch name {
	case "description":
		return &p.description
	case "design":
		return &p.design
	case "acceptancecriteria":
		return &p.acceptance
	case "notes":
		return &p.notes
	default:
		return nil
	}
}

func (s scalar) markdown() []byte { return textfile.Decode([]byte(s)) }

func (i *issue) body(file string) []sdk.Passage {
	var body []sdk.Passage
	add := func(title string, text scalar) {
		if text != "" {
			body = append(body, sdk.Passage{Title: title, Text: string(text.markdown()), File: file, Line: i.line, Embedded: true})
		}
	}
	add("Description", i.prose.description)
	add("Acceptance Criteria", i.prose.acceptance)
	add("Design", i.prose.design)
	add("Notes", i.prose.notes)
	for _, remark := range i.prose.comments {
		add(strings.TrimSuffix("Comment by "+strings.TrimSpace(remark.Author), " by "), scalar(strings.TrimSpace(remark.Text)))
	}
	if reason := i.CloseReason.word(); i.closed() && !slices.Contains([]string{"closed", "done", "completed"}, reason) {
		add("Close Reason", i.CloseReason)
	}
	return body
}

// progress counts the boxes of the criteria, or else those of the description.
func (i *issue) progress() sdk.Progress {
	return cmp.Or(textfile.Boxes(i.prose.acceptance.markdown()), textfile.Boxes(i.prose.description.markdown()))
}

// mentions reads each text as a document of its own in the project's root, so
// that a fence left open in one hides nothing in the next.
func (i *issue) mentions(reader *textfile.Reader, file string) []sdk.Edge {
	var edges []sdk.Edge
	seen := map[string]bool{}
	for _, text := range []scalar{"`" + i.SpecID + "`", i.prose.description, i.prose.design, i.prose.acceptance, i.prose.notes} {
		for _, edge := range reader.Mentions(string(i.ID), "", text.markdown()) {
			if !seen[edge.To] {
				seen[edge.To] = true
				edge.File = file
				edge.Line = i.line
				edges = append(edges, edge)
			}
		}
	}
	return edges
}
