// Package scan holds what the scanners of all languages share: tokens, line
// numbers, and the outline of a file.
package scan

import "bytes"

// Text is the file being scanned. One Text serves a worker for all its files,
// so a scanner must copy whatever it keeps.
type Text struct {
	Bytes  []byte
	Tokens []Token
	// Outlines says whether the description, tags and symbols are wanted.
	Outlines bool
	// EndsByIndent says that only the indent shows where a declaration ends.
	EndsByIndent bool

	open       []int32
	openBraces int

	lineOffset, linesBefore int

	outline Outline
	heading heading
	// symbolOffsets has the offset of each symbol's name.
	symbolOffsets []int
}

// Reset starts on another file, and keeps the buffers.
func (t *Text) Reset(content []byte, outlines bool) {
	*t = Text{Bytes: content, Outlines: outlines, Tokens: t.Tokens[:0], open: t.open[:0], outline: Outline{Symbols: t.outline.Symbols[:0]}}
}

// Line returns the line of an offset. It counts from the offset of the call
// before, so calls should come roughly in the order of the file.
func (t *Text) Line(offset int) int {
	if offset >= t.lineOffset {
		t.linesBefore += bytes.Count(t.Bytes[t.lineOffset:offset], []byte{'\n'})
	} else {
		t.linesBefore -= bytes.Count(t.Bytes[offset:t.lineOffset], []byte{'\n'})
	}
	t.lineOffset = offset
	return t.linesBefore + 1
}

// At returns the byte at an offset, or 0 outside the text.
func (t *Text) At(offset int) byte {
	if uint(offset) < uint(len(t.Bytes)) {
		return t.Bytes[offset]
	}
	return 0
}

// Has reports whether the text goes on with prefix at an offset.
func (t *Text) Has(offset int, prefix string) bool {
	return offset >= 0 && offset+len(prefix) <= len(t.Bytes) && string(t.Bytes[offset:offset+len(prefix)]) == prefix
}

// LineEnd returns the offset of the next newline, or the end of the text.
func (t *Text) LineEnd(offset int) int {
	if found := bytes.IndexByte(t.Bytes[offset:], '\n'); found >= 0 {
		return offset + found
	}
	return len(t.Bytes)
}

// Past returns the offset after the next closer, or the end of the text.
func (t *Text) Past(offset int, closer string) int {
	offset = min(offset, len(t.Bytes))
	if found := bytes.Index(t.Bytes[offset:], []byte(closer)); found >= 0 {
		return offset + found + len(closer)
	}
	return len(t.Bytes)
}

// WordEnd returns the offset after the run of word bytes at an offset.
func (t *Text) WordEnd(offset int) int {
	content := t.Bytes
	for offset < len(content) && IsWordByte(content[offset]) {
		offset++
	}
	return offset
}

// SpaceEnd returns the offset after the spaces and tabs at an offset.
func (t *Text) SpaceEnd(offset int) int {
	for t.At(offset) == ' ' || t.At(offset) == '\t' {
		offset++
	}
	return offset
}

// QuotedEnd returns the offset after the string whose quote is at start. Unless
// it may span lines, a string that is left open costs only its own line.
func (t *Text) QuotedEnd(start int, spansLines bool) int {
	content := t.Bytes
	quote := t.Bytes[start]
	for at := start + 1; at < len(content); at++ {
		switch content[at] {
		case quote:
			return at + 1
		case '\\':
			at++
		case '\n':
			if !spansLines {
				return at
			}
		}
	}
	return len(content)
}

// SlashComment records the "//" or "/*" comment at an offset and returns its
// end. With no comment there, it returns the offset.
func (t *Text) SlashComment(offset int) int {
	end := offset
	switch {
	case t.At(offset) != '/':
		return offset
	case t.At(offset+1) == '/':
		end = t.LineEnd(offset)
	case t.At(offset+1) == '*':
		end = t.Past(offset+2, "*/")
	}
	t.Comment(offset, end)
	return end
}

// IsWordByte reports whether a byte can be part of a name or a number.
func IsWordByte(char byte) bool { return wordBytes[char] != '.' }

const (
	upperHalf = "wwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwww"
	wordBytes = "....................................$...........0123456789......" +
		".ABCDEFGHIJKLMNOPQRSTUVWXYZ...._.abcdefghijklmnopqrstuvwxyz....." + upperHalf + upperHalf
)

// Indent returns the width of the white space between an offset and the start of
// its line, or -1 if anything else stands there.
func (t *Text) Indent(offset int) int {
	start := offset
	for t.At(start-1) == ' ' || t.At(start-1) == '\t' || t.At(start-1) == '\f' {
		start--
	}
	if start > 0 && t.At(start-1) != '\n' {
		return -1
	}
	return offset - start
}

// IsCapital reports whether a byte is an upper-case ASCII letter.
func IsCapital(char byte) bool { return 'A' <= char && char <= 'Z' }

// Mention is a name that a file has, and the first line that has it.
type Mention struct {
	Name string
	Line int
}

// Mentions gathers distinct names in the order of the file.
type Mentions struct {
	List []Mention
	seen map[string]bool
}

// Add records the name that lies between two offsets.
func (m *Mentions) Add(text *Text, start, end int) {
	if m.seen[string(text.Bytes[start:end])] {
		return
	}
	if m.seen == nil {
		m.seen = map[string]bool{}
	}
	name := string(text.Bytes[start:end])
	m.seen[name] = true
	m.List = append(m.List, Mention{name, text.Line(start)})
}

// AddWords records every word between two offsets, whatever it is part of.
func (m *Mentions) AddWords(text *Text, start, end int) {
	for at := start; at < end; at++ {
		if wordEnd := text.WordEnd(at); wordEnd > at {
			m.Add(text, at, wordEnd)
			at = wordEnd
		}
	}
}
