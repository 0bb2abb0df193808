package javascript

import (
	"bytes"
	"encoding/json"
	"errors"

	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

// decodeLoosely reads JSON that may have comments and trailing commas. A field
// of the wrong type is passed over.
func decodeLoosely[Target any](text []byte, target *Target) error {
	strict := strictJSON(text)
	if len(bytes.TrimSpace(strict)) == 0 {
		return nil
	}
	err := json.Unmarshal(strict, target)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(strict[:min(int(syntax.Offset), len(strict))], []byte{'\n'})
		return &textfile.SyntaxError{Line: line, Cause: "invalid JSON: " + syntax.Error()}
	}
	return nil
}

// strictJSON blanks comments and trailing commas, and keeps every line in place.
func strictJSON(loose []byte) []byte {
	text := scan.Text{Bytes: bytes.Clone(loose)}
	comma := -1
	for at := 0; at < len(text.Bytes); {
		if end := text.SlashComment(at); end > at {
			for ; at < end; at++ {
				if text.Bytes[at] != '\n' {
					text.Bytes[at] = ' '
				}
			}
			continue
		}
		char := text.Bytes[at]
		if (char == '}' || char == ']') && comma >= 0 {
			text.Bytes[comma] = ' '
		}
		if char == ',' {
			comma = at
		} else if char > ' ' {
			comma = -1
		}
		if char == '"' {
			at = text.QuotedEnd(at, false)
		} else {
			at++
		}
	}
	return text.Bytes
}

// stringList is a string, a list of them, or Yarn's {"packages": […]}.
type stringList []string

func (l *stringList) UnmarshalJSON(data []byte) error {
	var (
		one     string
		several []string
		wrapped struct{ Packages []string }
	)
	switch {
	case json.Unmarshal(data, &several) == nil:
		*l = several
	case json.Unmarshal(data, &one) == nil:
		*l = stringList{one}
	case json.Unmarshal(data, &wrapped) == nil:
		*l = wrapped.Packages
	}
	return nil
}
