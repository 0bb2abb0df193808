package jsonscan

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"strings"

	"github.com/spectool/spectool/sdk"
)

// Skip consumes the next value and checks it.
func (s *Scanner) Skip() {
	outer := len(s.closers)
	for s.err == nil {
		inside := false
		switch s.peek() {
		case '"':
			s.skipString()
		case '{':
			inside = s.open('{', '}')
		case '[':
			inside = s.open('[', ']')
		case 'n':
			s.skipWord("null")
		case 't':
			s.skipWord("true")
		case 'f':
			s.skipWord("false")
		default:
			s.skipNumber()
		}
		for !inside {
			if len(s.closers) == outer || s.err != nil {
				return
			}
			inside = s.advance()
		}
		if s.closers[len(s.closers)-1] == '}' {
			s.readKey()
		}
	}
}

// peek passes white space and returns the next byte, or 0 at the end.
func (s *Scanner) peek() byte {
	text, position := s.text, s.position
	for ; position < len(text); position++ {
		if char := text[position]; char > ' ' || char != ' ' && char != '\n' && char != '\t' && char != '\r' {
			s.position = position
			return char
		}
	}
	s.position = position
	return 0
}

// open enters an array or object, and reports whether it holds anything.
func (s *Scanner) open(opener, closer byte) bool {
	if s.peek() != opener {
		s.expected("'" + string(opener) + "'")
		return false
	}
	if len(s.closers) >= s.maxDepth {
		s.stop(s.limits.Exceeded(sdk.LimitNesting))
		return false
	}
	s.position++
	if s.peek() == closer {
		s.position++
		return false
	}
	s.closers = append(s.closers, closer)
	return true
}

// advance passes what follows a member or element, and reports whether another comes.
func (s *Scanner) advance() bool {
	if s.err != nil {
		return false
	}
	last := len(s.closers) - 1
	switch s.peek() {
	case ',':
		s.position++
		return true
	case s.closers[last]:
		s.position++
		s.closers = s.closers[:last]
	default:
		s.expected("',' or '" + string(s.closers[last]) + "'")
	}
	return false
}

func (s *Scanner) skipWord(word string) {
	if !bytes.HasPrefix(s.text[s.position:], []byte(word)) {
		s.expected("a value")
		return
	}
	s.position += len(word)
}

func (s *Scanner) skipNumber() {
	s.accept("-")
	if !s.accept("0") && !s.acceptDigits() {
		s.expected("a value")
		return
	}
	if s.accept(".") && !s.acceptDigits() {
		s.expected("a digit")
		return
	}
	if s.accept("eE") {
		if s.accept("+-"); !s.acceptDigits() {
			s.expected("a digit")
		}
	}
}

func (s *Scanner) accept(choices string) bool {
	if s.position < len(s.text) && strings.IndexByte(choices, s.text[s.position]) >= 0 {
		s.position++
		return true
	}
	return false
}

func (s *Scanner) acceptDigits() bool {
	start := s.position
	for s.position < len(s.text) && isDigit(s.text[s.position]) {
		s.position++
	}
	return s.position > start
}

func isDigit(char byte) bool { return '0' <= char && char <= '9' }

// skipString consumes a string, and reports whether it holds an escape.
func (s *Scanner) skipString() (escaped bool) {
	text, position := s.text, s.position+1
	for {
		position = nextSpecial(text, position)
		if position == len(text) || text[position] < ' ' {
			s.position = position
			s.expected("an escape or the string's closing quote")
			return false
		}
		if text[position] == '"' {
			s.position = position + 1
			return escaped
		}
		length := escapeLength(text[position:])
		if length == 0 {
			s.position = position
			s.Fail(`invalid JSON: a backslash that starts no escape (write \\ for one)`)
			return false
		}
		position += length
		escaped = true
	}
}

// nextSpecial finds the next quote, backslash or control character. Long
// strings are most of the input, so it tests eight bytes at a time.
func nextSpecial(text []byte, position int) int {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	for ; position+8 <= len(text); position += 8 {
		word := binary.LittleEndian.Uint64(text[position : position+8])
		// Flipping bit 1 makes the quote 0x20, so one borrow finds it and the controls.
		borrows := (word ^ ones*0x02) - ones*0x21
		borrows |= (word ^ ones*'\\') - ones
		if found := borrows &^ word & tops; found != 0 {
			return position + bits.TrailingZeros64(found)/8
		}
	}
	for position < len(text) && text[position] >= ' ' && text[position] != '"' && text[position] != '\\' {
		position++
	}
	return position
}

// escapeLength measures the escape that starts text, or returns 0.
func escapeLength(text []byte) int {
	if len(text) < 2 {
		return 0
	}
	switch text[1] {
	case '"', '\\', '/', 'b', 'f', 'n', 'r', 't':
		return 2
	case 'u':
		if len(text) >= 6 && isHex(text[2]) && isHex(text[3]) && isHex(text[4]) && isHex(text[5]) {
			return 6
		}
	}
	return 0
}

func isHex(char byte) bool { return isDigit(char) || 'a' <= char|0x20 && char|0x20 <= 'f' }
