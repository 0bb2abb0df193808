package config

import (
	"os"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"

	"github.com/spectool/spectool/core/internal/pattern"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

// The sample is a stored format: it must open unchanged in every later release.
func TestVersion1OpensWhole(t *testing.T) {
	text, err := os.ReadFile("testdata/version-1.yaml")
	if err != nil {
		t.Fatal(err)
	}
	got, err := Parse(textfile.Decode(text), nil)
	want := &Config{
		Projects:   []Setting{{Key: "web", Value: ".", Line: 3}, {Key: "api", Value: "../api", Line: 4}},
		Sources:    []Section{{"leanspec", 6, []Setting{{Key: "specs-dir", Value: "docs/specs", Line: 7}}}},
		Severities: []Setting{{Key: "import-cycle", Value: "error", Line: 10}, {Key: "duplicate-number", Value: "off", Line: 11}},
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
}

func TestTheSchemaAgreesWithTheReader(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile("../../../docs/spectool.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	for text, valid := range map[string]bool{
		"": true, "version: 1": true, "projects:": true, "projects: {a: ., b: 2}": true,
		"sources: {x: {y: z}, w: }": true, "check: {severities: {a: off, b: note}}": true,
		"version: 2": false, "project: {}": false, "[]": false, "projects: [a]": false, "projects: {'a:b': .}": false,
		"projects: {a: }": false, "sources: {x: y}": false, "sources: {x: {y: [[z]]}}": false,
		"sources: {x: {y: [z], w: {a: b}}}": true,
		"rules: [{from: a, deny: [b], indirect: true}, {layers: [a, [b, c]]}, {independent: 'p/*', entry: i.ts}, {no-orphans: a}]": true,
		"rules: {from: a}": false, "rules: [{from: a}]": false, "rules: [{deny: b}]": false, "rules: [{acyclic: a, no-orphans: a}]": false,
		"rules: [{acyclic: a, from: b}]": false, "rules: [{acyclic: a, entry: b}]": false, "rules: [{acyclic: a, indirect: maybe}]": false,
		"rules: [{layers: a}]": false, "rules: [{acyclic: a, colour: red}]": false,
		"check: {ignore: [{code: a, paths: [b]}], runtime-only: true}": true, "check: {ignore: [{code: a}]}": false,
		"check: {severity: {}}": false, "check: {severities: {a: fatal}}": false,
		"affected: {ignore: ['docs/**'], always: e2e}": true, "affected: {skip: [a]}": false,
		"plans: {include: [a/b], ignore: '*'}": true, "plans: [a]": false,
		"drift: {still-open: [12, a/T1], stalled-after: 12w}": true, "drift: {stalled-after: 30}": true,
		"drift: {stalled-after: soon}": false, "drift: {stalled-after: 0d}": false, "drift: {open: [a]}": false,
	} {
		var instance any
		if err := yaml.Unmarshal([]byte(text), &instance); err != nil {
			t.Fatal(err)
		}
		_, readErr := Parse([]byte(text), nil)
		if schemaErr := schema.Validate(instance); (readErr == nil) != valid || (schemaErr == nil) != valid {
			t.Errorf("%q should be valid: %t; the reader says %v, the schema %v", text, valid, readErr, schemaErr)
		}
	}
}

func TestTheSettingsOfAffectedAndDrift(t *testing.T) {
	got, err := Parse([]byte("affected: {ignore: ./docs/, always: [e2e]}\ndrift:\n  still-open: [012]\n  stalled-after: 2W\n"), nil)
	want := &Config{
		Affected: Affected{Ignore: []pattern.Pattern{"docs"}, Always: []pattern.Pattern{"e2e"}},
		Drift:    Drift{StillOpen: []string{"012"}, StillOpenLine: 3, StalledAfter: 14 * 24 * time.Hour},
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
}

func TestEveryYAMLDocumentIsRead(t *testing.T) {
	got, err := Parse([]byte("---\nversion: 1\n---\n# empty\n---\nrules:\n  - acyclic: a\n...\n"), nil)
	if err != nil || len(got.Rules) != 1 || got.Rules[0].Line != 7 {
		t.Errorf("got %+v, %v", got, err)
	}
	for text, line := range map[string]int{
		"rules: []\n---\nrules: []\n": 3, "version: 1\n---\n- a\n": 3, "version: 1\n---\na: b\nc: d: e\n": 4,
	} {
		if _, err := Parse([]byte(text), nil); err == nil || textfile.Problem(File, err).Line != line {
			t.Errorf("%q: got %v, want a fault at line %d", text, err, line)
		}
	}
}

func TestNamesThatAreNearlyTheConfigs(t *testing.T) {
	for name, want := range map[string]bool{
		"spectool.yml": true, ".spectool.yaml": true, "Spectool.yaml": true, "spectool.yaml.txt": true, "spectool.config.yml": true,
		".spectoolrc": true, "spectool.toml": true,
		File: false, "spectool": false, "spectool.json": false, "spectool-baseline.yaml": false, "spectool.yaml.bak": false, ".yml": false,
	} {
		if IsMisnamed(name) != want {
			t.Errorf("%s: want %t", name, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("version: 1\nprojects: {a: &x ., b: *x}\nsources: {s: {k: v}}\ncheck: {severities: {c: off}}\n")
	f.Add("rules: [{from: a, deny: [b], except: ['a -> b']}, {layers: [a, [b, c]]}]\ncheck: {ignore: [{code: a, paths: b}]}\n")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := Parse([]byte(text), nil); err != nil {
			if problem := textfile.Problem(File, err); problem.Line == 0 && problem.Code != sdk.CodeLimitExceeded {
				t.Errorf("an error with no line or limit: %v", err)
			}
		}
	})
}
