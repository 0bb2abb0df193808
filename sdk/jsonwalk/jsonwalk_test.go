package jsonwalk

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

func scan(text string, limits sdk.Limits) *Cursor {
	var cursor Cursor
	cursor.Reset([]byte(text), limits)
	return &cursor
}

func TestFaultsNameLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                  "line 1: invalid JSON: the text ends too early",
		"{\n\"a\": 1,\n}":                   "line 2: invalid JSON: invalid character ',' at start of value",
		"[1\n2]":                            "line 2: invalid JSON: invalid character '2' after array element (expecting ',' or ']')",
		"{\"a\":\n\"two\nlines\"}":          `line 2: invalid JSON: invalid character '\n' in string (expecting non-control character)`,
		`["C:\work"]`:                       "line 1: invalid JSON: invalid escape sequence `\\w` in string",
		"{}\n{}":                            "line 2: invalid JSON: more text follows where the file should end",
		"{\n\"a\": 1,\n<<<<<<< HEAD\n\"b\"": "line 3: unresolved merge conflict markers",
	} {
		cursor := scan(text, nil)
		cursor.Skip()
		if err := cursor.End(); err == nil || err.Error() != want {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestNesting(t *testing.T) {
	for depth, allowed := range map[int]bool{200: true, 201: false, 1_000_000: false} {
		cursor := scan(`{"a":`+strings.Repeat("[", depth-1)+strings.Repeat("]", depth-1)+"}", nil)
		for key := range cursor.Members() {
			if string(key) != "a" {
				t.Errorf("key %q", key)
			}
		}
		if _, refused := errors.AsType[*sdk.LimitError](cursor.End()); refused == allowed {
			t.Errorf("depth %d: %v", depth, cursor.Err())
		}
	}
}

// decode builds what encoding/json builds, through the cursor's public methods.
func decode(cursor *Cursor) any {
	switch cursor.Kind() {
	case '{':
		members := map[string]any{}
		for key := range cursor.Members() {
			members[string(key)] = decode(cursor)
		}
		return members
	case '[':
		elements := []any{}
		for range cursor.Elements() {
			elements = append(elements, decode(cursor))
		}
		return elements
	case '"':
		return cursor.Text()
	case '0':
		return json.Number(cursor.Text())
	case 't', 'f':
		return cursor.Text() == "true"
	default:
		cursor.Skip()
		return nil
	}
}

func FuzzAgreesWithEncodingJSON(f *testing.F) {
	for _, seed := range []string{
		`{"a":[1,-0.5e+3,true,false,null,{}],"b\u00e9":"x\n\ud83d\ude00\ud800","c":{"d":[]}}`,
		`[01]`, `[1.]`, `-`, `[1e]`, `{"a" 1}`, `{"a":}`, `[,]`, `[1,]`, `"\u12g4"`, "\"tab\t\"", `nul`, `[}`,
		"\x00", `{1:2}`, `{},`,
	} {
		f.Add([]byte(seed))
	}
	sameDepth := sdk.Limits{sdk.LimitNesting: 10000}
	f.Fuzz(func(t *testing.T, text []byte) {
		valid := json.Valid(text)
		skipper := scan(string(text), sameDepth)
		walker := scan(string(text), sameDepth)
		skipper.Skip()
		got := decode(walker)
		if (skipper.End() == nil) != valid || (walker.End() == nil) != valid {
			t.Fatalf("valid is %v; skipping gives %v, walking %v", valid, skipper.Err(), walker.Err())
		}
		if fault, ok := errors.AsType[*textfile.SyntaxError](
			skipper.Err(),
		); ok &&
			(fault.Line < 1 || fault.Line > 1+bytes.Count(text, []byte("\n"))) {
			t.Fatalf("no such line: %v", fault)
		}
		if !valid || !utf8.Valid(text) {
			return
		}
		var want any
		decoder := json.NewDecoder(bytes.NewReader(text))
		decoder.UseNumber()
		if err := decoder.Decode(&want); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatal(diff)
		}
	})
}
