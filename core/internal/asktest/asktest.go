// Package asktest lets a test ask questions of a graph that it sketches.
package asktest

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/spectool/spectool/core/engine"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/renderers/text"
	"github.com/spectool/spectool/sdk"
)

// Sketch makes a graph from words. "a>b" is a dependency, "a~b" one for types only, and
// "a:done" sets a state. An id with a dot is a file, "@x" is a package, and "gone" has no node.
func Sketch(words string) *sdk.LoadReply {
	reply, places := &sdk.LoadReply{}, map[string]int{}
	for line, word := range strings.Fields(words) {
		ids := strings.FieldsFunc(word, func(char rune) bool { return char == '>' || char == '~' })
		for i, typed := range ids {
			id, state, hasState := strings.Cut(typed, ":")
			if _, known := places[id]; !known && id != "gone" {
				places[id], reply.Nodes = len(reply.Nodes), append(reply.Nodes, nodeOf(id))
			}
			ids[i] = strings.TrimPrefix(id, "@")
			if hasState {
				reply.Nodes[places[id]].Status, reply.Nodes[places[id]].State = state, sdk.State(state)
			}
		}
		if len(ids) == 2 {
			from := nodeOf(ids[0])
			edge := sdk.Edge{From: from.ID, To: ids[1], Kind: sdk.DependsOn, File: from.File, Line: line + 1}
			if from.Kind == sdk.KindFile {
				edge.Kind = sdk.Imports
			}
			if strings.Contains(word, "~") {
				edge.Marks = sdk.MarkTypeOnly
			}
			reply.Edges = append(reply.Edges, edge)
		}
	}
	return reply
}

// TaskList is [Sketch] for a format that plans tasks. "f/T1" is a task of the spec f, and "f/phase-1" a stage.
func TaskList(words string) Project {
	reply := Sketch(words)
	for i := range reply.Nodes {
		if node := &reply.Nodes[i]; strings.Contains(node.ID, "/") {
			spec, name, _ := strings.Cut(node.ID, "/")
			reply.Edges = append(reply.Edges, sdk.Edge{From: node.ID, To: spec, Kind: sdk.ChildOf})
			node.Kind = sdk.KindTask
			if strings.HasPrefix(name, "phase") {
				node.Kind = sdk.KindStage
			}
		}
	}
	return Project{Reply: reply, PlansTasks: true}
}

func nodeOf(id string) sdk.Node {
	switch {
	case strings.HasPrefix(id, "@"):
		return sdk.Node{ID: id[1:], Kind: sdk.KindExternal}
	case strings.Contains(id, "."):
		return sdk.Node{ID: id, Kind: sdk.KindFile, File: id}
	default:
		return sdk.Node{ID: id, Kind: sdk.KindSpec, Title: strings.ToUpper(id), Status: "open", State: sdk.StateOpen, File: id + ".md", Line: 1}
	}
}

// Project is a graph, and the text of its spectool.yaml.
type Project struct {
	Reply  *sdk.LoadReply
	Config string
	// PlansTasks is as in [sdk.SourceInfo].
	PlansTasks bool
}

// Describe makes a project its own source.
func (p Project) Describe() sdk.SourceInfo {
	return sdk.SourceInfo{
		Name: "sketch", Markers: []string{"spectool.yaml"}, PlansTasks: p.PlansTasks,
		Provides: sdk.ContentSpecs | sdk.ContentTasks | sdk.ContentCode,
	}
}

// Load gives the graph, unless it is all code and none is wanted.
func (p Project) Load(_ context.Context, request *sdk.LoadRequest) (*sdk.LoadReply, error) {
	if !request.Want.Any(sdk.ContentCode) && !slices.ContainsFunc(p.Reply.Nodes, func(node sdk.Node) bool { return node.Kind.IsWork() }) {
		return &sdk.LoadReply{}, nil
	}
	return p.Reply, nil
}

// Ask answers a line such as "deps ref=a code", and gives the answer as text too.
func (p Project) Ask(tb testing.TB, line string) (*query.Answer, string) {
	tb.Helper()
	asker := engine.Engine{Sources: []sdk.Source{p}, Renderers: []sdk.Renderer{text.New()}, WorkingDir: tb.TempDir()}
	must(tb, os.WriteFile(filepath.Join(asker.WorkingDir, "spectool.yaml"), []byte(p.Config), 0o600))
	opened, err := asker.Open(tb.Context(), engine.Selection{Folders: []string{"."}})
	must(tb, err)
	answer, err := opened.Ask(tb.Context(), call(asker, strings.Fields(line)))
	must(tb, err)
	var out strings.Builder
	_, err = opened.Render(tb.Context(), answer, engine.Output{Format: "text"}, &out)
	must(tb, err)
	return answer, out.String()
}

// Expect checks that the text of an answer holds each piece, and none that starts with "!".
func (p Project) Expect(tb testing.TB, line string, pieces ...string) {
	tb.Helper()
	_, got := p.Ask(tb, line)
	for _, piece := range pieces {
		if unwanted, isAbsent := strings.CutPrefix(piece, "!"); strings.Contains(got, unwanted) == isAbsent {
			tb.Errorf("%s: want %q in:\n%s", line, piece, got)
		}
	}
}

func call(asker engine.Engine, words []string) engine.Call {
	questions := asker.AllQuestions()
	params := questions[slices.IndexFunc(questions, func(question *query.Question) bool { return question.Name == words[0] })].New().Params()
	arguments := query.Arguments{}
	for _, word := range words[1:] {
		name, value, _ := strings.Cut(word, "=")
		count, _ := strconv.Atoi(value)
		switch params[slices.IndexFunc(params, func(param query.Param) bool { return param.Name == name })].Value.Default.(type) {
		case sdk.Bool:
			arguments[name] = sdk.Bool(true)
		case sdk.Int:
			arguments[name] = sdk.Int(count)
		case sdk.Strings:
			arguments[name] = sdk.Strings(strings.Split(value, ","))
		default:
			arguments[name] = sdk.String(value)
		}
	}
	return engine.Call{Question: words[0], Arguments: arguments}
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
