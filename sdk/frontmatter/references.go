package frontmatter

import (
	"encoding/json"
	"strings"
	"unicode"
)

// Items returns the entries of a list, without space or invisible characters
// around them. A single value may hold several, with commas between them or as a
// list in quotes.
func (f Field) Items() []Scalar {
	items := make([]Scalar, 0, len(f.Values))
	for _, value := range f.Values {
		texts := []string{value.Text}
		if f.Shape == ShapeScalar {
			texts = splitScalar(trim(value.Text))
		}
		for _, text := range texts {
			if text = trim(text); text != "" {
				items = append(items, Scalar{Text: text, Line: value.Line})
			}
		}
	}
	return items
}

// Texts returns the text of each of the [Field.Items].
func (f Field) Texts() []string {
	texts := make([]string, 0, len(f.Values))
	for _, item := range f.Items() {
		texts = append(texts, item.Text)
	}
	return texts
}

func splitScalar(text string) []string {
	if strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") {
		var texts []string
		if json.Unmarshal([]byte(text), &texts) == nil {
			return texts
		}
		text = strings.NewReplacer(`"`, "", "'", "").Replace(text[1 : len(text)-1])
	}
	return strings.Split(text, ",")
}

// References is [Field.Items] for a field that names other specs. A Markdown or
// wiki link gives its target, "#12" gives "12", and a path loses its fragment and
// gets forward slashes. What a path means is left to the format.
func (f Field) References() []Scalar {
	items := f.Items()
	for i := range items {
		if target := linkTarget(visible(items[i].Text)); target != "" {
			items[i].Text = target
		}
	}
	return items
}

func linkTarget(text string) string {
	if !strings.ContainsAny(text, "[#/\\`") {
		return text
	}
	if _, target, isLink := strings.Cut(text, "]("); isLink && text[0] == '[' && strings.HasSuffix(target, ")") {
		text = strings.Trim(target, "<>)")
	} else if text[0] == '[' && strings.HasSuffix(text, "]") {
		text, _, _ = strings.Cut(strings.Trim(text, "[]"), "|")
	}
	text = strings.ReplaceAll(strings.Trim(text, "`"), `\`, "/")
	if file, _, hasFragment := strings.Cut(text, ".md#"); hasFragment {
		text = file + ".md"
	}
	return trim(strings.TrimRight(strings.TrimPrefix(text, "#"), "/"))
}

func trim(text string) string {
	return strings.TrimFunc(text, func(char rune) bool { return unicode.IsSpace(char) || isInvisible(char) })
}

// visible drops what pasting leaves in a name, and no editor shows.
func visible(text string) string {
	return strings.Map(func(char rune) rune {
		if isInvisible(char) {
			return -1
		}
		return char
	}, text)
}

// isInvisible leaves out the joiners, which are a part of some words.
func isInvisible(char rune) bool {
	return char > unicode.MaxASCII && unicode.Is(unicode.Cf, char) && !unicode.Is(unicode.Join_Control, char)
}
