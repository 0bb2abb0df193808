package generic

import "github.com/spectool/spectool/sources/internal/code/scan"

// typeHeading reads a type from its keyword to its body, and returns the next
// token to look at.
func (p *parser) typeHeading(keyword int) int {
	grammar := p.language
	name := p.typeName(keyword)
	if p.Is(name, grammar.functions...) || p.Is(name, grammar.values...) || p.Is(name, grammar.parents...) {
		return keyword + 1 // Swift's "class func", or a class with no name
	}
	if p.Kind(name) != scan.Word && !p.Is(keyword-1, "companion") {
		return keyword + 1
	}
	after := p.PastAngles(name + 1)
	if grammar.taggedTypes && p.Kind(after) != '{' && p.Kind(after) != ':' && !p.Is(after, "final") {
		return keyword + 1 // a use of the type, as in "struct stat buffer;"
	}
	inner := p.groups.Current
	if p.Kind(name) != scan.Word {
		p.bodies[name] = inner
		return name
	}
	inner.inCode = false
	inner.inTypedef = false
	inner.owner = p.Copy(name)
	if inner.inExtension = p.Is(keyword, grammar.extenders...); !inner.inExtension {
		p.declare(p.Copy(keyword), name)
	} else if p.Kind(after) == ':' { // whoever names the type may rely on the conformance
		p.unit.extensions = append(p.unit.extensions, qualified{inner.namespace, inner.owner})
	}
	if grammar.byIndent {
		p.indents = append(p.indents, indented{p.Indent(int(p.Tokens[keyword].Start)), p.groups.Current.owner})
		p.groups.Current.owner = inner.owner
		if p.Kind(name+1) == grammar.parentMark {
			return p.parent(inner.owner, name+2)
		}
		return name + 1
	}
	child := inner.owner
	if p.Is(keyword, "extension") || p.Is(keyword, "enum") && grammar.functions == nil && grammar.parentMark != 0 {
		child = "" // what follows an enum's colon is its size
	}
	end := p.parentList(child, after)
	if p.Kind(end) == '{' {
		p.bodies[end] = inner
	}
	return end
}

// typeName passes over what may stand between a keyword and its name.
func (p *parser) typeName(keyword int) int {
	name := keyword + 1
	if p.Is(name, p.language.types...) {
		name++
	}
	// An export macro, as in "class API Widget {".
	if after := p.Kind(name + 2); p.language.taggedTypes && p.Kind(name+1) == scan.Word && !p.Is(name+1, "final") &&
		(after == '{' || after == ':' || p.Is(name+2, "final")) {
		name++
	}
	for p.Kind(name) == scan.Word && p.Kind(name+1) == scan.Scope && p.Kind(name+2) == scan.Word {
		name += 2
	}
	return name
}

// parentList records the parents in a heading, and returns the token that ends it.
func (p *parser) parentList(child string, at int) int {
	const mostSteps = 256
	grammar := p.language
	listing := false
	constrained := false
	for range mostSteps {
		kind := p.Kind(at)
		introduces := p.Is(at, grammar.parents...) || kind == grammar.parentMark && !listing || kind == ',' && listing
		switch {
		case kind == scan.None, kind == '{', kind == '}', kind == ';', kind == '=':
			return at
		case p.First(at) && !introduces && kind != '(' && grammar.functions != nil && !p.Is(at, "where"):
			return at // these languages need no body, and no semicolon
		case p.Is(at, "where", "permits"):
			constrained = true
		case introduces && !constrained:
			for p.Is(at+1, "public", "private", "protected", "virtual") {
				at++
			}
			listing = true
			at = p.parent(child, at+1)
			continue
		}
		at = max(p.PastAngles(at), p.Next(at))
	}
	return at
}

// parent records the qualified name at a token, and returns the token after it.
func (p *parser) parent(child string, at int) int {
	if p.Kind(at) == '\\' || p.Kind(at) == scan.Scope {
		at++
	}
	return p.InheritPath(child, at)
}
