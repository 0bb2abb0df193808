package golang

import (
	"bytes"

	"github.com/spectool/spectool/sources/internal/code/scan"
)

// declarations reads the top level of a file.
type declarations struct {
	*scan.Text
	unit *unit
}

func declare(text *scan.Text, scanned *unit) {
	d := declarations{text, scanned}
	for at := 0; at < len(d.Tokens); at = d.Next(at) {
		if d.Tokens[at].Kind != scan.Word || !d.startsStatement(at) {
			continue
		}
		switch string(d.Raw(at)) {
		case "func":
			d.function(at + 1)
		case "type":
			d.group("type", at+1)
		case "const":
			d.group("constant", at+1)
		case "var":
			d.group("variable", at+1)
		}
	}
}

// startsStatement applies Go's rule for where a line's end is a semicolon.
func (d declarations) startsStatement(at int) bool {
	switch d.Kind(at - 1) {
	case scan.None, ';', '(', '{':
		return true
	case scan.Word, scan.Literal, ')', ']', '}':
		return d.First(at)
	default:
		return false
	}
}

func (d declarations) name(kind string, at int) {
	if d.Kind(at) != scan.Word || d.Is(at, "_") {
		return
	}
	if name := d.Raw(at); mayBeExported(name[0]) {
		d.unit.exported = append(d.unit.exported, string(name))
	}
	if d.unit.names != nil && !d.Is(at, "init", "main") {
		d.unit.names.declared = append(d.unit.names.declared, hashOf(d.Raw(at)))
	}
	d.Declare(kind, at)
}

func (d declarations) function(at int) {
	if d.Kind(at) != '(' {
		d.unit.hasInit = d.unit.hasInit || d.Is(at, "init")
		d.unit.isEntry = d.unit.isEntry || d.Is(at, "main", "TestMain")
		d.name("function", at)
	} else if name := d.Next(at); d.Kind(name) == scan.Word {
		d.DeclareAt("method", int(d.Tokens[name].Start), int(d.Tokens[name].End), int(d.Tokens[at].Start))
		receiver := name - 2
		if d.Kind(receiver) == ']' {
			receiver = d.Partner(receiver) - 1
		}
		if d.Outlines {
			d.SetOwner(name, d.Copy(receiver))
		}
		if d.unit.names != nil {
			d.unit.names.methods = append(d.unit.names.methods, method{hashOf(d.Raw(receiver)), hashOf(d.Raw(name))})
		}
	}
}

func (d declarations) group(kind string, start int) {
	if d.Kind(start) != '(' {
		d.spec(kind, start)
		return
	}
	for at := start + 1; at < d.Partner(start); at = d.Next(at) {
		if d.startsStatement(at) {
			d.spec(kind, at)
		}
	}
}

func (d declarations) spec(kind string, at int) {
	if kind == "variable" && d.unit.names != nil {
		d.unit.callsAtStart = d.unit.callsAtStart || d.hasCall(at)
	}
	if kind != "type" {
		for d.name(kind, at); d.Kind(at) == scan.Word && d.Kind(at+1) == ','; at += 2 {
			d.name(kind, at+2)
		}
		return
	}
	keyword := at + 1
	if d.Kind(keyword) == '[' && d.Partner(keyword) > keyword+2 {
		keyword = d.Next(keyword)
	}
	switch {
	case d.Is(keyword, "struct"):
		d.name("struct", at)
	case d.Is(keyword, "interface"):
		d.name("interface", at)
	default:
		d.name(kind, at)
		return
	}
	if d.Outlines {
		d.members(d.Copy(at), keyword+1)
	}
}

// hasCall reports whether the variables that are declared at a token get their values by a call that could fail or have effects.
func (d declarations) hasCall(start int) bool {
	isFunction := false
	for at := start + 1; at < len(d.Tokens) && d.Kind(at) != ')' && (!d.startsStatement(at) || d.Kind(at-1) == '('); at = d.Next(at) {
		raw := d.Raw(at)
		isFunction = isFunction || d.Is(at, "func")
		isError := d.Is(at-3, "errors", "fmt")
		if d.Kind(at) == '(' && !isError && !d.Is(at-1, "func", "make", "new", "byte") && d.Kind(at-1) != '=' && !d.Is(at+1, "nil") &&
			(!isFunction || d.Kind(at-1) == scan.Literal) || raw[0] == '{' && !isFunction && bytes.IndexByte(raw, '(') >= 0 {
			return true
		}
	}
	return false
}

// members reads embedded types as parents, and an interface's methods.
func (d declarations) members(child string, open int) {
	for at := open + 1; at < d.Partner(open); at = d.Next(at) {
		if !d.startsStatement(at) {
			continue
		}
		if d.Kind(at+1) == '(' && d.Is(open-1, "interface") {
			d.Declare("method", at)
			continue
		}
		name := at
		if d.Kind(name) == '*' {
			name++
		}
		after := name + 1
		if d.Kind(after) == '.' {
			after += 2
		}
		if d.Kind(after) == '[' {
			after = d.Next(after)
		}
		if kind := d.Kind(after); d.First(after) || kind == '}' || kind == ';' || kind == scan.Literal {
			d.InheritPath(child, name)
		}
	}
}
