package specdir

import (
	"strings"
	"unicode"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/lazy"
)

// StatusWords returns the words of a status in lower case, without signs such as an emoji or a hyphen.
func StatusWords(status string) string {
	isSeparator := func(char rune) bool { return !unicode.IsLetter(char) && !unicode.IsDigit(char) }
	return strings.Join(strings.FieldsFunc(strings.ToLower(status), isSeparator), " ")
}

var remark = lazy.Regexp(`(\s*[(,;:.—–]|\s+-\s|\s+(on |in |since |as of )?v?[0-9]).*`)

// WithoutRemark drops what may follow a status without changing it, as in "Accepted (2026-01-05)" or "Done on 5 May".
func WithoutRemark(status string) string { return remark().ReplaceAllString(status, "") }

// SetCommonStatus gives the node a status that people use in any format, and reports false for any other.
func (w *Work) SetCommonStatus(status string) bool {
	switch status = WithoutRemark(status); StatusWords(status) {
	case "done", "complete", "completed", "shipped", "implemented", "executed", "merged":
		w.SetState(status, sdk.StateDone)
	case "archived", "cancelled", "canceled", "superseded", "abandoned", "obsolete", "dropped", "removed", "skipped", "wont do":
		w.SetState(status, sdk.StateArchived)
	case "in progress", "in review", "review":
		w.SetState(status, sdk.StateActive)
	case "blocked", "deferred", "on hold", "paused", "postponed":
		w.SetState(status, sdk.StateOpen)
		w.Node.Hold = "status is " + status
	default:
		return false
	}
	return true
}
