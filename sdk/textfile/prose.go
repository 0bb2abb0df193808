package textfile

import (
	"bytes"
	"iter"
)

// Prose yields the lines of Markdown that are outside code fences, each with its
// number from 1 and without its line end.
func Prose(markdown []byte) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		var open []byte
		number := 0
		for line := range bytes.Lines(markdown) {
			number++
			line = bytes.TrimRight(line, "\r\n")
			fence, rest := leadingFence(line)
			switch {
			case open != nil:
				if bytes.HasPrefix(fence, open) && len(bytes.TrimSpace(rest)) == 0 {
					open = nil
				}
			case fence != nil && (fence[0] == '~' || bytes.IndexByte(rest, '`') < 0):
				open = fence
			case !yield(number, line):
				return
			}
		}
	}
}

// leadingFence splits off three or more backticks or tildes. Any indent, quote
// or bullet may come first, as fences often stand inside lists.
func leadingFence(line []byte) (fence, rest []byte) {
	start := 0
	for start < len(line) && isContainerMark(line[start]) {
		start++
	}
	line = line[start:]
	if len(line) < 3 || line[0] != '`' && line[0] != '~' {
		return nil, nil
	}
	length := 1
	for length < len(line) && line[length] == line[0] {
		length++
	}
	if length < 3 {
		return nil, nil
	}
	return line[:length], line[length:]
}

func isContainerMark(char byte) bool {
	return char == ' ' || char == '\t' || char == '>' || char == '-' || char == '*'
}
