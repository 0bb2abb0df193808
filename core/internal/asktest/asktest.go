// Package asktest lets a test ask questions of a graph that it sketches.
package asktest

import (
	"context"
	"flag"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/spectool/spectool/core/engine"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/renderers/json"
	"github.com/spectool/spectool/renderers/markdown"
	"github.com/spectool/spectool/renderers/text"
	"github.com/spectool/spectool/sdk"
)

// Sketch makes a graph from words. "a>b" is a dependency, "a~b" one for types only, and
// "a:done" sets a state. An id with a dot is a file, "@x" is a package, and "gone" has no node.
func Sketch(words string) *sdk.LoadReply {
	reply := &sdk.LoadReply{}
	places := map[string]int{}
	for line, word := range strings.Fields(words) {
		ids := strings.FieldsFunc(word, func(char rune) bool { return char == '>' || char == '~' })
		for i, typed := range ids {
			id, state, hasState := strings.Cut(typed, ":")
			if _, known := places[id]; !known && id != "gone" {
				places[id] = len(reply.Nodes)
				reply.Nodes = append(reply.Nodes, nodeOf(id))
			}
			ids[i] = strings.TrimPrefix(id, "@")
			if hasState {
				reply.Nodes[places[id]].Status = state
				reply.Nodes[places[id]].State = sdk.State(state)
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

// Project is what a test asks about: a sketched graph, or files and the real sources that read them.
type Project struct {
	// Reply is the graph. It may be nil if there are Sources.
	Reply *sdk.LoadReply
	// Config is the text of spectool.yaml.
	Config string
	// Root is the project's folder, such as a repository of gittest. The default is an empty one.
	Root string
	// Files are written into the folder, by path.
	Files   map[string]string
	Sources []sdk.Source
	// PlansTasks is as in [sdk.SourceInfo].
	PlansTasks bool
	// Cache, if not nil, keeps graphs from one answer to the next, as a server does.
	Cache *engine.Cache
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

// Open writes the project's files and opens it.
func (p Project) Open(tb testing.TB) *engine.Workspace {
	tb.Helper()
	asker := engine.Engine{Sources: p.Sources, Renderers: []sdk.Renderer{text.New(), markdown.New(), json.New()}, WorkingDir: p.Root}
	asker.Cache = p.Cache
	if p.Root == "" {
		asker.WorkingDir = tb.TempDir()
	}
	if p.Reply != nil {
		asker.Sources = append([]sdk.Source{p}, p.Sources...)
	}
	if p.Reply != nil || p.Config != "" {
		write(tb, filepath.Join(asker.WorkingDir, "spectool.yaml"), p.Config)
	}
	for name, content := range p.Files {
		write(tb, filepath.Join(asker.WorkingDir, name), content)
	}
	opened, err := asker.Open(tb.Context(), engine.Selection{Folders: []string{"."}})
	must(tb, err)
	return opened
}

// Answer answers a line such as "deps ref=a code". A "+" in a value stands for a space.
func (p Project) Answer(tb testing.TB, line string) (*query.Answer, error) {
	tb.Helper()
	return p.Open(tb).Ask(tb.Context(), call(line))
}

// Result answers a line, and returns the question's typed result.
func Result[Wanted any](tb testing.TB, project Project, line string) Wanted {
	tb.Helper()
	answer, err := project.Answer(tb, line)
	must(tb, err)
	result, err := query.ResultOf[Wanted](answer)
	must(tb, err)
	return result
}

// Ask answers a line, and gives the answer as text too.
func (p Project) Ask(tb testing.TB, line string) (*query.Answer, string) {
	tb.Helper()
	return p.Render(tb, line, engine.Output{Format: "text"})
}

// Render answers a line, and renders the answer as text, markdown or json.
func (p Project) Render(tb testing.TB, line string, output engine.Output) (*query.Answer, string) {
	tb.Helper()
	opened := p.Open(tb)
	asked := call(line)
	asked.Width = output.Width
	answer, err := opened.Ask(tb.Context(), asked)
	must(tb, err)
	var out strings.Builder
	_, err = opened.Render(tb.Context(), answer, output, &out)
	must(tb, err)
	return answer, out.String()
}

// Golden compares the text of an answer with testdata/NAME.golden.
func (p Project) Golden(tb testing.TB, name, line string) {
	tb.Helper()
	_, got := p.Ask(tb, line)
	Golden(tb, name, got)
}

var update = flag.Bool("update", false, "rewrite the golden files")

// Golden compares a text with testdata/NAME.golden. With -update it writes that file instead.
func Golden(tb testing.TB, name, got string) {
	tb.Helper()
	file := filepath.Join("testdata", name+".golden")
	if *update {
		write(tb, file, got)
	}
	want, err := os.ReadFile(file)
	must(tb, err)
	if got != strings.ReplaceAll(string(want), "\r\n", "\n") {
		tb.Errorf("the text differs from %s, which -update rewrites\ngot:\n%s\nwant:\n%s", file, got, want)
	}
}

// Equal checks that two values are deeply equal. what names them in the failure.
func Equal[Value any](tb testing.TB, what string, got, want Value) {
	tb.Helper()
	if !reflect.DeepEqual(got, want) {
		tb.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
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

func call(line string) engine.Call {
	words := strings.Fields(line)
	questions := new(engine.Engine).AllQuestions()
	params := questions[slices.IndexFunc(questions, func(question *query.Question) bool { return question.Name == words[0] })].New().Params()
	arguments := query.Arguments{}
	for _, word := range words[1:] {
		name, value, _ := strings.Cut(word, "=")
		value = strings.ReplaceAll(value, "+", " ")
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

func write(tb testing.TB, file, content string) {
	tb.Helper()
	must(tb, os.MkdirAll(filepath.Dir(file), 0o755))
	must(tb, os.WriteFile(file, []byte(content), 0o600))
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
