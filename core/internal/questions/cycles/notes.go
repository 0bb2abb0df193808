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

// notes keep the headline from saying more, or less, than was found.
func (c *census) notes() (notes []string) {
	switch harmless, flag := c.harmlessGroups(), c.session.Flag("runtime-only"); {
	case harmless == 0:
	case harmless == len(c.groups):
		notes = append(notes, fmt.Sprintf("None can hurt at run time; %s leaves them out.", flag))
	default:
		notes = append(notes, fmt.Sprintf("%d of the %d groups cannot hurt at run time; %s leaves them out.", harmless, len(c.groups), flag))
	}
	if c.isClear() && (c.folders != nil || c.crossAreaOnly) {
		notes = append(notes, c.coarseNote()...)
	}
	if c.isClear() && c.folders == nil && c.crossAreaOnly {
		notes = append(notes, c.areaCycleNote()...)
	}
	return append(notes, c.gaps.Sentences(c.session)...)
}

func (c *census) none(claim string) string { return c.gaps.None(c.whole, claim) }

// part is an area of one project, or under collapse a folder.
type part struct{ project, name string }

func (c *census) partOf(v core.Vertex) part {
	node := c.whole.Node(v)
	if c.folders != nil {
		return part{c.whole.Origin(v).Project, core.FolderAt(node.File, c.collapse)}
	}
	return part{c.whole.Origin(v).Project, view.AreaName(node.Area)}
}

// coarseNote says so if over a third of the code, tests aside, is one part that has folders of its own.
// It need not be most, since examples and a website can outnumber the product.
func (c *census) coarseNote() []string {
	files, total := map[part][]string{}, 0
	for v := range c.whole.Len() {
		if node := c.whole.Node(v); node.IsCode() && !node.Test {
			files[c.partOf(v)], total = append(files[c.partOf(v)], node.File), total+1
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
	deeper := c.session.Flag("collapse=" + strconv.Itoa(depth+1))
	name := cmp.Or(folder, "the project")
	if c.folders != nil {
		return []string{fmt.Sprintf("All of %s counts as one folder; %s looks among the %d in it.", name, deeper, len(inner))}
	}
	return []string{fmt.Sprintf("All of %s is one area, so no cycle within it crosses areas; %s looks among its %d folders%s.",
		name, deeper, len(inner), c.areasSetting(folder))}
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
func (c *census) areasSetting(folder string) string {
	for _, source := range c.sources {
		hasAreas := slices.ContainsFunc(source.Options, func(option sdk.Option) bool { return option.Name == "areas" })
		if hasAreas && slices.ContainsFunc(view.All(c.whole), func(v core.Vertex) bool { return c.whole.Origin(v).Source == source.Name }) {
			return fmt.Sprintf(`, and sources.%s.areas: ["%s"] in spectool.yaml makes each an area`, source.Name, path.Join(folder, "*"))
		}
	}
	return ""
}

// areaCycleNote names areas that need each other, though no file's imports lead back to it.
func (c *census) areaCycleNote() []string {
	if len(c.areaPrefixes) > 0 || c.shortestWanted != nil || c.longestWanted != nil {
		return nil
	}
	areas := c.fold(c.whole, func(v core.Vertex) string { return cmp.Or(c.partOf(v).name, ".") })
	groups := areas.Groups(c.follows).Members
	if len(groups) == 0 {
		return nil
	}
	deepest := 1
	for _, v := range groups[0] {
		_, depth := commonFolder(list.Map(areas.Members(v), func(member core.Vertex) string { return c.whole.Node(member).File }))
		// The files may all lie deeper than the folder that names the area.
		segments := strings.Split(c.whole.Node(areas.Members(v)[0]).File, "/")
		deepest = max(deepest, cmp.Or(slices.Index(segments, areas.Node(v).ID)+1, depth))
	}
	deep := c.session.Flag("collapse=" + strconv.Itoa(deepest))
	return []string{fmt.Sprintf("The areas %s do import each other, through different files; %s finds such cycles.",
		c.some(view.IDs(areas.Graph, groups[0])), deep)}
}
