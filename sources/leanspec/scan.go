package leanspec

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"syscall"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/parallel"
)

// scanner searches the specs folder a level at a time. A numbered folder that
// holds the spec file is a spec, and is not searched; any other is a group.
type scanner struct {
	files   *textfile.Reader
	layout  layout
	request *sdk.LoadRequest
	reply   *sdk.LoadReply
}

// folder is a candidate, by its path below the specs folder.
type folder struct {
	path string
	// isLink bars the search from going below it, which rules out loops.
	isLink bool
}

// outcome is what one folder gave, besides a node.
type outcome struct {
	references  []reference
	mentions    []sdk.Edge
	diagnostics []sdk.Diagnostic
	below       []folder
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
	for depth := 1; len(level) > 0; depth++ {
		if depth > s.request.Limits.Of(sdk.LimitNesting) {
			problem := textfile.Problem(s.pathOf(level[0]), s.request.Limits.Exceeded(sdk.LimitNesting))
			s.reply.Diagnostics = append(s.reply.Diagnostics, problem)
			break
		}
		if level, err = s.readLevel(ctx, level); err != nil {
			return err
		}
	}
	return nil
}

func (s *scanner) readLevel(ctx context.Context, level []folder) (next []folder, err error) {
	nodes, outcomes := make([]sdk.Node, len(level)), make([]outcome, len(level))
	err = parallel.Each(ctx, len(level), func(space *workspace, i int) {
		outcomes[i] = s.readFolder(space, level[i], &nodes[i])
	})
	edges := 0
	for _, found := range outcomes {
		edges += len(found.references) + len(found.mentions)
	}
	s.reply.Edges = slices.Grow(s.reply.Edges, edges)
	for i, found := range outcomes {
		for _, written := range found.references {
			s.reply.Edges = append(s.reply.Edges, written.edge(&nodes[i]))
		}
		s.reply.Edges = append(s.reply.Edges, found.mentions...)
		s.reply.Diagnostics = append(s.reply.Diagnostics, found.diagnostics...)
		next = append(next, found.below...)
	}
	nodes = slices.DeleteFunc(nodes, func(node sdk.Node) bool { return node.ID == "" })
	if s.reply.Nodes == nil {
		s.reply.Nodes = nodes
	} else {
		s.reply.Nodes = append(s.reply.Nodes, nodes...)
	}
	return next, err
}

// readFolder fills in the node if the folder is a spec. It tries the usual file
// name first, which spares a listing of nearly every folder.
func (s *scanner) readFolder(space *workspace, candidate folder, node *sdk.Node) outcome {
	name, numbered := s.layout.parseName(path.Base(candidate.path))
	location := s.pathOf(candidate)
	spec := specReader{scanner: s, workspace: space, node: node, id: candidate.path, name: name}
	if numbered && !name.looksLikeDate && spec.read(location+"/"+s.layout.specFile) {
		return spec.outcome
	}
	entries, err := s.files.Dir(location)
	if isAbsent(err) {
		return outcome{}
	}
	if err != nil {
		return outcome{diagnostics: []sdk.Diagnostic{textfile.Problem(location, err)}}
	}
	below := subfolders(candidate.path, entries)
	groupsSpecs := slices.ContainsFunc(below, func(inner folder) bool {
		_, numbered := s.layout.parseName(path.Base(inner.path))
		return numbered
	})
	isGroup := !numbered || name.looksLikeDate && groupsSpecs
	for _, entry := range entries {
		if !isGroup && strings.EqualFold(entry.Name(), s.layout.specFile) && spec.read(location+"/"+entry.Name()) {
			return spec.outcome
		}
	}
	if !isGroup && !groupsSpecs && len(entries) > 0 {
		return outcome{diagnostics: []sdk.Diagnostic{{
			Severity: sdk.SeverityWarning, Code: codeNoSpecFile, File: location, Subject: candidate.path,
			Message: "this numbered folder has no " + s.layout.specFile + ", so it is not a spec",
			Fix:     "add the file, or move the folder out of " + s.layout.specsDir,
		}}}
	}
	if candidate.isLink {
		return outcome{}
	}
	return outcome{below: below}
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

func isAbsent(err error) bool {
	return err != nil && (errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR))
}
