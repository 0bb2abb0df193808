// Package project finds a project's source files, and holds what the scanners
// learn of each.
package project

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/ignore"
)

// CodeUnreadableManifest is a warning: a file such as tsconfig.json could not be
// used, so some imports may not resolve.
const CodeUnreadableManifest sdk.Code = "unreadable-manifest"

// Project is a working tree. Paths are relative to its root, which is ".". Its
// methods are not for concurrent use.
type Project struct {
	// Root is the root's absolute path, with forward slashes.
	Root   string
	Reader *textfile.Reader
	// Files are sorted by path.
	Files []*File
	// Folders are those that were entered, each after its parent.
	Folders     []*Folder
	Diagnostics []sdk.Diagnostic

	files   map[string]*File
	folders map[string]*Folder
	probed  map[string]bool
}

// Folder is a folder that the walk entered.
type Folder struct {
	Path   string
	Parent *Folder
	// Files are the source files directly inside, sorted by name.
	Files []*File

	entries []fs.DirEntry
	rules   *ignore.Rules
}

// Has reports whether the folder has an entry of that name, of any type.
func (f *Folder) Has(name string) bool {
	_, found := slices.BinarySearchFunc(f.entries, name, func(entry fs.DirEntry, name string) int {
		return strings.Compare(entry.Name(), name)
	})
	return found
}

// Join returns the path of an entry.
func (f *Folder) Join(name string) string {
	if f.Path == "." {
		return name
	}
	return f.Path + "/" + name
}

// File returns the source file at a clean path, or nil.
func (p *Project) File(path string) *File { return p.files[path] }

// Folder returns the folder at a clean path, or nil if it was not entered.
func (p *Project) Folder(path string) *Folder { return p.folders[path] }

// Exists reports whether anything is at a clean path, scanned or not. A path
// that may not be looked at is taken to exist.
func (p *Project) Exists(target string) bool {
	if !IsOutside(target) {
		folder, name := p.nearestFolder(target)
		if found := folder.Has(name); !found || folder.Join(name) == target {
			return found
		}
	}
	found, known := p.probed[target]
	if !known {
		_, err := p.Reader.Stat(target)
		found = !errors.Is(err, fs.ErrNotExist)
		p.probed[target] = found
	}
	return found
}

// Excluded reports whether the walk leaves out a clean path, or would if it
// existed. An import of such a path may be of something not yet built or installed.
func (p *Project) Excluded(target string) bool {
	if IsOutside(target) || p.folders[target] != nil {
		return false
	}
	folder, name := p.nearestFolder(target)
	if folder.Join(name) == target {
		return folder.ignores(target, false) || folder.Has(name) && p.files[target] == nil
	}
	return folder.Has(name) || folder.ignores(folder.Join(name), true) || folder.ignores(target, false) ||
		isForeign(name) || isOutputName(name) && folder.startsProject()
}

// nearestFolder returns the deepest entered folder above a path, and the name
// in it that leads to the path.
func (p *Project) nearestFolder(target string) (*Folder, string) {
	folder, start := p.Folders[0], 0
	for {
		name, _, more := strings.Cut(target[start:], "/")
		start += len(name) + 1
		if !more || p.folders[target[:start-1]] == nil {
			return folder, name
		}
		folder = p.folders[target[:start-1]]
	}
}

// IsOutside reports whether a clean path leaves the root.
func IsOutside(target string) bool {
	return target == ".." || strings.HasPrefix(target, "../") || strings.HasPrefix(target, "/")
}

// Above returns the nearest folder above the root that holds one of the names,
// such as "../..", or "". It does not leave the root's git repository.
func (p *Project) Above(names ...string) string {
	folder := "."
	for range strings.Count(p.Root, "/") {
		if p.Exists(path.Join(folder, ".git")) {
			break
		}
		folder = path.Join(folder, "..")
		for _, name := range names {
			if _, err := p.Reader.Stat(path.Join(folder, name)); err == nil {
				return folder
			}
		}
	}
	return ""
}

// Join is path.Join, except that a path which leaves the root and comes back is
// given from the root.
func (p *Project) Join(elements ...string) string {
	joined := path.Join(elements...)
	if !strings.HasPrefix(joined, "../") {
		return joined
	}
	if inside, ok := strings.CutPrefix(path.Join(p.Root, joined)+"/", p.Root+"/"); ok {
		return path.Clean(inside)
	}
	return joined
}

// Manifest reads a file that says how imports resolve, and gives it to parse.
// A failure of either becomes a warning.
func (p *Project) Manifest(file string, parse func(text []byte) error) {
	text, err := p.Reader.Text(file, sdk.LimitSourceFileBytes)
	if err == nil {
		if err = parse(text); err != nil && textfile.Conflict(text) != nil {
			err = textfile.Conflict(text)
		}
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		problem := textfile.Problem(file, err)
		problem.Severity, problem.Code = sdk.SeverityWarning, CodeUnreadableManifest
		problem.Message += "; imports that rely on it may not resolve"
		p.Diagnostics = append(p.Diagnostics, problem)
	}
}
