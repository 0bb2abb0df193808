package docsite

import (
	"bytes"
	"strconv"
	"strings"
)

// A page ends with a mark: a link definition that nothing uses, which is the one
// kind of comment that Markdown and MDX share. It holds the page's own path, so
// that a copy under another name belongs to whoever made it.
const (
	markStart   = "\n[//]: # \"spectool-page "
	markVersion = 1
)

func markOf(path string) string {
	return markStart + strconv.Itoa(markVersion) + " " + path + " is generated: edits will be lost\"\n"
}

// markedVersion returns the version of the mark in the file at a path, or 0 if
// the file is not a page that was written there.
func markedVersion(text []byte, path string) int {
	at := bytes.LastIndex(text, []byte(markStart))
	if at < 0 {
		return 0
	}
	mark, _, _ := bytes.Cut(text[at+len(markStart):], []byte(`"`))
	words := strings.SplitN(string(mark), " ", 3)
	version, err := strconv.Atoi(words[0])
	if err != nil || version <= markVersion && (version < 1 || len(words) < 2 || words[1] != path) {
		return 0
	}
	return version
}
