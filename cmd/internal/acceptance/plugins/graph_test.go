//go:build unix

package plugins_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/spectool/spectool/cmd/internal/testenv"
)

func graphSchema(t *testing.T) func(graph string) error {
	t.Helper()
	schema, err := jsonschema.NewCompiler().Compile(filepath.Join(testenv.Checkout(t), "docs", "spectool.graph.schema.json"))
	must(t, err)
	return func(graph string) error {
		value, err := jsonschema.UnmarshalJSON(strings.NewReader(graph))
		must(t, err)
		return schema.Validate(value)
	}
}

// planned is the part of a plan's JSON that does not say where things were read.
type planned struct {
	Phases       json.RawMessage `json:"phases"`
	CriticalPath json.RawMessage `json:"critical_path"`
	Summary      json.RawMessage `json:"summary"`
}

// expectSamePlan requires that render's output fits the schema, is read with no complaint, and gives the project's plan.
func (m *machine) expectSamePlan(validate func(string) error) {
	m.Helper()
	graph, _ := m.run(0, "render", "--json", "--kind", "all", "--archived")
	if err := validate(graph); err != nil {
		m.Errorf("%.2000v", err)
	}
	direct, _ := m.run(0, "plan", "--json", "--tasks")
	piped := m.command("plan", "--json", "--tasks", "--source", "graph", "--input", "-")
	piped.Stdin = strings.NewReader(graph)
	readBack, err := piped.Output()
	must(m, err)
	var want, got planned
	must(m, json.Unmarshal([]byte(direct), &want))
	must(m, json.Unmarshal(readBack, &got))
	if diff := cmp.Diff(want, got); diff != "" || len(want.Phases) == 0 || len(want.Summary) == 0 {
		m.Errorf("the plan differs:\n%.3000s", diff)
	}
	if complaint := regexp.MustCompile(`"(nodes|edges|diagnostics)\[\d+\].*`).Find(readBack); complaint != nil {
		m.Errorf("the source does not know all that render writes: %s", complaint)
	}
}

func TestRenderedJSONIsReadBack(t *testing.T) {
	validate := graphSchema(t)
	spectool := buildSpectool(t)
	for _, name := range []string{"example", "leanspec", "flow", "speckit", "graph"} {
		t.Run(name, func(t *testing.T) {
			m := newMachine(t)
			if m.spectool = spectool; name == "example" {
				testenv.CopyExample(t, m.project)
			} else {
				m.write(sampleFor(t, name))
			}
			m.expectSamePlan(validate)
			for _, flags := range [][]string{{"--group-by", "status"}, {"--collapse", "1"}, {"--code"}} {
				graph, _ := m.run(0, append([]string{"render", "--json"}, flags...)...)
				must(t, validate(graph))
			}
		})
	}
}

func TestGraphSchemaAcceptsTheManualAndRefusesMistakes(t *testing.T) {
	validate := graphSchema(t)
	page, err := os.ReadFile(filepath.Join(testenv.Checkout(t), "docs", "sources", "graph.md"))
	must(t, err)
	must(t, validate(string(regexp.MustCompile("(?s)```json\n(.*?)```").FindSubmatch(page)[1])))
	for _, mistake := range []string{
		`{}`, `{"nodes": [{}]}`, `{"nodes": [{"id": "a", "depends_on": []}]}`, `{"nodes": [{"id": "a", "state": "closed"}]}`,
		`{"nodes": [], "edges": [{"from": "a"}]}`,
	} {
		if validate(mistake) == nil {
			t.Errorf("the schema accepts %s", mistake)
		}
	}
}
