package leanspec

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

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
