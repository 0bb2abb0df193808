package lookup

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/safefile"
)

// Locate returns a path that the user typed as answers would show it: from the
// working folder if it exists there, and otherwise from the base.
func Locate(session *query.Session, typed string) string {
	absolute := session.Absolute(typed)
	if !exists(absolute) && !filepath.IsAbs(typed) && !strings.HasPrefix(typed, "..") {
		return filepath.ToSlash(filepath.Clean(typed))
	}
	located := filepath.Join(safefile.RealPath(filepath.Dir(absolute)), filepath.Base(absolute))
	if !slices.ContainsFunc(session.Roots(), func(root string) bool { return safefile.Within(root, located) }) && filepath.IsLocal(typed) {
		return filepath.ToSlash(filepath.Clean(typed))
	}
	return safefile.Relative(session.Base, located)
}

func exists(absolute string) bool {
	_, err := os.Lstat(absolute)
	return err == nil
}

// findFolder gathers the code below a path, or below "PROJECT:PATH".
func findFolder(session *query.Session, graph *core.Graph, typed, located string) (Match, bool) {
	name, rest, _ := strings.Cut(typed, ":")
	for _, project := range session.Projects {
		folder := safefile.Relative(project.Root, filepath.Join(session.Base, located))
		if project.Name == name && rest != "" {
			folder = path.Clean(filepath.ToSlash(rest))
		}
		match := Match{ID: folder, Vertex: core.Nowhere, Folder: folder}
		for v := range graph.Len() {
			node := graph.Node(v)
			if node.IsCode() && graph.Origin(v).Project == project.Name && (folder == "." || strings.HasPrefix(node.File, folder+"/")) {
				match.Vertices = append(match.Vertices, v)
			}
		}
		if len(session.Projects) > 1 {
			match.ID = project.Name + ":" + folder
		}
		if len(match.Vertices) > 0 {
			return match, true
		}
	}
	return Match{}, false
}

// Merge returns a graph in which a match is one vertex, and that vertex. For
// anything but a folder they are the graph and the vertex as they were.
func Merge(graph *core.Graph, match Match) (*core.Graph, core.Vertex) {
	if match.Folder == "" {
		return graph, match.Vertex
	}
	inside := view.NewSet(graph, match.Vertices)
	folded := graph.Fold(view.All(graph), func(core.Arc) bool { return true }, func(v core.Vertex) string {
		if inside[v] {
			return match.Folder
		}
		return ""
	})
	folder, found := folded.ByID(match.ID + "/") // as when a spec has the folder's name
	if !found {
		folder, _ = folded.ByID(match.ID)
	}
	return folded.Graph, folder
}
