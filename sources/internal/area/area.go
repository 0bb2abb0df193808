// Package area names the part of a code base that a file belongs to.
package area

import "strings"

// CommonRoot returns the deepest folder, with its slash, that holds the first
// and the last of a sorted list of files, and so all of them.
func CommonRoot(first, last string) string {
	shared := 0
	for shared < min(len(first), len(last)) && first[shared] == last[shared] {
		shared++
	}
	return first[:strings.LastIndexByte(first[:shared], '/')+1]
}

// Of returns the file's first folder below root, or "." for a file directly in it.
func Of(file, root string) string {
	if folder, _, nested := strings.Cut(file[len(root):], "/"); nested {
		return folder
	}
	return "."
}
