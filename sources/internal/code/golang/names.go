package golang

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/spectool/spectool/sources/internal/code/scan"
)

// nameHash stands for a name. A large project mentions millions, whose strings took most of a scan's time and memory.
// Two names with one hash can only add a use.
type nameHash uint32

// hashOf is FNV-1a, with the lowest bit set for an exported name.
func hashOf(name []byte) nameHash {
	hash := nameHash(2166136261)
	for _, char := range name {
		hash = (hash ^ nameHash(char)) * 16777619
	}
	if len(name) > 0 && mayBeExported(name[0]) {
		return hash<<1 | 1
	}
	return hash << 1
}

func (h nameHash) isExported() bool { return h&1 == 1 }

// mention is a name and a line that has it.
type mention struct {
	name nameHash
	line int32
}

// mentions gathers the names of one file. It passes over a name that it has lately seen, which is most repeats.
type mentions struct {
	list   []mention
	recent [1024]nameHash
}

func (m *mentions) add(text *scan.Text, start, end int) {
	name := hashOf(text.Bytes[start:end])
	if slot := &m.recent[(name>>8)%nameHash(len(m.recent))]; *slot != name {
		*slot = name
		m.list = append(m.list, mention{name, int32(text.Line(start))})
	}
}

// names is what a file declares and mentions, for finding its uses.
type names struct {
	declared []nameHash
	methods  []method
	// words stand alone, and selectors follow a dot.
	words, selectors []mention
	// required are the methods of the file's interfaces.
	required []nameHash
	// embedded are the patterns of its go:embed lines.
	embedded []scan.Mention
	// hasFileName says that one of its strings ends as a file's name does.
	hasFileName bool
}

type method struct{ receiver, name nameHash }

// readNames reads the bodies that the lexer only skims.
func readNames(content []byte) *names {
	text := &scan.Text{Bytes: content}
	found := &names{}
	var words, selectors mentions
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
				selectors.add(text, at, end)
			case interfaceDepth > 0 && text.At(end) == '(':
				found.required = append(found.required, hashOf(content[at:end]))
			case string(content[at:end]) == "interface":
				interfaceDepth++
			case !text.Has(text.SpaceEnd(end), ":=") && !isMethodName(text, at, end):
				words.add(text, at, end)
			}
		case char == '}':
			interfaceDepth = max(interfaceDepth-1, 0)
		case char == '"' || char == '\'':
			end = text.QuotedEnd(at, false)
			found.hasFileName = found.hasFileName || mayBeFileName(content[at:end])
		case char == '`':
			end = text.Past(at+1, "`")
			found.hasFileName = found.hasFileName || mayBeFileName(content[at:end])
		case char == '/' && text.SlashComment(at) > at:
			end = text.SlashComment(at)
			found.addEmbedded(text, at, end)
			at = end
			continue
		}
		afterDot = char == '.' && text.At(at-1) != '.'
		at = end
	}
	found.words = slices.Clone(words.list)
	found.selectors = slices.Clone(selectors.list)
	return found
}

func mayBeFileName(quoted []byte) bool {
	const longestExtension = 10
	return bytes.IndexByte(quoted[max(0, len(quoted)-longestExtension):], '.') >= 0 && bytes.IndexByte(quoted, ' ') < 0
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
