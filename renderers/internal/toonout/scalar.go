package toonout

import (
	"strings"
	"unicode/utf8"

	"github.com/spectool/spectool/renderers/internal/jsonout"
	"github.com/spectool/spectool/renderers/internal/plain"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/lazy"
	"github.com/spectool/spectool/sdk/safetext"
)

var (
	identifier = lazy.Regexp(`^[A-Za-z_][\w.]*$`)
	numeric    = lazy.Regexp(`^[+-]?\d+(\.\d+)?([eE][+-]?\d+)?$`)
)

func (e *encoder) scalar(value sdk.Value) {
	if text, isText := value.(sdk.String); isText && !e.needsQuotes(string(text)) {
		e.out.Text(string(text))
		return
	}
	jsonout.Scalar(e.out, value)
}

func (e *encoder) key(name string) {
	if identifier().MatchString(name) {
		e.out.Text(name)
		return
	}
	jsonout.Quoted(e.out, name)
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
	return text[0] == '-' || text[0] == '#' || len(strings.TrimFunc(text, plain.Blank)) < len(text) || numeric().MatchString(text)
}
