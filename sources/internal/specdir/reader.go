// Package specdir holds what the sources share whose specs are files and folders
// of Markdown: reading those, and reporting what could not be read.
package specdir

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

// Content is all that a source of specs and tasks can read.
const Content = sdk.ContentSpecs | sdk.ContentTasks | sdk.ContentMentions | sdk.ContentProgress | sdk.ContentBodies | sdk.ContentFolders

// Reader reads files, and keeps what is wrong with them. It serves one goroutine.
type Reader struct {
	Files       *textfile.Reader
	Request     *sdk.LoadRequest
	Diagnostics []sdk.Diagnostic
	scratch     *Scratch
}

// Scratch is space that one goroutine reads file after file into.
type Scratch struct{ raw, text []byte }

// Load runs read, if the request wants anything that such a source has, and
// completes its reply.
func Load(ctx context.Context, request *sdk.LoadRequest, read func(*Reader, *sdk.LoadReply) error) (*sdk.LoadReply, error) {
	reply := &sdk.LoadReply{}
	reader := &Reader{Files: textfile.NewReader(request), Request: request}
	if ctx.Err() == nil && (request.Want == 0 || reader.Wants(Content|sdk.ContentRequirements)) {
		if err := read(reader, reply); err != nil {
			return nil, err
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if !reader.Wants(sdk.ContentFolders) {
		reply.Folders = nil
	}
	reply.Diagnostics = append(append(reader.Diagnostics, reply.Diagnostics...), reader.Files.Warnings()...)
	reply.Read = reader.Files.Visited()
	return reply, nil
}

const folderOption = "specs-dir"

// FolderOption declares the option that moves a source's folder, which --specs-dir sets.
func FolderOption(description, usual string) sdk.Option {
	return sdk.Option{Name: folderOption, Description: description, Default: usual}
}

// Home returns the folder that the [FolderOption] names, or else the usual one. A named folder that is absent is reported.
func (r *Reader) Home(usual string) (folder string, isNamed bool) {
	folder = r.Request.Options[folderOption]
	if !r.Request.IsSet(folderOption) || folder == "" {
		return usual, false
	}
	if relative, err := filepath.Rel(r.Request.Root, folder); err == nil {
		folder = relative
	}
	folder = path.Clean(filepath.ToSlash(folder))
	if _, err := r.Files.Stat(folder); textfile.Absent(err) {
		problem := textfile.Problem(folder, err)
		problem.Fix = "correct the option " + folderOption
		r.Diagnostics = append(r.Diagnostics, problem)
	}
	return folder, true
}

// Fork returns a reader for another goroutine. scratch may be nil.
func (r *Reader) Fork(scratch *Scratch) Reader {
	return Reader{Files: r.Files, Request: r.Request, scratch: scratch}
}

// Wants reports whether the request asks for any of some content.
func (r *Reader) Wants(content sdk.Content) bool { return r.Request.Want.Any(content) }

// Folder is a folder's listing.
type Folder struct {
	Path    string
	Entries []fs.DirEntry
	// Unreadable says that the folder is there, but could not be listed.
	Unreadable bool
}

// List lists a folder. One that is absent is empty.
func (r *Reader) List(folder string) Folder {
	entries, err := r.Files.Dir(folder)
	if err == nil || textfile.Absent(err) {
		return Folder{Path: folder, Entries: entries}
	}
	r.Diagnostics = append(r.Diagnostics, textfile.Problem(folder, err))
	return Folder{Path: folder, Unreadable: true}
}

// File returns the path of the entry with this name in any letter case, or "".
func (f Folder) File(name string) string {
	found := ""
	for _, entry := range f.Entries {
		if entry.Name() == name || found == "" && strings.EqualFold(entry.Name(), name) {
			found = path.Join(f.Path, entry.Name())
		}
	}
	return found
}

// Folders returns the paths of the entries that may be folders, except hidden ones.
func (f Folder) Folders() []string {
	var paths []string
	for _, entry := range f.Entries {
		if (entry.IsDir() || entry.Type()&fs.ModeSymlink != 0) && entry.Name()[0] != '.' {
			paths = append(paths, path.Join(f.Path, entry.Name()))
		}
	}
	return paths
}

// Below returns the part of a path that lies below a folder.
func Below(folder, file string) string { return strings.TrimPrefix(file, folder+"/") }

// Data returns the text of a file that need not exist, or nil.
func (r *Reader) Data(file string) []byte {
	text, err := r.Files.Text(file, sdk.LimitDataBytes)
	if err != nil && !textfile.Absent(err) {
		r.Diagnostics = append(r.Diagnostics, textfile.Problem(file, err))
	}
	return text
}

// Markdown returns the text of a file, which lasts until the next is read. A file
// that holds binary data or a merge conflict is an error.
func (r *Reader) Markdown(file string) ([]byte, error) {
	if r.scratch == nil {
		r.scratch = &Scratch{}
	}
	raw, err := r.Files.Bytes(file, sdk.LimitSourceFileBytes, r.scratch.raw)
	if err != nil {
		return nil, err
	}
	r.scratch.raw = raw
	text := r.Files.DecodeInto(&r.scratch.text, file, raw)
	if before, _, isBinary := bytes.Cut(text, []byte{0}); isBinary {
		return nil, &textfile.SyntaxError{Line: 1 + bytes.Count(before, []byte("\n")), Cause: "the file holds binary data"}
	}
	if marker := []byte("<<<<<<< "); bytes.Contains(text, marker) {
		for number, line := range textfile.Prose(text) {
			if bytes.HasPrefix(line, marker) {
				return nil, &textfile.SyntaxError{Line: number, Cause: "unresolved merge conflict markers"}
			}
		}
	}
	// Pasted text brings these, and no editor shows them.
	for _, pair := range [...][2]string{{"\u00a0", " "}, {"\u200b", ""}} {
		if bytes.Contains(text, []byte(pair[0])) {
			text = bytes.ReplaceAll(text, []byte(pair[0]), []byte(pair[1]))
		}
	}
	return text, nil
}

// Glob returns the files below a folder that match a pattern, sorted. "**" does
// not follow links, nor enter hidden folders and node_modules.
func (r *Reader) Glob(folder, pattern string) []string {
	if !IsPattern(pattern) {
		return nil
	}
	// listedFS reports the faults.
	files, _ := doublestar.Glob(listedFS{r, folder}, pattern, doublestar.WithFilesOnly(), doublestar.WithNoFollow())
	for i, file := range files {
		files[i] = path.Join(folder, file)
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// IsPattern reports whether [Reader.Glob] takes a pattern. Each choice of its braces is
// searched for in turn, so their product is bounded.
func IsPattern(pattern string) bool {
	const mostChoices = 1000
	choices := 1
	for _, group := range strings.Split(pattern, "{")[1:] {
		if choices *= 1 + strings.Count(group, ","); choices > mostChoices {
			return false
		}
	}
	return doublestar.ValidatePattern(pattern)
}

// listedFS lets a pattern be matched through the reader, which confines and records each path.
type listedFS struct {
	reader *Reader
	root   string
}

func (listedFS) Open(string) (fs.File, error) { return nil, errors.ErrUnsupported }

func (l listedFS) Stat(name string) (fs.FileInfo, error) {
	info, err := l.reader.Files.Stat(path.Join(l.root, name))
	if err != nil {
		l.reader.List(path.Join(l.root, name))
	}
	return info, err
}

func (l listedFS) ReadDir(name string) ([]fs.DirEntry, error) {
	return slices.DeleteFunc(l.reader.List(path.Join(l.root, name)).Entries, func(entry fs.DirEntry) bool {
		return entry.IsDir() && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules")
	}), nil
}
