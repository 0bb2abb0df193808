package main

import (
	"bytes"
	"iter"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/jsonwalk"
	"github.com/spectool/spectool/sdk/textfile"
)

// record is the text of one issue, or a fault between issues.
type record struct {
	text []byte
	line int
	// inConflict says that it lies between merge conflict markers.
	inConflict bool
	fault      error
}

// records splits an export, which has an issue on each line, or the JSON list
// that bd's other commands print.
func records(text []byte, limits sdk.Limits) iter.Seq[record] {
	start := bytes.TrimSpace(text)
	if list, ok := bytes.CutPrefix(start, []byte("[")); ok {
		if list = bytes.TrimSpace(list); bytes.HasPrefix(list, []byte("{")) || string(list) == "]" {
			return listRecords(text, limits)
		}
	}
	return lineRecords(text)
}

func lineRecords(text []byte) iter.Seq[record] {
	return func(yield func(record) bool) {
		inConflict := false
		for number := 1; len(text) > 0; {
			length := recordLength(text)
			next := record{text: bytes.TrimSpace(text[:length]), line: number, inConflict: inConflict}
			number += bytes.Count(text[:length], []byte("\n"))
			text = text[length:]

			// Files that were joined keep a byte-order mark in the middle.
			next.text = bytes.TrimPrefix(next.text, []byte("\ufeff"))
			switch {
			case bytes.HasPrefix(next.text, []byte("<<<<<<<")):
				inConflict = true
				next.fault = &textfile.SyntaxError{Line: next.line, Cause: "unresolved merge conflict markers"}
			case inConflict && bytes.HasPrefix(next.text, []byte(">>>>>>>")):
				inConflict = false
				continue
			case len(next.text) == 0, inConflict && len(next.text) >= 7 && (next.text[0] == '=' || next.text[0] == '|'):
				continue
			}
			if !yield(next) {
				return
			}
		}
	}
}

// recordLength measures one line, or one object that jq has spread over several.
func recordLength(text []byte) int {
	length := 0
	for line := range bytes.Lines(text) {
		switch {
		case length == 0 && string(bytes.TrimSpace(line)) != "{":
			return len(line)
		case length > 0 && (line[0] == '{' || line[0] == '<'):
			return length
		case line[0] == '}':
			return length + len(line)
		}
		length += len(line)
	}
	return length
}

// listRecords also reads several lists that follow each other.
func listRecords(text []byte, limits sdk.Limits) iter.Seq[record] {
	return func(yield func(record) bool) {
		var cursor jsonwalk.Cursor
		cursor.Reset(text, limits)
		for cursor.More() {
			for range cursor.Elements() {
				line := cursor.Line()
				if value := cursor.Raw(); value != nil && !yield(record{text: value, line: line}) {
					return
				}
			}
		}
		if err := cursor.Err(); err != nil {
			yield(record{fault: err})
		}
	}
}
