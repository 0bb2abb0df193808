package reach

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/sources/internal/code/scan"
)

// pathWord is a string, or a word of one, that may name files of the project.
type pathWord struct {
	// text is a clean path with no "..", or an extension.
	text string
	line int
	// isPath says that it has a slash, or is used as a path. Otherwise it may be any word.
	isPath bool
}

// readStrings keeps the words that fit a name in the project. Only a test's strings of several words are
// searched, since those are commands, while the product's are mostly messages.
func (f *findings) readStrings(text *scan.Text, paths *pathIndex, servesTests bool) {
	const longestString = 1024
	seen := map[pathWord]bool{}
	add := func(at int, written []byte, isPath bool) {
		for name := range paths.namesIn(written) {
			word := pathWord{text: name, isPath: isPath || bytes.IndexByte(written, '/') >= 0}
			if !seen[word] {
				seen[word] = true
				word.line = text.LineOf(at)
				f.words = append(f.words, word)
			}
		}
	}
	var calls scan.Groups[bool]
	var joined []byte
	for at := range text.Tokens {
		content := stringAt(text, at)
		if len(content) == 0 || len(content) > longestString || len(joined) == 0 && !paths.mayName(content) {
			continue
		}
		if servesTests && f.serverLine == 0 && hasLocalAddress(content) {
			f.serverLine = text.LineOf(at)
		}
		if bytes.HasPrefix(content, []byte("http")) && bytes.Contains(content, []byte("://")) {
			continue
		}
		if bytes.IndexByte(content, ' ') >= 0 {
			add(at, content, false) // a name may have a space in it
			joined = joined[:0]
			if servesTests {
				for _, word := range pathsInCommand(content) {
					add(at, word, false)
				}
			}
			continue
		}
		inCall := calls.At(text, at, func(_ bool, bracket int) bool {
			return text.Is(bracket-1, pathCalls...) || text.Is(bracket-1, listingCalls...)
		})
		isPath := inCall || text.Kind(at-1) == '/' || text.Kind(at+1) == '/'
		// The parts of join("a", "b") and of root / "a" / "b" make one path.
		joined = append(joined, content...)
		if next := text.Kind(at + 1); isPath && (next == ',' || next == '/') && text.Kind(at+2) == scan.String &&
			len(path.Ext(string(content))) < 2 && len(joined) < longestString {
			joined = append(joined, '/')
			continue
		}
		// Alone, "/tasks" is a route or a path of the machine.
		if isAbsolute := joined[0] == '/' && !isPath && text.Kind(at-1) != ')' && text.Kind(at-1) != '+'; !isAbsolute {
			add(at, joined, isPath)
		}
		joined = joined[:0]
	}
}

func hasLocalAddress(content []byte) bool {
	return bytes.Contains(content, []byte("//localhost")) || bytes.Contains(content, []byte("//127.0.0.1"))
}

func pathsInCommand(line []byte) [][]byte {
	words := bytes.FieldsFunc(line, func(char rune) bool { return strings.ContainsRune(" \n\"'=", char) })
	return slices.DeleteFunc(words, func(word []byte) bool { return !bytes.ContainsAny(word, "./") || word[0] == '/' })
}

var (
	pathCalls    = []string{"join", "Join", "joinpath", "resolve", "Path", "URL", "expand_path", "Combine", "DirFS", "Dir"}
	listingCalls = []string{
		"readdir", "readdirSync", "readDir", "ReadDir", "read_dir", "listdir", "scandir", "iterdir", "listFiles", "GetFiles", "EnumerateFiles",
		"glob", "Glob", "globSync", "globby", "fg", "rglob", "iglob", "walk", "Walk", "WalkDir", "ParseDir", "copytree", "cp", "cpSync", "CopyFS",
	}
)

// stringAt returns the content of the string at a token, or nil. A template's text after a hole counts as a string of the token after it.
func stringAt(text *scan.Text, at int) []byte {
	token := text.Tokens[at]
	if token.Kind != scan.String && token.Kind != scan.Literal && token.Kind != '(' {
		return nil
	}
	raw := text.Raw(at)
	if text.Kind(at-1) == ')' && (string(raw) == "`" || string(raw) == "${") {
		return text.Bytes[min(text.Tokens[at-1].End, token.Start):token.Start]
	}
	// A raw string has a short prefix, and a string that stands alone is a comment.
	quote := bytes.IndexAny(raw[:min(len(raw), 3)], "\"'`")
	if quote < 0 || token.First && text.First(at+1) && (at == 0 || text.Kind(at-1) == ':') && bytes.HasPrefix(raw, []byte(`"""`)) {
		return nil
	}
	return bytes.Trim(raw[quote:], "\"'`#")
}
