package docsite

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"io/fs"
	"os"
	"path"
	"strings"

	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/lazy"
	"github.com/spectool/spectool/sdk/textfile"
)

// temporaryName is the form of the name that package safefile writes a page under, before it renames it.
var temporaryName = lazy.Regexp(`^\.spectool-[A-Z2-7]{26}\.tmp$`)

// list lists the folders that hold pages, and follows no link within them.
// leftovers are the temporary files of a build that was killed.
func (f Folder) list(ctx context.Context) (found inventory, leftovers []string, err error) {
	found = inventory{}
	var regular []*entry
	for _, folder := range [...]string{".", specFolder, areaFolder} {
		info, err := os.Lstat(f.absolute(folder))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err == nil && !info.IsDir() {
			return nil, nil, query.Errorf(query.BadPath, "%s is a link or a file, so no pages are written into it", path.Join(f.Name, folder))
		}
		listed, err := os.ReadDir(f.absolute(folder))
		if err != nil {
			return nil, nil, f.readError(folder, err)
		}
		for _, item := range listed {
			file := &entry{path: path.Join(folder, item.Name())}
			if item.Type().IsRegular() && temporaryName().MatchString(item.Name()) {
				leftovers = append(leftovers, file.path)
			}
			// Of two that differ in case, ours is in lower case and so comes last.
			if couldBePage(file.path) {
				found[strings.ToLower(file.path)] = file
				if item.Type().IsRegular() {
					regular = append(regular, file)
				}
			}
		}
	}
	reader := textfile.NewReader(&sdk.LoadRequest{Root: f.Path, Limits: f.Limits})
	for _, file := range regular {
		if err := cmp.Or(ctx.Err(), f.identify(reader, file)); err != nil {
			return nil, nil, err
		}
	}
	return found, leftovers, nil
}

// identify finds out whether a file is a page of ours.
func (f Folder) identify(reader *textfile.Reader, file *entry) error {
	raw, err := reader.Bytes(file.path, sdk.LimitDataBytes, nil)
	if err != nil {
		return f.readError(file.path, err)
	}
	// Git may have checked a page out with other line ends.
	text := bytes.ReplaceAll(raw, []byte("\r\n"), []byte("\n"))
	version := markedVersion(text, file.path)
	if version > markVersion {
		return query.Errorf(query.BadPath, "%s was written by a later spectool", path.Join(f.Name, file.path)).
			Try("Upgrade, or delete the generated pages.")
	}
	file.ours = version > 0
	file.sum = sha256.Sum256(text)
	return nil
}

func (f Folder) readError(file string, err error) error {
	return query.Errorf(query.BadPath, "%s: %s", path.Join(f.Name, file), textfile.Problem(file, err).Message)
}

// entry is something in the folder whose name a page could have.
type entry struct {
	path string
	// ours is set for a page that we wrote, and sum is then that of its text.
	ours, wanted bool
	sum          [sha256.Size]byte
}

// inventory is keyed by lower-case path, as some file systems ignore case.
type inventory map[string]*entry
