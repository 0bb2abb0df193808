package discovery

import (
	"os"
	"path"
	"path/filepath"
	"strings"
)

// FindMarker returns the first path below a folder that a source's marker matches, or "".
func FindMarker(folder, marker string) string {
	return findSegments(folder, strings.Split(path.Clean(marker), "/"), false)
}

// findSegments ignores case in a pattern, and below one.
func findSegments(folder string, segments []string, belowPattern bool) string {
	if len(segments) == 0 {
		return folder
	}
	if !belowPattern && !strings.ContainsAny(segments[0], "*?[") {
		entry := filepath.Join(folder, segments[0])
		if _, err := os.Lstat(entry); err != nil {
			return ""
		}
		return findSegments(entry, segments[1:], false)
	}
	// A folder that cannot be listed shows no marker.
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if matched, _ := path.Match(strings.ToLower(segments[0]), strings.ToLower(entry.Name())); matched {
			if found := findSegments(filepath.Join(folder, entry.Name()), segments[1:], true); found != "" {
				return found
			}
		}
	}
	return ""
}
