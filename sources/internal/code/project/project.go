// Package project finds a project's source files, and holds what the scanners
// learn of each.
package project

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/ignore"
)

// Project is a working tree. Paths are relative to its root, which is ".". Its
// methods are not for concurrent use.
type Project struct {
	// Root is the root's absolute path, with forward slashes.
	Root    string
	Reader  *textfile.Reader
	Options Options
	// WantsUses says that dependencies which no import states are asked for.
	WantsUses bool
	// WantsOutlines says that symbols are asked for, with the names that imports bring in.
	WantsOutlines bool
	// WantsReach says that what files may need beyond their edges is asked for.
	WantsReach bool
	// Files are those of the walk, sorted by path, and then those that were admitted.
	Files []*File
	// Folders are those that the walk entered, each after its parent.
	Folders     []*Folder
	Diagnostics []sdk.Diagnostic
	// OnAdmit scans a file that has just joined Files.
	OnAdmit func(file *File)

	isSource func(name string) bool
	limits   sdk.Limits
	deleted  deletedEntries

	files, assets     map[string]*File
	folders, unopened map[string]*Folder
	// links leads from a link to the path in the project that it stands for.
	links        map[string]string
	probed       map[string]bool
	indexFailure atomic.Pointer[error]
}

// Folder is a folder that has been listed.
type Folder struct {
	Path   string
	Parent *Folder
	// Files are the source files directly inside, sorted by name.
	Files []*File
	// OnDemand marks a folder, such as "vendor", whose files count only if they are imported.
	OnDemand bool

	entries []fs.DirEntry
	scope   *ignore.Scope
	// ignored marks a folder that is entered only for its tracked files.
	ignored bool
}

// Has reports whether the folder has an entry of that name, of any type.
func (f *Folder) Has(name string) bool { return f.entry(name) != nil }

func (f *Folder) entry(name string) fs.DirEntry {
	index, found := slices.BinarySearchFunc(f.entries, name, func(entry fs.DirEntry, name string) int {
		return strings.Compare(entry.Name(), name)
	})
	if !found {
		return nil
	}
	return f.entries[index]
}

// Entries lists all that is in the folder, sorted by name. The caller must not change the list.
func (f *Folder) Entries() []fs.DirEntry { return f.entries }

// Join returns the path of an entry.
func (f *Folder) Join(name string) string {
	if f.Path == "." {
		return name
	}
	return f.Path + "/" + name
}

// File returns the source file at a clean path, or nil.
func (p *Project) File(target string) *File {
	if found := p.files[target]; found != nil || p.folders[path.Dir(target)] != nil && p.links[target] == "" {
		return found
	}
	return p.files[p.realPath(target)]
}

// FileWithEnding returns the source file at a clean path with the first of the endings that gives one, or nil.
func (p *Project) FileWithEnding(stem string, endings []string) *File {
	for _, ending := range endings {
		if found := p.File(stem + ending); found != nil {
			return found
		}
	}
	return nil
}

// IsSource reports whether a scanner reads files of that name.
func (p *Project) IsSource(name string) bool { return p.isSource(name) }

// IsScanned reports whether the walk entered a folder.
func (p *Project) IsScanned(target string) bool {
	return p.folders[target] != nil && !p.folders[target].OnDemand
}

// Folder returns the folder at a clean path, or nil if it is not scanned.
func (p *Project) Folder(target string) *Folder {
	if found := p.folders[target]; found != nil || len(p.unopened)+len(p.links) == 0 {
		return found
	}
	return p.folders[p.realPath(target)]
}

// realPath opens the folders on the way to a path, and returns it without links.
func (p *Project) realPath(target string) string {
	for p.folders[target] == nil {
		_, _, next := p.nearestFolder(target)
		if resolved, isLink := p.links[next]; isLink {
			target = path.Join(resolved, target[len(next):])
		} else if folder := p.unopened[next]; folder != nil {
			p.open(folder)
		} else {
			break
		}
	}
	return target
}

// AnyFile returns the file of any type at a clean path, or nil if there is none or it is left out.
func (p *Project) AnyFile(target string) *File {
	target = p.realPath(target)
	if found := cmp.Or(p.files[target], p.assets[target]); found != nil {
		return found
	}
	folder, name, next := p.nearestFolder(target)
	entry := folder.entry(name)
	if next != target || entry == nil || !entry.Type().IsRegular() || p.LeavesOut(folder, name) {
		return nil
	}
	_, isDeleted := entry.(deletedEntry)
	p.assets[target] = &File{Index: unlisted, Path: target, Folder: folder, Deleted: isDeleted}
	return p.assets[target]
}

// LeavesOut reports whether git or the user excludes a file of a folder.
func (p *Project) LeavesOut(folder *Folder, name string) bool {
	return (&visit{tree: p, folder: folder}).leavesOut(folder.Join(name), false)
}

// Admit puts a file that the walk did not list into the graph, as something needs it.
func (p *Project) Admit(file *File) {
	if file != nil && file.Index == unlisted {
		file.Index = len(p.Files)
		p.Files = append(p.Files, file)
		p.OnAdmit(file)
	}
}

// At returns what an import of exactly this path leads to. A file beyond the root counts as an outside package.
func (p *Project) At(target string) Target {
	if IsOutside(target) {
		if info, err := p.Reader.Stat(target); err == nil && !info.IsDir() {
			return Target{External: target}
		}
	}
	found := p.AnyFile(target)
	return Target{File: found, Unresolved: found == nil && (p.Folder(target) != nil || !p.Exists(target)) && !p.Excluded(target)}
}

// Below returns the files of any type in a folder, and in those below it down to a depth.
func (p *Project) Below(target string, depth int, isWanted func(path string) bool) (files []*File) {
	folder := p.Folder(target)
	if folder == nil {
		return nil
	}
	for _, entry := range folder.entries {
		if inner := folder.Join(entry.Name()); entry.IsDir() && depth > 0 {
			files = append(files, p.Below(inner, depth-1, isWanted)...)
		} else if isWanted(inner) && p.AnyFile(inner) != nil {
			files = append(files, p.AnyFile(inner))
		}
	}
	return files
}

// Exists reports whether anything is at a clean path, scanned or not. A path
// that may not be looked at is taken to exist.
func (p *Project) Exists(target string) bool {
	if !IsOutside(target) {
		folder, name, next := p.nearestFolder(target)
		if found := folder.Has(name); !found || next == target {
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
	if target = p.realPath(target); IsOutside(target) || p.folders[target] != nil {
		return false
	}
	folder, name, next := p.nearestFolder(target)
	if p.Options.excludes(target) || folder.scope.Ignores(target, false) {
		return true
	}
	if next == target {
		return folder.Has(name) && p.files[target] == nil
	}
	return folder.Has(name) || folder.scope.Ignores(next, true) ||
		isInstalled(name) || folder.isOnDemand(name) || isOutputName(name) && folder.startsProject()
}

// nearestFolder returns the deepest listed folder above a path, and the name and
// the path of what in it leads on.
func (p *Project) nearestFolder(target string) (folder *Folder, name, next string) {
	folder = p.Folders[0]
	for start := 0; ; {
		name, _, more := strings.Cut(target[start:], "/")
		start += len(name) + 1
		inner := p.folders[target[:start-1]]
		if !more || inner == nil {
			return folder, name, target[:start-1]
		}
		folder = inner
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
