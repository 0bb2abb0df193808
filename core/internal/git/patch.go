package git

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/spectool/spectool/sdk/lazy"
)

// Patch is the lines that a change added to a file and removed from it.
type Patch struct {
	Added []Line
	// Removed have the number of the line that now stands before them.
	Removed []Line
}

// Text joins the added lines and the removed ones.
func (p *Patch) Text() string { return Join(slices.Concat(p.Added, p.Removed)) }

// Join returns the text of some lines.
func Join(lines []Line) string {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(line.Text + "\n")
	}
	return text.String()
}

// Line is a line of text, without its end. Number counts from 1 in the later version.
type Line struct {
	Number int
	Text   string
}

// Patches compares some files at two commits, or with an empty to at a commit and in the working tree. A moved
// file is under its new path if both paths are given. An untracked file has no patch, nor has one in a submodule.
func (r *Repository) Patches(ctx context.Context, from, to string, paths []string) (map[string]*Patch, error) {
	const pathsPerCall = 400 // This keeps a command line short enough for any system.
	patches := map[string]*Patch{}
	if from == "" || len(paths) == 0 {
		return patches, nil
	}
	git, err := r.git.withoutFilters(ctx)
	if err != nil {
		return nil, err
	}
	flags := []string{"--unified=0", "--text", "--find-renames", "--relative", "--no-prefix", "--no-ext-diff", "--no-textconv", from}
	args := slices.Concat([]string{"diff-tree", "-r"}, flags, []string{to, "--"})
	if to == "" {
		args = slices.Concat([]string{"diff-index"}, flags, []string{"--"})
	}
	for some := range slices.Chunk(paths, pathsPerCall) {
		output, err := git.run(ctx, slices.Concat(args, some)...)
		if err != nil {
			return nil, err
		}
		parsePatches(output, patches)
	}
	return patches, nil
}

var hunkHeader = lazy.Regexp(`^@@ -\S+ \+(\d+)(,0)?`)

func parsePatches(output string, patches map[string]*Patch) {
	patch := &Patch{}
	inHunk := false
	// before is the number of the last line of the later version that has been passed.
	before := 0
	for line := range strings.Lines(output) {
		line = strings.TrimRight(line, "\r\n")
		switch {
		case strings.HasPrefix(line, "diff "):
			patch = &Patch{}
			inHunk = false
		case strings.HasPrefix(line, "@@ "):
			if header := hunkHeader().FindStringSubmatch(line); header != nil {
				inHunk = true
				if before, _ = strconv.Atoi(header[1]); header[2] == "" {
					before--
				}
			}
		case inHunk && strings.HasPrefix(line, "+"):
			before++
			patch.Added = append(patch.Added, Line{before, line[1:]})
		case inHunk && strings.HasPrefix(line, "-"):
			patch.Removed = append(patch.Removed, Line{before, line[1:]})
		case !inHunk:
			for _, lead := range []string{"--- ", "+++ ", "rename to "} {
				if path, ok := strings.CutPrefix(line, lead); ok && path != "/dev/null" {
					patches[unquotePath(path)] = patch
				}
			}
		}
	}
}

// unquotePath undoes git's C quoting, and drops the tab that it puts after a path with a space.
func unquotePath(path string) string {
	path = strings.TrimSuffix(path, "\t")
	if unquoted, err := strconv.Unquote(path); err == nil && path[0] == '"' {
		return unquoted
	}
	return path
}
