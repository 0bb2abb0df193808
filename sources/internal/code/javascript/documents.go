package javascript

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

// isStyleSheet reports whether a file, once it is imported, may import others in its turn.
func isStyleSheet(name string) bool {
	return slices.Contains([]string{".css", ".scss", ".sass", ".less", ".styl", ".pcss"}, path.Ext(name))
}

// quoted returns the text of the string at an offset, if it ends before the limit.
func (l *lexer) quoted(at, limit int) (string, bool) {
	const longestPath = 1024
	if quote := l.At(at); at < limit && (quote == '"' || quote == '\'' || quote == '`') {
		text, _, closed := bytes.Cut(l.Bytes[at+1:min(limit, at+longestPath)], []byte{quote})
		return string(text), closed && len(text) > 0 && !bytes.ContainsAny(text, "\n{")
	}
	return "", false
}

// note adds the import whose specifier is the string at an offset, if there is one.
func (l *lexer) note(found statement, at, limit int) {
	if specifier, ok := l.quoted(at, limit); ok {
		found.specifier = specifier
		found.line = l.Line(at)
		l.found = append(l.found, found)
	}
}

// references reads the `/// <reference path="…" />` lines at the top of a file.
func (l *lexer) references() {
	const opening = `/// <reference path=`
	for at := 0; at < len(l.Bytes) && strings.IndexByte("/\n *", l.Bytes[at]) >= 0; at = l.LineEnd(at) + 1 {
		if !l.Has(at, opening) {
			continue
		}
		if target, ok := l.quoted(at+len(opening), len(l.Bytes)); ok {
			if !strings.HasPrefix(target, ".") {
				target = "./" + target
			}
			l.found = append(l.found, statement{specifier: target, line: l.Line(at), marks: sdk.MarkTypeOnly})
		}
	}
}

// docComment reads JSDoc's `@import … from "x"`, and `import("x")` in the type of a tag.
func (l *lexer) docComment(start, end int) {
	if !bytes.Contains(l.Bytes[start:end], []byte("import")) {
		return
	}
	found := statement{form: optional, marks: sdk.MarkTypeOnly}
	tag := ""
	depth := 0
	for at := start; at < end; at++ {
		switch char := l.Bytes[at]; {
		case char == '@' && depth == 0 && strings.IndexByte(" \t*\n", l.At(at-1)) >= 0:
			tag = string(l.Bytes[at+1 : l.WordEnd(at+1)])
		case tag == "" || tag == "example":
		case char == '{':
			depth++
		case char == '}':
			depth = max(depth-1, 0)
		case depth > 0 && l.Has(at, "import("):
			l.note(found, l.SpaceEnd(at+len("import(")), end)
		case tag == "import" && depth == 0 && l.Has(at, "from"):
			l.note(found, l.SpaceEnd(at+len("from")), end)
		}
	}
}

// frontMatter lexes the script that opens an Astro file, and returns where the markup starts.
func (l *lexer) frontMatter() int {
	start := len(l.Bytes) - len(bytes.TrimLeft(l.Bytes, " \t\n"))
	if l.Has(start, "<!--") {
		start = len(l.Bytes) - len(bytes.TrimLeft(l.Bytes[l.Past(start, "-->"):], " \t\n"))
	}
	if !l.Has(start, "---") {
		return 0
	}
	start += len("---")
	end := l.Past(start, "\n---")
	l.run(start, max(start, end-len("---")))
	return end
}

// mdx lexes the paragraphs that start with "import" or "export".
func (l *lexer) mdx() {
	start := -1
	mayStart := true
	for line := range textfile.MarkdownLines(l.Bytes) {
		isBlank := len(bytes.TrimSpace(line.Text)) == 0
		if start >= 0 && isBlank {
			l.run(start, line.Start)
			start = -1
		}
		if start < 0 && mayStart && !line.Fenced && !line.Comment && line.Start >= l.at &&
			(l.Has(line.Start, "import ") || l.Has(line.Start, "export ")) {
			start = line.Start
		}
		mayStart = isBlank || line.Fenced || l.Has(line.Start, "---") || l.Has(line.Start, "#")
	}
	if start >= 0 {
		l.run(start, len(l.Bytes))
	}
}

// markup reads the files that a component names outside its scripts.
func (l *lexer) markup(start, end int) {
	for at := start; at < end; at++ {
		switch l.Bytes[at] {
		case '(':
			if l.Has(at-len("import"), "import") {
				l.note(statement{form: guess, marks: sdk.MarkLazy}, at+1, end)
			} else if l.Has(at-len("require"), "require") {
				l.note(statement{form: guess}, at+1, end)
			}
		case '=':
			if l.Has(at-len("src"), "src") && l.At(at-len("src")-1) <= ' ' && strings.IndexByte(".@~", l.At(at+2)) >= 0 {
				l.note(statement{form: stylePath}, at+1, end)
			}
		}
	}
	if l.names != nil {
		l.markupNames(start, end)
	}
}

// markupNames records the words of markup, with tags such as "price-tag" as "PriceTag".
func (l *lexer) markupNames(start, end int) {
	inCode := false // and not in prose
	for at := start; at < end; at++ {
		switch char := l.Bytes[at]; {
		case char == '<' && scan.IsWordByte(l.At(at+1)):
			nameEnd := l.tagNameEnd(at + 1)
			if tag := string(l.Bytes[at+1 : nameEnd]); scan.IsCapital(tag[0]) || strings.Contains(tag, "-") {
				l.names.List = append(l.names.List, scan.Mention{Name: pascalCase(tag), Line: l.Line(at)})
			}
			at = nameEnd - 1
			inCode = false
		case char == '{', char == '=' && l.At(at+1) == '"':
			inCode = true
		case inCode && scan.IsWordByte(char):
			if l.At(at-1) != '.' && l.At(at-1) != '-' && l.At(l.WordEnd(at)) != '-' {
				l.names.Add(l.Text, at, l.WordEnd(at))
			}
			at = l.WordEnd(at) - 1
		}
	}
}

// styles reads the @import, @use, @forward, "composes" and url() of a style sheet.
func (l *lexer) styles(start, end int) {
	found := statement{form: stylePath}
	for at := start; at < end; at++ {
		switch char := l.Bytes[at]; {
		case char == '/' && (l.At(at+1) == '*' || l.At(at+1) == '/' && l.At(at-1) <= ' '):
			at = l.SlashComment(at) - 1
		case char == '@' && slices.Contains([]string{"import", "use", "forward", "require", "reference", "config", "plugin"},
			string(l.Bytes[at+1:l.WordEnd(at+1)])):
			for at = l.SpaceEnd(l.WordEnd(at + 1)); at < end && (l.At(at) == '"' || l.At(at) == '\''); at = l.SpaceEnd(at + 1) {
				l.note(found, at, end)
				if at = l.QuotedEnd(at, false); l.At(at) != ',' {
					break
				}
			}
			at--
		case char == 'f' && l.Has(at, "from "):
			l.note(found, at+len("from "), end)
		case char == 'u' && l.Has(at, "url("):
			const longestPath = 256
			if inside, _, closed := bytes.Cut(l.Bytes[at:min(end, at+longestPath)], []byte(")")); closed &&
				!bytes.Contains(inside, []byte(":")) {
				target, _, _ := strings.Cut(strings.Trim(string(inside[len("url("):]), ` "'`), "#")
				l.found = append(l.found, statement{form: stylePath, specifier: target, line: l.Line(at)})
				at += len(inside)
			}
		}
	}
}
