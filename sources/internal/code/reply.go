package code

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/code/project"
)

// builder turns scanned files into a reply.
type builder struct {
	reply sdk.LoadReply
	tree  *project.Project
	areas *areas
	// files are sorted by path.
	files []*project.File
	// added holds the ids of the symbol and external nodes so far.
	added map[string]sdk.NodeKind
	// outsideNames lets the many imports of one outside name share their bindings.
	outsideNames map[string][]sdk.Binding
}

func newReply(tree *project.Project, areas *areas) *sdk.LoadReply {
	b := builder{tree: tree, areas: areas, files: slices.Clone(tree.Files), added: map[string]sdk.NodeKind{}}
	b.outsideNames = map[string][]sdk.Binding{}
	slices.SortFunc(b.files, func(a, b *project.File) int { return strings.Compare(a.Path, b.Path) })
	areas.choose(tree)
	b.reply.Diagnostics = tree.Problems()
	b.dropRepeatedUses()
	// On a large project, growing the list of edges would double the peak of memory.
	relations := 0
	for _, file := range b.files {
		relations += len(file.Links) + len(file.Uses) + len(file.Parents)
	}
	b.reply.Edges = slices.Grow(b.reply.Edges, relations)
	for _, file := range b.files {
		b.addFile(file)
	}
	for _, file := range b.files {
		b.addImports(file)
	}
	b.addUses()
	b.addInheritance()
	b.reply.Diagnostics = slices.Concat(b.reply.Diagnostics, undeclaredImports(b.files), unreadLanguages(tree), unscannedTests(tree))
	b.reply.Read = tree.Reader.Visited()
	return new(b.reply) // a pointer into the builder would keep the whole project alive
}

// isGone reports whether a file was deleted between the walk and the scan.
func isGone(file *project.File) bool {
	return file.Failure != nil && errors.Is(file.Failure, fs.ErrNotExist)
}

func (b *builder) addFile(file *project.File) {
	if isGone(file) {
		return
	}
	node := sdk.Node{
		ID: file.Path, Kind: sdk.KindFile, File: file.Path, Area: b.areas.of(file),
		Title: file.Description, Tags: file.Tags, Symbols: file.Symbols,
		Test: file.Test, HoldsTests: file.HoldsTests, Generated: file.Generated,
	}
	if b.tree.WantsReach {
		node.Reaches = file.Reaches
	}
	if b.tree.WantsOutlines {
		node.Renames = file.Renames
	}
	if file.Failure != nil {
		problem := unreadFile(file)
		node.Unreadable = problem.Severity == sdk.SeverityError
		b.reply.Diagnostics = append(b.reply.Diagnostics, problem)
	}
	b.reply.Nodes = append(b.reply.Nodes, node)
}

func (b *builder) addImports(file *project.File) {
	for index := range file.Links {
		link := &file.Links[index]
		edge := sdk.Edge{From: file.Path, Kind: sdk.Imports, Marks: link.Marks, File: file.Path, Line: link.Line}
		switch {
		case link.Unresolved:
			b.reply.Diagnostics = append(b.reply.Diagnostics, unresolvedImport(file, link))
		case link.External != "":
			edge.To = b.external(link.External)
			edge.Bindings = b.fullNames(link)
		case link.File != nil && !isGone(link.File):
			edge.To = link.File.Path
			if b.tree.WantsOutlines {
				edge.Bindings = link.Bindings
			}
		}
		if edge.To != "" {
			b.reply.Edges = append(b.reply.Edges, edge)
		}
	}
}

// fullNames returns what an import takes from an outside package.
func (b *builder) fullNames(link *project.Link) (bindings []sdk.Binding) {
	for _, name := range link.FullNames {
		bindings = append(bindings, sdk.Binding{Remote: name})
	}
	if bindings != nil {
		return bindings
	}
	if b.outsideNames[link.Specifier] == nil {
		name := strings.TrimPrefix(strings.TrimPrefix(link.Specifier, "node:"), "npm:")
		b.outsideNames[link.Specifier] = []sdk.Binding{{Remote: name}}
	}
	return b.outsideNames[link.Specifier]
}

// dropRepeatedUses leaves one use for each pair of files that no import joins. A use by name comes before any other.
func (b *builder) dropRepeatedUses() {
	neededBy := make([]*project.File, len(b.files))
	for _, file := range b.files {
		for index := range file.Links {
			if target := file.Links[index].File; target != nil {
				neededBy[target.Index] = file
			}
		}
		slices.SortStableFunc(file.Uses, func(a, b project.Use) int { return cmp.Compare(b.Marks&sdk.MarkNamed, a.Marks&sdk.MarkNamed) })
		file.Uses = slices.DeleteFunc(file.Uses, func(use project.Use) bool {
			isRepeated := neededBy[use.File.Index] == file
			neededBy[use.File.Index] = file
			return isRepeated || isGone(use.File)
		})
	}
}

func (b *builder) addUses() {
	for _, file := range b.files {
		for _, use := range file.Uses {
			if !use.Marks.Any(sdk.MarkNamed) {
				use.Marks |= sdk.MarkOnRequest
			}
			b.reply.Edges = append(b.reply.Edges, sdk.Edge{
				From: file.Path, To: use.File.Path, Kind: sdk.Uses, Marks: use.Marks, File: file.Path, Line: use.Line,
			})
		}
		file.Uses = nil
	}
}

// external returns the id of an outside package or type, and adds its node once.
func (b *builder) external(name string) string {
	id := name
	for b.added[id] != sdk.KindExternal && (b.isFile(id) || b.namesSymbol(id)) {
		id = "external:" + id
	}
	if b.added[id] == "" {
		b.added[id] = sdk.KindExternal
		b.reply.Nodes = append(b.reply.Nodes, sdk.Node{ID: id, Kind: sdk.KindExternal})
	}
	return id
}

func (b *builder) namesSymbol(id string) bool {
	colon := strings.LastIndexByte(id, ':')
	return colon > 0 && b.isFile(id[:colon])
}

func (b *builder) isFile(id string) bool {
	_, found := slices.BinarySearchFunc(b.files, id, func(file *project.File, id string) int { return strings.Compare(file.Path, id) })
	return found
}

func (b *builder) addInheritance() {
	var types *project.Types
	seen := map[[2]string]bool{}
	for _, file := range b.files {
		if types == nil && len(file.Parents) > 0 {
			types = project.NewTypes(b.files)
		}
		for _, parent := range file.Parents {
			child := types.Own(file, parent.Child, parent.Line)
			edge := sdk.Edge{From: b.symbol(child), Kind: sdk.Inherits, File: file.Path, Line: parent.Line}
			if declared, found := types.Find(file, parent.Name, child); found {
				edge.To = b.symbol(declared)
			} else {
				edge.To = b.external(parent.Name)
			}
			if ends := [2]string{edge.From, edge.To}; !seen[ends] {
				seen[ends] = true
				b.reply.Edges = append(b.reply.Edges, edge)
			}
		}
	}
}

func (b *builder) symbol(declared project.Declaration) string {
	id := declared.File.Path + ":" + declared.Name
	if b.added[id] == "" {
		b.added[id] = sdk.KindSymbol
		b.reply.Nodes = append(b.reply.Nodes, sdk.Node{
			ID: id, Kind: sdk.KindSymbol, Title: declared.Name,
			File: declared.File.Path, Line: declared.Line, Area: b.areas.of(declared.File),
		})
	}
	return id
}
