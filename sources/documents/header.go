package documents

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk/frontmatter"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/specdir"
)

// readHeader takes a YAML file, frontmatter, "Key: value" lines at the top, or
// else the labels below a Markdown title.
func (d *document) readHeader(text []byte) (header frontmatter.Document) {
	file := d.Node.File
	if extension := strings.ToLower(path.Ext(file)); extension == ".yaml" || extension == ".yml" {
		if err := header.ParseYAML(text, d.Request.Limits); err != nil {
			d.Fail(file, err)
		}
		header.Body = text
		header.BodyLine = 1
		return header
	}
	if header = d.Frontmatter(file, text); header.Found {
		restoreNested(&header, text[:len(text)-len(header.Body)])
		return header
	}
	header.Found = true
	if length := plainHeaderLength(text); length > 0 {
		header.Fields = specdir.LooseFields(text[:length])
		header.Body = text[length:]
		header.BodyLine += bytes.Count(text[:length], []byte("\n"))
		return header
	}
	for label := range specdir.Labels(text) {
		header.Fields = append(header.Fields, scalarField(strings.ReplaceAll(label.Name, " ", "-"), label.Value, label.Line))
	}
	header.Fields = append(header.Fields, statusSection(text)...)
	return header
}

func scalarField(key, value string, line int) frontmatter.Field {
	return frontmatter.Field{Key: key, Line: line, Shape: frontmatter.ShapeScalar, Values: []frontmatter.Scalar{{Text: value, Line: line}}}
}

// restoreNested reads "{ accepted }", which keeps a template's braces, as the word within.
func restoreNested(header *frontmatter.Document, block []byte) {
	if !slices.ContainsFunc(header.Fields, func(field frontmatter.Field) bool { return field.Shape == frontmatter.ShapeNested }) {
		return
	}
	loose := frontmatter.Document{Fields: specdir.LooseFields(block)}
	for i, field := range header.Fields {
		if text := loose.Get(field.Key).Text(); field.Shape == frontmatter.ShapeNested && strings.HasPrefix(text, "{") &&
			!strings.Contains(text, ": ") {
			header.Fields[i] = scalarField(field.Key, strings.Trim(text, "{ }"), field.Line)
		}
	}
}

// plainHeaderLength measures the "Key: value" lines that start a text. They end at
// a blank line, and may stand in a code block.
func plainHeaderLength(text []byte) (length int) {
	started := false
	for raw := range bytes.Lines(text) {
		line := strings.TrimSpace(string(raw))
		isEdge := line == "" || line == "<pre>" || line == "</pre>" || strings.HasPrefix(line, "```")
		if isEdge && started {
			break
		}
		if _, _, isField := specdir.CutField(line); !isEdge && !started && !isField {
			return 0
		}
		started = started || !isEdge
		length += len(raw)
	}
	if !started {
		return 0
	}
	return length
}

// statusSection reads a decision record's "## Status": its first line, and the
// links of the others, such as "Supersedes [2. Use files](0002-use-files.md)".
func statusSection(text []byte) (fields []frontmatter.Field) {
	within := false
	for line := range textfile.MarkdownLines(text) {
		content := strings.TrimSpace(string(line.Content))
		switch {
		case line.Hidden() || content == "":
		case line.Heading > 0 && within:
			return fields
		case line.Heading > 0:
			within = strings.EqualFold(line.Title(), "status")
		case within && fields == nil:
			fields = append(fields, scalarField("status", strings.Trim(content, "*_"), line.Number))
		case within && strings.Contains(content, "]("):
			fields = append(fields, scalarField("related", content[strings.IndexByte(content, '[')+1:], line.Number))
		}
	}
	return fields
}
