package affected

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/footprint"
	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

// addEdits records the specs whose text is in a changed file. It returns the work that certainly changed.
func (i *impact) addEdits(ctx context.Context, c *change, file string, owners []core.Vertex, isTyped bool) (edits []footprint.Edit) {
	isCertain := len(owners) == 1
	if !isCertain && !isTyped {
		owners, isCertain = i.changedOwners(ctx, c, file, owners)
	}
	for _, v := range owners {
		spec := i.newSpec(v, byOwnFile)
		spec.File = i.graph.Origin(v).Path(file)
		spec.Reason = "its text is in " + spec.File + ", with that of others"
		if isCertain {
			spec.Reason = footprint.EditReason(i.graph.Node(spec.work), spec.File)
			edits = append(edits, footprint.Edit{Work: v, File: spec.File})
		}
		if i.graph.Node(v).File == file {
			spec.Line = i.graph.Node(v).Line
		}
		i.edited = append(i.edited, spec)
	}
	return edits
}

// changedOwners narrows the work in a shared file to that whose own lines differ
// from the earlier version's. It returns them all if it cannot compare.
func (i *impact) changedOwners(ctx context.Context, c *change, file string, owners []core.Vertex) (changed []core.Vertex, ok bool) {
	current, err := i.session.Reader(c.project.Root).Text(file, sdk.LimitDataBytes)
	if !c.isCheckedOut {
		current, ok = c.version(ctx, c.to, file)
	}
	if c.isCheckedOut && err != nil || !c.isCheckedOut && !ok {
		return owners, false
	}
	before, ok := c.version(ctx, c.from, file)
	if !ok {
		return owners, false
	}
	starts := map[int][]core.Vertex{}
	for _, v := range owners {
		node := i.graph.Node(v)
		if node.File == file {
			starts[node.Line] = append(starts[node.Line], v)
		}
		for _, passage := range node.Body {
			if passage.File == file && !passage.Embedded {
				starts[passage.Line] = append(starts[passage.Line], v)
			}
		}
	}
	if len(starts[0]) > 0 {
		return owners, false
	}
	for _, line := range changedParts(string(before), string(current), slices.Sorted(maps.Keys(starts))) {
		changed = append(changed, starts[line]...)
	}
	return changed, true
}

// version returns a file's text at a commit.
func (c *change) version(ctx context.Context, commit, file string) (text []byte, ok bool) {
	err := c.repository.Versions(ctx, []git.Version{{Commit: commit, Path: file}}, func(_ int, content []byte) {
		text = textfile.Decode(content)
		ok = true
	})
	return text, ok && err == nil
}

// changedParts returns the first lines of the parts of a text that an earlier text lacks. starts is the
// sorted first lines of all its parts. A part ends at the next one, or at a line that is indented less.
func changedParts(before, after string, starts []int) (changed []int) {
	earlier := strings.Split(before, "\n")
	lines := strings.Split(after, "\n")
	places := map[string][]int{}
	for at, line := range earlier {
		places[bare(line)] = append(places[bare(line)], at)
	}
	byFrequency := func(a, b string) int { return cmp.Compare(len(places[bare(a)]), len(places[bare(b)])) }
	for n, start := range starts {
		end := len(lines)
		if n+1 < len(starts) {
			end = min(end, starts[n+1]-1)
		}
		if start < 1 || start > end {
			continue
		}
		part := ownLines(lines[start-1 : end])
		rarest := slices.Index(part, slices.MinFunc(part, byFrequency))
		if !slices.ContainsFunc(places[bare(part[rarest])], func(at int) bool {
			first := at - rarest
			return first >= 0 && first+len(part) <= len(earlier) &&
				slices.EqualFunc(part, earlier[first:first+len(part)], func(a, b string) bool { return bare(a) == bare(b) })
		}) {
			changed = append(changed, start)
		}
	}
	return changed
}

// ownLines keeps the first line, and drops the blank ones at the end.
func ownLines(lines []string) []string {
	indent := func(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
	end := 1
	for at, line := range lines {
		if bare(line) == "" {
			continue
		} else if indent(line) < indent(lines[0]) {
			break
		}
		end = at + 1
	}
	return lines[:end]
}

// bare drops the comma that a line of JSON gains when another follows it.
func bare(line string) string { return strings.TrimRight(line, ", \t\r") }
