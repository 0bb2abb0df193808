package textfile

import (
	"bytes"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns text with no byte-order mark and with "\n" for every line end.
// UTF-16 with a mark becomes UTF-8. Any other bytes stay as they are, valid or
// not; [Reader.Decode] reports those that are not.
func Decode(raw []byte) []byte { return decode(make([]byte, len(raw)), raw) }

// decode writes over space, if the text fits there.
func decode(space, raw []byte) []byte {
	// Neither transformer fails: half a UTF-16 character becomes U+FFFD.
	text, _, _ := transform.Append(unicode.BOMOverride(transform.Nop), space[:0], raw)
	if text = bytes.TrimLeft(text, "\ufeff"); bytes.IndexByte(text, '\r') < 0 {
		return text
	}
	text = bytes.ReplaceAll(text, []byte("\r\r\n"), []byte("\n"))
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	return bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
}
