package specdir

import (
	"bytes"
	"errors"
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/frontmatter"
	"github.com/spectool/spectool/sdk/textfile"
)

// Title returns the first top-level heading and its line, without a label such
// as "Proposal:". A heading that is only one of the labels is no title.
func Title(markdown []byte, labels ...string) (title string, line int) {
	for heading := range textfile.MarkdownLines(markdown) {
		text := heading.Title()
		if heading.Heading != 1 || text == "" {
			continue
		}
		label, rest, _ := strings.Cut(strings.Replace(text, "：", ":", 1), ":")
		for _, dash := range [...]string{" - ", " – ", " — "} {
			if before, _, found := strings.Cut(label, dash); found {
				label = before
				rest = text[len(before)+len(dash):]
			}
		}
		for _, known := range labels {
			if strings.EqualFold(strings.TrimSpace(label), known) {
				return strings.TrimSpace(rest), heading.Number
			}
		}
		return text, heading.Number
	}
	return "", 1
}

// Label is a line such as "- **Status**: Draft", or a row of a table such as "| Status | Draft |".
type Label struct {
	Name, Value string
	Line        int
}

// Labels yields the labels above the first heading below the top level.
func Labels(markdown []byte) iter.Seq[Label] {
	const (
		longestName  = 32
		longestValue = 1024
	)
	return func(yield func(Label) bool) {
		for line := range textfile.MarkdownLines(markdown) {
			if line.Heading > 1 {
				return
			}
			name, value, found := bytes.Cut(line.Text, []byte(":"))
			if row, isRow := bytes.CutPrefix(line.Content, []byte("|")); isRow {
				name, value, found = bytes.Cut(row, []byte("|"))
				value, _, _ = bytes.Cut(value, []byte("|"))
			}
			if !found || line.Fenced || len(name) > longestName || len(value) > longestValue {
				continue
			}
			trim := func(text []byte) string { return strings.TrimSpace(strings.Trim(string(text), " \t*_")) }
			if !yield(Label{Name: trim(bytes.TrimLeft(name, " >-+")), Value: trim(value), Line: line.Number}) {
				return
			}
		}
	}
}

// Shorten makes a title of a task's first line, which may be a whole paragraph.
// It keeps the first sentence, or as many words as fit.
func Shorten(line string) string {
	const (
		shortest = 24
		longest  = 100
	)
	line = textfile.WithoutComments(line)
	// count is the number of characters before end, and last is where the one before end starts.
	var count, last, end int
	for ; count < longest && end < len(line); count++ {
		_, size := utf8.DecodeRuneInString(line[end:])
		last = end
		end += size
	}
	if end == len(line) {
		return line
	}
	head := line[:end]
	for _, stop := range [...]string{". ", "。", "; ", " — ", ": "} {
		if at := strings.Index(head[shortest:], stop); at >= 0 && isBalanced(head[:shortest+at]) {
			return head[:shortest+at]
		}
	}
	if end = strings.LastIndexByte(head, ' '); end < len(head)/2 {
		end = last
	}
	return strings.TrimRight(head[:end], " ,:;(") + "…"
}

func isBalanced(text string) bool {
	return strings.Count(text, "`")%2 == 0 && strings.Count(text, "(") == strings.Count(text, ")")
}

// Frontmatter parses the block at the top of a file. The tools of these formats
// do not need valid YAML there, so a block that is not is read key by key.
func (w *Work) Frontmatter(file string, text []byte) (document frontmatter.Document) {
	err := document.Parse(text, w.Request.Limits)
	if _, isLimit := errors.AsType[*sdk.LimitError](err); isLimit || errors.Is(err, frontmatter.ErrUnclosed) {
		w.Fail(file, err)
	} else if err != nil {
		document.Fields = LooseFields(text[:len(text)-len(document.Body)])
	}
	return document
}

// LooseFields reads "Key: value" lines. A line that is indented further goes on
// with the value above it, and one that starts with a dash is an item of a list.
func LooseFields(text []byte) (fields []frontmatter.Field) {
	number := 0
	margin := -1
	for raw := range bytes.Lines(text) {
		number++
		line := string(raw)
		content := strings.TrimSpace(line)
		indent := strings.Index(line, content)
		item, isItem := strings.CutPrefix(content, "- ")
		key, value, isField := CutField(content)
		switch {
		case content == "" || content[0] == '#' || strings.Trim(content, "-.") == "":
		case isField && (margin < 0 || indent <= margin):
			margin = indent
			fields = append(fields, frontmatter.Field{Key: key, Line: number})
			addValue(&fields[len(fields)-1], frontmatter.ShapeScalar, value, number)
		case fields == nil:
		case isItem:
			addValue(&fields[len(fields)-1], frontmatter.ShapeList, item, number)
		default:
			addValue(&fields[len(fields)-1], frontmatter.ShapeScalar, content, number)
		}
	}
	for i := range fields {
		if field := &fields[i]; field.Shape == frontmatter.ShapeScalar && len(field.Values) > 1 {
			parts := make([]string, len(field.Values))
			for at, value := range field.Values {
				parts[at] = value.Text
			}
			field.Values = []frontmatter.Scalar{{Text: strings.Join(parts, " "), Line: field.Values[0].Line}}
		}
	}
	return fields
}

func addValue(field *frontmatter.Field, shape frontmatter.Shape, text string, line int) {
	text, _, _ = strings.Cut(" "+text, " # ")
	if text = strings.TrimSpace(text); len(text) > 1 && strings.IndexByte(`"'`, text[0]) >= 0 && strings.Count(text, text[:1]) <= 2 {
		text = strings.Trim(text, text[:1])
	}
	if text != "" {
		field.Shape = max(field.Shape, shape)
		field.Values = append(field.Values, frontmatter.Scalar{Text: text, Line: line})
	}
}

// CutField splits a line such as "Superseded-By: 12", whose key is one word.
func CutField(line string) (key, value string, isField bool) {
	key, value, isField = strings.Cut(strings.Replace(line, "：", ":", 1), ":")
	key = strings.TrimSpace(key)
	return key, value, isField && key != "" && !strings.ContainsAny(key, " \t*#[<\"") && !strings.HasPrefix(value, "//")
}
