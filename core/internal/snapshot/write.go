package snapshot

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// write creates the pending paths, and reports whether there were any. It writes
// through an [os.Root], since a commit can hold any path or link.
func (c *projectCopy) write(ctx context.Context) (wrote bool, err error) {
	for len(c.pending.folders)+len(c.pending.placeholders)+len(c.pending.files) > 0 { // Writing a link queues its target.
		next := c.pending
		c.pending = batch{}
		wrote = true
		for _, name := range next.folders {
			err = cmp.Or(err, c.folder.MkdirAll(name, 0o700))
		}
		for _, name := range list.Filter(next.placeholders, func(name string) bool { return !c.copied[name] }) {
			err = cmp.Or(err, c.folder.WriteFile(name, nil, 0o600))
		}
		if err == nil && len(next.files) > 0 {
			err = c.copyFiles(ctx, next.files)
		}
		if err != nil {
			return false, err
		}
	}
	return wrote, nil
}

// copyFiles takes each file from git or from the working tree. A filtered file is always
// taken from the working tree, since only the repository's own program could decode its blob.
func (c *projectCopy) copyFiles(ctx context.Context, files []git.Entry) (err error) {
	var filtered map[string]bool
	if !c.fromDisk {
		if filtered, err = c.repository.Filtered(ctx, list.Map(files, func(entry git.Entry) string { return entry.Path })); err != nil {
			return err
		}
	}
	var onDisk, inGit []git.Entry
	for _, entry := range files {
		switch {
		case filtered[entry.Path]:
			c.filtered = append(c.filtered, entry.Path)
			if _, err := os.Lstat(filepath.Join(c.project.Root, entry.Path)); err == nil {
				onDisk = append(onDisk, entry)
			}
		case c.fromDisk && !entry.Sparse:
			onDisk = append(onDisk, entry)
		default:
			inGit = append(inGit, entry)
		}
	}
	if err := c.copyFromDisk(onDisk); err != nil || len(inGit) == 0 {
		return err
	}
	return c.repository.Blobs(ctx, inGit, func(entry git.Entry, _ int64, content io.Reader) error { return c.store(entry, content) })
}

func (c *projectCopy) copyFromDisk(files []git.Entry) error {
	for _, entry := range files {
		source := filepath.Join(c.project.Root, entry.Path)
		info, err := os.Lstat(source)
		switch {
		case err != nil:
		case info.Mode()&fs.ModeSymlink != 0:
			var target string
			if target, err = os.Readlink(source); err == nil {
				err = c.link(entry.Path, filepath.ToSlash(target))
			}
		case info.Mode().IsRegular():
			var file *os.File
			if file, err = os.Open(source); err == nil {
				err = errors.Join(c.store(git.Entry{Path: entry.Path}, file), file.Close())
			}
		}
		if err != nil {
			return query.FileError(path.Join(c.project.Folder, entry.Path), err)
		}
	}
	return nil
}

// store cuts a file just past the limit, so that its source still finds it too large.
func (c *projectCopy) store(entry git.Entry, content io.Reader) error {
	data, err := io.ReadAll(io.LimitReader(content, int64(c.limits.Of(sdk.LimitDataBytes))+1))
	if err != nil {
		return err
	}
	if entry.Mode == git.ModeLink {
		return c.link(entry.Path, string(data))
	}
	return c.folder.WriteFile(entry.Path, data, 0o600)
}

// link creates a symbolic link. One that leaves the project is left dangling, so that its source reports it.
func (c *projectCopy) link(name, target string) error {
	inProject := path.Join(path.Dir(name), target)
	if path.IsAbs(target) || !filepath.IsLocal(inProject) {
		target = ".outside-the-project"
	} else {
		c.wantPath(inProject)
	}
	c.hasLinks = true
	_ = c.folder.Remove(name) // It may exist as a placeholder.
	return c.folder.Symlink(target, name)
}
