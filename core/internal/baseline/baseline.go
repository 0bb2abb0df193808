// Package baseline reads and writes the list of findings that a project accepts.
package baseline

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

const (
	currentVersion = 1
	maxRepeats     = 1 << 29
)

// Key identifies a finding by what it is about, so that neither shifted lines
// nor a reworded message make it new.
type Key struct {
	Code sdk.Code `json:"code"`
	Node string   `json:"node,omitempty"`
	// File is set only for a finding that has no node.
	File    string `json:"file,omitempty"`
	Subject string `json:"subject,omitempty"`
}

// KeyOf returns a diagnostic's key.
func KeyOf(diagnostic sdk.Diagnostic) Key {
	key := Key{Code: diagnostic.Code, Node: diagnostic.Node, Subject: diagnostic.Subject}
	if key.Node == "" {
		key.File = diagnostic.File
	}
	return key
}

// Set counts the accepted findings of each key.
type Set map[Key]int

// Take uses up one acceptance of a key, and reports whether there was one.
func (s Set) Take(key Key) bool {
	if s[key] == 0 {
		return false
	}
	if s[key]--; s[key] == 0 {
		delete(s, key)
	}
	return true
}

// Keys returns the keys in order.
func (s Set) Keys() []Key {
	return slices.SortedFunc(maps.Keys(s), func(a, b Key) int {
		return cmp.Or(cmp.Compare(a.Code, b.Code), cmp.Compare(a.Node, b.Node), cmp.Compare(a.File, b.File), cmp.Compare(a.Subject, b.Subject))
	})
}

type entry struct {
	Key
	// Count is left out when it is 1.
	Count int `json:"count,omitempty"`
}

// Format writes one finding to a line, so that changes merge well.
func (s Set) Format() []byte {
	text := fmt.Appendf(nil, "{\n  \"version\": %d,\n  \"findings\": [", currentVersion)
	for i, key := range s.Keys() {
		written := entry{Key: key}
		if s[key] > 1 {
			written.Count = s[key]
		}
		line, _ := json.Marshal(written) // strings and numbers always encode
		if i > 0 {
			text = append(text, ',')
		}
		text = append(append(text, "\n    "...), line...)
	}
	return append(text, "\n  ]\n}\n"...)
}

// Parse reads decoded text. An error is a [*textfile.SyntaxError].
func Parse(text []byte) (Set, error) {
	var stored struct {
		Version  int     `json:"version"`
		Findings []entry `json:"findings"`
	}
	err := json.Unmarshal(text, &stored)
	if err != nil && (stored.Version == 0 || stored.Version == currentVersion) {
		return nil, cmp.Or(textfile.Conflict(text), syntaxError(text, err))
	}
	if stored.Version != currentVersion {
		return nil, &textfile.SyntaxError{Line: 1,
			Cause: fmt.Sprintf("not a baseline of version %d, the one that this spectool reads", currentVersion)}
	}
	set := Set{}
	for _, found := range stored.Findings {
		set[found.Key] = min(set[found.Key]+min(max(found.Count, 1), maxRepeats), maxRepeats)
	}
	return set, nil
}

func syntaxError(text []byte, err error) error {
	offset := int64(0)
	cause := "invalid JSON: " + err.Error()
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = syntax.Offset
	} else if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset = mismatch.Offset
		cause = fmt.Sprintf("%s cannot be a JSON %s", cmp.Or(mismatch.Field, "a baseline"), mismatch.Value)
	}
	return &textfile.SyntaxError{Line: 1 + bytes.Count(text[:max(offset-1, 0)], []byte("\n")), Cause: cause}
}
