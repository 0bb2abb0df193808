package jsonscan

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/go-cmp/cmp"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

func scan(text string, limits sdk.Limits) *Scanner {
	var scanner Scanner
	scanner.Reset([]byte(text), limits)
	return &scanner
}

func TestFaultsNameLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                  "line 1: invalid JSON: the text ends where a value should be",
		"{\n\"a\": 1,\n}":                   "line 3: invalid JSON: '}' where a key in double quotes should be",
		"[1\n2]":                            "line 2: invalid JSON: '2' where ',' or ']' should be",
		"{\"a\":\n\"two\nlines\"}":          `line 2: invalid JSON: '\n' where an escape or the string's closing quote should be`,
		`["C:\work"]`:                       `line 1: invalid JSON: a backslash that starts no escape (write \\ for one)`,
		"{}\n{}":                            "line 2: invalid JSON: '{' where the end of the file should be",
		"{\n\"a\": 1,\n<<<<<<< HEAD\n\"b\"": "line 3: unresolved merge conflict markers",
	} {
		scanner := scan(text, nil)
		scanner.Skip()
		if err := scanner.End(); err == nil || err.Error() != want {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestNesting(t *testing.T) {
	for depth, allowed := range map[int]bool{200: true, 201: false, 1_000_000: false} {
		scanner := scan(`{"a":`+strings.Repeat("[", depth-1)+strings.Repeat("]", depth-1)+"}", nil)
		for key := range scanner.Members() {
			if string(key) != "a" {
				t.Errorf("key %q", key)
			}
		}
		if _, refused := errors.AsType[*sdk.LimitError](scanner.End()); refused == allowed {
			t.Errorf("depth %d: %v", depth, scanner.Err())
		}
	}
}

func TestEveryByteAtEveryPlaceInAWord(t *testing.T) {
	for char := range 256 {
		for place := range 17 {
			text := []byte(`"` + strings.Repeat("!", 24) + `"`)
			text[1+place] = byte(char)
			scanner := scan(string(text), nil)
			if scanner.Skip(); (scanner.End() == nil) != json.Valid(text) {
				t.Fatalf("%q: %v", text, scanner.Err())
			}
		}
	}
}

// decode builds what encoding/json builds, through the scanner's public methods.
func decode(scanner *Scanner) any {
	switch scanner.Kind() {
	case Object:
		members := map[string]any{}
		for key := range scanner.Members() {
			members[string(key)] = decode(scanner)
		}
		return members
	case Array:
		elements := []any{}
		for range scanner.Elements() {
			elements = append(elements, decode(scanner))
		}
		return elements
	case String:
		return scanner.Text()
	case Number:
		return json.Number(scanner.Text())
	case Bool:
		return scanner.Text() == "true"
	default:
		scanner.Skip()
		return nil
	}
}

func FuzzAgreesWithEncodingJSON(f *testing.F) {
	for _, seed := range []string{
		`{"a":[1,-0.5e+3,true,false,null,{}],"b\u00e9":"x\n\ud83d\ude00\ud800","c":{"d":[]}}`,
		`[01]`, `[1.]`, `-`, `[1e]`, `{"a" 1}`, `{"a":}`, `[,]`, `[1,]`, `"\u12g4"`, "\"tab\t\"", `nul`, `[}`, "\x00", `"a long plain string of text"`,
	} {
		f.Add([]byte(seed))
	}
	sameDepth := sdk.Limits{sdk.LimitNesting: 10000}
	f.Fuzz(func(t *testing.T, text []byte) {
		valid := json.Valid(text)
		skipper, walker := scan(string(text), sameDepth), scan(string(text), sameDepth)
		skipper.Skip()
		got := decode(walker)
		if (skipper.End() == nil) != valid || (walker.End() == nil) != valid {
			t.Fatalf("valid is %v; skipping gives %v, walking %v", valid, skipper.Err(), walker.Err())
		}
		if fault, ok := errors.AsType[*textfile.SyntaxError](skipper.Err()); ok && (fault.Line < 1 || fault.Line > 1+bytes.Count(text, []byte("\n"))) {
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

// BenchmarkSkip compares the scanner with the libraries that could replace it.
func BenchmarkSkip(b *testing.B) {
	prose := strings.Repeat(`The review found that \"retry\" needs a bound, and that the cache key omits the locale.\n`, 150)
	text := []byte(`{"id": "fn-1", "tracker": {"base": "` + prose + `", "rounds": [1, 2, {"verdict": "ship"}]}}`)
	var scanner Scanner
	decoder := jsontext.NewDecoder(&bytes.Buffer{})
	for name, valid := range map[string]func() bool{
		"jsonscan":      func() bool { scanner.Reset(text, nil); scanner.Skip(); return scanner.End() == nil },
		"encoding-json": func() bool { return json.Valid(text) },
		"jsontext": func() bool {
			decoder.Reset(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
			return decoder.SkipValue() == nil
		},
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				if !valid() {
					b.Fatal("refused")
				}
			}
		})
	}
}
