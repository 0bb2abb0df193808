package review

import (
	"slices"
	"strings"

	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/sdk"
)

// ChangedSymbols returns the innermost declaration around each changed line of a file, each once and in the order of the file.
func ChangedSymbols(file *sdk.Node, patch *git.Patch) (changed []sdk.Symbol) {
	// owners has, for each line, 1 plus the index of its declaration. An inner one comes later, and so overwrites the outer.
	var owners []int
	for i, symbol := range file.Symbols {
		end := max(symbol.Line, symbol.EndLine)
		owners = append(owners, make([]int, max(0, end+1-len(owners)))...)
		for line := symbol.Line; line <= end; line++ {
			owners[line] = i + 1
		}
	}
	ownerOf := func(line int) int {
		if line >= len(owners) {
			return 0
		}
		return owners[line]
	}
	var found []int
	isAdded := map[int]bool{}
	for _, line := range patch.Added {
		isAdded[line.Number] = true
		if strings.TrimSpace(line.Text) != "" {
			found = append(found, ownerOf(line.Number))
		}
	}
	for i, line := range patch.Removed {
		isFirst := i == 0 || patch.Removed[i-1].Number != line.Number
		// Lines that went from the end of a declaration are indented, unlike the start of a next one.
		wasInside := ownerOf(line.Number) == ownerOf(line.Number+1) || strings.TrimLeft(line.Text, " \t") != line.Text
		if isFirst && wasInside && !isAdded[line.Number+1] {
			found = append(found, ownerOf(line.Number))
		}
	}
	slices.Sort(found)
	for _, owner := range slices.Compact(found) {
		if owner > 0 {
			changed = append(changed, file.Symbols[owner-1])
		}
	}
	return changed
}
