package textfile

import (
	"cmp"
	"io/fs"
	"net/url"
	"path"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/spectool/spectool/sdk"
)

// Mentions returns an [sdk.Mentions] edge from the node for each file or folder
// of the project that a code span or link names in markdown, which is the text
// of file. A path that does not exist is kept, with [sdk.MarkGone], if it
// plainly was a file: it has an extension, and its first folder exists.
func (r *Reader) Mentions(node, file string, markdown []byte) []sdk.Edge {
	var edges []sdk.Edge
	seen := map[string]bool{file: true}
	for number, line := range Prose(markdown) {
		for text, isLink := range spansAndLinks(string(line)) {
			target, marks := r.locate(cleanMention(text, isLink), path.Dir(file), isLink)
			if target == "" || seen[target] {
				continue
			}
			seen[target] = true
			edges = append(edges, sdk.Edge{
				From: node, To: strings.Clone(target), Kind: sdk.Mentions, Role: sdk.RoleAssociation,
				Marks: marks, File: file, Line: number,
			})
		}
	}
	return edges
}

// cleanMention strips what may follow a path: a fragment, a line or a symbol.
func cleanMention(text string, isLink bool) string {
	const longestPath = 1024
	if len(text) > longestPath || strings.Contains(text, "://") {
		return ""
	}
	if end := strings.IndexAny(text, "#?:"); end >= 0 {
		if text[end] == ':' && path.Ext(text[:end]) == "" {
			return ""
		}
		text = text[:end]
	}
	if isLink {
		if unescaped, err := url.PathUnescape(text); err == nil {
			text = unescaped
		}
	}
	text = strings.ReplaceAll(strings.TrimSpace(text), `\`, "/")
	for _, everything := range []string{"/**/*", "/**", "/*"} {
		text = strings.TrimSuffix(text, everything)
	}
	if strings.Trim(text, "./") == "" {
		return ""
	}
	return norm.NFC.String(text)
}

// locate reads a link from its document's folder first, and a code span from
// the root first.
func (r *Reader) locate(mention, folder string, isLink bool) (string, sdk.Marks) {
	if mention == "" {
		return "", 0
	}
	fromRoot := path.Clean(strings.TrimPrefix(mention, "/"))
	fromDocument := path.Join(folder, mention)
	candidates := []string{fromRoot}
	switch {
	case mention[0] == '/' && !isLink && path.Ext(mention) == "":
		return "", 0 // a slash command or a route
	case mention[0] == '/':
	case isLink:
		candidates = []string{fromDocument, fromRoot}
	case strings.HasPrefix(mention, "./"), strings.HasPrefix(mention, "../"):
		candidates = append(candidates, fromDocument)
	}
	if r.outer != "" {
		candidates = append(candidates, path.Join(r.outer, fromRoot))
	}
	for _, candidate := range candidates {
		if found := cmp.Or(r.find(candidate), r.deleted[candidate]); found != "" {
			return found, 0
		}
	}
	first, _, nested := strings.Cut(candidates[0], "/")
	if nested && len(path.Ext(mention)) > 1 && !strings.ContainsAny(mention, " *<>{}$|…") &&
		!strings.Contains(mention, "...") && r.find(first) == first+"/" {
		return candidates[0], sdk.MarkGone
	}
	return "", 0
}

func withFolders(files []string) map[string]string {
	paths := make(map[string]string, len(files))
	for _, file := range files {
		paths[file] = file
		for folder := path.Dir(file); folder != "." && paths[folder] == ""; folder = path.Dir(folder) {
			paths[folder] = folder + "/"
		}
	}
	return paths
}

// listing maps a folder's composed names to its entries. It is nil if the folder
// could not be listed.
type listing map[string]fs.DirEntry

// find returns the path as it is on disk, with a slash after a folder, or "".
// It goes by listings, since most code spans are not paths and a system call for
// each would be wasted.
func (r *Reader) find(target string) string {
	found := "."
	isFolder := true
	for name := range strings.SplitSeq(target, "/") {
		if !isFolder {
			return ""
		}
		if name == ".." {
			if found = path.Join(found, name); !strings.HasPrefix(r.outer+"/", found+"/") {
				return ""
			}
			continue
		}
		names := r.list(found)
		if names == nil && found != "." {
			return target // It is not known to be gone.
		}
		entry, ok := names[name]
		if !ok {
			return ""
		}
		found = path.Join(found, entry.Name())
		isFolder = entry.IsDir()
	}
	if path.Base(found) == ".." {
		return ""
	}
	if isFolder {
		return found + "/"
	}
	return found
}

func (r *Reader) list(folder string) listing {
	stored, _ := r.listings.Load(folder)
	if known, ok := stored.(listing); ok {
		return known
	}
	entries, err := r.Dir(folder)
	names := make(listing, len(entries))
	if err != nil && !Absent(err) {
		problem := Problem(folder, err)
		problem.Severity = sdk.SeverityWarning
		problem.Message = "the paths that specs name in this folder were not checked, as it " + problem.Message
		r.warn(problem)
		names = nil
	}
	for _, entry := range entries {
		names[norm.NFC.String(entry.Name())] = entry
	}
	r.listings.Store(folder, names)
	return names
}
