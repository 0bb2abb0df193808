package drawing_test

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/spectool/spectool/cmd/internal/testenv"
)

// inTOON applies TOON's two departures from the JSON document to a value, where
// the decoded value shows that it is a table's cell: a list is joined, and an
// absent field is null.
func inTOON(value, decoded any) any {
	switch value := value.(type) {
	case map[string]any:
		fields, _ := decoded.(map[string]any)
		for name, field := range fields {
			if _, present := value[name]; present || field == nil {
				value[name] = inTOON(value[name], field)
			}
		}
	case []any:
		if _, joined := decoded.(string); joined {
			texts := make([]string, len(value))
			for i, item := range value {
				texts[i] = strings.NewReplacer(`\`, `\\`, "|", `\|`).Replace(item.(string))
			}
			return strings.Join(texts, "|")
		}
		items, _ := decoded.([]any)
		for i := range min(len(value), len(items)) {
			value[i] = inTOON(value[i], items[i])
		}
	}
	return value
}

func TestRealProjects(t *testing.T) {
	testenv.Slow(t, "has Graphviz lay out whole projects")
	corpus := testenv.Corpus(t, "")
	executable := filepath.Join(testenv.Build(t, "./cmd/spectool"), "spectool")
	// A question is a project of the corpus, then a command.
	answer := func(t *testing.T, question, format string) string {
		t.Helper()
		words := strings.Fields(question)
		args := slices.Concat([]string{"-C", filepath.Join(corpus, words[0]), "-f", format}, words[1:])
		printed, _ := run(t, exec.CommandContext(t.Context(), executable, args...), "")
		return printed
	}
	const large = "leanspec/lean-spec "
	questions := []string{
		large + "deps 99 --impact", large + "deps 184 --graph", large + "graph", large + "graph --shape edge-list", large +
			"cycles --max-cycles 5",
		"flow/gno plan", "flow/containai plan --tasks", "flow/containai next",
	}

	t.Run("TOON decodes to the JSON document", func(t *testing.T) {
		var encodings []string
		for _, question := range questions {
			encodings = append(encodings, answer(t, question, "toon"))
		}
		for i, decoded := range ask[any](t, encodings, "drawing-toon.mjs") {
			if diff := cmp.Diff(inTOON(parse[any](t, answer(t, questions[i], "json")), decoded), decoded); diff != "" {
				t.Errorf("%s (-json +toon):\n%s", questions[i], diff)
			}
		}
	})
	t.Run("Graphviz draws every answer", func(t *testing.T) {
		for _, question := range questions {
			if len(drawSVG(t, answer(t, question, "dot")).texts("node")) == 0 {
				t.Errorf("%s has no nodes", question)
			}
		}
	})
	t.Run("a plan of 19 phases is no L", func(t *testing.T) { drawSVG(t, answer(t, "flow/gno plan", "dot")).checkProportions(t, 1.6) })
	for _, flags := range []string{"--all", "--archived", "--group-by area", "--group-by status", "--group-by parent", "--direction TB"} {
		t.Run("304 specs are within 3:1 "+flags, func(t *testing.T) {
			question := large + "render " + flags
			drawn := drawSVG(t, answer(t, question, "dot"))
			drawn.checkProportions(t, 3)
			type edge struct{ From, To, Kind string }
			graph := parse[struct {
				Nodes []struct{ ID, Group string }
				Edges []edge
			}](t, answer(t, question, "json"))
			for _, node := range graph.Nodes { // A parent's frame shows who its children are.
				graph.Edges = slices.DeleteFunc(graph.Edges, func(e edge) bool { return e == edge{node.ID, node.Group, "child_of"} })
			}
			nodes := len(drawn.texts("node"))
			edges := len(drawn.texts("edge"))
			if nodes != len(graph.Nodes) || edges != len(graph.Edges) {
				t.Errorf("drew %d of %d nodes, and %d of %d edges", nodes, len(graph.Nodes), edges, len(graph.Edges))
			}
		})
	}
	t.Run("SARIF meets its schema", func(t *testing.T) {
		log := answer(t, large+"graph", "sarif")
		if err := sarifSchema(t).Validate(parse[any](t, log)); err != nil || !strings.Contains(log, "startLine") {
			t.Errorf("%v in:\n%.2000s", err, log)
		}
	})
}
