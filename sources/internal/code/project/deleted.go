package project

import (
	"io/fs"
	"path"
	"slices"
	"strings"
)

// deletedEntries holds, by folder, the files and folders to list as if they
// were still there, so that imports of them resolve.
type deletedEntries map[string][]fs.DirEntry

func entriesOf(files []string) deletedEntries {
	deleted := deletedEntries{}
	seen := map[string]bool{}
	for _, file := range files {
		for gone := file; fs.ValidPath(gone) && gone != "." && !seen[gone]; gone = path.Dir(gone) {
			seen[gone] = true
			deleted[path.Dir(gone)] = append(deleted[path.Dir(gone)], deletedEntry{name: path.Base(gone), isFolder: gone != file})
		}
	}
	return deleted
}

// restore adds a folder's deleted entries to its real ones.
func (d deletedEntries) restore(folder *Folder) {
	absent := slices.DeleteFunc(slices.Clone(d[folder.Path]), func(entry fs.DirEntry) bool { return folder.Has(entry.Name()) })
	if len(absent) > 0 {
		folder.entries = append(folder.entries, absent...)
		slices.SortFunc(folder.entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	}
}

type deletedEntry struct {
	name     string
	isFolder bool
}

func (e deletedEntry) Name() string               { return e.name }
func (e deletedEntry) IsDir() bool                { return e.isFolder }
func (e deletedEntry) Info() (fs.FileInfo, error) { return nil, fs.ErrNotExist }

func (e deletedEntry) Type() fs.FileMode {
	if e.isFolder {
		return fs.ModeDir
	}
	return 0
}
