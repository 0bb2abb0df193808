package mcpserver

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spectool/spectool/core/safefile"
)

// inOtherWorktrees returns a folder's place in every worktree of its repository, and the folder
// that git keeps for them all. It reads git's own files, since it runs for every call.
func inOtherWorktrees(folder string) (places []string) {
	top := folder
	for !exists(filepath.Join(top, ".git")) {
		if top == filepath.Dir(top) {
			return nil
		}
		top = filepath.Dir(top)
	}
	common := filepath.Join(top, ".git")
	if !isFolder(common) {
		common = filepath.Dir(filepath.Dir(followPointer(common)))
	}
	tops := worktreesOf(common)
	if !slices.Contains(tops, top) { // It points at a repository that does not know it.
		return nil
	}
	for _, other := range tops {
		// A link in another worktree could lead anywhere.
		if place := filepath.Join(other, safefile.Relative(top, folder)); place == safefile.RealPath(place) {
			places = append(places, place)
		}
	}
	if folder == top && common == safefile.RealPath(common) {
		places = append(places, common)
	}
	return places
}

// worktreesOf takes git's common folder. A linked worktree counts only if it and the
// repository point at each other, so that a forged file opens no other folder.
func worktreesOf(common string) (tops []string) {
	if filepath.Base(common) == ".git" {
		tops = append(tops, filepath.Dir(common))
	}
	entries, _ := os.ReadDir(filepath.Join(common, "worktrees"))
	for _, entry := range entries {
		record := filepath.Join(common, "worktrees", entry.Name())
		if dotGit := followPointer(filepath.Join(record, "gitdir")); followPointer(dotGit) == record {
			tops = append(tops, filepath.Dir(dotGit))
		}
	}
	return tops
}

// followPointer returns the path in one of git's one-line files, or "".
func followPointer(file string) string {
	const maxBytes = 8 << 10
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() || info.Size() > maxBytes {
		return ""
	}
	text, _ := os.ReadFile(file)
	target := filepath.FromSlash(strings.TrimSpace(strings.TrimPrefix(string(text), "gitdir:")))
	if !filepath.IsAbs(target) {
		target = filepath.Join(filepath.Dir(file), target)
	}
	return safefile.RealPath(target)
}
