// Package lookup resolves the references that users type.
package lookup

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/internal/workspace"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

// Doc says what a reference may be, for a parameter's doc.
const Doc = "an id, number, slug or path"

// Match is what a reference stands for.
type Match struct {
	// ID is the vertex's, or the folder's path as an id.
	ID string
	// Vertex is [core.Nowhere] for a folder.
	Vertex core.Vertex
	// Vertices is the one vertex, or the code in the folder, in order.
	Vertices []core.Vertex
	// Folder is a folder's path from its project's root, and otherwise empty.
	Folder string
}

// IsWork reports whether the match is a spec, a task or a stage.
func (m Match) IsWork(graph *core.Graph) bool {
	return m.Folder == "" && (graph.Node(m.Vertex).Kind.IsWork() || graph.Node(m.Vertex).Kind == sdk.KindStage)
}

// Load reads the least that holds all the references: first what is needed anyway,
// then each further kind of content in turn.
func Load(
	ctx context.Context, session *query.Session, need query.Need, further []sdk.Content, references ...string,
) (*core.Graph, []Match, error) {
	needs := []query.Need{need}
	for _, more := range further {
		next := need
		next.Content = need.Content | more
		next.Code = query.ScanFirst
		if len(references) > 0 && (next.Content != need.Content || next.Code != need.Code) && mayHold(session, more, references) {
			needs = append(needs, next)
		}
	}
	var err error
	for _, attempt := range needs {
		graph, loadErr := session.Load(ctx, attempt)
		if loadErr != nil {
			if err = loadErr; query.ErrorOf(err).Kind == query.NoSource {
				continue
			}
			return nil, nil, err
		}
		var found []Match
		found, err = findAll(session, graph, references)
		scanned := attempt.Content.Any(sdk.ContentCode) && attempt.Code == query.ScanFirst
		if !scanned && attempt.Content.Any(sdk.ContentMentions) && slices.ContainsFunc(found, func(one Match) bool { return one.isPath(graph) }) {
			// A mention alone may have made the file known, without its imports.
			attempt.Content |= sdk.ContentCode
			attempt.Code = query.ScanFirst
			return Load(ctx, session, attempt, nil, references...)
		}
		if err == nil || query.ErrorOf(err).Kind == query.Ambiguous {
			return graph, found, err
		}
	}
	return nil, nil, err
}

func (m Match) isPath(graph *core.Graph) bool {
	return m.Folder != "" || graph.Node(m.Vertex).Kind == sdk.KindFile || graph.Node(m.Vertex).Kind == sdk.KindFolder
}

// mayHold keeps a mistyped spec number from causing a scan of all the code.
func mayHold(session *query.Session, content sdk.Content, references []string) bool {
	hasSpecs := slices.ContainsFunc(session.Projects, func(project query.Project) bool {
		return slices.ContainsFunc(project.Sources, func(source sdk.SourceInfo) bool { return workspace.Provides(source).Any(sdk.ContentSpecs) })
	})
	return !content.Any(sdk.ContentCode) || !hasSpecs || slices.ContainsFunc(references, func(reference string) bool {
		return strings.ContainsAny(reference, `./\:`) || exists(filepath.Join(session.Base, Locate(session, reference)))
	})
}

func findAll(session *query.Session, graph *core.Graph, references []string) ([]Match, error) {
	found := make([]Match, len(references))
	for i, reference := range references {
		var err error
		if found[i], err = Find(session, graph, reference); err != nil {
			return nil, err
		}
	}
	return found, nil
}

// Find resolves one reference. A path counts from the working folder first, as it
// does for other programs.
func Find(session *query.Session, graph *core.Graph, typed string) (Match, error) {
	typed = strings.TrimSpace(typed)
	located := Locate(session, typed)
	matches := graph.Find(located)
	if len(matches) == 0 && located != typed {
		matches = graph.Find(typed)
	}
	if len(matches) == 0 {
		matches = findInSpec(graph, typed)
	}
	// In a workspace, a path that several projects have means the one that it leads to.
	isThere := func(v core.Vertex) bool { return graph.Node(v).Kind == sdk.KindFile && graph.File(v) == located }
	if at := slices.IndexFunc(matches, isThere); at >= 0 {
		matches = matches[at : at+1]
	} else if !slices.ContainsFunc(matches, func(v core.Vertex) bool { return graph.Node(v).Kind.IsWork() }) {
		if folder, found := findFolder(session, graph, typed, located); found {
			return folder, nil
		}
	}
	switch len(matches) {
	case 1:
		return Match{ID: graph.ID(matches[0]), Vertex: matches[0], Vertices: matches}, nil
	case 0:
		return Match{}, notFound(graph, typed)
	default:
		return Match{}, query.Errorf(query.Ambiguous, "%s is ambiguous. It matches:%s", typed, IDLines(graph, matches)).Try("Use the full id.")
	}
}

// findInSpec reads "012/T036" as a task of the spec that "012" means.
func findInSpec(graph *core.Graph, typed string) (found []core.Vertex) {
	slash := strings.LastIndexByte(typed, '/')
	if slash <= 0 || slash == len(typed)-1 {
		return nil
	}
	for _, spec := range graph.Find(typed[:slash]) {
		if graph.Node(spec).Kind == sdk.KindSpec {
			found = append(found, graph.Find(graph.ID(spec)+typed[slash:])...)
		}
	}
	return found
}

func notFound(graph *core.Graph, typed string) *query.Error {
	var advice []string
	if near := graph.NearMisses(typed); len(near) > 0 {
		advice = append(advice, "Did you mean:"+IDLines(graph, near))
	}
	if unread := graph.Unread(); len(unread) > 0 {
		cause := strings.TrimPrefix(report.Place(unread[0].File, unread[0].Line)+": "+unread[0].Message, ": ")
		advice = append(advice, "Not everything could be read: "+cause)
	}
	return query.Errorf(query.NotFound, "Spec not found: %s", typed).Try(strings.Join(advice, "\n"))
}

// IDLines lists the first few ids, each indented on a new line.
func IDLines(graph *core.Graph, vertices []core.Vertex) string {
	const maxLines = 20
	lines := "\n  " + strings.Join(view.IDs(graph, list.First(vertices, maxLines)), "\n  ")
	if len(vertices) > maxLines {
		lines += fmt.Sprintf("\n  and %d more", len(vertices)-maxLines)
	}
	return lines
}
