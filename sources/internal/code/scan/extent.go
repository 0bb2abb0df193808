package scan

import (
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
)

// extent is the tokens of a declaration, from its name to its end.
type extent struct {
	name, last int
	// indent is that of the line with the name.
	indent int
	// following is the first declaration that starts after this one's end.
	following int
}

// setExtents gives each symbol its last line and, if it is a method with no owner yet, the type around it.
func (t *Text) setExtents(symbols []sdk.Symbol) {
	extents := t.findExtents()
	// Closing the innermost first asks for lines in the order of the file, which is cheap.
	var open []int
	closeBefore := func(token int) {
		for ; len(open) > 0 && extents[open[len(open)-1]].last < token; open = open[:len(open)-1] {
			inner := open[len(open)-1]
			symbols[inner].EndLine = max(symbols[inner].Line, t.Line(int(t.Tokens[extents[inner].last].End)-1))
		}
	}
	for index := range symbols {
		symbol := &symbols[index]
		closeBefore(extents[index].name)
		if symbol.Kind == "method" && symbol.Owner == "" && len(open) > 0 {
			symbol.Owner = symbols[open[len(open)-1]].Name
		}
		open = append(open, index)
	}
	closeBefore(len(t.Tokens))
}

func (t *Text) findExtents() []extent {
	extents := make([]extent, len(t.symbolOffsets))
	var previous extent
	for index, offset := range t.symbolOffsets {
		name, _ := slices.BinarySearchFunc(t.Tokens, offset+1, func(token Token, end int) int { return int(token.End) - end })
		found := extent{name: min(name, len(t.Tokens)-1), indent: previous.indent}
		for at := found.name; at > previous.name || at == 0; at-- {
			if t.First(at) {
				found.indent = max(t.Indent(int(t.Tokens[at].Start)), 0)
				break
			}
		}
		extents[index] = found
		previous = found
	}
	for index := range slices.Backward(extents) {
		t.findEnd(extents, index)
	}
	return extents
}

// findEnd needs the ends of the later declarations. It steps over those, so that each token is looked at once.
func (t *Text) findEnd(extents []extent, index int) {
	own := &extents[index]
	own.last = own.name
	own.following = index + 1
	for t.Kind(own.name) == Word { // else it lies in one token, as a macro does
		for own.following < len(extents) && extents[own.following].name <= own.last {
			inner := extents[own.following]
			own.last = max(own.last, inner.last)
			own.following = inner.following
		}
		next := own.last + 1
		if t.First(next) && t.Is(next, "end") && t.Indent(int(t.Tokens[next].Start)) == own.indent && t.EndsByIndent && t.First(next+1) {
			own.last = next
			return
		}
		if !t.continues(next, own.indent) {
			return
		}
		own.last = t.Next(next) - 1
	}
}

// continues reports whether a token is part of the declaration before it, which starts at an indent.
func (t *Text) continues(at, indent int) bool {
	kind := t.Kind(at)
	switch {
	case kind == None, kind == ')', kind == ']', kind == '}':
		return false
	case !t.EndsByIndent && t.Kind(at-1) == ';':
		return false
	case !t.First(at):
		return t.EndsByIndent || kind != Word || t.Kind(at-1) != '}' || t.Is(at, "as", "satisfies", "extends")
	case t.Indent(int(t.Tokens[at].Start)) > indent:
		return true
	case t.EndsByIndent:
		return t.Is(at, "rescue", "ensure")
	default:
		return strings.IndexByte("{.?:|&>=", kind) >= 0 || t.Is(at, "where")
	}
}
