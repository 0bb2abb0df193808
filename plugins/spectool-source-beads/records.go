package main

import (
	"bytes"
	"errors"
	"io"
	"iter"

	"github.com/go-json-experiment/json/jsontext"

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
func records(text []byte) iter.Seq[record] {
	start := bytes.TrimSpace(text)
	if list, ok := bytes.CutPrefix(start, []byte("[")); ok {
		if list = bytes.TrimSpace(list); bytes.HasPrefix(list, []byte("{")) || string(list) == "]" {
			return listRecords(text)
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

func listRecords(text []byte) iter.Seq[record] {
	return func(yield func(record) bool) {
		decoder := jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
		counted, number := 0, 1
		for {
			value, err := nextElement(decoder)
			if err != nil {
				if !errors.Is(err, io.EOF) {
					yield(record{fault: syntaxError(text, 1, err)})
				}
				return
			}
			end := int(decoder.InputOffset())
			start := end - len(value)
			number += bytes.Count(text[counted:start], []byte("\n"))
			counted = start
			if !yield(record{text: text[start:end], line: number}) {
				return
			}
		}
	}
}

// nextElement steps over the brackets of top-level lists, so lists may be joined.
func nextElement(decoder *jsontext.Decoder) (jsontext.Value, error) {
	for decoder.PeekKind() == ']' || decoder.StackDepth() == 0 && decoder.PeekKind() == '[' {
		if _, err := decoder.ReadToken(); err != nil {
			return nil, err
		}
	}
	return decoder.ReadValue()
}
