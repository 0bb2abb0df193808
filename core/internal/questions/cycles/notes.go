package cycles

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk"
)

// notes qualify the headline: they say what is harmless, and what the search did not cover.
func (r *Result) notes() (notes []string) {
	flag := r.session.Flag("runtime-only")
	switch count := r.harmlessGroups(); {
	case count == 0:
	case count == len(r.Groups):
		notes = append(notes, fmt.Sprintf("None can hurt at run time; %s leaves them out.", flag))
	default:
		notes = append(notes, fmt.Sprintf("%d of the %d groups cannot hurt at run time; %s leaves them out.", count, len(r.Groups), flag))
	}
	if r.hasNoCycle() && (r.folders != nil || r.crossAreaOnly) {
		notes = append(notes, r.coarseNote()...)
	}
	if r.hasNoCycle() && r.folders == nil && r.crossAreaOnly {
		notes = append(notes, r.areaCycleNote()...)
	}
	return append(notes, r.gaps.Sentences(r.session)...)
}

func (r *Result) none(claim string) string { return r.gaps.None(r.whole, claim) }

// part is an area of one project, or under collapse a folder.
type part struct{ project, name string }

func (r *Result) partOf(v core.Vertex) part {
	node := r.whole.Node(v)
	if r.folders != nil {
		return part{r.whole.Origin(v).Project, core.FolderAt(node.File, r.collapse)}
	}
	return part{r.whole.Origin(v).Project, view.AreaName(node.Area)}
}

// coarseNote says so if over a third of the code, tests aside, is one part that has folders of its own.
// It need not be most, since examples and a website can outnumber the product.
func (r *Result) coarseNote() []string {
	files := map[part][]string{}
	total := 0
	for v := range r.whole.Len() {
		if node := r.whole.Node(v); node.IsCode() && !node.Test {
			files[r.partOf(v)] = append(files[r.partOf(v)], node.File)
			total++
		}
	}
	var held []string
	for _, own := range files {
		if len(own) > len(held) || len(own) == len(held) && own[0] < held[0] {
			held = own
		}
	}
	if 3*len(held) <= total {
		return nil
	}
	folder, depth := commonFolder(held)
	inner := map[string]bool{}
	for _, file := range held {
		inner[core.FolderAt(file, depth+1)] = true
	}
	if len(inner) < 2 {
		return nil
	}
	deeper := r.session.Flag("collapse=" + strconv.Itoa(depth+1))
	name := cmp.Or(folder, "the project")
	if r.folders != nil {
		return []string{fmt.Sprintf("All of %s counts as one folder; %s looks among the %d in it.", name, deeper, len(inner))}
	}
	return []string{fmt.Sprintf("All of %s is one area, so no cycle within it crosses areas; %s looks among its %d folders%s.",
		name, deeper, len(inner), r.areasSetting(folder))}
}

func commonFolder(files []string) (folder string, depth int) {
	last := slices.Max(files)
	for folder = path.Dir(slices.Min(files)); folder != "." && folder != "/"; folder = path.Dir(folder) {
		if strings.HasPrefix(last, folder+"/") {
			return folder, strings.Count(folder, "/") + 1
		}
	}
	return "", 0
}

// areasSetting words the setting that makes each folder in a folder an area, if a source has one.
func (r *Result) areasSetting(folder string) string {
	for _, source := range r.sources {
		hasAreas := slices.ContainsFunc(source.Options, func(option sdk.Option) bool { return option.Name == "areas" })
		if hasAreas && slices.ContainsFunc(view.All(r.whole), func(v core.Vertex) bool { return r.whole.Origin(v).Source == source.Name }) {
			return fmt.Sprintf(`, and sources.%s.areas: ["%s"] in spectool.yaml makes each an area`, source.Name, path.Join(folder, "*"))
		}
	}
	return ""
}

// areaCycleNote names areas that need each other, though no file's imports lead back to it.
func (r *Result) areaCycleNote() []string {
	if len(r.areaPrefixes) > 0 || r.shortestWanted != nil || r.longestWanted != nil {
		return nil
	}
	areas := r.fold(r.whole, func(v core.Vertex) string { return cmp.Or(r.partOf(v).name, ".") })
	groups := areas.Groups(r.follows).Members
	if len(groups) == 0 {
		return nil
	}
	deepest := 1
	for _, v := range groups[0] {
		_, depth := commonFolder(list.Map(areas.Members(v), func(member core.Vertex) string { return r.whole.Node(member).File }))
		// The files may all lie deeper than the folder that names the area.
		segments := strings.Split(r.whole.Node(areas.Members(v)[0]).File, "/")
		deepest = max(deepest, cmp.Or(slices.Index(segments, areas.Node(v).ID)+1, depth))
	}
	deep := r.session.Flag("collapse=" + strconv.Itoa(deepest))
	return []string{fmt.Sprintf("The areas %s do import each other, through different files; %s finds such cycles.",
		r.some(view.IDs(areas.Graph, groups[0])), deep)}
}
