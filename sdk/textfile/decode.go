package textfile

import (
	"bytes"
	"encoding/binary"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

const byteOrderMark = "\xef\xbb\xbf"

// Decode returns text as UTF-8 with no byte-order mark and with "\n" for every
// line end. It takes UTF-8, UTF-16 and UTF-32, and reads bytes that are none of
// these as Windows-1252. Clean text is returned as it is, without a copy.
func Decode(raw []byte) []byte {
	text := toUTF8(raw)
	for bytes.HasPrefix(text, []byte(byteOrderMark)) {
		text = text[len(byteOrderMark):]
	}
	if bytes.IndexByte(text, '\r') < 0 {
		return text
	}
	text = bytes.ReplaceAll(text, []byte("\r\r\n"), []byte("\n"))
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	return bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
}

func toUTF8(raw []byte) []byte {
	switch {
	case bytes.HasPrefix(raw, []byte("\xff\xfe\x00\x00")):
		return fromUTF32(raw, binary.LittleEndian)
	case bytes.HasPrefix(raw, []byte("\x00\x00\xfe\xff")):
		return fromUTF32(raw, binary.BigEndian)
	case bytes.HasPrefix(raw, []byte("\xff\xfe")), startsAsUTF16(raw, 1):
		return fromUTF16(raw, binary.LittleEndian)
	case bytes.HasPrefix(raw, []byte("\xfe\xff")), startsAsUTF16(raw, 0):
		return fromUTF16(raw, binary.BigEndian)
	case utf8.Valid(raw):
		return raw
	default:
		return fromMixed1252(raw)
	}
}

// startsAsUTF16 spots UTF-16 without a mark by two ASCII characters whose
// other byte is zero.
func startsAsUTF16(raw []byte, zeroAt int) bool {
	return len(raw) >= 4 && raw[zeroAt] == 0 && raw[zeroAt+2] == 0 && raw[1-zeroAt] != 0 && raw[3-zeroAt] != 0
}

func fromUTF16(raw []byte, order binary.ByteOrder) []byte {
	text := make([]byte, 0, len(raw)/2)
	for ; len(raw) >= 2; raw = raw[2:] {
		char := rune(order.Uint16(raw))
		if utf16.IsSurrogate(char) && len(raw) >= 4 {
			if pair := utf16.DecodeRune(char, rune(order.Uint16(raw[2:]))); pair != utf8.RuneError {
				char, raw = pair, raw[2:]
			}
		}
		text = utf8.AppendRune(text, char)
	}
	return text
}

func fromUTF32(raw []byte, order binary.ByteOrder) []byte {
	text := make([]byte, 0, len(raw)/4)
	for ; len(raw) >= 4; raw = raw[4:] {
		text = utf8.AppendRune(text, rune(min(order.Uint32(raw), utf8.MaxRune+1)))
	}
	return text
}

// fromMixed1252 keeps what is valid UTF-8, since merges mix the two encodings.
func fromMixed1252(raw []byte) []byte {
	text := make([]byte, 0, len(raw)+len(raw)/8)
	for len(raw) > 0 {
		char, size := utf8.DecodeRune(raw)
		if char == utf8.RuneError && size == 1 {
			char = charmap.Windows1252.DecodeByte(raw[0])
		}
		text = utf8.AppendRune(text, char)
		raw = raw[size:]
	}
	return text
}
