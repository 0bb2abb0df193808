package render

import (
	"fmt"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/lookup"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

// folderOf names the folder that a file is merged into. Within a folder of the
// focus, the depth counts from there. Outside, the path ends where it parts from
// the way to the focus.
func (s *selection) folderOf(v core.Vertex) string {
	file := s.graph.Node(v).File
	if len(s.folders) == 0 {
		return core.FolderAt(file, s.collapse)
	}
	depth := 1
	for _, match := range s.folders {
		if s.graph.Origin(v).Project == s.graph.Origin(match.Vertices[0]).Project {
			depth = max(depth, depthNear(match, file, s.collapse))
		}
	}
	return core.FolderAt(file, depth)
}

func depthNear(focus lookup.Match, file string, collapse int) int {
	if focus.Folder == "." {
		return collapse
	}
	shared := 0
	for segment := range strings.SplitSeq(focus.Folder, "/") {
		rest, within := strings.CutPrefix(file, segment+"/")
		if !within {
			return shared + 1
		}
		file = rest
		shared++
	}
	return shared + collapse
}

// folderTitles counts each folder's files. Beside a folder in focus it gives the
// whole number too, as only the files that touch the focus are drawn.
func (s *selection) folderTitles(folded *core.Folded) func(core.Vertex) string {
	type folder struct{ project, path string }
	all := map[folder]map[string]bool{}
	for v := range s.graph.Len() {
		if node := s.graph.Node(v); len(s.folders) > 0 && !s.out[v] && (node.Kind == sdk.KindFile || node.Kind == sdk.KindSymbol) {
			key := folder{s.graph.Origin(v).Project, s.folderOf(v)}
			if all[key] == nil {
				all[key] = map[string]bool{}
			}
			all[key][node.File] = true
		}
	}
	return func(v core.Vertex) string {
		drawn := folded.Files(v)
		whole := len(all[folder{folded.Origin(v).Project, folded.Node(v).File}])
		if drawn < whole {
			return fmt.Sprintf("%d of %d files", drawn, whole)
		}
		return report.Count(drawn, "file")
	}
}

// folderEdges says which of the merged arcs stand out, and which are left out.
type folderEdges struct {
	*core.Folded
	minCount  int
	isAgainst core.Follow
}

func (f *folderEdges) isMerged(arc core.Arc) bool { return f.Node(arc.From).Kind == sdk.KindFolder }

func (f *folderEdges) isLight(arc core.Arc) bool {
	return f.isMerged(arc) && len(f.Merged(arc)) < f.minCount
}

func (f *folderEdges) adjust(arc core.Arc, edge *sdk.PictureEdge) {
	if count := len(f.Merged(arc)); count > 1 {
		edge.Count = count
	}
	if f.isMerged(arc) { // Folders are often all on one cycle, which would say nothing.
		edge.Cut = f.isAgainst(arc)
		edge.InCycle = f.isAgainst(arc)
	}
}

// lightNote counts the edges that min-count leaves out, in one note or none.
func (f *folderEdges) lightNote() []string {
	light := 0
	against := 0
	for _, arc := range f.Arcs() {
		if f.isLight(arc) {
			light++
			if f.isAgainst(arc) {
				against++
			}
		}
	}
	note := fmt.Sprintf("%s with a count below %d not drawn", report.Count(light, "edge"), f.minCount)
	switch {
	case light == 0:
		return nil
	case against > 0:
		return []string{fmt.Sprintf("%s, %d of them against the dominant direction.", note, against)}
	default:
		return []string{note + "."}
	}
}
