package generic

import (
	"strings"

	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

// unit is what a scan keeps of one file.
type unit struct {
	language *language
	imports  []statement
	// declared holds the top-level declarations.
	declared []qualified
	// nested are the types inside its other declarations, which hide any others of their names.
	nested []string
	// words are the capitalised words of a file that imports a whole package.
	words []string
	// extensions holds the members that the file adds to the types of other files.
	extensions []qualified
	mentions   mentions
}

// qualified is a name and the package that it is in.
type qualified struct{ namespace, name string }

func (u *unit) packageNamed(name string) packageName { return packageName{u.language.family, name} }

// group is what the parser knows of the body that it is in.
type group struct {
	// inCode is inside a function, an initialiser or a bracket.
	inCode    bool
	inTypedef bool
	// inExtension is the body of a Swift extension.
	inExtension bool
	owner       string
	namespace   string
}

type parser struct {
	*scan.Text
	language *language
	file     *project.File
	unit     *unit
	groups   scan.Groups[group]
	// bodies holds the state for each brace that a heading has claimed.
	bodies map[int]group
	// inValue lasts from an "=" or a parameter list to the end of the statement.
	inValue bool
	// functions are the names of those that are declared outside any type, in order.
	functions []int
	// indents lists the open types of a language without braces.
	indents []indented
}

type indented struct {
	indent int
	owner  string
}

// token handles one token, and returns the next to look at.
func (p *parser) token(at int) int {
	here := p.groups.Current
	switch kind := p.Tokens[at].Kind; {
	case kind == '{' || kind == '(' || kind == '[':
		inner, claimed := p.bodies[at]
		if !claimed {
			inner = here
			// The braces of `extern "C"` change nothing.
			inner.inCode = here.inCode || p.Kind(at-1) != scan.String || !p.Is(at-2, "extern")
		}
		p.groups.Enter(inner, p.Partner(at))
		p.inValue = p.inValue && inner.inCode
	case here.inCode:
		if p.Is(at, p.language.types...) && p.First(at) {
			return p.typeHeading(at)
		}
	case kind == ';' || kind == '}':
		p.inValue = false
		p.groups.Current.inTypedef = here.inTypedef && kind == '}'
	case kind == '=' || kind == scan.Arrow:
		p.inValue = true
	case kind == scan.Word:
		return p.word(at)
	}
	return at + 1
}

func (p *parser) word(at int) int {
	grammar := p.language
	if grammar.byIndent && p.First(at) {
		p.dedent(at)
	}
	switch before := p.Kind(at - 1); {
	case !p.First(at) && (before == '.' || before == scan.Scope || before == ':' && grammar.byIndent || before == scan.Operator) &&
		grammar.functions != nil:
	case p.Is(at, grammar.namespaces...) && !p.Is(at-1, "using") && !p.Is(at+1, "object"):
		return p.namespace(at)
	case p.Is(at, grammar.types...) && before != '.' && before != '<' && before != ',':
		return p.typeHeading(at)
	case p.Is(at, "template"):
		return p.PastAngles(at + 1)
	case p.Is(at, grammar.functions...):
		return p.keywordFunction(at)
	case p.Is(at, grammar.values...):
		p.declare("variable", p.pastReceiver(at+1))
	case p.Is(at, grammar.mixins...) && p.groups.Current.owner != "":
		for at++; !p.Is(at, "self"); at++ {
			if at = p.parent(p.groups.Current.owner, at); p.Kind(at) != ',' {
				return at
			}
		}
	case grammar.functions == nil:
		p.typedDeclaration(at)
	}
	return at + 1
}

func (p *parser) dedent(at int) {
	indent := p.Indent(int(p.Tokens[at].Start))
	for last := len(p.indents) - 1; last >= 0 && p.indents[last].indent >= indent; last-- {
		p.groups.Current.owner = p.indents[last].owner
		p.indents = p.indents[:last]
	}
}

func (p *parser) declare(kind string, name int) {
	if p.Kind(name) != scan.Word {
		return
	}
	here := p.groups.Current
	if here.owner != "" && kind == "function" {
		kind = "method"
	} else if here.owner != "" && kind == "variable" {
		kind = "property"
	}
	p.Declare(kind, name)
	p.SetOwner(name, here.owner)
	if kind == "function" {
		p.functions = append(p.functions, name)
	}
	if p.Is(name-2, p.language.filePrivate...) {
		return
	}
	open := p.PastAngles(name + 1)
	if here.inExtension || p.Kind(open) == '(' && p.Is(open+1, "this") || here.owner == "" && p.Kind(name-1) == '.' {
		p.unit.extensions = append(p.unit.extensions, qualified{here.namespace, p.Copy(name)})
	}
	if kind != "method" && kind != "property" && (here.owner != "" || here.inCode) {
		p.unit.nested = append(p.unit.nested, p.Copy(name))
	}
	// Where a type comes before a name, only types are shared. A variable at the top belongs to a script.
	isShared := p.language.functions != nil || kind != "function" && kind != "variable"
	if here.owner == "" && !here.inCode && !p.language.linked && isShared {
		p.unit.declared = append(p.unit.declared, qualified{here.namespace, p.Copy(name)})
	}
}

func (p *parser) namespace(keyword int) int {
	const longestName = 1024
	name, after := p.Path(keyword + 1)
	inner := p.groups.Current
	// Scala's package clauses add up, while PHP's replace each other.
	if inner.namespace != "" && !p.language.flatNamespaces && len(inner.namespace) < longestName {
		name = inner.namespace + "." + name
	}
	inner.namespace = strings.Trim(project.Dotted(name), ".")
	if p.Kind(after) == '{' {
		p.bodies[after] = inner
	} else if p.Kind(after) != '=' {
		p.groups.Current = inner
	}
	if len(p.unit.declared) == 0 && !p.language.linked {
		p.file.Package = p.language.family + ":" + inner.namespace
	}
	return after
}

// keywordFunction declares the function that a keyword starts.
func (p *parser) keywordFunction(keyword int) int {
	name := p.pastReceiver(keyword + 1)
	if p.Is(name, "interface") {
		return name
	}
	if suffix := p.Kind(name + 1); p.language.byIndent && p.Kind(name) == scan.Word &&
		(suffix == '?' || suffix == '!' || suffix == '=') && p.Tokens[name+1].Start == p.Tokens[name].End {
		p.DeclareAt("method", int(p.Tokens[name].Start), int(p.Tokens[name+1].End), int(p.Tokens[name+1].End))
	} else {
		p.declare("function", name)
	}
	if p.Kind(name) != scan.Word {
		return name
	}
	return name + 1
}

// typedDeclaration declares a name that follows its type, as in C and Java.
func (p *parser) typedDeclaration(at int) {
	here := &p.groups.Current
	here.inTypedef = here.inTypedef || p.Is(at, "typedef")
	if here.inTypedef && !p.inValue && p.Kind(at+1) == '(' && p.Kind(at+2) == '*' {
		p.declare("type", at+3) // a pointer to a function
		p.inValue = true
	}
	if p.inValue || p.Is(at, "operator", "sizeof", "decltype", "alignas", "__attribute__", "__declspec", "Function", "void") {
		return
	}
	before := p.Kind(at - 1)
	after := p.Kind(at + 1)
	followsType := strings.IndexByte(">*&]?", before) >= 0 ||
		before == scan.Word && !p.Is(at-1, "using", "namespace", "throws", "friend") && p.Kind(at-2) != '@' ||
		before == scan.Word && p.Kind(at-2) == '@' && after == '('
	switch {
	case here.inTypedef:
		if after == ';' || after == '[' || after == ',' || after == '=' {
			p.declare("type", at)
		}
	case p.Kind(p.PastAngles(at+1)) == '(' && p.Kind(at+2) != '*':
		if followsType || before == scan.Scope || before == '~' || before == '.' && p.Is(at-2, here.owner) || p.Is(at, here.owner) {
			p.declare("function", at)
			p.inValue = true
		}
	case !followsType || p.Is(at-1, p.language.types...):
	case after == '=' || after == ';' || after == scan.Arrow || after == p.language.afterVariable:
		p.declare("variable", at)
	}
}

// collectWords keeps what tells which files of a package an import of all of it needs.
func (p *parser) collectWords() {
	needed := false
	for _, found := range p.unit.imports {
		needed = needed || found.form == wholePackage
	}
	seen := map[string]bool{}
	for at := 0; needed && at < len(p.Tokens); at++ {
		if word := p.Raw(at); p.Kind(at) == scan.Word && scan.IsCapital(word[0]) && p.Kind(at-1) != '.' && !seen[string(word)] {
			p.unit.words = append(p.unit.words, string(word))
			seen[p.unit.words[len(p.unit.words)-1]] = true
		}
	}
}

// pastReceiver returns the name that follows any type parameters and receiver, as in "<T> List<T>.second".
func (p *parser) pastReceiver(at int) int {
	name := p.PastAngles(at)
	if p.Kind(name) == '&' {
		name++
	}
	for {
		dot := p.PastAngles(name + 1)
		if p.Kind(dot) == '?' {
			dot++
		}
		if p.Kind(dot) != '.' || p.Kind(dot+1) != scan.Word {
			break
		}
		name = dot + 1
	}
	return name
}
