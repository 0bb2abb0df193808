// Package python scans Python and resolves its imports.
package python

import (
	"bytes"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

// unit is what a scan keeps of one file.
type unit struct {
	statements []statement
	// addedRoots are the folders that the file adds to sys.path.
	addedRoots []string
	// hasTests says that it declares something that a runner may take for a test.
	hasTests    bool
	hasDoctests bool
	isScript    bool
	strings     []moduleString
}

// statement is one "import" or "from … import".
type statement struct {
	line  int
	marks sdk.Marks
	// optional marks an import inside "try", which may be meant to fail.
	optional bool
	isFrom   bool
	// level counts the dots before module.
	level  int
	module string
	// names are modules after "import", and members after "from".
	names []project.Binding
}

// block is an indented suite.
type block struct {
	indent   int
	marks    sdk.Marks
	optional bool
	inClass  bool
	// elseMarks are for the "else" that may follow.
	elseMarks sdk.Marks
}

type parser struct {
	*scan.Text
	blocks     []block
	statements []statement
}

// Scan reads one file.
func (s *scanner) Scan(file *project.File, text *scan.Text) {
	text.Lex(&scan.Syntax{HashComments: true, TripleQuotes: true, Special: docstring}, 0)
	text.EndsByIndent = true
	p := parser{Text: text, blocks: []block{{indent: -1}}}
	if strings.HasSuffix(file.Path, ".pyi") {
		p.blocks[0].marks = sdk.MarkTypeOnly
	}
	for start := 0; start < len(p.Tokens); {
		end := p.Next(start)
		for !p.First(end) {
			end = p.Next(end)
		}
		p.logicalLine(start, end)
		start = end
	}
	scanned := &unit{statements: p.statements, addedRoots: p.addedRoots(file), isScript: bytes.Contains(text.Bytes, []byte("__main__"))}
	if s.tree.WantsUses || bytes.Contains(text.Bytes, []byte("import_module")) || bytes.Contains(text.Bytes, []byte("__import__")) {
		scanned.strings = p.moduleStrings()
	}
	file.Test = p.isTest(file)
	if s.tree.WantsUses {
		scanned.hasTests = slices.ContainsFunc([]string{"def test", "class Test", "TestCase", "import *"}, func(sign string) bool {
			return bytes.Contains(text.Bytes, []byte(sign))
		})
		scanned.hasDoctests = bytes.Contains(text.Bytes, []byte(">>> "))
	}
	if s.tree.WantsReach {
		p.noteLoaders(file)
	}
	s.units.Set(file, scanned)
}

// docstring records a string that opens the file as its comment.
func docstring(text *scan.Text, offset int) int {
	if len(text.Tokens) > 0 {
		return offset
	}
	quotes := offset
	if prefix := text.At(offset); prefix == 'r' || prefix == 'u' {
		quotes++
	}
	if !text.Has(quotes, `"""`) && !text.Has(quotes, "'''") {
		return offset
	}
	end := text.TripleQuotedEnd(quotes)
	text.Comment(offset, end)
	return end
}

func (p *parser) logicalLine(start, end int) {
	indent := max(p.Indent(int(p.Tokens[start].Start)), 0)
	var closed block
	for p.blocks[len(p.blocks)-1].indent >= indent {
		closed = p.blocks[len(p.blocks)-1]
		p.blocks = p.blocks[:len(p.blocks)-1]
	}
	if p.Is(start, "async") {
		start++
	}
	if p.Is(start, "def", "class", "if", "elif", "else", "try", "except", "finally", "with", "for", "while") {
		colon := start
		for colon < end && (p.Kind(colon) != ':' || p.Kind(colon+1) == '=') {
			colon = p.Next(colon)
		}
		p.blocks = append(p.blocks, p.heading(start, colon, indent, closed))
		start = colon + 1
	}
	for start < end {
		stop := start
		for stop < end && p.Kind(stop) != ';' {
			stop = p.Next(stop)
		}
		p.simpleStatement(start, stop)
		start = stop + 1
	}
}

func (p *parser) heading(keyword, colon, indent int, before block) block {
	opened := p.blocks[len(p.blocks)-1]
	opened.indent = indent
	opened.elseMarks = 0
	if p.Is(keyword, "else", "elif") {
		opened.marks |= before.elseMarks
		opened.elseMarks = before.elseMarks
	}
	switch {
	case p.Is(keyword, "def"):
		if opened.inClass {
			p.Declare("method", keyword+1)
		} else {
			p.Declare("function", keyword+1)
		}
		opened.marks |= sdk.MarkLazy
		opened.inClass = false
	case p.Is(keyword, "class"):
		p.class(keyword + 1)
		opened.inClass = true
	case p.Is(keyword, "try", "except"):
		opened.optional = true
	case !p.Is(keyword, "if", "elif"):
	case p.Is(keyword+1, "not") && p.pastTypeChecking(keyword+2) == colon:
		opened.elseMarks = sdk.MarkTypeOnly
	case p.needsTypeChecking(keyword+1, colon):
		opened.marks |= sdk.MarkTypeOnly
	}
	return opened
}

// pastTypeChecking returns the token after a flag that only type checkers set, or -1.
func (p *parser) pastTypeChecking(at int) int {
	if p.Kind(at+1) == '.' {
		at += 2
	}
	if p.Is(at, "TYPE_CHECKING") {
		return at + 1
	}
	return -1
}

func (p *parser) needsTypeChecking(start, end int) bool {
	if p.Kind(start) == '(' && p.Next(start) == end {
		start++
		end--
	}
	needed := false
	for at := start; at < end; at = p.Next(at) {
		if p.Is(at, "or", "if") {
			return false
		}
		if after := p.pastTypeChecking(at); (at == start || p.Is(at-1, "and")) && (after == end || p.Is(after, "and")) {
			needed = true
		}
	}
	return needed
}

func (p *parser) class(name int) {
	if !p.Outlines {
		return
	}
	p.Declare("class", name)
	open := name + 1
	if p.Kind(open) == '[' {
		open = p.Next(open)
	}
	child := p.Copy(name)
	for at := open + 1; at < p.Partner(open); at = p.Next(at) {
		if at != open+1 && p.Kind(at-1) != ',' {
			continue
		}
		if _, after := p.Path(at); p.Kind(after) != '=' && p.Kind(after) != '(' && !p.Is(at, "object") {
			p.InheritPath(child, at)
		}
	}
}

func (p *parser) simpleStatement(start, end int) {
	within := p.blocks[len(p.blocks)-1]
	found := statement{marks: within.marks, optional: within.optional}
	if p.Is(start, "lazy") && p.Is(start+1, "import", "from") {
		found.marks |= sdk.MarkLazy
		start++
	}
	at := start + 1
	switch {
	case p.Is(start, "from"):
		for found.isFrom = true; p.Kind(at) == '.'; at++ {
			found.level++
		}
		if !p.Is(at, "import") {
			found.module, at = p.Path(at)
		}
		if !p.Is(at, "import") {
			return
		}
		at++
	case p.Is(start, "import"):
	default:
		if !within.inClass && !within.marks.Any(sdk.MarkLazy) {
			p.assignment(start, end)
		}
		return
	}
	found.line = p.LineOf(start)
	found.names = p.names(at, end)
	p.statements = append(p.statements, found)
}

func (p *parser) names(at, end int) (names []project.Binding) {
	for ; at < end; at++ {
		if p.Kind(at) == '*' {
			names = append(names, project.Binding{Local: project.Everything, Remote: project.Everything})
		}
		name, after := p.Path(at)
		if name == "" {
			continue
		}
		binding := project.Binding{Local: name, Remote: name}
		if p.Is(after, "as") {
			binding.Local = p.Copy(after + 1)
			after += 2
		}
		names = append(names, binding)
		at = after - 1
	}
	return names
}

// assignment declares the names that a statement at the top of the file sets.
func (p *parser) assignment(start, end int) {
	if p.Is(start, "type") && p.Kind(start+1) == scan.Word {
		p.Declare("type", start+1)
		return
	}
	last := start
	for last+2 < end && p.Kind(last+1) == ',' && p.Kind(last+2) == scan.Word {
		last += 2
	}
	if p.Kind(last+1) == '=' || p.Kind(last+1) == ':' && last+2 < end {
		for at := start; at <= last; at += 2 {
			p.Declare("variable", at)
		}
	}
}
