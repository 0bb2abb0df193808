package textfile

import (
	"bytes"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/spectool/spectool/sdk"
)

// Decode is [Decode] for the bytes of a file, which [Reader.Warnings] names if
// they are not UTF-8.
func (r *Reader) Decode(path string, raw []byte) []byte { return r.checked(path, Decode(raw)) }

func (r *Reader) checked(path string, text []byte) []byte {
	if utf8.Valid(text) {
		return text
	}
	number := 1
	for line := range bytes.Lines(text) {
		if !utf8.Valid(line) {
			break
		}
		number++
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.warnings == nil {
		r.warnings = map[string]sdk.Diagnostic{}
	}
	r.warnings[path] = sdk.Diagnostic{
		Severity: sdk.SeverityWarning, Code: sdk.CodeNotUTF8, File: path, Line: number,
		Message: "the file is not UTF-8, so some of its characters cannot be shown", Fix: "save it as UTF-8",
	}
	return bytes.ToValidUTF8(text, []byte("\uFFFD"))
}

// Warnings returns a diagnostic for each file read so far that is not UTF-8.
func (r *Reader) Warnings() []sdk.Diagnostic {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	var warnings []sdk.Diagnostic
	for _, path := range slices.Sorted(maps.Keys(r.warnings)) {
		warnings = append(warnings, r.warnings[path])
	}
	return warnings
}
