package dot

import (
	"slices"
	"strings"

	"github.com/spectool/spectool/renderers/internal/drawing"
	"github.com/spectool/spectool/renderers/internal/plain"
)

const (
	noteWrapWidth = 110
	keysToARow    = 8
	keyGap        = "&#160;&#160;&#160;&#160;&#160;"
	// A drawing with more nodes than this is first seen from afar, so its header is larger.
	maxNodesSeenClose = 150
)

// header returns the graph's label: title, notes and legend. As a label, the
// legend adds no node or edge to the graph, and cannot disturb its layout.
func header(survey *drawing.Survey, withLegend bool) string {
	titleSize := "18"
	textSize := "11"
	if len(survey.Nodes) > maxNodesSeenClose {
		titleSize = "44"
		textSize = "22"
	}
	var rows []string
	if title := plain.Shorten(survey.Title, drawing.HeadingWidth); title != "" {
		rows = append(rows, `<font point-size="`+titleSize+`"><b>`+markup(title)+"</b></font>")
	}
	for _, note := range survey.Notes {
		for _, line := range plain.Wrap(plain.Shorten(note, drawing.NoteWidth), noteWrapWidth) {
			rows = append(rows, colored(drawing.Muted, markup(line+" ")))
		}
	}
	if withLegend {
		for _, keys := range [][]string{nodeKeys(survey), changeKeys(survey), edgeKeys(survey), shapeKeys(survey)} {
			for row := range slices.Chunk(keys, keysToARow) {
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
		open + strings.Join(rows, end+open) + end + `<tr><td height="10"></td></tr></table></font>`
}

func colored(color, content string) string {
	return `<font color="` + color + `">` + content + "</font>"
}

func key(color, sample, meaning string) string {
	return colored(color, sample) + "&#160;" + markup(meaning)
}

func nodeKeys(survey *drawing.Survey) []string {
	var keys []string
	for tone := range drawing.Tones {
		if palette := tone.Palette(); survey.UsesTone[tone] && palette.Mark != "" {
			keys = append(keys, key(palette.Border, "<b>"+palette.Mark+"</b>", palette.Name))
		}
	}
	if survey.UsesFocus {
		keys = append(keys, key(drawing.Ink, "▣", "in focus"))
	}
	if survey.UsesHighlight {
		keys = append(keys, key(drawing.HighlightColor, "━━━", survey.HighlightName()))
	}
	return keys
}

func changeKeys(survey *drawing.Survey) []string {
	var keys []string
	for change := drawing.Added; change < drawing.Changes; change++ {
		if survey.UsesChange[change] {
			keys = append(keys, key(change.Color(), "━━━", change.Name()))
		}
	}
	return keys
}

func edgeKeys(survey *drawing.Survey) []string {
	var keys []string
	for stroke := range drawing.Strokes {
		if survey.UsesStroke[stroke] {
			keys = append(keys, key(drawing.Muted, lineOf(stroke).sample, stroke.Meaning()))
		}
	}
	if survey.UsesStress[drawing.InCycle] {
		keys = append(keys, key(drawing.CycleColor, "━━►", "on a cycle"))
	}
	if survey.FadesImplied() {
		keys = append(keys, key(drawing.Faint, "━━━", "implied by a longer chain"))
	}
	if survey.UsesStress[drawing.Cut] && survey.Layered() {
		keys = append(keys, key(drawing.AlertColor, "━✂━➤", drawing.AgainstMeaning))
	} else if survey.UsesStress[drawing.Cut] {
		keys = append(keys, key(drawing.AlertColor, drawing.CutLabel, "to break cycles"))
	}
	return keys
}

func shapeKeys(survey *drawing.Survey) []string {
	var keys []string
	for _, kind := range survey.LegendKinds() {
		keys = append(keys, key(drawing.Muted, shapeOf(kind).sample+":", plain.Shorten(string(kind), smallWidth)))
	}
	return keys
}
