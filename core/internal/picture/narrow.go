// Package picture adds to a question's picture what some renderers need: advice on
// shrinking it, and the details of its nodes.
package picture

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

func advise(before, flag, value string) *sdk.Advice {
	return &sdk.Advice{Before: before, Arguments: []sdk.Argument{{Name: flag, Value: value}}}
}

// Nearest is the advice for a question that takes a depth.
func Nearest() *sdk.Advice { return advise("draw only the nearest with ", "depth", "1") }

// FewerFolders is the advice for a question that can collapse files into folders. It is nil unless most nodes are code.
func FewerFolders(picture *sdk.Picture) *sdk.Advice {
	switch {
	case mostly(picture, isCode):
		return advise("draw folders in place of files with ", "collapse", strconv.Itoa(FolderDepth(picture)))
	case mostly(picture, isFolder):
		return advise("draw fewer folders with a lower ", "collapse", "")
	default:
		return nil
	}
}

// FewerNodes is the advice for render. It is nil if no flag would help much.
func FewerNodes(picture *sdk.Picture) *sdk.Advice {
	switch {
	case mostly(picture, isCode) && framesFolder(picture):
		return advise("draw folders in place of files with ", "collapse", "1")
	case mostly(picture, isFolder) && heavyCount(picture) > 1:
		return advise("draw only the heavier edges with ", "min-count", strconv.Itoa(heavyCount(picture)))
	case mostly(picture, func(node *sdk.PictureNode) bool { return node.State.Finished() }):
		return advise("draw only unfinished work with ", "open", "")
	default:
		return FewerFolders(picture)
	}
}

func isCode(node *sdk.PictureNode) bool {
	return node.Kind == sdk.KindFile || node.Kind == sdk.KindSymbol
}

func isFolder(node *sdk.PictureNode) bool { return node.Kind == sdk.KindFolder }

func mostly(picture *sdk.Picture, matches func(*sdk.PictureNode) bool) bool {
	count := 0
	for i := range picture.Nodes {
		if matches(&picture.Nodes[i]) {
			count++
		}
	}
	return 2*count > len(picture.Nodes)
}

// framesFolder reports whether a frame is named for the folder of its files, as when that is the focus.
func framesFolder(picture *sdk.Picture) bool {
	return slices.ContainsFunc(picture.Nodes, func(node sdk.PictureNode) bool {
		if node.Group == 0 {
			return false
		}
		title := picture.Groups[node.Group-1].Title
		return title == "." || strings.HasPrefix(node.ID, title+"/")
	})
}

// heavyCount returns the least count that leaves few enough edges for any layout, or 1 if that would leave none.
func heavyCount(picture *sdk.Picture) int {
	const fewEnough = 120
	counts := make([]int, len(picture.Edges))
	for i, edge := range picture.Edges {
		counts[i] = max(edge.Count, 1)
	}
	slices.Sort(counts)
	if len(counts) <= fewEnough || counts[len(counts)-fewEnough-1] == counts[len(counts)-1] {
		return 1
	}
	return counts[len(counts)-fewEnough-1] + 1
}

// FolderDepth returns the least depth at which the files lie in enough folders to show a structure.
func FolderDepth(picture *sdk.Picture) int {
	const enough = 8
	const deepest = 6
	for depth := 1; depth < deepest; depth++ {
		sizes := map[string]int{}
		largest := 0
		files := 0
		for i := range picture.Nodes {
			if node := &picture.Nodes[i]; isCode(node) {
				folder := core.FolderAt(node.ID, depth)
				sizes[folder]++
				largest = max(largest, sizes[folder])
				files++
			}
		}
		if len(sizes) >= enough && largest <= files/2 {
			return depth
		}
	}
	return 2
}
