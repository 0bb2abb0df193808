package javascript

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"encoding/json"

	"github.com/tailscale/hujson"

	"github.com/spectool/spectool/sdk/textfile"
)

// decodeLoosely reads JSON that may have comments and trailing commas, or no
// value at all. A field of the wrong type is passed over.
func decodeLoosely[Target any](text []byte, target *Target) error {
	if _, isLoose := errors.AsType[*json.SyntaxError](json.Unmarshal(text, target)); !isLoose {
		return nil // plain JSON needs no second parser
	}
	const mostBrackets = 100_000 // hujson recurses without a limit
	if bytes.Count(text, []byte("["))+bytes.Count(text, []byte("{")) > mostBrackets {
		return fmt.Errorf("more than %d objects and lists", mostBrackets)
	}
	value, err := hujson.Parse(append(text, '\n')) // a comment must end its line
	if err == nil {
		value.Standardize()
		_ = json.Unmarshal(value.Pack(), target)
	} else if value.Value != nil || !errors.Is(err, io.ErrUnexpectedEOF) {
		fault := &textfile.SyntaxError{Cause: "invalid JSON: " + errors.Unwrap(err).Error()}
		_, _ = fmt.Sscanf(err.Error(), "hujson: line %d", &fault.Line)
		return fault
	}
	return nil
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
