package graph

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spectool/spectool/sdk"
)

// edgeEntry is what link needs of an edge, since nodes may come after edges.
type edgeEntry struct {
	line, index int
	hasRole     bool
}

var marks = map[string]sdk.Marks{
	"type_only": sdk.MarkTypeOnly, "lazy": sdk.MarkLazy, "on_request": sdk.MarkOnRequest, "inherits_blockers": sdk.MarkInheritsBlockers,
	"gone": sdk.MarkGone, "declared": sdk.MarkDeclared, "waived": sdk.MarkWaived, "harmless": sdk.MarkHarmless,
}

func (p *parser) edge() {
	edge := sdk.Edge{}
	entry := edgeEntry{line: p.at.line, index: p.at.index}
	p.members(func(key string) {
		switch key {
		case "from":
			edge.From = p.text()
		case "to":
			edge.To = p.text()
		case "kind":
			edge.Kind = sdk.EdgeKind(p.text())
		case "role":
			edge.Role, entry.hasRole = p.role()
		case "file":
			edge.File = p.file()
		case "line":
			edge.Line = p.count()
		case "count", "against": // of the edges that a drawing merged
		default:
			if mark, known := marks[key]; !known {
				p.unknownKey()
			} else if p.flag() {
				edge.Marks |= mark
			}
		}
	})
	if edge.From == "" || edge.To == "" {
		p.reportLoss(`needs both "from" and "to"`, `write {"from": "a", "to": "b"} if a depends on b`)
		return
	}
	edge.Kind = cmp.Or(edge.Kind, sdk.DependsOn)
	p.reply.Edges = append(p.reply.Edges, edge)
	p.edges = append(p.edges, entry)
}

func (p *parser) role() (role sdk.Role, given bool) {
	word := p.word()
	for role := range sdk.RoleAssociation + 1 {
		if word == role.String() {
			return role, true
		}
	}
	if word != "" {
		p.warn(sdk.CodeInvalidField, fmt.Sprintf("%.80q is not dependency, hierarchy or association", word), "correct the value")
	}
	return sdk.RoleDependency, false
}

// link drops the edges that start at no node, and places those that name no file.
func (p *parser) link() {
	kept := p.reply.Edges[:0]
	for index, edge := range p.reply.Edges {
		entry := p.edges[index]
		p.at = place{line: entry.line, list: "edges", index: entry.index, key: "from"}
		at, known := p.nodes[edge.From]
		if !known {
			p.reportLoss(fmt.Sprintf("no node has the id %.80q, so its edge to %.80q is left out", edge.From, edge.To),
				"correct the id, or add the node")
			continue
		}
		from := &p.reply.Nodes[at]
		p.at.key = "kind"
		if !entry.hasRole && !isCode(from.Kind) && !isKnown(edge.Kind) {
			p.warn(sdk.CodeInvalidField, fmt.Sprintf(`%.80q has no "role", so it is read as "from" needs "to"`, edge.Kind),
				`use depends_on, child_of or related, or add a "role": dependency, hierarchy or association`)
		}
		if edge.File == "" && p.name == "" {
			edge.File = from.File
			edge.Line = from.Line
		} else if edge.File == "" {
			edge.File = p.name
			edge.Line = entry.line
		}
		kept = append(kept, edge)
	}
	p.reply.Edges = kept
}

func isKnown(kind sdk.EdgeKind) bool {
	return slices.Contains([]sdk.EdgeKind{
		sdk.DependsOn, sdk.ChildOf, sdk.Follows, sdk.Related, sdk.Mentions, sdk.Modifies, sdk.Imports, sdk.Inherits,
	}, kind)
}

// dropUnwanted leaves out the work or the code, if it is not wanted and the rest does not need it.
func (p *parser) dropUnwanted() {
	wantsWork := p.request.Want.Any(sdk.ContentSpecs | sdk.ContentTasks)
	wantsCode := p.request.Want.Any(sdk.ContentCode)
	if wantsWork == wantsCode {
		return
	}
	kept := make([]bool, len(p.reply.Nodes))
	for index := range kept {
		kept[index] = isCode(p.reply.Nodes[index].Kind) == wantsCode
	}
	p.reply.Edges = slices.DeleteFunc(p.reply.Edges, func(edge sdk.Edge) bool { return !kept[p.nodes[edge.From]] })
	for _, edge := range p.reply.Edges {
		if at, known := p.nodes[edge.To]; known && edge.Kind != sdk.Mentions {
			kept[at] = true
		}
	}
	p.reply.Nodes = slices.DeleteFunc(p.reply.Nodes, func(node sdk.Node) bool { return !kept[p.nodes[node.ID]] })
}
