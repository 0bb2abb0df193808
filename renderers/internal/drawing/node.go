// Package drawing decides what a picture's nodes and edges look like, so that
// every renderer that draws speaks the same visual language.
package drawing

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/safetext"
)

// Colours of lines and text.
const (
	Ink            = "#1f2937"
	Muted          = "#64748b"
	Faint          = "#cbd5e1"
	MinorColor     = "#aab4c4"
	HighlightColor = "#8b5cf6"
	CycleColor     = "#e5646c"
	AlertColor     = "#dc2626"
	HoldColor      = "#a21caf"
)

// Tone is what a node's colour and mark say about it.
type Tone uint8

// The tones, in the legend's order.
const (
	Ready Tone = iota
	Active
	Open
	Blocked
	Deadlocked
	Done
	Archived
	Missing
	Code
	External
	Held
	Stage
	Built
	Parked
	// Tones is how many there are.
	Tones
)

// Palette is the look of a tone. A tone with no Mark is told by shape alone.
type Palette struct {
	Name, Mark   string
	Fill, Border string
}

// Palette returns the look of the tone. Every fill is light enough for [Ink].
func (t Tone) Palette() Palette {
	return [Tones]Palette{
		Ready:      {"ready", "►", "#bbf7d0", "#16a34a"},
		Active:     {"in progress", "◐", "#fde68a", "#d97706"},
		Open:       {"open", "○", "#dbeafe", "#3b82f6"},
		Blocked:    {"blocked", "⊘", "#e0e7ff", "#818cf8"},
		Deadlocked: {"deadlocked", "✕", "#fecaca", AlertColor},
		Done:       {"done", "✓", "#e5e7eb", "#9ca3af"},
		Archived:   {"archived", "□", "#fafafa", "#d4d4d8"},
		Missing:    {"missing", "?", "#fff1f2", AlertColor},
		Code:       {"code", "", "#f0f9ff", "#7ba7c7"},
		External:   {"external", "", "#fafaf9", "#a8a29e"},
		Held:       {"on hold", "‖", "#fae8ff", HoldColor},
		Stage:      {"stage", "", "#ffffff", Muted},
		Built:      {"to check and close", "☑", "#ccfbf1", "#0d9488"},
		Parked:     {"stalled or set aside", "–", "#f5f5f4", "#a8a29e"},
	}[t]
}

// ToneOf returns a node's tone. What stops work outranks its state.
func ToneOf(node *sdk.PictureNode) Tone {
	details := cmp.Or(node.Details, &sdk.Details{})
	switch {
	case node.Kind == sdk.KindMissing:
		return Missing
	case node.Kind == sdk.KindExternal:
		return External
	case node.Readiness == sdk.Deadlocked:
		return Deadlocked
	case node.Kind == sdk.KindStage && node.State != sdk.StateDone:
		return Stage
	case details.Action == "verify", details.Action == "close":
		return Built
	case details.Action == "stalled", details.Action == "aside":
		return Parked
	case Hold(node) != "":
		return Held
	case node.Readiness == sdk.Blocked:
		return Blocked
	case node.State == sdk.StateActive, details.UnderWay, details.Action == "taken":
		return Active
	case node.Readiness == sdk.Ready:
		return Ready
	case node.State == sdk.StateDone:
		return Done
	case node.State == sdk.StateArchived:
		return Archived
	case node.State != "" || node.Kind.IsWork():
		return Open
	default:
		return Code
	}
}

// Text in a drawing is cut to these widths.
const (
	idWidth      = 64
	TitleWidth   = 64
	HeadingWidth = 100
	NoteWidth    = 400
)

// Name returns a node's mark with a space after it, if it has one, and its id.
// A long path loses its start, and any other long id its end.
func Name(node *sdk.PictureNode) (mark, id string) {
	id = node.ID
	if node.Kind == sdk.KindFile || node.Kind == sdk.KindFolder || node.Kind == sdk.KindSymbol {
		if excess := len(id) - idWidth; excess > 0 {
			if slash := strings.IndexByte(id[excess+1:len(id)-1], '/'); slash >= 0 {
				id = safetext.Ellipsis + id[excess+1+slash:]
			}
		}
	}
	if mark = ToneOf(node).Palette().Mark; mark != "" {
		mark += " "
	}
	return mark, safetext.Shorten(id, idWidth)
}

// Title returns a node's title within a width, or nothing if it only repeats the id.
func Title(node *sdk.PictureNode, width int) string {
	if node.Title == node.ID {
		return ""
	}
	return safetext.Shorten(strings.TrimSpace(node.Title), width)
}

// Hold returns why unfinished work cannot start, if no dependency is the reason.
func Hold(node *sdk.PictureNode) string {
	if node.State == sdk.StateDone || node.State == sdk.StateArchived {
		return ""
	}
	return safetext.Shorten(strings.TrimSpace(node.Hold), TitleWidth)
}

// Remark returns what a card on a board says below its title: why the work waits, if it does.
func Remark(node *sdk.PictureNode) string {
	if node.Details == nil || len(node.Details.Blockers) == 0 {
		return Hold(node)
	}
	blockers := node.Details.Blockers
	if len(blockers) > 1 {
		return "waits for " + safetext.Shorten(blockers[0], 14) + " and " + strconv.Itoa(len(blockers)-1) + " more"
	}
	return "waits for " + safetext.Shorten(blockers[0], 24)
}

// Progress words how far work has come, as in "3/7". It is empty for work that is finished or has no parts.
func Progress(node *sdk.PictureNode) string {
	if node.Details == nil || node.Details.Progress.Total <= 0 || node.State.Finished() {
		return ""
	}
	return strconv.Itoa(node.Details.Progress.Done) + "/" + strconv.Itoa(node.Details.Progress.Total)
}

// CardID keeps the end of an id such as "feature/12", which is what tells it from its neighbours.
func CardID(id string) string {
	const columns = 24
	folder, name := path.Split(id)
	if folder == "" || safetext.Width(id) <= columns {
		return safetext.Shorten(id, columns)
	}
	name = safetext.Shorten(name, columns/2)
	return safetext.Shorten(folder, columns-safetext.Width(name)-1) + "/" + name
}
