package dot

import (
	"slices"
	"strings"

	"github.com/spectool/spectool/renderers/internal/drawing"
	"github.com/spectool/spectool/renderers/internal/plain"
	"github.com/spectool/spectool/sdk/safetext"
)

const (
	noteWrapWidth = 110
	keysPerRow    = 8
	keyGap        = "&#160;&#160;&#160;&#160;&#160;"
	// A drawing with more nodes than this is first seen from afar, so its header is larger.
	maxNodesSeenClose = 150
)

// header returns the graph's label: title, notes and legend. As a label, the
// legend adds no node or edge to the graph, and cannot disturb its layout.
func header(layout *drawing.Layout, withLegend bool) string {
	titleSize := "18"
	textSize := "11"
	if len(layout.Nodes) > maxNodesSeenClose {
		titleSize = "44"
		textSize = "22"
	}
	width := ""
	if layout.Board {
		width = ` width="760"` // A narrow drawing would be blown up to the width of its page.
		titleSize = "22"
		textSize = boardFontSize
	}
	var rows []string
	if title := safetext.Shorten(layout.Title, drawing.HeadingWidth); title != "" {
		rows = append(rows, `<font point-size="`+titleSize+`"><b>`+markup(title)+"</b></font>")
	}
	for _, note := range layout.Notes {
		for _, line := range plain.Wrap(safetext.Shorten(note, drawing.NoteWidth), noteWrapWidth) {
			rows = append(rows, colored(drawing.Muted, markup(line+" ")))
		}
	}
	if withLegend {
		groups := [][]string{nodeKeys(layout), changeKeys(layout), edgeKeys(layout), shapeKeys(layout)}
		if layout.Board {
			groups = [][]string{slices.Concat(groups...)}
		}
		for _, keys := range groups {
			for row := range slices.Chunk(keys, keysPerRow) {
				rows = append(rows, strings.Join(row, keyGap))
			}
		}
	}
	if len(rows) == 0 {
		return ""
	}
	const open = "\n" + `<tr><td align="left">`
	const end = "</td></tr>"
	return `<font point-size="` + textSize + `"><table border="0" cellspacing="0" cellpadding="2">` +
		open + strings.Join(rows, end+open) + end + `<tr><td height="10"` + width + `></td></tr></table></font>`
}

func colored(color, content string) string {
	return `<font color="` + color + `">` + content + "</font>"
}

func key(color, sample, meaning string) string {
	return colored(color, sample) + "&#160;" + markup(meaning)
}

func nodeKeys(layout *drawing.Layout) []string {
	var keys []string
	for tone := range drawing.Tones {
		if palette := tone.Palette(); layout.UsesTone[tone] && palette.Mark != "" {
			keys = append(keys, key(palette.Border, "<b>"+palette.Mark+"</b>", palette.Name))
		}
	}
	if layout.UsesFocus {
		keys = append(keys, key(drawing.Ink, "▣", "in focus"))
	}
	if layout.UsesHighlight {
		keys = append(keys, key(drawing.HighlightColor, "━━━", layout.HighlightName()))
	}
	return keys
}

func changeKeys(layout *drawing.Layout) []string {
	var keys []string
	for change := drawing.Added; change < drawing.Changes; change++ {
		if layout.UsesChange[change] {
			keys = append(keys, key(change.Color(), "━━━", change.Name()))
		}
	}
	return keys
}

func edgeKeys(layout *drawing.Layout) []string {
	var keys []string
	for stroke := range drawing.Strokes {
		if layout.UsesStroke[stroke] {
			keys = append(keys, key(drawing.Muted, lineOf(stroke).sample, stroke.Meaning()))
		}
	}
	if layout.UsesEmphasis[drawing.InCycle] {
		keys = append(keys, key(drawing.CycleColor, "━━►", "on a cycle"))
	}
	if layout.FadesImplied() {
		keys = append(keys, key(drawing.Faint, "━━━", "implied by a longer chain"))
	}
	if layout.UsesEmphasis[drawing.Cut] && layout.Layered() {
		keys = append(keys, key(drawing.AlertColor, "━✂━➤", drawing.AgainstMeaning))
	} else if layout.UsesEmphasis[drawing.Cut] {
		keys = append(keys, key(drawing.AlertColor, drawing.CutLabel, "to break cycles"))
	}
	return keys
}

func shapeKeys(layout *drawing.Layout) []string {
	var keys []string
	for _, kind := range layout.LegendKinds() {
		keys = append(keys, key(drawing.Muted, shapeOf(kind).sample+":", safetext.Shorten(string(kind), smallWidth)))
	}
	return keys
}
