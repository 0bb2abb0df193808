package mermaid

import (
	"slices"
	"strings"

	"github.com/spectool/spectool/renderers/internal/drawing"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/safetext"
)

// shape is how a kind of node is written, and described in the legend.
type shape struct{ open, end, sample string }

func shapeOf(kind sdk.NodeKind) shape {
	switch kind {
	case sdk.KindSpec, sdk.KindMissing:
		return shape{"(", ")", "rounded"}
	case sdk.KindTask:
		return shape{"([", "])", "pill"}
	case sdk.KindStage:
		return shape{"[/", `\]`, "trapezoid"}
	case sdk.KindFile:
		return shape{"[", "]", "square"}
	case sdk.KindFolder:
		return shape{"[[", "]]", "barred"}
	case sdk.KindSymbol:
		return shape{">", "]", "flag"}
	case sdk.KindExternal:
		return shape{"[/", "/]", "slanted"}
	default:
		return shape{"{{", "}}", "hexagon"}
	}
}

// link is how a stroke is written, and imitated in the legend.
type link struct{ syntax, sample string }

func linkOf(stroke drawing.Stroke) link {
	switch stroke {
	case drawing.TypeOnly, drawing.Lazy, drawing.Follows, drawing.Uses:
		return link{"-.->", "┄┄►"}
	case drawing.ChildOf:
		return link{"--o", "──●"}
	case drawing.Related:
		return link{"-.-", "┄┄┄"}
	case drawing.Mentions:
		return link{"-.-o", "┄┄●"}
	default:
		return link{"-->", "──►"}
	}
}

// spells reports whether a stroke needs its name on each edge, because an
// earlier one in this picture has the same line. Mermaid has only a few.
func (c *chart) spells(stroke drawing.Stroke) bool {
	for earlier := range stroke {
		if c.UsesStroke[earlier] && linkOf(earlier) == linkOf(stroke) {
			return true
		}
	}
	return false
}

func strokeWidth(emphasis drawing.Emphasis) string {
	return [drawing.Emphases]string{
		drawing.InCycle: "1.5px", drawing.Highlighted: "3px", drawing.AddedEdge: "3px", drawing.RemovedEdge: "3px", drawing.Cut: "4px",
	}[emphasis]
}

// Classes are short, as every node names one. They also reach the page's HTML,
// where a word such as "active" would meet the site's own styles.
func toneClass(tone drawing.Tone) string { return "t" + string('a'+rune(tone)) }

// Each class sets both fill and text colour, so nodes read alike in any theme.
func (c *chart) nodeStyles() {
	for tone := range drawing.Tones {
		if !c.UsesTone[tone] {
			continue
		}
		palette := tone.Palette()
		dashes := ""
		if tone == drawing.Missing {
			dashes = ",stroke-dasharray:4 3"
		}
		c.line("classDef ", toneClass(tone), " fill:", palette.Fill, ",stroke:", palette.Border, ",color:", drawing.Ink, dashes)
	}
	const bold = ",stroke-width:3px"
	c.emphasize("highlighted", "stroke:"+drawing.HighlightColor+bold, func(node *sdk.PictureNode) bool { return node.Highlighted })
	for change := drawing.Added; change < drawing.Changes; change++ {
		style := "stroke:" + change.Color() + bold
		if change == drawing.Removed {
			style += ",fill:#ffffff,stroke-dasharray:6 4"
		}
		if c.UsesChange[change] {
			c.emphasize("c"+string('a'+rune(change)), style, func(node *sdk.PictureNode) bool { return drawing.ChangeOf(node.Change) == change })
		}
	}
	c.emphasize("focused", "stroke:#0891b2,stroke-width:5px", func(node *sdk.PictureNode) bool { return node.Focus })
}

func (c *chart) emphasize(class, style string, applies func(*sdk.PictureNode) bool) {
	var ids []string
	for i := range c.Nodes {
		if applies(&c.Nodes[i]) {
			ids = append(ids, nodeID(i))
		}
	}
	if len(ids) > 0 {
		c.line("classDef ", class, " ", style)
		c.line("class ", strings.Join(ids, ","), " ", class)
	}
}

// caption writes the notes and the legend as one node, which costs no edges.
func (c *chart) caption(withLegend bool) (written bool) {
	var lines []string
	for _, note := range c.Notes {
		lines = append(lines, "<i>"+escape(safetext.Shorten(note, drawing.NoteWidth))+"</i>")
	}
	if withLegend {
		for _, key := range c.legend() {
			lines = append(lines, escape(key))
		}
	}
	if len(lines) > 0 {
		c.line(`legend["`, strings.Join(lines, "<br>"), `"]`)
		c.line("style legend fill:none,stroke:#94a3b880,stroke-dasharray:2 3,text-align:left,font-size:13px")
	}
	return len(lines) > 0
}

func (c *chart) legend() []string {
	var keys []string
	for tone := range drawing.Tones {
		if palette := tone.Palette(); c.UsesTone[tone] && palette.Mark != "" {
			keys = append(keys, palette.Mark+" "+palette.Name)
		}
	}
	for stroke := range drawing.Strokes {
		if c.UsesStroke[stroke] && !c.spells(stroke) {
			keys = append(keys, linkOf(stroke).sample+" "+stroke.Meaning())
		}
	}
	if slices.Contains(c.UsesChange[drawing.Added:], true) {
		keys = append(keys, "bold, with a word = what changed")
	}
	if c.UsesFocus {
		keys = append(keys, "heavy frame = in focus")
	}
	if c.UsesHighlight {
		keys = append(keys, "bold violet = "+c.HighlightName())
	}
	if c.UsesEmphasis[drawing.InCycle] {
		keys = append(keys, "red line = on a cycle")
	}
	if c.FadesImplied() {
		keys = append(keys, "faint = implied by a longer chain")
	}
	if c.UsesEmphasis[drawing.Cut] && c.Layered() {
		keys = append(keys, "red ✂ = "+drawing.AgainstMeaning)
	} else if c.UsesEmphasis[drawing.Cut] {
		keys = append(keys, drawing.CutLabel+" to break cycles")
	}
	for _, kind := range c.LegendKinds() {
		keys = append(keys, shapeOf(kind).sample+" = "+safetext.Shorten(string(kind), drawing.TitleWidth))
	}
	return keys
}
