package javascript

import (
	"bytes"

	"github.com/spectool/spectool/sources/internal/code/scan"
)

func (l *lexer) tagNameEnd(at int) int {
	for char := l.At(at); scan.IsWordByte(char) || char == '.' || char == '-' || char == ':'; char = l.At(at) {
		at++
	}
	return at
}

// startsElement tells a JSX tag from the type parameters of an arrow function.
func (l *lexer) startsElement() bool {
	next := l.At(l.at + 1)
	if !scan.IsWordByte(next) || '0' <= next && next <= '9' {
		return next == '>'
	}
	after := l.SpaceEnd(l.tagNameEnd(l.at + 1))
	return l.At(after) != ',' && l.At(after) != '=' && !l.Has(after, "extends ") && !l.Has(l.at+1, "const ")
}

func (l *lexer) startTag() {
	l.emit(scan.Literal, l.at+1)
	end := l.tagNameEnd(l.at)
	l.frames = append(l.frames, frame{mode: inTag, closable: l.isClosedSomewhere(l.Bytes[l.at:end])})
	if wordEnd := l.WordEnd(l.at); wordEnd > l.at {
		l.emit(scan.Word, wordEnd)
		l.emit(scan.Literal, end)
	}
}

// isClosedSomewhere keeps the type "<T>(x: T) => T" from turning the rest of
// the file into the text of an element.
func (l *lexer) isClosedSomewhere(name []byte) bool {
	if l.closingTags == nil {
		l.closingTags = map[string]bool{}
		for at := l.Past(0, "</"); at < len(l.Bytes); at = l.Past(at, "</") {
			start := l.SpaceEnd(at)
			l.closingTags[string(l.Bytes[start:l.tagNameEnd(start)])] = true
		}
	}
	return l.closingTags[string(name)]
}

func (l *lexer) tag() {
	for angles := 0; l.at < l.end; {
		switch char := l.Bytes[l.at]; {
		case char == '"' || char == '\'':
			l.at = l.Past(l.at+1, string(char))
		case l.Has(l.at, "//") || l.Has(l.at, "/*"):
			l.at = l.SlashComment(l.at)
		case char == '<':
			angles++
			l.at++
		case angles > 0:
			if char == '>' && l.At(l.at-1) != '=' {
				angles--
			}
			l.at++
		case char == '{':
			l.startHole()
			return
		case char == '>':
			if top := &l.frames[len(l.frames)-1]; top.closable && l.At(l.at-1) != '/' {
				top.mode = inChildren
			} else {
				l.pop()
			}
			l.emit(scan.Literal, l.at+1)
			return
		default:
			l.at++
		}
	}
}

func (l *lexer) startHole() {
	l.push(inHole)
	l.emit('(', l.at+1)
}

func (l *lexer) children() {
	found := bytes.IndexAny(l.Bytes[l.at:l.end], "{<")
	if found < 0 {
		l.at = l.end
		return
	}
	switch l.at += found; {
	case l.Bytes[l.at] == '{':
		l.startHole()
	case l.At(l.at+1) == '/':
		l.pop()
		l.emit(scan.Literal, l.Past(l.at, ">"))
	default:
		l.startTag()
	}
}

// component lexes the script elements of a Vue, Svelte or Astro file, and reads the markup and styles around them.
func (l *lexer) component(start int, sourceForm form) {
	for at := l.Past(start, "<"); at < len(l.Bytes); at = l.Past(at, "<") {
		name := string(l.Bytes[at:l.tagNameEnd(at)])
		if name != "script" && name != "style" && !l.Has(at, "!--") {
			continue
		}
		l.markup(start, at-1)
		if name == "" {
			at = l.Past(at, "-->")
		} else {
			at = l.element(name, at, sourceForm)
		}
		start = at
	}
	l.markup(start, len(l.Bytes))
}

// element reads a script or a style, and returns its end.
func (l *lexer) element(name string, at int, sourceForm form) int {
	l.allowsJSX = false
	if name == "style" {
		sourceForm = stylePath
	}
	for ; at < len(l.Bytes) && l.Bytes[at] != '>'; at++ {
		if quote := l.Bytes[at]; quote == '"' || quote == '\'' {
			if l.Has(at-len("src="), "src=") && l.At(at-len(" src=")) <= ' ' {
				l.note(statement{form: sourceForm}, at, len(l.Bytes))
			}
			value, _ := l.quoted(at, len(l.Bytes))
			l.allowsJSX = l.allowsJSX || value == "jsx" || value == "tsx"
			at = max(l.Past(at+1, string(quote))-1, at)
		}
	}
	if at >= len(l.Bytes) || l.At(at-1) == '/' {
		return at
	}
	end := l.Past(at, "</"+name)
	if end < len(l.Bytes) {
		end -= len("</" + name)
	}
	if name == "style" {
		l.styles(at+1, end)
		return max(end, at)
	}
	l.run(at+1, end)
	return max(end, l.at)
}
