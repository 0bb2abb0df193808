package generic

import (
	"bytes"
	"strings"

	"github.com/spectool/spectool/sources/internal/code/scan"
)

// Each function here is a scan.Syntax's Special: it returns the end of a literal
// at the offset, or else the offset.

func jvmLiteral(text *scan.Text, offset int) int {
	switch {
	case text.Has(offset, `"""`):
		end := text.Past(offset+3, `"""`)
		for text.At(end) == '"' {
			end++
		}
		return end
	case text.At(offset) == '`':
		return text.QuotedEnd(offset, false)
	default:
		return offset
	}
}

// cLiteral makes one token of a raw string, a preprocessor line, or an "#if 0" block.
func cLiteral(text *scan.Text, offset int) int {
	const longestDelimiter = 16
	if text.At(offset) == '#' {
		return directiveEnd(text, offset)
	}
	for _, prefix := range [...]string{`R"`, `LR"`, `uR"`, `UR"`, `u8R"`} {
		if text.Has(offset, prefix) {
			rest := text.Bytes[offset+len(prefix):]
			if delimiter, _, ok := bytes.Cut(rest[:min(len(rest), longestDelimiter+1)], []byte("(")); ok {
				return text.Past(offset+len(prefix), ")"+string(delimiter)+`"`)
			}
		}
	}
	return offset
}

func directiveEnd(text *scan.Text, offset int) int {
	word := text.SpaceEnd(offset + 1)
	if after := word + len("if 0"); text.Has(word, "if 0") && !scan.IsWordByte(text.At(after)) && text.At(text.SpaceEnd(after)) != '|' {
		return disabledEnd(text, offset)
	}
	at := offset
	for ; at < len(text.Bytes) && text.Bytes[at] != '\n'; at++ {
		switch text.Bytes[at] {
		case '\\':
			at++
		case '"':
			at = text.QuotedEnd(at, false) - 1
		case '/':
			at = max(at, text.SlashComment(at)-1)
		}
	}
	return min(at, len(text.Bytes))
}

func disabledEnd(text *scan.Text, offset int) int {
	depth := 0
	for at := offset; at < len(text.Bytes); at = text.LineEnd(at) + 1 {
		mark := text.SpaceEnd(at)
		if text.At(mark) != '#' {
			continue
		}
		switch word := text.SpaceEnd(mark + 1); {
		case text.Has(word, "if"):
			depth++
		case depth == 1 && (text.Has(word, "el") || text.Has(word, "endif")):
			return text.LineEnd(at)
		case text.Has(word, "endif"):
			depth--
		}
	}
	return len(text.Bytes)
}

func csharpLiteral(text *scan.Text, offset int) int {
	switch {
	case text.At(offset) == '#':
		return text.LineEnd(offset)
	case text.Has(offset, `"""`):
		quotes := runLength(text, offset, '"')
		return text.Past(offset+quotes, strings.Repeat(`"`, quotes))
	case text.Has(offset, `@"`), text.Has(offset, `@$"`):
		end := text.Past(text.Past(offset, `"`), `"`)
		for text.At(end) == '"' {
			end = text.Past(end+1, `"`)
		}
		return end
	default:
		return offset
	}
}

// runLength counts a byte's repeats, up to more than any real delimiter has.
func runLength(text *scan.Text, offset int, char byte) int {
	const longest = 16
	length := 0
	for length < longest && text.At(offset+length) == char {
		length++
	}
	return length
}

func swiftLiteral(text *scan.Text, offset int) int {
	hashes := runLength(text, offset, '#')
	if hashes == 0 || text.At(offset+hashes) != '"' {
		return offset
	}
	return text.Past(offset+hashes+1, `"`+strings.Repeat("#", hashes))
}

func dartLiteral(text *scan.Text, offset int) int {
	quote := text.At(offset + 1)
	if text.At(offset) != 'r' || quote != '"' && quote != '\'' {
		return offset
	}
	closer := string(quote)
	if runLength(text, offset+1, quote) >= 3 {
		closer = strings.Repeat(closer, 3)
	}
	return text.Past(offset+1+len(closer), closer)
}

func phpLiteral(text *scan.Text, offset int) int {
	switch {
	case text.Has(offset, "?>"):
		return phpCodeStart(text, offset)
	case text.Has(offset, "#["):
		return offset + 1
	case text.Has(offset, "<<<"):
		if label, end := heredocLabel(text, text.SpaceEnd(offset+3)); label != "" {
			return heredocEnd(text, end, label)
		}
	}
	return offset
}

func phpCodeStart(text *scan.Text, offset int) int { return text.WordEnd(text.Past(offset, "<?")) }

func heredocLabel(text *scan.Text, offset int) (label string, end int) {
	quotes := 0
	if char := text.At(offset); char == '"' || char == '\'' {
		quotes = 1
	}
	end = text.WordEnd(offset + quotes)
	return string(text.Bytes[offset+quotes : end]), min(end+quotes, len(text.Bytes))
}

// heredocEnd returns the end of the label that closes a heredoc opened on the line of offset.
func heredocEnd(text *scan.Text, offset int, label string) int {
	for at := text.LineEnd(offset); at < len(text.Bytes); at = text.LineEnd(at) {
		if at = text.SpaceEnd(at + 1); text.Has(at, label) && !scan.IsWordByte(text.At(at+len(label))) {
			return at + len(label)
		}
	}
	return len(text.Bytes)
}

// rubyLiterals returns a Special for one file.
func rubyLiterals() func(text *scan.Text, offset int) int {
	noPatternBefore := 0
	return func(text *scan.Text, offset int) int {
		switch char, next := text.At(offset), text.At(offset+1); {
		case text.Has(offset, "=begin") && text.Indent(offset) == 0:
			return text.Past(offset, "\n=end")
		case text.Has(offset, "__END__") && text.Indent(offset) == 0:
			return len(text.Bytes)
		case char == '<' && next == '<':
			return rubyHeredoc(text, offset)
		case char == '$' && !scan.IsWordByte(next), char == '?' && (next == '"' || next == '\'' || next == '#') &&
			startsRubyValue(text, offset):
			return min(offset+2, len(text.Bytes))
		case char == '"':
			return interpolatedEnd(text, offset)
		case char == '%' && startsRubyValue(text, offset):
			return percentLiteralEnd(text, offset)
		case char == '/' && offset >= noPatternBefore && startsRubyValue(text, offset):
			end := text.QuotedEnd(offset, false)
			if end > offset+1 && text.At(end-1) == '/' {
				return end
			}
			noPatternBefore = end
		}
		return offset
	}
}

func rubyHeredoc(text *scan.Text, offset int) int {
	start := offset + 2
	indented := text.At(start) == '~' || text.At(start) == '-'
	if indented {
		start++
	}
	if label, end := heredocLabel(text, start); label != "" && (indented || scan.IsCapital(label[0]) && text.At(offset-1) <= '(') {
		return heredocEnd(text, end, label)
	}
	return offset + 2
}

// startsRubyValue tells "/x/" and "%w" from division and remainder.
func startsRubyValue(text *scan.Text, offset int) bool {
	switch last := len(text.Tokens) - 1; text.Kind(last) {
	case scan.Word:
		return text.At(offset-1) <= ' ' && text.At(offset+1) > ' ' && text.At(offset+1) != '=' && !text.Is(last, "def")
	case scan.String, scan.Literal, ')', ']', '}':
		return text.Indent(offset) >= 0
	default:
		return text.Kind(last) != '.' && text.At(offset-1) != ':'
	}
}

// interpolatedEnd passes over "#{…}", which may hold quotes of its own.
func interpolatedEnd(text *scan.Text, offset int) int {
	depth := 0
	for at := offset + 1; at < len(text.Bytes); at++ {
		switch char := text.Bytes[at]; {
		case char == '\\':
			at++
		case char == '{' && (depth > 0 || text.At(at-1) == '#' && text.At(at-2) != '\\'):
			depth++
		case char == '}' && depth > 0:
			depth--
		case char == '"' && depth == 0:
			return at + 1
		}
	}
	return len(text.Bytes)
}

func percentLiteralEnd(text *scan.Text, offset int) int {
	start := offset + 1
	if strings.IndexByte("qQwWiIrsx", text.At(start)) >= 0 {
		start++
	}
	kind := strings.IndexByte(`([{<|!/"'`, text.At(start))
	if kind < 0 {
		return offset
	}
	opener, closer, depth := text.At(start), `)]}>|!/"'`[kind], 1
	for at := start + 1; at < len(text.Bytes); at++ {
		switch text.Bytes[at] {
		case '\\':
			at++
		case closer:
			if depth--; depth == 0 {
				return at + 1
			}
		case opener:
			depth++
		}
	}
	return len(text.Bytes)
}
