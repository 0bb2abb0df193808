package plain

import (
	"strings"

	"github.com/rivo/uniseg"

	"github.com/spectool/spectool/sdk/safetext"
)

// Break takes the first line off clean text. It breaks at a space if it can,
// else after a hyphen or slash, else anywhere, and always takes something.
func Break(text string, width int) (line, rest string) {
	line, rest = safetext.Split(text, width)
	switch space := strings.LastIndexByte(line, ' '); {
	case rest == "":
	case line == "":
		line, rest, _, _ = uniseg.FirstGraphemeClusterInString(text, -1)
	case rest[0] == ' ':
	case space > 0:
		line = text[:space]
		rest = text[space:]
	default:
		if joint := strings.LastIndexAny(line, "-/"); joint >= len(line)/2 {
			line = text[:joint+1]
			rest = text[joint+1:]
		}
	}
	return strings.TrimRight(line, " "), strings.TrimLeft(rest, " ")
}

// Wrap breaks clean text into lines of at most width columns.
func Wrap(text string, width int) []string {
	var lines []string
	for text != "" {
		var line string
		line, text = Break(text, width)
		lines = append(lines, line)
	}
	return lines
}
