package leanspec

import (
	"context"
	"io/fs"
	"slices"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/parallel"
	"github.com/spectool/spectool/sdk/textfile"
)

// scanner searches the specs folder a level at a time. A numbered folder that
// holds the spec file is a spec; any other is a group.
type scanner struct {
	root   string
	files  *textfile.Reader
	layout layout
	limits sdk.Limits
	want   sdk.Content
	reply  *sdk.LoadReply

	// countsFolders says that a folder's count of hard links tells whether it holds folders.
	countsFolders bool
	// entered are the real paths of the specs folder, and of the links that were followed.
	entered []string
	nested  map[string]bool
	// anyCertain and anyForeign say whether some folder was lean-spec's, or another tool's.
	anyCertain, anyForeign bool
}

// folder is a candidate, by its path below the specs folder.
type folder struct {
	path   string
	isLink bool
	// inSpec says that it lies in a spec's folder, where only another spec is looked for.
	inSpec bool
}

// outcome is what one folder gave, besides a node.
type outcome struct {
	references  []reference
	mentions    []sdk.Edge
	diagnostics []sdk.Diagnostic
	below       []folder
	// certain marks a spec with lean-spec's frontmatter, and foreign another tool's folder.
	certain, foreign bool
}

// reference is an edge in a quarter of the space, until the number of all is known.
type reference struct {
	target string
	line   int32
	role   sdk.Role
}

func (r reference) edge(from *sdk.Node) sdk.Edge {
	kinds := [...]sdk.EdgeKind{sdk.RoleDependency: sdk.DependsOn, sdk.RoleHierarchy: sdk.ChildOf, sdk.RoleAssociation: sdk.Related}
	return sdk.Edge{From: from.ID, To: r.target, Kind: kinds[r.role], Role: r.role, File: from.File, Line: int(r.line)}
}

func (s *scanner) run(ctx context.Context) error {
	entries, err := s.files.Dir(s.layout.specsDir)
	if err != nil {
		return err
	}
	level := subfolders("", entries)
	s.countsFolders, s.nested = s.linksCountFolders(entries), map[string]bool{}
	for depth := 1; len(level) > 0; depth++ {
		if depth > s.limits.Of(sdk.LimitNesting) {
			problem := textfile.Problem(s.pathOf(level[0]), s.limits.Exceeded(sdk.LimitNesting))
			s.reply.Diagnostics = append(s.reply.Diagnostics, problem)
			break
		}
		if level, err = s.readLevel(ctx, level); err != nil {
			return err
		}
	}
	if s.anyForeign && !s.anyCertain && !s.layout.declared {
		// Only stray READMEs were found, among the specs of another tool.
		s.reply.Nodes, s.reply.Edges = nil, nil
		s.reply.Diagnostics = slices.DeleteFunc(s.reply.Diagnostics, func(problem sdk.Diagnostic) bool {
			return problem.Node != "" || problem.Code == codeNoSpecFile
		})
	}
	s.reply.Diagnostics = append(s.reply.Diagnostics, settleNumbers(s.reply.Nodes, s.nested)...)
	return nil
}

func (s *scanner) readLevel(ctx context.Context, level []folder) (next []folder, err error) {
	nodes, outcomes := make([]sdk.Node, len(level)), make([]outcome, len(level))
	err = parallel.Each(ctx, len(level), func(space *workspace, i int) {
		outcomes[i] = s.readFolder(space, level[i], &nodes[i])
	})
	if err != nil {
		return nil, err
	}
	if err := s.addEdges(ctx, nodes, outcomes); err != nil {
		return nil, err
	}
	specs := 0
	for i := range outcomes {
		found := &outcomes[i]
		s.reply.Diagnostics = append(s.reply.Diagnostics, found.diagnostics...)
		s.anyCertain, s.anyForeign = s.anyCertain || found.certain, s.anyForeign || found.foreign
		if level[i].inSpec && nodes[i].ID != "" {
			s.nested[nodes[i].ID] = true
		}
		if len(found.below) > 0 && (!level[i].isLink || s.enter(level[i])) {
			next = append(next, found.below...)
		}
		if nodes[i].ID != "" {
			if specs < i {
				nodes[specs] = nodes[i]
			}
			specs++
		}
	}
	if s.reply.Nodes == nil {
		s.reply.Nodes = nodes[:specs]
	} else {
		s.reply.Nodes = append(s.reply.Nodes, nodes[:specs]...)
	}
	return next, nil
}

// addEdges writes each edge once, in its final place.
func (s *scanner) addEdges(ctx context.Context, nodes []sdk.Node, outcomes []outcome) error {
	places := append(make([]int, 0, len(outcomes)+1), len(s.reply.Edges))
	for i := range outcomes {
		places = append(places, places[i]+len(outcomes[i].references)+len(outcomes[i].mentions))
	}
	edges := make([]sdk.Edge, places[len(outcomes)])
	copy(edges, s.reply.Edges)
	s.reply.Edges = edges
	return parallel.Each(ctx, len(outcomes), func(_ *struct{}, i int) {
		own := edges[places[i]:places[i]]
		for _, written := range outcomes[i].references {
			own = append(own, written.edge(&nodes[i]))
		}
		copy(edges[places[i]+len(own):], outcomes[i].mentions)
	})
}

func (s *scanner) pathOf(candidate folder) string {
	if s.layout.specsDir == "." {
		return candidate.path
	}
	return s.layout.specsDir + "/" + candidate.path
}

func subfolders(parent string, entries []fs.DirEntry) []folder {
	found := make([]folder, 0, len(entries))
	for _, entry := range entries {
		name, isLink := entry.Name(), entry.Type()&fs.ModeSymlink != 0
		if (entry.IsDir() || isLink) && name[0] != '.' && name != "node_modules" {
			if parent != "" {
				name = parent + "/" + name
			}
			found = append(found, folder{path: name, isLink: isLink})
		}
	}
	return found
}
