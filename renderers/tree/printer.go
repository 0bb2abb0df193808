package tree

import (
	"strconv"
	"strings"

	"github.com/spectool/spectool/renderers/internal/drawing"
	"github.com/spectool/spectool/renderers/internal/output"
	"github.com/spectool/spectool/renderers/internal/plain"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/safetext"
)

const (
	// Indentation starts again at each multiple of this depth, so that a long
	// chain's output is linear.
	levelsPerPage = 12
	levelWidth    = 4
	maxTitleWidth = 100
	// With less room than this a title is left out.
	minTitleWidth = 12
	// An id is printed once for each of its edges, so even ids have a bound.
	maxIDWidth = 1000
)

type printer struct {
	*drawing.Layout
	out          *output.Writer
	ascii, color bool
	// width is 0 for no limit.
	width int

	started bool
	// next is written before the next line, so an empty part has no heading.
	next *sdk.Group
	// page is the depth from which the last line was indented.
	page int
}

// branch is a line below a root.
type branch struct {
	node int
	edge *sdk.PictureEdge
	// elsewhere says that the node's group is not that of the line above it.
	elsewhere       bool
	cycle, repeated bool
}

func (p *printer) pick(unicode, ascii string) string {
	if p.ascii {
		return ascii
	}
	return unicode
}

// text returns clean text in the charset, within a width.
func (p *printer) text(text string, width int) string {
	text = safetext.Shorten(text, width)
	if !p.ascii {
		return text
	}
	text = plain.ASCII(text)
	if len(text) > width {
		return text[:width-len("...")] + "..."
	}
	return text
}

func (p *printer) muted(text string) string {
	return plain.PaintOf(sdk.StyleMuted).On(text, p.color)
}

func (p *printer) heading(title string, alert bool) { p.next = &sdk.Group{Title: title, Alert: alert} }

func (p *printer) startLine() {
	if p.next != nil {
		if p.started {
			p.out.Line()
		}
		if title := p.text(p.next.Title, maxIDWidth); title != "" && p.next.Alert {
			p.out.Line(plain.PaintOf(sdk.StyleBad).On(p.pick("✕ ", "! ")+title+":", p.color))
		} else if title != "" {
			p.out.Line(plain.Bold.On(title+":", p.color))
		}
	}
	p.next = nil
	p.started = true
}

func (p *printer) sentence(text string, paint plain.Paint) {
	if text != "" {
		p.startLine()
		p.out.Line(paint.On(p.text(text, maxIDWidth), p.color))
	}
}

func (p *printer) root(node int, repeated, withGroup bool) {
	p.startLine()
	p.page = 0
	p.label(branch{node: node, repeated: repeated, elsewhere: withGroup}, 0)
}

func (p *printer) branch(path []level, line branch) {
	page := (len(path) - 1) / levelsPerPage * levelsPerPage
	if page != p.page {
		verb := " continued from "
		if page < p.page {
			verb = " back under "
		}
		id := p.text(p.Nodes[path[page].node].ID, maxIDWidth)
		p.out.Line(p.muted(p.pick("…", "...") + verb + id + " (depth " + strconv.Itoa(page) + ")"))
		p.page = page
	}
	for _, ancestor := range path[page : len(path)-1] {
		if len(ancestor.pending) > 0 {
			p.out.Text(p.pick("│   ", "|   "))
		} else {
			p.out.Spaces(levelWidth)
		}
	}
	corner := p.pick("└", "`")
	stem := p.pick("── ", "-- ")
	if len(path[len(path)-1].pending) > 0 {
		corner = p.pick("├", "|")
	}
	used := levelWidth * (len(path) - page)
	if line.edge.Role != sdk.RoleDependency {
		relation := p.relation(line)
		stem = p.pick("╌╌ ", ".. ") + p.muted(relation)
		used += safetext.Width(relation)
	}
	p.out.Text(corner, stem)
	p.label(line, used)
}

// relation names an edge that is no dependency, as seen from the line above.
func (p *printer) relation(line branch) string {
	stroke := drawing.StrokeOf(line.edge)
	reversed := line.node != line.edge.To
	switch kind := p.text(drawing.KindName(line.edge), maxTitleWidth); {
	case kind != "" && reversed:
		return kind + " (reverse): "
	case kind != "":
		return kind + ": "
	case stroke == drawing.ChildOf && reversed:
		return "child: "
	case stroke == drawing.ChildOf:
		return "parent: "
	case stroke == drawing.Mentions && reversed:
		return "mentioned by: "
	default:
		return stroke.Name() + ": "
	}
}

// label finishes a line of which used columns are written. Only the title
// gives way to the terminal's width.
func (p *printer) label(line branch, used int) {
	node := &p.Nodes[line.node]
	// A title is given where its node's own tree is, not at each mention.
	mention := line.repeated || line.cycle || line.edge != nil && (p.Staged || line.elsewhere && !p.UsesFocus)
	word := func(text string, paint plain.Paint) {
		if text == "" {
			return
		}
		p.out.Text(" ", paint.On(text, p.color))
		if p.width > 0 {
			used += 1 + safetext.Width(text)
		}
	}
	id := p.text(node.ID, maxIDWidth)
	p.out.Text(plain.Bold.On(id, p.color && node.Focus))
	used += safetext.Width(id)
	word(p.status(node))
	if node.Highlighted {
		word(p.pick("★", "*"), plain.PaintOf(sdk.StyleWarning))
	}
	if change := drawing.ChangeOf(node.Change); change != drawing.Unchanged {
		word("{"+change.Word()+"}", plain.Bold)
	}
	if remarks := p.remarks(line); len(remarks) > 0 {
		word("("+strings.Join(remarks, ", ")+")", plain.PaintOf(sdk.StyleMuted))
	}
	if line.cycle {
		word(p.pick("↻ cycle", "(cycle)"), plain.PaintOf(sdk.StyleBad))
	}
	if line.edge != nil && line.edge.Cut {
		word(p.pick(drawing.CutLabel, "(cut)"), plain.PaintOf(sdk.StyleBad))
	}
	room := maxTitleWidth
	if p.width > 0 {
		room = min(room, p.width-used-1)
	}
	if room >= minTitleWidth && !mention {
		word(p.text(drawing.Title(node, room), room), plain.PaintOf(sdk.StyleMuted))
	}
	p.out.Line()
}

func (p *printer) status(node *sdk.PictureNode) (string, plain.Paint) {
	text := node.Status
	style := sdk.StylePlain
	switch drawing.ToneOf(node) {
	case drawing.Missing:
		text = "missing"
		style = sdk.StyleBad
	case drawing.External:
		text = "external"
		style = sdk.StyleMuted
	case drawing.Deadlocked:
		style = sdk.StyleBad
	case drawing.Ready:
		style = sdk.StyleGood
	case drawing.Active, drawing.Held:
		style = sdk.StyleWarning
	case drawing.Done, drawing.Archived:
		style = sdk.StyleMuted
	default:
	}
	if text == "" {
		text = string(node.State)
	}
	readiness := string(node.Readiness)
	if drawing.ToneOf(node) == drawing.Held {
		readiness = "on hold: " + drawing.Hold(node)
	}
	if node.Kind == sdk.KindStage {
		text = strings.TrimSuffix("stage, "+text, ", ")
	}
	if readiness != "" && readiness != text {
		text = strings.TrimPrefix(text+", "+readiness, ", ")
	}
	if text == "" {
		return "", ""
	}
	return "[" + p.text(text, maxTitleWidth) + "]", plain.PaintOf(style)
}

func (p *printer) remarks(line branch) []string {
	var remarks []string
	if edge := line.edge; edge != nil {
		if kind := drawing.KindName(edge); kind != "" && edge.Role == sdk.RoleDependency {
			remarks = append(remarks, p.text(kind, maxTitleWidth))
		}
		if stroke := drawing.StrokeOf(edge); edge.Role == sdk.RoleDependency && stroke != drawing.DependsOn && stroke != drawing.Imports {
			remarks = append(remarks, stroke.Name())
		}
		if edge.Marks.Any(sdk.MarkWaived) {
			remarks = append(remarks, drawing.WaivedLabel)
		}
		if change := drawing.ChangeOf(edge.Change); change != drawing.Unchanged {
			remarks = append(remarks, change.Word()+" edge")
		}
		if edge.Count > 1 {
			remarks = append(remarks, p.pick("×", "x")+strconv.Itoa(edge.Count))
		}
	}
	if group := p.Nodes[line.node].Group; line.elsewhere && group > 0 {
		remarks = append(remarks, "in "+p.text(p.Groups[group-1].Title, drawing.TitleWidth))
	}
	if line.repeated {
		remarks = append(remarks, "see above")
	}
	return remarks
}
