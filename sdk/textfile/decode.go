package textfile

import (
	"bytes"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns text with no byte-order mark and with "\n" for every line end.
// UTF-16 with a mark becomes UTF-8. Any other bytes stay as they are, valid or
// not; [Reader.Decode] reports those that are not. The result may share raw's space.
func Decode(raw []byte) []byte {
	text := raw
	// The call copies its input, and no mark starts with a lower byte.
	if len(raw) > 0 && raw[0] >= 0xEF {
		// Neither transformer fails: half a UTF-16 character becomes U+FFFD.
		text, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	}
	if text = bytes.TrimLeft(text, "\ufeff"); bytes.IndexByte(text, '\r') < 0 {
		return text
	}
	text = bytes.ReplaceAll(text, []byte("\r\r\n"), []byte("\n"))
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	return bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
}
