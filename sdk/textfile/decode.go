package textfile

import (
	"bytes"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/spectool/spectool/sdk"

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

// Decode is [Decode] for the bytes of a file, which [Reader.Warnings] names if
// they are not UTF-8. What it returns is valid UTF-8.
func (r *Reader) Decode(path string, raw []byte) []byte { return r.checked(path, Decode(raw)) }

// DecodeInto is [Reader.Decode] for a loop over many files. The text lies in space,
// which is grown as needed, and lasts until that is used again.
func (r *Reader) DecodeInto(space *[]byte, path string, raw []byte) []byte {
	*space = slices.Grow((*space)[:0], len(raw))
	return r.checked(path, decode(*space, raw))
}

func (r *Reader) checked(path string, text []byte) []byte {
	valid := utf8.Valid(text)
	warning := sdk.Diagnostic{Severity: sdk.SeverityWarning, Code: sdk.CodeNotUTF8, File: path, Line: 1, Fix: "save it as UTF-8"}
	switch {
	case bytes.IndexByte(text[:min(len(text), 4)], 0) >= 0:
		warning.Unread = true
		warning.Message = "the file is not UTF-8 and cannot be read: it is UTF-16 without a byte-order mark, UTF-32, or not text"
	case valid:
		return text
	default:
		warning.Message = "the file is not UTF-8, so some of its characters cannot be shown"
		for line := range bytes.Lines(text) {
			if !utf8.Valid(line) {
				break
			}
			warning.Line++
		}
	}
	r.warn(warning)
	return bytes.ToValidUTF8(text, []byte("\uFFFD"))
}

func (r *Reader) warn(warning sdk.Diagnostic) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.warnings == nil {
		r.warnings = map[string]sdk.Diagnostic{}
	}
	r.warnings[warning.File] = warning
}

// Warnings returns a diagnostic for each file read so far that is not UTF-8, and
// for each folder in which a mention could not be looked up.
func (r *Reader) Warnings() []sdk.Diagnostic {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	var warnings []sdk.Diagnostic
	for _, path := range slices.Sorted(maps.Keys(r.warnings)) {
		warnings = append(warnings, r.warnings[path])
	}
	return warnings
}
