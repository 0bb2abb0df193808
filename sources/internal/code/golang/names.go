package golang

import (
	"strconv"
	"strings"

	"github.com/spectool/spectool/sources/internal/code/scan"
)

// names is what a file declares and mentions, for finding its uses.
type names struct {
	declared []string
	methods  []method
	// words stand alone, and selectors follow a dot.
	words, selectors []scan.Mention
	// required are the methods of the file's interfaces.
	required []string
	// embedded are the patterns of its go:embed lines.
	embedded []scan.Mention
}

type method struct{ receiver, name string }

// readNames reads the bodies that the lexer only skims.
func readNames(content []byte) *names {
	text := &scan.Text{Bytes: content}
	found := &names{}
	var words, selectors scan.Mentions
	afterDot := false
	interfaceDepth := 0
	for at := 0; at < len(content); {
		char := content[at]
		end := at + 1
		switch {
		case char <= ' ':
			at++
			continue
		case scan.IsWordByte(char):
			end = text.WordEnd(at)
			switch {
			case afterDot:
				selectors.Add(text, at, end)
			case interfaceDepth > 0 && text.At(end) == '(':
				found.required = append(found.required, string(content[at:end]))
			case string(content[at:end]) == "interface":
				interfaceDepth++
			case !text.Has(text.SpaceEnd(end), ":=") && !isMethodName(text, at, end):
				words.Add(text, at, end)
			}
		case char == '}':
			interfaceDepth = max(interfaceDepth-1, 0)
		case char == '"' || char == '\'':
			end = text.QuotedEnd(at, false)
		case char == '`':
			end = text.Past(at+1, "`")
		case char == '/' && text.SlashComment(at) > at:
			end = text.SlashComment(at)
			found.addEmbedded(text, at, end)
			at = end
			continue
		}
		afterDot = char == '.' && text.At(at-1) != '.'
		at = end
	}
	found.words = words.List
	found.selectors = selectors.List
	return found
}

func isMethodName(text *scan.Text, start, end int) bool {
	return text.Has(start-2, ") ") && text.At(end) == '('
}

func (n *names) addEmbedded(text *scan.Text, start, end int) {
	const directive = "//go:embed "
	if !text.Has(start, directive) {
		return
	}
	for pattern := range strings.FieldsSeq(string(text.Bytes[start+len(directive) : end])) {
		if unquoted, err := strconv.Unquote(pattern); err == nil {
			pattern = unquoted
		}
		n.embedded = append(n.embedded, scan.Mention{Name: strings.TrimPrefix(pattern, "all:"), Line: text.Line(start)})
	}
}
