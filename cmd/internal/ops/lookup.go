package ops

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spectool/spectool/cmd/internal/fault"
	"github.com/spectool/spectool/cmd/internal/workspace"
	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

// loadWith loads the least that holds all the references: first what is needed
// anyway, then each further kind of content in turn.
func (s *Session) loadWith(ctx context.Context, need workspace.Need, further []sdk.Content, references ...string) (*core.Graph, []core.Vertex, error) {
	needs := []workspace.Need{need}
	for _, more := range further {
		if next := (workspace.Need{Content: need.Content | more}); next != need && s.mayHold(more, references) {
			needs = append(needs, next)
		}
	}
	var err error
	for _, attempt := range needs {
		graph, loadErr := s.Load(ctx, attempt)
		if loadErr != nil {
			if err = loadErr; fault.Of(err).Kind == fault.NoSource {
				continue
			}
			return nil, nil, err
		}
		var found []core.Vertex
		found, err = s.findAll(graph, references)
		scanned := attempt.Content.Any(sdk.ContentCode) && attempt.Code == workspace.ScanFirst
		if !scanned && attempt.Content.Any(sdk.ContentMentions) && slices.ContainsFunc(found, func(v core.Vertex) bool { return graph.Node(v).Kind == sdk.KindFile }) {
			// A mention alone may have made the file known, without its imports.
			return s.loadWith(ctx, workspace.Need{Content: attempt.Content | sdk.ContentCode}, nil, references...)
		}
		if err == nil || fault.Of(err).Kind == fault.Ambiguous {
			return graph, found, err
		}
	}
	return nil, nil, err
}

// mayHold keeps a mistyped spec number from causing a scan of all the code.
func (s *Session) mayHold(content sdk.Content, references []string) bool {
	if !content.Any(sdk.ContentCode) {
		return s.Provided().Any(content)
	}
	looksLikePath := func(reference string) bool { return strings.ContainsAny(reference, `./\:`) }
	return !s.Provided().Any(sdk.ContentSpecs) || slices.ContainsFunc(references, looksLikePath)
}

func (s *Session) findAll(graph *core.Graph, references []string) ([]core.Vertex, error) {
	found := make([]core.Vertex, len(references))
	for i, reference := range references {
		var err error
		if found[i], err = s.find(graph, reference); err != nil {
			return nil, err
		}
	}
	return found, nil
}

// find resolves an argument to one vertex. A path counts from the working
// folder first, as it does for other programs.
func (s *Session) find(graph *core.Graph, typed string) (core.Vertex, error) {
	typed = strings.TrimSpace(typed)
	located := s.Locate(typed)
	matches := graph.Find(located)
	if len(matches) == 0 && located != typed {
		matches = graph.Find(typed)
	}
	// In a workspace, a path that several projects have means the one that it leads to.
	if at := slices.IndexFunc(matches, func(v core.Vertex) bool { return graph.Node(v).Kind == sdk.KindFile && graph.File(v) == located }); at >= 0 {
		return matches[at], nil
	}
	switch len(matches) {
	case 1:
		return matches[0], nil
	case 0:
		return core.Nowhere, notFound(graph, typed)
	default:
		return core.Nowhere, fault.New(fault.Ambiguous, "%s is ambiguous. It matches:%s", typed, idLines(graph, matches)).Try("Use the full id.")
	}
}

func notFound(graph *core.Graph, typed string) *fault.Error {
	err := fault.New(fault.NotFound, "Spec not found: %s", typed)
	var advice []string
	if near := graph.NearMisses(typed); len(near) > 0 {
		advice = append(advice, "Did you mean:"+idLines(graph, near))
	}
	for _, finding := range graph.Findings() {
		if finding.Vertex == core.Nowhere && finding.Severity == sdk.SeverityError {
			advice = append(advice, "Not everything could be read: "+strings.TrimPrefix(Place(finding.File, finding.Line)+": "+finding.Message, ": "))
			break
		}
	}
	return err.Try(strings.Join(advice, "\n"))
}

func idLines(graph *core.Graph, vertices []core.Vertex) string {
	const most = 20
	lines := "\n  " + strings.Join(ids(graph, vertices[:min(len(vertices), most)]), "\n  ")
	if len(vertices) > most {
		lines += fmt.Sprintf("\n  and %d more", len(vertices)-most)
	}
	return lines
}

// SpecIDs lists each spec as "id<tab>title", for shell completion.
func (s *Session) SpecIDs(ctx context.Context) ([]string, error) {
	graph, err := s.Load(ctx, workspace.Need{Content: sdk.ContentSpecs})
	if err != nil {
		return nil, err
	}
	var choices []string
	for v := range graph.Len() {
		if node := graph.Node(v); node.Kind == sdk.KindSpec {
			choices = append(choices, graph.ID(v)+"\t"+node.Title)
		}
	}
	return choices, nil
}

// oneOf checks the value of a parameter that has fixed choices. Empty passes.
func oneOf[Choice ~string](parameter string, value Choice, choices []Choice) error {
	if value == "" || slices.Contains(choices, value) {
		return nil
	}
	return fault.New(fault.Usage, "%s is one of %s, not %q", parameter, strings.Join(Names(choices), ", "), value)
}

// Names returns choices as plain strings.
func Names[Choice ~string](choices []Choice) []string {
	return mapped(choices, func(choice Choice) string { return string(choice) })
}

func notNegative(parameter string, value int) error {
	if value < 0 {
		return fault.New(fault.Usage, "%s cannot be negative", parameter)
	}
	return nil
}
