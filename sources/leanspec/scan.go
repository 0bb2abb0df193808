package leanspec

import (
	"context"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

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

	// linksCountFolders says that countFolders is right on this file system.
	linksCountFolders bool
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
	const maxCounted = 64_998 // Past this many folders, ext4 gives up counting for that one parent.
	folders := countDirs(entries)
	counted := s.countFolders(s.layout.specsDir)
	s.linksCountFolders = folders > 0 && counted == folders || folders > maxCounted && counted < 0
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

// readFolder fills in the node if the folder is a spec. It tries the usual file
// name first, which spares a listing of nearly every folder.
func (s *scanner) readFolder(space *scratch, candidate folder, node *sdk.Node) outcome {
	name, numbered := s.layout.parseName(path.Base(candidate.path))
	location := s.pathOf(candidate)
	spec := specReader{scanner: s, scratch: space, node: node, candidate: candidate, name: name}
	if numbered && !name.looksLikeDate && spec.read(location+"/"+s.layout.specFile) {
		spec.findNested(location)
		return spec.outcome
	}
	entries, err := s.files.Dir(location)
	if textfile.Absent(err) || err != nil && candidate.isLink && strings.EqualFold(path.Ext(location), ".md") {
		return outcome{}
	}
	if err != nil {
		return outcome{diagnostics: []sdk.Diagnostic{textfile.Problem(location, err)}}
	}
	below := subfolders(candidate.path, entries)
	groupsSpecs := slices.ContainsFunc(below, s.isNumbered)
	isGroup := !numbered || name.looksLikeDate && groupsSpecs
	for _, entry := range entries {
		if !isGroup && strings.EqualFold(entry.Name(), s.layout.specFile) && spec.read(location+"/"+entry.Name()) {
			spec.findNested(location)
			return spec.outcome
		}
	}
	switch {
	case candidate.inSpec:
		return outcome{}
	case !isGroup && s.holdsForeignFile(entries):
		return outcome{foreign: true}
	case !isGroup && !groupsSpecs && len(entries) > 0:
		return outcome{diagnostics: []sdk.Diagnostic{{
			Severity: sdk.SeverityWarning, Code: codeNoSpecFile, File: location, Subject: candidate.path,
			Message: "this numbered folder has no " + s.layout.specFile + ", so it is not a spec",
			Fix:     "add the file, or move the folder out of " + s.layout.specsDir,
		}}}
	default:
		return outcome{below: below, foreign: s.holdsForeignFile(entries)}
	}
}

func (s *scanner) isNumbered(candidate folder) bool {
	_, numbered := s.layout.parseName(path.Base(candidate.path))
	return numbered
}

// holdsForeignFile spots a feature of Spec Kit, which uses the same specs
// folder. lean-spec names its sub-spec files in capitals.
func (s *scanner) holdsForeignFile(entries []fs.DirEntry) bool {
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		return slices.Contains([]string{"spec.md", "tasks.md"}, entry.Name()) &&
			!strings.EqualFold(entry.Name(), s.layout.specFile)
	})
}

func (s *scanner) isForeign(location string) bool {
	entries, _ := s.files.Dir(location) // findNested reports a folder that cannot be listed
	return s.holdsForeignFile(entries)
}

// findNested queues the numbered folders in a spec's own.
func (r *specReader) findNested(location string) {
	if r.linksCountFolders && r.countFolders(location) == 0 {
		return
	}
	entries, err := r.files.Dir(location)
	if err != nil {
		r.diagnostics = append(r.diagnostics, textfile.Problem(location, err))
	}
	for _, inner := range subfolders(r.candidate.path, entries) {
		inner.inSpec = true
		if !inner.isLink && r.isNumbered(inner) {
			r.below = append(r.below, inner)
		}
	}
}

// countFolders goes by a folder's hard links: its name, its ".", and the ".." of each folder in it. That
// spares listing every spec, which would be a fifth of a whole command. It is negative if they are not counted.
func (s *scanner) countFolders(location string) int {
	info, err := s.files.Stat(location)
	if err != nil {
		return -1
	}
	return hardLinks(info) - 2
}

func countDirs(entries []fs.DirEntry) (count int) {
	for _, entry := range entries {
		if entry.IsDir() {
			count++
		}
	}
	return count
}

// enter reports whether to search below a link. What is read under another name
// is not read again, which also rules out loops.
func (s *scanner) enter(link folder) bool {
	if s.entered == nil {
		s.entered = []string{s.realPath(s.layout.specsDir)}
	}
	target := s.realPath(s.pathOf(link))
	if slices.ContainsFunc(s.entered, func(known string) bool { return strings.HasPrefix(target, known) }) {
		return false
	}
	if slices.ContainsFunc(s.entered, func(known string) bool { return strings.HasPrefix(known, target) }) {
		s.reply.Diagnostics = append(s.reply.Diagnostics, sdk.Diagnostic{
			Severity: sdk.SeverityWarning, Code: codeSkippedLink, File: s.pathOf(link), Subject: link.path, Unread: true,
			Message: "this link is not followed, since it leads to a folder around specs that are already read",
			Fix:     "point it at the folder of specs itself, or remove it",
		})
		return false
	}
	s.entered = append(s.entered, target)
	return true
}

// realPath returns a folder's absolute path, free of links and with a final slash.
func (s *scanner) realPath(location string) string {
	full := filepath.FromSlash(location)
	if !filepath.IsAbs(full) {
		full = s.root + string(filepath.Separator) + full
	}
	if resolved, err := filepath.EvalSymlinks(full); err == nil {
		full = resolved
	}
	return strings.TrimSuffix(filepath.ToSlash(full), "/") + "/"
}
