package footprint

import (
	"context"
	"io/fs"
	"path"
	"slices"
	"sync"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/attribution"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

// Load reads the graph, with [Content] beside what is needed, and each project's history.
func Load(ctx context.Context, session *query.Session, need query.Need) (*core.Graph, *Index, error) {
	history := attribution.NewLoader(ctx, &session.Layout)
	defer history.Close()
	return LoadWith(ctx, session, need, history)
}

// LoadWith is [Load] for a caller that has already started git.
func LoadWith(ctx context.Context, session *query.Session, need query.Need, loader *attribution.Loader) (*core.Graph, *Index, error) {
	need.Content |= Content
	graph, err := session.Load(ctx, need)
	if err != nil {
		return nil, nil, err
	}
	history, err := loader.Index(ctx, graph)
	if err != nil {
		return nil, nil, err
	}
	return graph, New(&session.Layout, graph, history, Trees(&session.Layout)), nil
}

// Tree reads a project's files, by their paths within it. It must be safe for concurrent use.
type Tree interface {
	// Text returns "" for a file that cannot be read.
	Text(path string) string
	// HasFile reports whether a path is that of a regular file.
	HasFile(path string) bool
	// Visited returns the files and folders that have been read so far.
	Visited() []string
}

// Trees returns the working tree of each project, by the project's name.
func Trees(layout *query.Layout) map[string]Tree {
	trees := map[string]Tree{}
	for _, project := range layout.Projects {
		trees[project.Name] = FolderTree(layout.Reader(project.Root))
	}
	return trees
}

// FolderTree returns the files below a reader's root.
func FolderTree(reader *textfile.Reader) Tree { return &folderTree{reader: reader} }

type folderTree struct {
	reader *textfile.Reader
	// listings maps a folder to its entries.
	listings sync.Map
}

var readBuffers = sync.Pool{New: func() any { return new([]byte) }}

// Text drops the error, which the scan of the code has already reported.
func (t *folderTree) Text(file string) string {
	buffer, _ := readBuffers.Get().(*[]byte)
	defer readBuffers.Put(buffer)
	raw, err := t.reader.Bytes(file, sdk.LimitSourceFileBytes, *buffer)
	if err != nil {
		return ""
	}
	*buffer = raw
	return string(textfile.Decode(raw))
}

// HasFile goes by the folder's listing, so a link is no file, and letter case counts on every system.
func (t *folderTree) HasFile(file string) bool {
	stored, known := t.listings.Load(path.Dir(file))
	if !known {
		stored, _ = t.reader.Dir(path.Dir(file))
		t.listings.Store(path.Dir(file), stored)
	}
	entries, _ := stored.([]fs.DirEntry)
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == path.Base(file) && entry.Type().IsRegular() })
}

func (t *folderTree) Visited() []string { return t.reader.Visited() }

// emptyTree stands in where a caller gives no files.
type emptyTree struct{}

func (emptyTree) Text(string) string  { return "" }
func (emptyTree) HasFile(string) bool { return false }
func (emptyTree) Visited() []string   { return nil }
