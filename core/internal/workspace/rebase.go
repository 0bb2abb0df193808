package workspace

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/sdk"
)

// wayUp returns the path from the plan's folder to the project's root.
func (n *nestedPlan) wayUp() string {
	return path.Clean(strings.Repeat("../", strings.Count(n.folder, "/")+1))
}

// ownPaths turns paths from the project's root into paths from the plan's folder.
func (n *nestedPlan) ownPaths(paths []string) []string {
	return list.Map(paths, func(file string) string {
		if own, within := strings.CutPrefix(file, n.folder+"/"); within {
			return own
		}
		return path.Join(n.wayUp(), file)
	})
}

// rebase returns a copy of a reply whose paths start at the project's root.
func (n *nestedPlan) rebase(reply *sdk.LoadReply) *sdk.LoadReply {
	moved := *reply
	moved.Read = list.Map(reply.Read, n.projectPath)
	moved.Folders = list.Map(reply.Folders, n.projectPath)
	moved.Nodes = list.Map(reply.Nodes, n.rebaseNode)
	moved.Edges = list.Map(reply.Edges, func(edge sdk.Edge) sdk.Edge {
		edge.File = n.projectPath(edge.File)
		if edge.Kind == sdk.Mentions {
			edge.To = n.projectPath(edge.To)
		}
		return edge
	})
	moved.Diagnostics = list.Map(reply.Diagnostics, func(found sdk.Diagnostic) sdk.Diagnostic {
		found.File = n.projectPath(found.File)
		return found
	})
	return &moved
}

func (n *nestedPlan) rebaseNode(node sdk.Node) sdk.Node {
	node.File = n.projectPath(node.File)
	node.Body = slices.Clone(node.Body)
	for i := range node.Body {
		node.Body[i].File = n.projectPath(node.Body[i].File)
	}
	node.Requirements = slices.Clone(node.Requirements)
	for i := range node.Requirements {
		node.Requirements[i].File = n.projectPath(node.Requirements[i].File)
	}
	return node
}

// projectPath keeps a final slash, which marks a folder.
func (n *nestedPlan) projectPath(file string) string {
	switch {
	case file == "" || filepath.IsAbs(file):
		return file
	case strings.HasSuffix(file, "/"):
		return path.Join(n.folder, file) + "/"
	default:
		return path.Join(n.folder, file)
	}
}
