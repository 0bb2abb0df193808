package textfile

import (
	"strings"
	"time"

	"github.com/spectool/spectool/sdk"
)

// ParseDate reads a day, or a day and a time, as trackers write them. A time with
// no zone counts as UTC. For any other text the date is empty.
func ParseDate(text string) sdk.Date {
	text = strings.TrimSpace(text)
	if len(text) < len(time.DateOnly) { // most often empty, and a failed parse is slow
		return ""
	}
	if len(text) == len(time.DateOnly) {
		if _, err := time.Parse(time.RFC3339, text+"T00:00:00Z"); err != nil { // the one layout that is parsed fast
			return ""
		}
		return sdk.Date(text)
	}
	text = strings.Replace(text, " ", "T", 1)
	for _, layout := range [...]string{time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04", "2006-01-02T15:04Z07:00"} {
		if moment, err := time.Parse(layout, text); err == nil && len(text) == len("2006-01-02T15:04:05Z") && text[len(text)-1] == 'Z' {
			return sdk.Date(text)
		} else if err == nil {
			return sdk.Date(moment.UTC().Format(time.RFC3339))
		}
	}
	return ""
}
