package textfile

import (
	"bytes"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/spectool/spectool/sdk"
)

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
