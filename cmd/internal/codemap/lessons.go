package codemap

import (
	"path/filepath"
	"slices"

	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/safefile"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/codegraph"
)

func lessonFolders(session *query.Session) []string {
	roots := session.Roots()[1:]
	if !session.Listed {
		return roots
	}
	return append([]string{session.Base}, slices.DeleteFunc(roots, func(root string) bool { return root == session.Base })...)
}

func readLessons(session *query.Session, root string) ([]byte, error) {
	stored, err := session.Reader(root).Bytes(codegraph.LearningsFile, sdk.LimitDataBytes, nil)
	if err != nil && !textfile.Absent(err) {
		return nil, query.FileError(safefile.Relative(session.Base, filepath.Join(root, codegraph.LearningsFile)), err)
	}
	return stored, nil
}

// encodingWarnings names a file of lessons that is not UTF-8.
func encodingWarnings(session *query.Session, root string, stored []byte) []sdk.Diagnostic {
	reader := session.Reader(root)
	reader.Decode(safefile.Relative(session.Base, filepath.Join(root, codegraph.LearningsFile)), stored)
	return reader.Warnings()
}
