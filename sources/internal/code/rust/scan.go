// Package rust scans Rust, and leads each path to the file that declares what
// it names.
package rust

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

// longestPath bounds the segments of a path, and the nesting of modules and "use" trees.
const longestPath = 64

// packages stand in for the edges that macros, impls and build scripts hide.
var packages = &project.Modules{Manifests: []string{"Cargo.toml"}, Extensions: []string{".rs"}}

// unit is what a scan keeps of one file.
type unit struct {
	top *module
	// uses holds each "use" statement's paths; mentions holds the other qualified paths.
	uses     [][]*reference
	mentions []*reference
	// declarations are the statements "mod name;".
	declarations []declaration
	// exportedMacros belong to the crate's root, wherever they are written.
	exportedMacros []string
	// extended are the types of other files that this one implements; included are the paths of include! and its kin.
	extended []*reference
	included []scan.Mention
	// quoted are the paths in the code that a procedural macro writes.
	quoted []*reference
}

type declaration struct {
	parent *module
	name   string
	// path is from a #[path] attribute.
	path        string
	line        int
	conditional bool
	missing     bool
}

// reference is a path as written in a module.
type reference struct {
	module   *module
	segments []string
	// local is the name that a "use" binds, or "*".
	local  string
	line   int
	public bool

	state  progress
	result item
}

type group struct {
	module *module
	// inBody is inside a function or a type, whose items the module does not offer.
	inBody bool
	inImpl bool
	// owner is the type of an impl.
	owner string
}

type parser struct {
	*scan.Text
	file   *project.File
	unit   *unit
	groups scan.Groups[group]
	// next is the state for the braces that an item's heading is about to open.
	next *group
	// attributes is the first token of the attributes before the current item, or -1.
	attributes int
	mentioned  map[mention]bool
	types      map[string]bool
	impls      []int
}

type mention struct {
	module *module
	path   string
}

// Scan reads one file.
func (s *scanner) Scan(file *project.File, text *scan.Text) {
	text.Lex(&scan.Syntax{SlashComments: true, NestedComments: true, LongStrings: true, Characters: true, Special: rawString}, 0)
	p := parser{
		Text: text, file: file, unit: &unit{top: newModule(file, nil)},
		attributes: -1, mentioned: map[mention]bool{}, types: map[string]bool{},
	}
	p.groups.Current.module = p.unit.top
	for at := 0; at < len(p.Tokens); at++ {
		p.groups.Reach(at)
		at = p.token(at)
	}
	p.implementations()
	p.markTests()
	file.Modules = packages
	if s.tree.WantsUses {
		p.collectUses()
	}
	s.units.Set(file, p.unit)
}

// rawString returns the end of r#"…"#, with any number of hashes.
func rawString(text *scan.Text, offset int) int {
	at := offset
	if char := text.At(at); char == 'b' || char == 'c' {
		at++
	}
	if text.At(at) != 'r' {
		return offset
	}
	const mostHashes = 255
	hashes := 0
	for at++; text.At(at) == '#' && hashes < mostHashes; at++ {
		hashes++
	}
	if text.At(at) != '"' {
		return offset
	}
	return text.Past(at+1, `"`+strings.Repeat("#", hashes))
}

// token handles one token, and returns the last that it used.
func (p *parser) token(at int) int {
	switch p.Tokens[at].Kind {
	case '#':
		if p.attributes < 0 {
			p.attributes = at
		}
		if p.Is(at+2, "derive") {
			return at
		}
		return max(at, p.Partner(at+1))
	case '{':
		inner := p.groups.Current
		if p.next != nil {
			inner = *p.next
		}
		p.groups.Enter(inner, p.Partner(at))
		p.next = nil
		p.attributes = -1
	case ';':
		if p.Kind(at+2) != ']' {
			p.next = nil
			p.attributes = -1
		}
	case '!':
		if p.Is(at-1, "quote", "quote_spanned", "parse_quote", "parse_quote_spanned") && p.Partner(at+1) > at+1 {
			return p.quote(at + 1)
		}
	case scan.Word:
		return p.word(at)
	}
	return at
}

func (p *parser) word(at int) int {
	if p.Kind(at+1) == scan.Scope && !p.Is(at, "use") {
		return p.mention(at)
	}
	switch string(p.Raw(at)) {
	case "use":
		return p.use(at)
	case "mod":
		p.submodule(at)
	case "extern":
		if p.Is(at+1, "crate") {
			return p.externCrate(at)
		}
	case "macro_rules":
		if p.Kind(at+1) == '!' && p.Kind(at+2) == scan.Word {
			if p.attribute(at, "macro_export") >= 0 {
				p.unit.exportedMacros = append(p.unit.exportedMacros, p.Copy(at+2))
			}
			p.item("macro", at+2)
		}
	case "impl":
		if p.next == nil {
			p.next = &group{module: p.groups.Current.module, inBody: true, inImpl: true}
			p.next.owner = p.implemented(at)
			p.impls = append(p.impls, at)
		}
	default:
		p.plainItem(at)
	}
	return at
}

func (p *parser) plainItem(at int) {
	switch keyword := p.Raw(at); string(keyword) {
	case "fn":
		if p.groups.Current.inImpl {
			p.item("method", at+1)
		} else {
			p.item("function", at+1)
		}
	case "struct", "enum", "type":
		p.item(string(keyword), at+1)
	case "union":
		if p.Kind(at+2) == '{' || p.Kind(at+2) == '<' {
			p.item("union", at+1)
		}
	case "trait":
		p.trait(at + 1)
	case "const", "static":
		name := at + 1
		if p.Is(name, "mut", "ref") {
			name++
		}
		if p.Kind(name+1) == ':' && p.Kind(at-1) != '<' && p.Kind(at-1) != ',' && !p.Is(name, "_") {
			p.item("constant", name)
		}
	default:
		if p.Kind(at+1) == '!' && !p.groups.Current.inBody {
			p.groups.Current.module.opaque = true
		}
	}
}

func (p *parser) item(kind string, name int) {
	if p.Kind(name) != scan.Word {
		return
	}
	if p.Is(name, "r") && p.Kind(name+1) == '#' {
		name += 2
	}
	p.Declare(kind, name)
	here := p.groups.Current
	p.SetOwner(name, here.owner[strings.LastIndexByte(here.owner, ':')+1:])
	if !here.inBody {
		here.module.items[p.Copy(name)] = true
	}
	if kind == "struct" || kind == "enum" || kind == "union" {
		p.types[p.Copy(name)] = true
	}
	p.next = &group{module: here.module, inBody: true, inImpl: kind == "trait"}
}

// attribute returns the token of a word among the attributes before an item, or -1.
func (p *parser) attribute(keyword int, word string) int {
	const mostTokens = 256
	for at := max(p.attributes, keyword-mostTokens); p.attributes >= 0 && at < keyword; at++ {
		if p.Is(at, word) {
			return at
		}
	}
	return -1
}

func (p *parser) submodule(keyword int) {
	name := keyword + 1
	parent := p.groups.Current.module
	if p.Is(name, "r") && p.Kind(name+1) == '#' {
		name += 2
	}
	if p.Kind(name) != scan.Word {
		return
	}
	declared := declaration{
		parent: parent, name: p.Copy(name), line: p.LineOf(keyword),
		conditional: p.attributes >= 0 || p.groups.Depth() > 0,
	}
	if at := p.attribute(keyword, "path"); at >= 0 && p.Kind(at+2) == scan.String {
		declared.path = p.Unquoted(at + 2)
	}
	switch {
	case p.Kind(name+1) == ';':
		p.unit.declarations = append(p.unit.declarations, declared)
	case p.Kind(name+1) == '{' && p.groups.Depth() < longestPath:
		inline := newModule(p.file, parent)
		inline.inlinePath = path.Join(parent.inlinePath, cmp.Or(declared.path, declared.name))
		parent.children[declared.name] = append(parent.children[declared.name], inline)
		p.next = &group{module: inline}
	default:
		return
	}
	p.Declare("module", name)
}

func (p *parser) trait(name int) {
	p.item("trait", name)
	if at := p.PastAngles(name + 1); p.Outlines && p.Kind(at) == ':' {
		for child := p.Copy(name); p.Kind(at) == ':' || p.Kind(at) == '+'; {
			if at++; p.Kind(at) == scan.Literal {
				at++ // a lifetime
			} else {
				at = p.PastAngles(p.InheritPath(child, at))
			}
		}
	}
}

// implementations makes each trait a parent of the file's own types that implement it.
func (p *parser) implementations() {
	for _, keyword := range p.impls {
		trait := p.PastAngles(keyword + 1)
		_, after := p.Path(trait)
		if after = p.PastAngles(after); p.Is(after, "for") && p.types[string(p.Raw(after+1))] {
			p.InheritPath(p.Copy(after+1), trait)
		}
	}
}

// use reads a "use" statement, and returns its last token.
func (p *parser) use(keyword int) int {
	if next := p.Kind(keyword + 1); next != scan.Word && next != scan.Scope && next != '{' {
		return keyword
	}
	template := reference{module: p.groups.Current.module, line: p.LineOf(keyword), public: p.isPublic(keyword)}
	var paths []*reference
	end := p.useTree(keyword+1, template, 0, &paths)
	p.addUse(paths)
	return end - 1
}

func (p *parser) isPublic(keyword int) bool {
	return p.Is(keyword-1, "pub") || p.Kind(keyword-1) == ')' && p.Is(p.Partner(keyword-1)-1, "pub")
}

// useTree adds the paths of the tree at a token to those of its prefix, and
// returns the token after the tree.
func (p *parser) useTree(at int, path reference, depth int, paths *[]*reference) int {
	path.segments = slices.Clone(path.segments)
	if p.Kind(at) == scan.Scope {
		path.segments = append(path.segments, externalRoot)
		at++
	}
	for ; p.Kind(at) == scan.Word && len(path.segments) < longestPath; at += 2 {
		if p.Is(at, "r") && p.Kind(at+1) == '#' {
			at += 2
		}
		name := p.Copy(at)
		if name == "$crate" {
			name = "crate"
		}
		if name != "self" || len(path.segments) == 0 {
			path.segments = append(path.segments, name)
		}
		if p.Kind(at+1) == scan.Scope {
			continue
		}
		path.local = path.segments[len(path.segments)-1]
		if p.Is(at+1, "as") {
			at += 2
			path.local = p.Copy(at)
		}
		*paths = append(*paths, &path)
		return at + 1
	}
	switch {
	case p.Kind(at) == '*' && len(path.segments) > 0:
		path.local = project.Everything
		*paths = append(*paths, &path)
	case p.Kind(at) == '{' && depth < longestPath:
		for inner := at + 1; inner < p.Partner(at); inner++ {
			inner = p.useTree(inner, path, depth+1, paths)
		}
	default:
		return at
	}
	return p.Next(at)
}

func (p *parser) externCrate(keyword int) int {
	name := keyword + 2
	path := &reference{
		module: p.groups.Current.module, segments: []string{externalRoot, p.Copy(name)},
		local: p.Copy(name), line: p.LineOf(keyword), public: true,
	}
	if p.Is(name, "self") {
		path.segments = []string{"crate"}
	}
	if p.Is(name+1, "as") {
		path.local = p.Copy(name + 2)
	}
	p.addUse([]*reference{path})
	return name
}

func (p *parser) addUse(paths []*reference) {
	p.unit.uses = append(p.unit.uses, paths)
	for _, path := range paths {
		if path.local == project.Everything {
			path.module.globs = append(path.module.globs, path)
		} else if !p.groups.Current.inBody || path.module.aliases[path.local] == nil {
			path.module.aliases[path.local] = path
		}
	}
}

// mention notes a path outside "use" that may start at a module or a crate.
func (p *parser) mention(at int) int {
	written, after := p.Path(at)
	key := mention{p.groups.Current.module, strings.TrimPrefix(written, "$")}
	if p.Kind(at-1) != '.' && !scan.IsCapital(written[0]) && after > at+1 && !p.mentioned[key] {
		p.mentioned[key] = true
		segments := strings.SplitN(key.path, "::", longestPath)
		segments[len(segments)-1], _, _ = strings.Cut(segments[len(segments)-1], ".")
		p.unit.mentions = append(p.unit.mentions, &reference{module: key.module, segments: segments, line: p.LineOf(at)})
	}
	return after - 1
}
