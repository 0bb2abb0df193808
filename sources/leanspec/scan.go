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
	edges       []sdk.Edge
	diagnostics []sdk.Diagnostic
	below       []folder
	// certain marks a spec with lean-spec's frontmatter, and foreign another tool's folder.
	certain, foreign bool
}

func (s *scanner) run(ctx context.Context) error {
	entries, err := s.files.Dir(s.layout.specsDir)
	if err != nil {
		return err
	}
	level := subfolders("", entries)
	s.nested = map[string]bool{}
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
		s.reply.Nodes = nil
		s.reply.Edges = nil
		s.reply.Diagnostics = slices.DeleteFunc(s.reply.Diagnostics, func(problem sdk.Diagnostic) bool {
			return problem.Node != "" || problem.Code == codeNoSpecFile
		})
	}
	s.reply.Diagnostics = append(s.reply.Diagnostics, settleNumbers(s.reply.Nodes, s.nested)...)
	return nil
}

func (s *scanner) readLevel(ctx context.Context, level []folder) (next []folder, err error) {
	nodes := make([]sdk.Node, len(level))
	outcomes := make([]outcome, len(level))
	err = parallel.Each(ctx, len(level), func(space *scratch, i int) {
		outcomes[i] = s.readFolder(space, level[i], &nodes[i])
	})
	if err != nil {
		return nil, err
	}
	edges := make([][]sdk.Edge, 0, 1+len(level))
	edges = append(edges, s.reply.Edges)
	for i := range outcomes {
		found := &outcomes[i]
		s.reply.Diagnostics = append(s.reply.Diagnostics, found.diagnostics...)
		s.anyCertain = s.anyCertain || found.certain
		s.anyForeign = s.anyForeign || found.foreign
		if level[i].inSpec && nodes[i].ID != "" {
			s.nested[nodes[i].ID] = true
		}
		if len(found.below) > 0 && (!level[i].isLink || s.enter(level[i])) {
			next = append(next, found.below...)
		}
		edges = append(edges, found.edges)
	}
	s.reply.Edges = slices.Concat(edges...)
	nodes = slices.DeleteFunc(nodes, func(node sdk.Node) bool { return node.ID == "" })
	if s.reply.Nodes == nil { // Nearly all specs lie at the first level, so this saves a large copy.
		s.reply.Nodes = nodes
	} else {
		s.reply.Nodes = append(s.reply.Nodes, nodes...)
	}
	return next, nil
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
		name := entry.Name()
		isLink := entry.Type()&fs.ModeSymlink != 0
		if (entry.IsDir() || isLink) && name[0] != '.' && name != "node_modules" {
			if parent != "" {
				name = parent + "/" + name
			}
			found = append(found, folder{path: name, isLink: isLink})
		}
	}
	return found
}
