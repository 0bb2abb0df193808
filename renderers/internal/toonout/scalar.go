package toonout

import (
	"strings"
	"unicode/utf8"

	"github.com/spectool/spectool/renderers/internal/jsonout"
	"github.com/spectool/spectool/renderers/internal/plain"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/safetext"
)

func (e *encoder) scalar(value sdk.Value) {
	if text, isText := value.(sdk.String); isText && !e.needsQuotes(string(text)) {
		e.out.Text(string(text))
		return
	}
	jsonout.Scalar(e.out, value)
}

func (e *encoder) key(name string) {
	if isIdentifier(name) {
		e.out.Text(name)
		return
	}
	jsonout.Quoted(e.out, name)
}

func isIdentifier(name string) bool {
	for i, char := range name {
		isLetter := char == '_' || char >= 'a' && char <= 'z' || char >= 'A' && char <= 'Z'
		if !isLetter && (i == 0 || char != '.' && (char < '0' || char > '9')) {
			return false
		}
	}
	return name != ""
}

func (e *encoder) needsQuotes(text string) bool {
	switch text {
	case "", "true", "false", "null":
		return true
	}
	delimiter := rune(e.Delimiter[0])
	for _, char := range text {
		switch char {
		case ':', '"', '\\', '[', ']', '{', '}', delimiter, utf8.RuneError:
			return true
		}
		if safetext.Unsafe(char) {
			return true
		}
	}
	return text[0] == '-' || text[0] == '#' || len(strings.TrimFunc(text, plain.Blank)) < len(text) || looksNumeric(text)
}

// looksNumeric matches a sign, digits, a fraction and an exponent, of which
// only the digits are required.
func looksNumeric(text string) bool {
	skip := func(oneOf string) bool {
		found := text != "" && strings.IndexByte(oneOf, text[0]) >= 0
		if found {
			text = text[1:]
		}
		return found
	}
	digits := func() bool {
		before := len(text)
		text = strings.TrimLeft(text, "0123456789")
		return len(text) < before
	}
	skip("+-")
	if !digits() || skip(".") && !digits() {
		return false
	}
	if skip("eE") {
		skip("+-")
		if !digits() {
			return false
		}
	}
	return text == ""
}
