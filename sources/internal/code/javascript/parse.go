package javascript

import (
	"strings"
	"sync"

	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

// block is what decides whether a declaration counts.
type block struct {
	// members marks the body of a class or an interface.
	members bool
	// enclosed marks anything but the top of the file, and nested anything but that or the top of a namespace.
	enclosed, nested bool
}

// flow is what decides when a call runs.
type flow struct {
	inClass, inFunction bool
	// deferred marks a function that is not called on the spot.
	deferred bool
	inTry    bool
}

// parser finds imports and declarations in one pass over the words that matter.
type parser struct {
	*scan.Text
	file      *project.File
	module    *module
	wantsUses bool
	hasTypes  bool
	blocks    scan.Groups[block]
	flows     scan.Groups[flow]
	// types follows the pass. typesAhead serves lists of variables, which are read ahead of it.
	types, typesAhead typeFinder
	// memberBodies and namespaceBodies hold the braces that a heading has claimed.
	memberBodies, namespaceBodies map[int]bool
	// membersEnd is the end of the last of the memberBodies.
	membersEnd     int
	importRanges   [][2]int
	exportedLocals map[string]bool
	// declaratorsEnd is how far lists of variables have been read.
	declaratorsEnd int
}

// keywords returns the cases of [parser.word].
var keywords = sync.OnceValue(func() (words scan.WordFilter) {
	const own = "import export require class interface function const let var type enum namespace module global exports "
	for word := range strings.FieldsSeq(own + callWords) {
		words.Add(word)
	}
	return words
})

func (p *parser) run() {
	words := keywords()
	for at := 0; at < len(p.Tokens); at++ {
		if !p.Outlines || at >= p.membersEnd { // any word may name a method
			at = words.Next(p.Text, at)
		}
		if p.Kind(at) == scan.Word && p.Kind(at-1) != '.' {
			at = p.word(at)
		}
	}
}

func (p *parser) blockAt(at int) block {
	return p.blocks.At(p.Text, at, func(outer block, bracket int) block {
		return block{members: p.memberBodies[bracket], enclosed: true, nested: outer.nested || !p.namespaceBodies[bracket]}
	})
}

func (p *parser) flowAt(at int) flow { return p.flows.At(p.Text, at, p.opened) }

func (p *parser) isType(types *typeFinder, at int) bool { return p.hasTypes && types.isType(at) }

func (p *parser) opened(outer flow, at int) flow {
	inner := outer
	if inner.inClass = p.memberBodies[at]; p.Kind(at) != '{' || inner.inClass {
		return inner
	}
	inner.inTry = inner.inTry || p.Is(at-1, "try")
	start := -1
	if p.Kind(at-1) == scan.Arrow {
		start = p.parametersOfArrow(at - 1)
	} else if closer := p.parametersBefore(at); p.Kind(closer) == ')' {
		start = p.Partner(closer) - 1
		if p.Is(start, "if", "for", "while", "switch", "catch", "with", "await") && !outer.inClass {
			return inner
		}
		for range 2 {
			if p.Is(start-1, "function") || p.Kind(start-1) == '*' {
				start--
			}
		}
		inner.deferred = inner.deferred || !p.Is(start, "function")
	}
	if start >= 0 {
		inner.inFunction = true
		inner.deferred = inner.deferred || !p.isArgument(start)
	}
	return inner
}

// parametersBefore returns the token before a body or an arrow, passing over a return type.
func (p *parser) parametersBefore(at int) int {
	p.isType(&p.types, at-1)
	if closer, ok := p.types.returnTypes[at]; ok {
		return closer
	}
	return at - 1
}

func (p *parser) parametersOfArrow(arrow int) int { return p.Partner(p.parametersBefore(arrow)) }

// isArgument reports whether the function that starts at a token is wrapped or
// passed on, and so may well run while its file loads.
func (p *parser) isArgument(start int) bool {
	if p.Is(start-1, "async") {
		start--
	}
	before := p.Kind(start - 1)
	return before == '(' || before == ',' || before == '!' || before == '+' || before == '~' || p.Is(start-1, "void", "new")
}

// word handles the word at a token, and returns the last token that it used.
func (p *parser) word(at int) int {
	if p.Outlines && at < p.membersEnd && p.blockAt(at).members {
		p.member(at)
	}
	switch string(p.Raw(at)) {
	case "import":
		return p.importStatement(at)
	case "export":
		return p.exportStatement(at)
	case "require":
		p.require(at)
	case "class", "interface":
		p.class(at)
	case "function":
		p.function(at)
	case "const", "let", "var":
		p.variables(at)
	case "type", "enum":
		if next := p.Kind(at + 2); !p.First(at+1) && p.startsStatement(at) && (next == '=' || next == '<' || next == '{') {
			p.Declare(p.Copy(at), at+1)
		}
	case "namespace", "module", "global":
		p.namespace(at)
	case "exports":
		p.commonExport(at)
	default:
		p.call(at)
	}
	return at
}

func (p *parser) startsStatement(at int) bool {
	before := p.Kind(at - 1)
	return p.First(at) || before == ';' || before == '{' || before == '}' || p.Is(at-1, "export", "declare", "default", "const")
}

func (p *parser) function(keyword int) {
	name := keyword + 1
	if p.Kind(name) == '*' {
		name++
	}
	if p.Is(keyword-1, "async") {
		keyword--
	}
	if p.startsStatement(keyword) {
		p.Declare("function", name)
	}
}

func (p *parser) namespace(keyword int) {
	if p.Is(keyword, "module") && p.Kind(keyword+1) == '.' && p.Is(keyword+2, "exports") {
		p.commonExport(keyword + 2)
		return
	}
	_, body := p.Path(keyword + 1)
	if p.Kind(body) == scan.String {
		if p.Is(keyword-1, "declare") {
			p.module.ambient = append(p.module.ambient, p.Unquoted(body))
		}
		body++
	}
	if p.Kind(body) == '{' && p.startsStatement(keyword) {
		p.namespaceBodies[body] = true
		p.Declare("namespace", keyword+1)
	}
}

// commonExport reads "exports.name = …" and "module.exports = Name".
func (p *parser) commonExport(at int) {
	switch {
	case !p.Outlines || p.blockAt(at).nested:
	case p.Kind(at+1) == '.' && p.Kind(at+3) == '=' && !p.Is(at+4, "exports", "void"):
		p.Declare(p.kindOfValue(at+4, "variable"), at+2)
	case p.Kind(at+1) == '=' && p.Kind(at+2) == scan.Word:
		name := at + 2
		if p.Is(name, "class") {
			name++
		}
		p.file.Renames = append(p.file.Renames, project.Binding{Local: "default", Remote: p.Copy(name)})
	}
}

// classHeading returns the name of the class or interface at keyword, or -1,
// and its body, or -1 if the keyword is only a property's name.
func classHeading(text *scan.Text, keyword int) (name, body int) {
	const mostSteps = 256
	name = -1
	at := keyword + 1
	if text.Kind(at) == scan.Word && !text.Is(at, "extends", "implements") {
		name = at
		at++
	}
	at = text.PastAngles(at)
	if text.Kind(at) != '{' && !text.Is(at, "extends", "implements") || name < 0 && text.Is(keyword, "interface") {
		return -1, -1
	}
	for range mostSteps {
		switch text.Kind(at) {
		case '{':
			return name, at
		case scan.None, ';', ')', '}':
			return -1, -1
		}
		at = max(text.PastAngles(at), text.Next(at))
	}
	return -1, -1
}

func (p *parser) class(keyword int) {
	name, body := classHeading(p.Text, keyword)
	if body < 0 {
		return
	}
	p.membersEnd = max(p.membersEnd, p.Partner(body))
	p.memberBodies[body] = true
	if !p.Outlines {
		return
	}
	if name >= 0 {
		p.Declare(p.Copy(keyword), name)
	} else if p.Kind(keyword-1) == '=' && p.Kind(keyword-2) == scan.Word {
		name = keyword - 2
	}
	child := p.Copy(name)
	for at := keyword + 1; at < body; at = max(p.PastAngles(at), p.Next(at)) {
		if p.Is(at, "extends", "implements") || p.Kind(at) == ',' {
			// A call makes a class at run time; its name is not the parent's.
			if _, after := p.Path(at + 1); p.Kind(p.PastAngles(after)) != '(' {
				p.InheritPath(child, at+1)
			}
		}
	}
}

// member declares the word if it names a method.
func (p *parser) member(at int) {
	before := p.Kind(at - 1)
	follows := before == '*' || before == ')' || p.Is(at-1,
		"static", "async", "get", "set", "public", "private", "protected", "readonly", "abstract", "override")
	if !follows && (!p.startsStatement(at) || before == '=' || before == scan.Arrow || before == '?' || before == ':') {
		return
	}
	next := at + 1
	if p.Kind(next) == '?' {
		next++
	}
	if p.Kind(p.PastAngles(next)) == '(' || p.Kind(next) == '=' && p.kindOfValue(next+1, "") == "function" {
		p.Declare("method", at)
	}
}

// variables reads a list of declarators: all of them at the top of a file, and
// elsewhere only a first one that holds a function.
func (p *parser) variables(keyword int) {
	isExported := p.Is(keyword-1, "export") || p.Is(keyword-2, "export")
	if !isExported && !p.Outlines {
		return
	}
	if p.blockAt(keyword).nested {
		if p.Outlines && p.Kind(keyword+2) == '=' && p.kindOfValue(keyword+3, "") == "function" {
			p.Declare("function", keyword+1)
		}
		return
	}
	if keyword < p.declaratorsEnd || p.Is(keyword-1, "as") || p.Is(keyword+1, "enum") ||
		!p.startsStatement(keyword) && p.isType(&p.typesAhead, keyword) {
		return
	}
	kind := "variable"
	if p.Is(keyword, "const") {
		kind = "constant"
	}
	at := keyword + 1
	for expectsName := true; at < len(p.Tokens) && p.Kind(at) != ';' && p.Kind(at) != '}'; at = p.Next(at) {
		if expectsName {
			p.declarator(at, kind, isExported)
		} else if p.First(at) && p.Kind(at) == scan.Word && endsValue(p.Kind(at-1)) {
			break
		}
		expectsName = p.Kind(at) == ',' && !p.isType(&p.typesAhead, at)
	}
	p.declaratorsEnd = at
}

func endsValue(kind byte) bool {
	return kind == scan.Word || kind == scan.String || kind == scan.Literal || kind == ')' || kind == ']' || kind == '}' || kind == '>'
}

func (p *parser) declarator(at int, kind string, exported bool) {
	value := p.Next(at)
	for p.Outlines && (p.isType(&p.typesAhead, value) || p.Kind(value) == ':') {
		value++
	}
	value++
	isImport := p.Is(value, "require")
	for name := at; name < p.Next(at); name++ {
		if p.Kind(name) != scan.Word || name > at && (p.Kind(name+1) == ':' || p.Kind(name-1) == '=') {
			continue
		}
		if exported {
			p.module.exports.add(export{name: p.Copy(name), isValue: true})
		}
		if token := p.Tokens[name]; name > at && !isImport {
			p.DeclareAt(kind, int(token.Start), int(token.End), len(p.Bytes))
		} else if !isImport {
			p.Declare(p.kindOfValue(value, kind), name)
		}
	}
}

func (p *parser) kindOfValue(at int, otherwise string) string {
	if p.Is(at, "async") {
		at++
	}
	after := p.Next(p.PastAngles(at))
	switch {
	case p.Is(at, "class"):
		return "class"
	case p.Is(at, "function"), p.Kind(after) == scan.Arrow, p.Kind(after) == ':' && p.Kind(after-1) == ')':
		return "function"
	default:
		return otherwise
	}
}
