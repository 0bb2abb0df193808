package codegraph

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/spectool/spectool/sdk/textfile"
)

// encoder returns text in one encoding, or nil if it has no form there.
type encoder func(text string) []byte

// appendText adds text to a file in the file's own encoding, which is the one
// that makes the result read back as the old text and then the new.
func appendText(file []byte, text string) ([]byte, error) {
	encoders := []encoder{
		func(text string) []byte { return []byte(text) },
		asUTF16(binary.LittleEndian), asUTF16(binary.BigEndian),
		asUTF32(binary.LittleEndian), asUTF32(binary.BigEndian),
	}
	if !utf8.Valid(file) {
		encoders = slices.Insert(encoders, 0, asWindows1252)
	}
	wanted := append(slices.Clone(textfile.Decode(file)), text...)
	for _, encode := range encoders {
		updated := slices.Concat(file, encode(strings.ReplaceAll(text, "\n", lineEnd(file, encode))))
		if bytes.Equal(textfile.Decode(updated), wanted) {
			return updated, nil
		}
	}
	return nil, errors.New("its encoding is damaged, so nothing was added: save it as UTF-8")
}

func lineEnd(file []byte, encode encoder) string {
	for _, candidate := range []string{"\r\n", "\n", "\r"} {
		if bytes.Contains(file, encode(candidate)) {
			return candidate
		}
	}
	return "\n"
}

func asWindows1252(text string) []byte {
	encoded, err := charmap.Windows1252.NewEncoder().Bytes([]byte(text))
	if err != nil {
		return nil
	}
	return encoded
}

func asUTF16(order binary.AppendByteOrder) encoder {
	return func(text string) (encoded []byte) {
		for _, unit := range utf16.Encode([]rune(text)) {
			encoded = order.AppendUint16(encoded, unit)
		}
		return encoded
	}
}

func asUTF32(order binary.AppendByteOrder) encoder {
	return func(text string) (encoded []byte) {
		for _, char := range text {
			encoded = order.AppendUint32(encoded, uint32(char))
		}
		return encoded
	}
}
