package specdir

import (
	"bytes"
	"errors"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/frontmatter"
)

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
