// Package jsonscan picks a few values out of JSON text and checks the rest
// without decoding it. Unlike a general decoder it allocates nothing for what it
// skips, knows the line of each value, and obeys [sdk.LimitNesting].
package jsonscan

import (
	"bytes"
	"encoding/json"
	"fmt"
	"iter"
	"unicode/utf8"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

// Kind is the type of a JSON value.
type Kind uint8

// The kinds of value. Invalid is also the end of the text.
const (
	Invalid Kind = iota
	Null
	Bool
	Number
	String
	Array
	Object
)

// Scanner is a cursor in JSON text. After the first fault it yields nothing
// more, and [Scanner.Err] has the cause. The zero value needs a [Scanner.Reset].
type Scanner struct {
	text     []byte
	position int
	err      error

	limits   sdk.Limits
	maxDepth int
	// closers holds the bracket that ends each open array and object.
	closers []byte

	countedTo, linesBefore int
}

// Reset starts on text, which is UTF-8 as [textfile.Decode] gives it.
func (s *Scanner) Reset(text []byte, limits sdk.Limits) {
	*s = Scanner{text: text, limits: limits, maxDepth: limits.Of(sdk.LimitNesting), closers: s.closers[:0]}
}

// Err returns the first fault: a [*textfile.SyntaxError] or an [*sdk.LimitError].
func (s *Scanner) Err() error { return s.err }

// More reports whether anything but white space is left.
func (s *Scanner) More() bool {
	s.peek()
	return s.position < len(s.text)
}

// End requires that nothing is left, and returns [Scanner.Err].
func (s *Scanner) End() error {
	if s.More() {
		s.expected("the end of the file")
	}
	return s.err
}

// Kind returns the type of the next value, judged by its first byte.
func (s *Scanner) Kind() Kind {
	switch first := s.peek(); {
	case first == '"':
		return String
	case first == '{':
		return Object
	case first == '[':
		return Array
	case first == 'n':
		return Null
	case first == 't', first == 'f':
		return Bool
	case first == '-', isDigit(first):
		return Number
	default:
		return Invalid
	}
}

// Line returns the line of the next value.
func (s *Scanner) Line() int {
	s.peek()
	s.linesBefore += bytes.Count(s.text[s.countedTo:s.position], []byte{'\n'})
	s.countedTo = s.position
	return s.linesBefore + 1
}

// Text consumes any value and returns a string's content, a number or a boolean
// as written, and otherwise "".
func (s *Scanner) Text() string { return string(s.Bytes()) }

// Bytes is [Scanner.Text] without the copy: the result may be a part of the text.
func (s *Scanner) Bytes() []byte {
	switch s.Kind() {
	case String:
		return s.readString()
	case Number, Bool:
		start := s.position
		if s.Skip(); s.err == nil {
			return s.text[start:s.position]
		}
	default:
		s.Skip()
	}
	return nil
}

// Members consumes an object and yields each key, with the cursor on its value.
// A value that the loop leaves alone is skipped. The loop must not end early.
func (s *Scanner) Members() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for more := s.open('{', '}'); more; more = s.advance() {
			key := s.readKey()
			start := s.position
			if s.err != nil || !yield(key) {
				return
			}
			if s.position == start {
				s.Skip()
			}
		}
	}
}

// Elements is [Scanner.Members] for an array.
func (s *Scanner) Elements() func(yield func() bool) {
	return func(yield func() bool) {
		for more := s.open('[', ']'); more; more = s.advance() {
			s.peek()
			start := s.position
			if !yield() {
				return
			}
			if s.position == start {
				s.Skip()
			}
		}
	}
}

// Fail records a fault at the next value, unless there is one already.
func (s *Scanner) Fail(cause string) {
	if s.err != nil {
		return
	}
	if conflict := textfile.Conflict(s.text); conflict != nil {
		s.stop(conflict)
		return
	}
	line := 1 + bytes.Count(s.text[:s.position], []byte{'\n'})
	s.stop(&textfile.SyntaxError{Line: line, Cause: cause})
}

func (s *Scanner) stop(err error) { s.err, s.position = err, len(s.text) }

func (s *Scanner) expected(what string) {
	if s.position >= len(s.text) {
		s.Fail("invalid JSON: the text ends where " + what + " should be")
		return
	}
	found, _ := utf8.DecodeRune(s.text[s.position:])
	s.Fail(fmt.Sprintf("invalid JSON: %q where %s should be", found, what))
}

// readKey consumes a key and its colon, and stops on the value.
func (s *Scanner) readKey() []byte {
	if s.peek() != '"' {
		s.expected("a key in double quotes")
		return nil
	}
	key := s.readString()
	if s.peek() != ':' {
		s.expected("':'")
		return nil
	}
	s.position++
	s.peek()
	return key
}

func (s *Scanner) readString() []byte {
	start := s.position
	escaped := s.skipString()
	if s.err != nil {
		return nil
	}
	if !escaped {
		return s.text[start+1 : s.position-1]
	}
	var content string
	if err := json.Unmarshal(s.text[start:s.position], &content); err != nil {
		s.Fail("invalid JSON: " + err.Error())
	}
	return []byte(content)
}
