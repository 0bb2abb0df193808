package generic

import "github.com/spectool/spectool/sources/internal/code/scan"

// typeHeading reads a type from its keyword to its body, and returns the next
// token to look at.
func (p *parser) typeHeading(keyword int) int {
	row := p.language
	name := p.typeName(keyword)
	if p.Is(name, row.functions...) || p.Is(name, row.values...) || p.Is(name, row.parents...) {
		return keyword + 1 // Swift's "class func", or a class with no name
	}
	if p.Kind(name) != scan.Word && !p.Is(keyword-1, "companion") {
		return keyword + 1
	}
	after := p.PastAngles(name + 1)
	if row.family == "c" && p.Kind(after) != '{' && p.Kind(after) != ':' && !p.Is(after, "final") {
		return keyword + 1 // a use of the type, as in "struct stat buffer;"
	}
	inner := p.groups.Current
	if p.Kind(name) != scan.Word {
		p.bodies[name] = inner
		return name
	}
	inner.inCode, inner.inTypedef, inner.owner = false, false, p.Copy(name)
	if inner.inExtension = p.Is(keyword, "extension") && row.family == "swift"; !inner.inExtension {
		p.declare(p.Copy(keyword), name)
	} else if p.Kind(after) == ':' { // whoever names the type may rely on the conformance
		p.unit.extensions = append(p.unit.extensions, [2]string{inner.namespace, inner.owner})
	}
	if row.byIndent {
		p.indents = append(p.indents, indented{p.Indent(int(p.Tokens[keyword].Start)), p.groups.Current.owner})
		p.groups.Current.owner = inner.owner
		if p.Kind(name+1) == row.parentMark {
			return p.parent(inner.owner, name+2)
		}
		return name + 1
	}
	child := inner.owner
	if p.Is(keyword, "extension") || p.Is(keyword, "enum") && row.functions == nil && row.parentMark != 0 {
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
	if after := p.Kind(name + 2); p.language.family == "c" && p.Kind(name+1) == scan.Word && !p.Is(name+1, "final") &&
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
	row, listing, constrained := p.language, false, false
	for range mostSteps {
		kind := p.Kind(at)
		introduces := p.Is(at, row.parents...) || kind == row.parentMark && !listing || kind == ',' && listing
		switch {
		case kind == scan.None, kind == '{', kind == '}', kind == ';', kind == '=':
			return at
		case p.First(at) && !introduces && kind != '(' && row.functions != nil && !p.Is(at, "where"):
			return at // these languages need no body, and no semicolon
		case p.Is(at, "where", "permits"):
			constrained = true
		case introduces && !constrained:
			for p.Is(at+1, "public", "private", "protected", "virtual") {
				at++
			}
			listing, at = true, p.parent(child, at+1)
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

// objectiveC reads what follows an "@", or a method's "-" or "+". It returns the
// token after it, or at.
func (p *parser) objectiveC(at int) int {
	switch kind := p.Kind(at); {
	case kind == '@' && p.Is(at+1, "end"):
		p.groups.Current.owner, p.inValue = "", false
		return at + 2
	case kind == '@' && p.Is(at+1, "interface", "protocol", "implementation") && p.Kind(at+2) == scan.Word:
		return p.objectiveCHeading(at + 1)
	case (kind == '-' || kind == '+') && p.First(at) && p.Kind(at+1) == '(' && !p.groups.Current.inCode && p.groups.Current.owner != "":
		p.declare("function", p.Next(at+1))
		p.inValue = true
		return p.Next(at + 1)
	default:
		return at
	}
}

func (p *parser) objectiveCHeading(keyword int) int {
	name, at := keyword+1, keyword+2
	if p.Kind(at) == ';' || p.Kind(at) == ',' {
		return at
	}
	child := p.Copy(name)
	p.groups.Current.owner = child
	if p.Kind(at) == '(' || p.Is(keyword, "implementation") {
		return at
	}
	if p.Is(keyword, "protocol") {
		p.Declare("protocol", name)
	} else {
		p.Declare("class", name)
	}
	if p.Kind(at) == ':' {
		at = p.InheritPath(child, at+1)
	}
	if p.Kind(at) == '<' {
		for ok := true; ok; ok = p.Kind(at) == ',' {
			at = p.InheritPath(child, at+1)
		}
	}
	return at
}
