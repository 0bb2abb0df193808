package callers

import (
	"bytes"
	"iter"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spectool/spectool/core"
)

type language uint8

const (
	other language = iota
	javascript
	python
	golang
)

func languageOf(file string) language {
	switch path.Ext(file) {
	case ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".vue", ".svelte", ".astro", ".mdx":
		return javascript
	case ".py", ".pyi":
		return python
	case ".go":
		return golang
	default:
		return other
	}
}

// source is a file's text, with spaces in place of its comments and of the text in its strings.
type source struct {
	code     []byte
	language language
	// hashComments says that "#" starts a comment, and "//" does not.
	hashComments bool
	// hasMarkup says that quotes may hold code, as in the attributes of a Vue template.
	hasMarkup bool
	isMasked  bool
	// lineStarts has the offset of each line.
	lineStarts []int
	// searches counts the words that were looked for. After many, vocabulary holds all of the file's.
	searches   int
	vocabulary map[string]bool
}

// sourceWith returns a file's source, which is empty unless the file has a word somewhere. Most files need no more than that search.
func (f *Finder) sourceWith(file core.Vertex, word string) *source {
	found := f.sources[file]
	if found == nil {
		text, _ := f.read(file)
		extension := path.Ext(f.graph.ID(file))
		found = &source{code: text, language: languageOf(f.graph.ID(file))}
		found.hashComments = found.language == python || extension == ".rb" || extension == ".rake"
		found.hasMarkup = extension == ".vue" || extension == ".svelte"
		if f.sourceBytes += len(text); f.sourceBytes < keptBytes {
			f.sources[file] = found
		}
	}
	if !found.mayHave(word) {
		return &source{}
	}
	if !found.isMasked {
		found.isMasked = true
		found.code = slices.Clone(found.code)
		found.maskCode(0, 0)
	}
	return found
}

// mayHave is false only if [source.words] would find nothing.
func (s *source) mayHave(word string) bool {
	const searchesPerListing = 32 // Listing a file's words costs about as much as so many searches.
	if s.searches++; s.searches < searchesPerListing {
		return bytes.Contains(s.code, []byte(word))
	}
	isGap := func(char rune) bool { return char < utf8.RuneSelf && !isWordByte(byte(char)) }
	if s.vocabulary == nil {
		s.vocabulary = map[string]bool{}
		for one := range strings.FieldsFuncSeq(string(s.code), isGap) {
			s.vocabulary[one] = true
		}
	}
	for part := range strings.FieldsFuncSeq(word, isGap) {
		if !s.vocabulary[part] {
			return false
		}
	}
	return true
}

func (s *source) at(offset int) byte {
	if offset < 0 || offset >= len(s.code) {
		return 0
	}
	return s.code[offset]
}

func (s *source) has(offset int, text string) bool {
	return offset >= 0 && offset <= len(s.code) && bytes.HasPrefix(s.code[offset:], []byte(text))
}

// blankUntil puts spaces up to the next closer, and returns the closer's offset.
func (s *source) blankUntil(start int, closer string) int {
	for ; start < len(s.code) && !s.has(start, closer); start++ {
		s.blank(start)
	}
	return start
}

func (s *source) blank(offset int) {
	if offset < len(s.code) && s.code[offset] != '\n' {
		s.code[offset] = ' '
	}
}

// maskCode masks from an offset on. Inside a string's hole, at a depth above 0, it stops at the closing brace and returns its offset.
func (s *source) maskCode(at, depth int) int {
	braces := 0
	for ; at < len(s.code); at++ {
		switch char := s.code[at]; {
		case char == '{':
			braces++
		case char == '}':
			if braces--; braces < 0 && depth > 0 {
				return at
			}
		case char == '#' && s.hashComments && depth == 0, char == '/' && !s.hashComments && s.at(at+1) == '/' && s.at(at-1) != ':':
			at = s.blankUntil(at, "\n")
		case char == '/' && !s.hashComments && s.at(at+1) == '*':
			at = s.blankUntil(at, "*/") + 1
			s.blank(at - 1)
			s.blank(at)
		case char == '/' && s.language == javascript && strings.IndexByte("(,=:[!&|?", s.at(s.before(at))) >= 0:
			at = s.maskString(at, depth)
		case char == '"' && (!s.hasMarkup || s.at(at-1) != '='), char == '`' && !s.hashComments:
			at = s.maskString(at, depth)
		// An apostrophe after a letter is in the text of markup. In other languages one may be a lifetime.
		case char == '\'' && (s.hashComments || !isWordByte(s.at(at-1)) && (s.language != other || s.at(at+2) == '\'')):
			at = s.maskString(at, depth)
		}
	}
	return at
}

// maskString masks a string or a regular expression, but for the code in its holes. It returns the offset of its last byte.
func (s *source) maskString(start, depth int) int {
	const deepest = 32
	quote := string(s.code[start : start+1])
	if triple := strings.Repeat(quote, 3); quote != "`" && s.has(start, triple) {
		quote = triple
	}
	hole := ""
	if s.language == javascript && quote == "`" {
		hole = "${"
	} else if s.language == python && (s.at(start-1)|0x20 == 'f' || s.at(start-2)|0x20 == 'f' && s.at(start-1)|0x20 == 'r') {
		hole = "{"
	}
	at := start + len(quote)
	for ; at < len(s.code) && !s.has(at, quote); at++ {
		switch {
		case s.code[at] == '\n' && len(quote) == 1 && quote != "`":
			return at
		case s.code[at] == '\\' && (quote != "`" || s.language != golang), hole == "{" && s.has(at, "{{"):
			s.blank(at)
			at++
			s.blank(at)
		case quote == "/" && s.code[at] == '[':
			for ; at < len(s.code) && s.code[at] != '\n' && (s.code[at] != ']' || s.code[at-1] == '\\'); at++ {
				s.blank(at - 1)
			}
			at--
			s.blank(at)
		case hole != "" && s.has(at, hole) && depth < deepest:
			s.code[at] = ' '
			at = s.maskCode(at+len(hole), depth+1)
		default:
			s.blank(at)
		}
	}
	return at + len(quote) - 1
}

func isWordByte(char byte) bool {
	return char == '_' || char == '$' || char >= 0x80 || '0' <= char && char <= '9' || 'a' <= char|0x20 && char|0x20 <= 'z'
}

// words yields the offset of each occurrence of a whole word, or of several joined by dots.
func (s *source) words(word string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := 0; word != ""; at += len(word) {
			found := bytes.Index(s.code[at:], []byte(word))
			if found < 0 {
				return
			}
			if at += found; !isWordByte(s.at(at-1)) && !isWordByte(s.at(at+len(word))) && !yield(at) {
				return
			}
		}
	}
}

// before returns the offset of the last byte before an offset that is no white space, or -1.
func (s *source) before(offset int) int {
	for offset = max(offset, 0) - 1; offset >= 0 && s.code[offset] <= ' '; {
		offset--
	}
	return offset
}

// after returns the first offset, from one on, that has no space or tab.
func (s *source) after(offset int) int {
	for s.at(offset) == ' ' || s.at(offset) == '\t' {
		offset++
	}
	return offset
}

// wordStart returns where the word that ends before an offset starts. White space may lie between them.
func (s *source) wordStart(offset int) int {
	start := s.before(offset) + 1
	for isWordByte(s.at(start - 1)) {
		start--
	}
	return start
}

func (s *source) wordBefore(offset int) string {
	return string(s.code[s.wordStart(offset) : s.before(offset)+1])
}

// dotBefore returns the offset of the dot that makes a word a member, or -1.
func (s *source) dotBefore(offset int) int {
	if dot := s.before(offset); s.at(dot) == '.' && s.at(dot-1) != '.' {
		return dot
	}
	return -1
}

// opener returns the offset of the nearest bracket around an offset, or -1 if there is none nearby.
func (s *source) opener(offset int) int {
	const furthest = 16 << 10
	depth := 0
	for at := offset - 1; at >= max(0, offset-furthest); at-- {
		switch s.code[at] {
		case ')', ']', '}':
			depth++
		case '(', '[', '{':
			if depth--; depth < 0 {
				return at
			}
		}
	}
	return -1
}

func (s *source) line(offset int) int {
	if s.lineStarts == nil {
		start := 0
		for line := range bytes.Lines(s.code) {
			s.lineStarts = append(s.lineStarts, start)
			start += len(line)
		}
	}
	line, _ := slices.BinarySearch(s.lineStarts, offset+1)
	return line
}

// lineAround returns the line of an offset, from its first word on.
func (s *source) lineAround(offset int) []byte {
	const furthest = 512
	start := s.after(s.lineStarts[s.line(offset)-1])
	line, _, _ := bytes.Cut(s.code[max(start, offset-furthest):min(len(s.code), offset+furthest)], []byte("\n"))
	return line
}

// isInImport reports whether a word stands in a statement that only imports or exports names.
func (s *source) isInImport(offset int) bool {
	if s.language == javascript && (s.has(offset, `from "`) || s.has(offset, "from '")) { // the keyword, and no function of that name
		return true
	}
	s.line(offset)
	start := offset
	if open := s.opener(offset); open >= 0 && s.language != golang && (s.at(open) == '{' || s.wordBefore(open) == "import") {
		switch s.wordBefore(open) {
		case "import", "export", "type":
			return s.language != other
		case "const", "let", "var":
			rest := s.code[offset:]
			end := offset + max(bytes.IndexByte(rest, '}'), 0)
			return bytes.Contains(s.lineAround(end), []byte("require(")) || bytes.Contains(s.lineAround(end), []byte("import("))
		case "":
			if s.at(s.before(open)) == ',' { // as in "import a, {b}"
				start = open
			}
		}
	}
	line := s.lineAround(start)
	return !bytes.Contains(bytes.TrimRight(line, "; \t\r"), []byte(";")) &&
		slices.ContainsFunc([]string{"import ", "package ", "from ", "use ", "pub use ", "using ", "export * "}, func(keyword string) bool {
			return bytes.HasPrefix(line, []byte(keyword))
		})
}
