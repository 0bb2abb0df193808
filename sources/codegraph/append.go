package codegraph

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/spectool/spectool/sdk/textfile"
)

// appendText keeps a file's bytes and its style of line end. It adds UTF-8, or
// UTF-16 if the file has that byte-order mark.
func appendText(file []byte, text string) ([]byte, error) {
	form := encoding.Nop
	if bytes.HasPrefix(file, []byte("\xff\xfe")) {
		form = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	} else if bytes.HasPrefix(file, []byte("\xfe\xff")) {
		form = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	encode := func(text string) []byte {
		encoded, _ := form.NewEncoder().Bytes([]byte(text)) // the text is valid UTF-8
		return encoded
	}
	ends := []string{"\r\n", "\n", "\r"}
	end := "\n"
	if at := slices.IndexFunc(ends, func(end string) bool { return bytes.Contains(file, encode(end)) }); at >= 0 {
		end = ends[at]
	}
	before := textfile.Decode(file)
	updated := slices.Concat(file, encode(strings.ReplaceAll(text, "\n", end)))
	if bytes.IndexByte(before, 0) >= 0 || !bytes.Equal(textfile.Decode(updated), slices.Concat(before, []byte(text))) {
		return nil, errors.New("its encoding is damaged or unknown, so nothing was added: save it as UTF-8")
	}
	return updated, nil
}
