// Package safefile writes files so that a crash or a full disk leaves the old
// one whole, and a project's links cannot redirect the write.
package safefile

import (
	"bufio"
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/spectool/spectool/core/query"
)

// Resolve follows the links of an absolute path whose last parts may not exist
// yet. It fails if a link inside one of the projects leads out of them all.
func Resolve(path string, projects []string) (string, error) {
	parent := filepath.Dir(path)
	if parent == path {
		return path, nil
	}
	parent, err := Resolve(parent, projects)
	if err != nil {
		return "", err
	}
	path = filepath.Join(parent, filepath.Base(path))
	if !isLink(path) {
		return path, nil
	}
	inProject := func(path string) bool {
		return slices.ContainsFunc(projects, func(project string) bool { return Within(project, path) })
	}
	target, _ := filepath.EvalSymlinks(path) // empty for a link that leads nowhere
	switch {
	case target == "" && !inProject(path):
		return path, nil
	case target == "":
		return "", query.Errorf(query.BadPath, "%s is a link that leads nowhere, so it is not written", filepath.Base(path))
	case inProject(path) && !inProject(target):
		return "", query.Errorf(query.BadPath, "%s is a link that leaves the project, so it is not written", filepath.Base(path))
	}
	return target, nil
}

func isLink(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode()&fs.ModeSymlink != 0
}

// Write replaces the file at an absolute path with data. See [Stream].
func Write(path string, projects []string, data []byte) error {
	return Stream(path, projects, writing(data))
}

// Update is [Write] for data that was made from the file's old content. It
// refuses if the file has changed since, so that no edit is erased.
func Update(path string, projects []string, old, data []byte) error {
	return replace(path, projects, writing(data), func(target string) error {
		now, err := os.ReadFile(target)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if !bytes.Equal(now, old) {
			return query.Errorf(query.BadPath, "%s changed while spectool was running, so it is not written", filepath.Base(path)).
				Try("The edit is kept. Run the command again.")
		}
		return nil
	})
}

func writing(data []byte) func(io.Writer) error {
	return func(out io.Writer) error {
		_, err := out.Write(data)
		return err
	}
}

// Stream replaces the file at an absolute path with what produce writes, or
// leaves it as it was. The file keeps its permissions. projects are absolute
// and free of links.
func Stream(path string, projects []string, produce func(io.Writer) error) error {
	return replace(path, projects, produce, func(string) error { return nil })
}

// replace calls check at the last moment before the file is replaced.
func replace(path string, projects []string, produce func(io.Writer) error, check func(target string) error) error {
	target, err := Resolve(path, projects)
	if err != nil {
		return err
	}
	old, statErr := os.Stat(target)
	if statErr == nil && !old.Mode().IsRegular() {
		return query.Errorf(query.BadPath, "%s is not a regular file, so it is not written", filepath.Base(path))
	}
	name := filepath.Join(filepath.Dir(target), ".spectool-"+rand.Text()+".tmp")
	temporary, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return writeError(path, err)
	}
	if statErr == nil {
		_ = temporary.Chmod(old.Mode().Perm()) // some file systems have no modes
	}
	if err = fill(temporary, produce); err == nil {
		err = check(target)
	}
	if err == nil {
		err = os.Rename(temporary.Name(), target)
	}
	if err != nil {
		_ = os.Remove(temporary.Name())
		return writeError(path, err)
	}
	return nil
}

func fill(file *os.File, produce func(io.Writer) error) error {
	buffered := bufio.NewWriterSize(file, 64<<10)
	err := produce(buffered)
	if err == nil {
		err = buffered.Flush()
	}
	if err == nil {
		err = file.Sync()
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	return err
}

// writeError names the file that was meant, not the temporary one.
func writeError(path string, err error) error {
	if access, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write %s: %w", path, access.Err)
	}
	return err
}
