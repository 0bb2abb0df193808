package code

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/area"
	"github.com/spectool/spectool/sources/internal/code/project"
)

const (
	codeUnresolvedImport sdk.Code = "unresolved-import"
	codeFileTooLarge     sdk.Code = "file-too-large"
)

// builder turns scanned files into a reply.
type builder struct {
	reply    sdk.LoadReply
	tree     *project.Project
	failures []error
	// commonRoot is the deepest folder that holds every file, with its slash.
	commonRoot string
	// added holds the ids of the symbol and external nodes so far.
	added map[string]sdk.NodeKind
}

func newReply(tree *project.Project, failures []error) *sdk.LoadReply {
	b := builder{tree: tree, failures: failures, added: map[string]sdk.NodeKind{}}
	b.reply.Diagnostics = tree.Diagnostics
	if edges, parents := countRelations(tree.Files); len(tree.Files) > 0 {
		b.commonRoot = area.CommonRoot(tree.Files[0].Path, tree.Files[len(tree.Files)-1].Path)
		// Room for outside packages too saves copying every node once more.
		b.reply.Nodes = make([]sdk.Node, 0, len(tree.Files)+len(tree.Files)/8+2*parents)
		b.reply.Edges = make([]sdk.Edge, 0, edges+parents)
	}
	for _, file := range tree.Files {
		b.addFile(file)
	}
	for _, file := range tree.Files {
		b.addImports(file)
	}
	b.addInheritance()
	b.reply.Diagnostics = append(b.reply.Diagnostics, tree.Reader.Warnings()...)
	b.reply.Read = tree.Reader.Visited()
	return &b.reply
}

func countRelations(files []*project.File) (links, parents int) {
	for _, file := range files {
		links, parents = links+len(file.Links), parents+len(file.Parents)
	}
	return links, parents
}

// isGone reports whether a file was deleted between the walk and the scan.
func (b *builder) isGone(file *project.File) bool {
	failure := b.failures[file.Index]
	return failure != nil && errors.Is(failure, fs.ErrNotExist)
}

func (b *builder) addFile(file *project.File) {
	failure := b.failures[file.Index]
	if b.isGone(file) {
		return
	}
	node := sdk.Node{
		ID: file.Path, Kind: sdk.KindFile, File: file.Path, Area: area.Of(file.Path, b.commonRoot),
		Title: file.Description, Tags: file.Tags, Symbols: file.Symbols,
	}
	if failure != nil {
		problem := textfile.Problem(file.Path, failure)
		problem.Node = file.Path
		if _, tooLarge := errors.AsType[*sdk.LimitError](failure); tooLarge {
			problem.Severity, problem.Code = sdk.SeverityWarning, codeFileTooLarge
			problem.Message = "listed but not scanned: " + problem.Message
		} else {
			node.Unreadable = true
		}
		b.reply.Diagnostics = append(b.reply.Diagnostics, problem)
	}
	b.reply.Nodes = append(b.reply.Nodes, node)
}

func (b *builder) addImports(file *project.File) {
	for _, link := range file.Links {
		edge := sdk.Edge{From: file.Path, Kind: sdk.Imports, Marks: link.Marks, File: file.Path, Line: link.Line}
		switch {
		case link.Unresolved:
			b.reply.Diagnostics = append(b.reply.Diagnostics, sdk.Diagnostic{
				Severity: sdk.SeverityWarning, Code: codeUnresolvedImport,
				Message: fmt.Sprintf("the import %q leads to no file", link.Specifier),
				Fix:     "correct the import, or add what it names; list generated files in .gitignore",
				File:    file.Path, Line: link.Line, Node: file.Path, Subject: link.Specifier,
			})
		case link.External != "":
			edge.To = b.external(link.External)
		case link.File != nil && !b.isGone(link.File):
			edge.To = link.File.Path
		}
		if edge.To != "" {
			b.reply.Edges = append(b.reply.Edges, edge)
		}
	}
}

// external returns the id of an outside package or type, and adds its node once.
func (b *builder) external(name string) string {
	id := name
	for b.added[id] != sdk.KindExternal && (b.tree.File(id) != nil || b.namesSymbol(id)) {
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
	return colon > 0 && b.tree.File(id[:colon]) != nil
}

func (b *builder) addInheritance() {
	var types *project.Types
	seen := map[[2]string]bool{}
	for _, file := range b.tree.Files {
		if types == nil && len(file.Parents) > 0 {
			types = project.NewTypes(b.tree.Files)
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
			File: declared.File.Path, Line: declared.Line, Area: area.Of(declared.File.Path, b.commonRoot),
		})
	}
	return id
}
