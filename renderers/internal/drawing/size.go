package drawing

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spectool/spectool/sdk"
)

// CodeTooLarge is a warning: the program that lays a drawing out will refuse it, or take very long.
const CodeTooLarge sdk.Code = "drawing-too-large"

// TooLarge returns the warning, with the step that would narrow this answer most.
func (s *Survey) TooLarge(question, message string) sdk.Diagnostic {
	return sdk.Diagnostic{
		Severity: sdk.SeverityWarning, Code: CodeTooLarge, Message: message,
		Fix: "ask about a smaller part of the graph", Advice: s.narrowing(question),
	}
}

func (s *Survey) narrowing(question string) *sdk.Advice {
	var files, folders, finished int
	for i := range s.Nodes {
		switch node := &s.Nodes[i]; {
		case node.Kind == sdk.KindFile, node.Kind == sdk.KindSymbol:
			files++
		case node.Kind == sdk.KindFolder:
			folders++
		case node.State == sdk.StateDone, node.State == sdk.StateArchived:
			finished++
		}
	}
	advise := func(before, question, name, value string) *sdk.Advice {
		return &sdk.Advice{Before: before, Question: question, Arguments: []sdk.Argument{{Name: name, Value: value}}}
	}
	switch half := len(s.Nodes) / 2; {
	case question == "deps", question == "affected":
		return advise("draw only the nearest with ", "", "depth", "1")
	case question == "render" && files > half && s.framesFolder():
		return advise("draw folders in place of files with ", "", "collapse", "1")
	case (question == "render" || question == "cycles") && files > half:
		return advise("draw folders in place of files with ", "", "collapse", strconv.Itoa(s.folderDepth()))
	case question == "render" && folders > half && s.heavyCount() > 1:
		return advise("draw only the heavier edges with ", "", "min-count", strconv.Itoa(s.heavyCount()))
	case (question == "render" || question == "cycles") && folders > half:
		return advise("draw fewer folders with a lower ", "", "collapse", "")
	case question == "render" && finished > half:
		return advise("draw only unfinished work with ", "", "open", "")
	default:
		return advise("draw what lies around one node, by naming it in ", "render", "depth", "1")
	}
}

// framesFolder reports whether a frame is named for the folder of its files, as when that is the focus.
func (s *Survey) framesFolder() bool {
	return slices.ContainsFunc(s.Nodes, func(node sdk.PictureNode) bool {
		return node.Group > 0 && (s.Groups[node.Group-1].Title == "." || strings.HasPrefix(node.ID, s.Groups[node.Group-1].Title+"/"))
	})
}

// heavyCount returns the least count that leaves few enough edges for any layout,
// or 1 if that would leave none.
func (s *Survey) heavyCount() int {
	const fewEnough = 120
	counts := make([]int, len(s.Edges))
	for i := range s.Edges {
		counts[i] = max(s.Edges[i].Count, 1)
	}
	slices.Sort(counts)
	if len(counts) <= fewEnough || counts[len(counts)-fewEnough-1] == counts[len(counts)-1] {
		return 1
	}
	return counts[len(counts)-fewEnough-1] + 1
}

// folderDepth returns the least depth at which the files lie in enough folders to show a structure.
func (s *Survey) folderDepth() int {
	const enough = 8
	const deepest = 6
	for depth := 1; depth < deepest; depth++ {
		folders := map[string]int{}
		largest := 0
		files := 0
		for i := range s.Nodes {
			if node := &s.Nodes[i]; node.Kind == sdk.KindFile || node.Kind == sdk.KindSymbol {
				segments := strings.SplitN(node.ID, "/", depth+1)
				folder := strings.Join(segments[:len(segments)-1], "/")
				folders[folder]++
				largest = max(largest, folders[folder])
				files = files+1
			}
		}
		if len(folders) >= enough && largest <= files/2 {
			return depth
		}
	}
	return 2
}
