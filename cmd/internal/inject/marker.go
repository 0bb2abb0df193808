package inject

import (
	"errors"
	"fmt"
	"strings"
)

// name leads every marker.
const name = "spectool"

type marker struct {
	closes bool
	args   []string
}

// openComment returns what follows the start of an HTML or MDX comment, and the
// text that ends it.
func openComment(text string) (inside, end string) {
	if inside, ok := strings.CutPrefix(text, "<!--"); ok {
		return strings.TrimLeft(inside, " \t"), "-->"
	}
	if inside, ok := strings.CutPrefix(text, "{/*"); ok {
		return strings.TrimLeft(inside, " \t"), "*/}"
	}
	return "", ""
}

// startsMarker tells a marker from another comment, such as <!-- spectool-x -->.
func startsMarker(text string) bool {
	inside, end := openComment(text)
	rest, named := strings.CutPrefix(strings.TrimPrefix(inside, "/"), name)
	return named && (rest == "" || rest[0] == ' ' || rest[0] == '\t' || strings.HasPrefix(rest, end))
}

func parseMarker(text string) (marker, error) {
	inside, end := openComment(text)
	inside, after, ended := strings.Cut(inside, end)
	if !ended {
		return marker{}, fmt.Errorf("a marker must end with %s on the same line", end)
	}
	if strings.TrimSpace(after) != "" {
		return marker{}, errors.New("a marker must stand on a line of its own")
	}
	inside, closes := strings.CutPrefix(inside, "/")
	args, err := splitWords(strings.TrimPrefix(inside, name))
	switch {
	case err != nil:
		return marker{}, err
	case closes && len(args) > 0:
		return marker{}, errors.New("a closing marker takes no arguments")
	case !closes && len(args) == 0:
		return marker{}, errors.New("the marker names no command")
	}
	return marker{closes: closes, args: args}, nil
}

// splitWords takes quotes and backslashes as a POSIX shell does, and expands nothing.
func splitWords(text string) ([]string, error) {
	var words []string
	var word []byte
	var quote byte
	for i := 0; i < len(text); i++ {
		switch char := text[i]; {
		case char == '\\' && i+1 < len(text) && (quote == 0 || quote == '"' && (text[i+1] == '"' || text[i+1] == '\\')):
			i++
			word = append(word, text[i])
		case quote != 0 && char == quote:
			quote = 0
		case quote != 0:
			word = append(word, char)
		case char == '"' || char == '\'':
			quote = char
			if word == nil {
				word = []byte{} // "" is a word too
			}
		case char == ' ' || char == '\t':
			if word != nil {
				words = append(words, string(word))
				word = nil
			}
		case word == nil && strings.IndexByte("|&;<>", char) >= 0:
			return nil, fmt.Errorf("a marker runs no shell, so %c has no meaning; quote it to pass it as text", char)
		default:
			word = append(word, char)
		}
	}
	if quote != 0 {
		return nil, fmt.Errorf("a %c quote is not closed", quote)
	}
	if word != nil {
		words = append(words, string(word))
	}
	return words, nil
}
