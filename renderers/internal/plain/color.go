package plain

import "github.com/spectool/spectool/sdk"

// Paint is an ANSI sequence that sets the look of text. Empty changes nothing.
type Paint string

// Bold is for headings.
const Bold Paint = "\x1b[1m"

// PaintOf returns the look of a style on a terminal.
func PaintOf(style sdk.Style) Paint {
	switch style {
	case sdk.StyleCode:
		return "\x1b[36m"
	case sdk.StyleMuted:
		return "\x1b[2m"
	case sdk.StyleGood:
		return "\x1b[32m"
	case sdk.StyleWarning:
		return "\x1b[33m"
	case sdk.StyleBad:
		return "\x1b[31m"
	default:
		return ""
	}
}

// On returns text in this look, if colour is allowed.
func (p Paint) On(text string, allowed bool) string {
	if !allowed || p == "" || text == "" {
		return text
	}
	return string(p) + text + "\x1b[0m"
}
