package host

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/spectool/spectool/sdk"
)

func TestScriptDescriptions(t *testing.T) {
	info, err := parseDescription([]byte(`{"name": "a", "version": 1.10, "markers": ["./tasks/"], "provides": ["code", "folders"], "later": 1,
		"reads_input": true, "options": [{"name": "depth", "default": 2, "choices": [2, "all"]},
		{"name": "only", "default": null, "list": true}]}`))
	want := sdk.SourceInfo{
		Name: "a", Version: "1.10", Markers: []string{"tasks"}, Provides: sdk.ContentCode | sdk.ContentFolders, ReadsInput: true,
		Options: []sdk.Option{{Name: "depth", Default: "2", Choices: []string{"2", "all"}}, {Name: "only", List: true}},
	}
	if diff := cmp.Diff(want, info); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
	for text, want := range map[string]string{
		`{"options": {}}`:               "",
		`{"options": {}, "markers": 1}`: `"markers" needs a list where it has a JSON number`,
		`{"options": {"depth": "2"}}`:   `"options" must be a list`,
		`{"markers": "a.txt"}`:          `"markers" needs a list where it has a JSON string`,
		`{"provides": ["issues"]}`:      `"issues", which is none of specs`,
		`[]`:                            "not a JSON object",
		"starting\n{}":                  "print anything else to stderr",
	} {
		if _, err := parseDescription([]byte(text)); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: error = %v, want %q", text, err, want)
		}
	}
}

func FuzzScriptDescription(f *testing.F) {
	f.Add(`{"name": "a", "version": 1, "markers": ["x"], "options": [{"name": "n", "choices": [true]}], "provides": ["specs"]}`)
	f.Fuzz(func(t *testing.T, text string) {
		if info, err := parseDescription([]byte(text)); err == nil && info.Provides == 0 {
			t.Error("a script provides nothing")
		}
	})
}

func TestScriptRequest(t *testing.T) {
	request := &sdk.LoadRequest{
		Root: "/é😀", Want: sdk.ContentSpecs | sdk.ContentBodies, Options: map[string]string{"depth": "2", "only": "a, b"},
		Defaulted: []string{"depth"}, Input: &sdk.Input{Name: "-", Data: []byte("\ufeffx\r\n")},
	}
	data, err := encodeRequest(request, []sdk.Option{{Name: "depth"}, {Name: "only", List: true}, {Name: "skip", List: true}})
	want := `{"root":"/\u00e9\ud83d\ude00","want":["specs","bodies"],"options":{"depth":"2","only":["a","b"],"skip":[]},` +
		`"defaulted":["depth"],"confine":[],"deleted":[],"input":{"name":"-","text":"x\n"}}` + "\n"
	if err != nil || string(data) != want {
		t.Errorf("got %s, %v", data, err)
	}
}

func TestAFloodIsStoppedOnceItIsNoJSON(t *testing.T) {
	noJSON := errors.New("no JSON")
	tooLarge := errors.New("too large")
	for _, c := range []struct {
		start, repeated string
		want            error
	}{
		{"", "y\n", noJSON}, {`{"nodes": [`, "log\n", noJSON}, {"", "{}\n", noJSON}, {`{"nodes": [`, `{"id": "é"}, `, tooLarge},
	} {
		var got error
		call := scriptCall{maxBytes: 3 * firstCheckBytes, tooLarge: tooLarge, parse: func([]byte) error { return noJSON }}
		output := &scriptOutput{call: call, nextCheck: firstCheckBytes, stop: func(cause error) { got = cause }}
		_, _ = output.Write([]byte(c.start))
		for got == nil {
			_, _ = output.Write([]byte(strings.Repeat(c.repeated, 1000)))
		}
		if !errors.Is(got, c.want) {
			t.Errorf("%q and then %q: got %v, want %v", c.start, c.repeated, got, c.want)
		}
	}
}
