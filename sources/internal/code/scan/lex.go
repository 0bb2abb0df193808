package scan

// Syntax says how a language writes its comments and strings.
type Syntax struct {
	// SlashComments are "//" and "/* */".
	SlashComments  bool
	NestedComments bool
	HashComments   bool
	// TripleQuotes are strings between three quotes, which span lines.
	TripleQuotes bool
	// LongStrings lets any string span lines.
	LongStrings bool
	// Characters says that an apostrophe starts a literal only around one
	// character, and may otherwise be a lifetime, a symbol or part of a number.
	Characters bool
	// Special, if set, has the first look at every token. It returns the end of
	// a literal that starts at the offset, or else the offset.
	Special func(text *Text, offset int) int
}

// Lex fills Tokens, starting at an offset, and records the comments.
func (t *Text) Lex(syntax *Syntax, offset int) {
	first := true
	for offset < len(t.Bytes) {
		char := t.Bytes[offset]
		if char <= ' ' {
			first = first || char == '\n'
			offset++
			continue
		}
		if char == '\\' && t.At(offset+1) == '\n' {
			offset += 2
			continue
		}
		kind := Literal
		end := offset
		if syntax.Special != nil {
			end = syntax.Special(t, offset)
		}
		if end == offset {
			if end = t.commentEnd(syntax, offset); end > offset {
				t.Comment(offset, end)
				offset = end
				continue
			}
			kind, end = t.plainToken(syntax, offset)
		}
		t.Add(kind, offset, end, first)
		offset = end
		first = false
	}
}

func (t *Text) commentEnd(syntax *Syntax, offset int) int {
	char := t.Bytes[offset]
	switch {
	case char == '#' && syntax.HashComments, char == '/' && syntax.SlashComments && t.At(offset+1) == '/':
		return t.LineEnd(offset)
	case char != '/' || !syntax.SlashComments || t.At(offset+1) != '*':
		return offset
	case !syntax.NestedComments:
		return t.Past(offset+2, "*/")
	}
	for depth := 0; offset < len(t.Bytes); offset++ {
		if t.Has(offset, "/*") {
			depth++
			offset++
		} else if t.Has(offset, "*/") {
			offset++
			if depth--; depth == 0 {
				return offset + 1
			}
		}
	}
	return len(t.Bytes)
}

func (t *Text) plainToken(syntax *Syntax, offset int) (kind byte, end int) {
	char := t.Bytes[offset]
	next := t.At(offset + 1)
	switch {
	case '0' <= char && char <= '9':
		return Literal, t.WordEnd(offset)
	case IsWordByte(char):
		return Word, t.WordEnd(offset)
	case char == '\'' && syntax.Characters:
		return t.character(offset)
	case char == '"' || char == '\'':
		if syntax.TripleQuotes && next == char && t.At(offset+2) == char {
			return String, t.TripleQuotedEnd(offset)
		}
		return String, t.QuotedEnd(offset, syntax.LongStrings)
	case char == ':' && next == ':':
		return Scope, offset + 2
	case char == '=' && next == '>':
		return Arrow, offset + 2
	case char == '-' && next == '>', next == '=' && (char == '=' || char == '!'):
		return Operator, offset + 2
	default:
		return char, offset + 1
	}
}

func (t *Text) character(offset int) (kind byte, end int) {
	if t.At(offset+1) == '\\' {
		return Literal, t.QuotedEnd(offset, false)
	}
	end = offset + 2
	for t.At(end)&0xc0 == 0x80 {
		end++
	}
	if t.At(end) == '\'' {
		return Literal, end + 1
	}
	return Literal, t.WordEnd(offset + 1)
}

// TripleQuotedEnd returns the end of the string whose three quotes are at start.
func (t *Text) TripleQuotedEnd(start int) int {
	quote := t.Bytes[start]
	for at := start + 3; at < len(t.Bytes); at++ {
		if char := t.Bytes[at]; char == '\\' {
			at++
		} else if char == quote && t.At(at+1) == quote && t.At(at+2) == quote {
			return at + 3
		}
	}
	return len(t.Bytes)
}
