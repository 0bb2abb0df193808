package plain

import (
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// Ellipsis stands for text that was cut.
const Ellipsis = "…"

// Combining marks take no columns, so width alone would not bound a text's size.
const maxBytesPerColumn = 16

// Width returns the columns that clean text takes.
func Width(text string) int {
	if isASCII(text) {
		return len(text)
	}
	// Most such text has one dash or ellipsis, and only the characters next to that can join it.
	isWide := func(char rune) bool { return char >= utf8.RuneSelf }
	first := strings.IndexFunc(text, isWide)
	last := strings.LastIndexFunc(text, isWide)
	middle := text[max(first-1, 0):min(last+utf8.UTFMax+1, len(text))]
	return len(text) - len(middle) + uniseg.StringWidth(middle)
}

// Split cuts clean text after the last whole character that fits the width.
func Split(text string, width int) (head, rest string) {
	width = max(width, 0)
	if isASCII(text[:min(len(text), width+1)]) {
		end := min(len(text), width)
		return text[:end], text[end:]
	}
	rest = text
	for state := -1; rest != ""; {
		_, after, columns, next := uniseg.FirstGraphemeClusterInString(rest, state)
		if width -= columns; width < 0 {
			break
		}
		rest = after
		state = next
	}
	return text[:len(text)-len(rest)], rest
}

// Shorten cleans text and fits it to a width, ending it in an [Ellipsis] if it
// had to be cut.
func Shorten(text string, width int) string {
	if len(text) <= width && isASCII(text) && Clean(text) == text {
		return text
	}
	if limit := max(width, 1) * maxBytesPerColumn; len(text) > limit {
		text = strings.ToValidUTF8(text[:limit], "") + Ellipsis
	}
	text = Clean(text)
	if _, rest := Split(text, width); rest == "" {
		return text
	}
	head, _ := Split(text, width-1)
	return strings.TrimRight(head, " ") + Ellipsis
}

// Break takes the first line off clean text. It breaks at a space if it can,
// else after a hyphen or slash, else anywhere, and always takes something.
func Break(text string, width int) (line, rest string) {
	line, rest = Split(text, width)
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
