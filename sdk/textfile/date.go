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
	if len(text) < len(time.DateOnly) {
		return ""
	}
	if _, err := time.Parse(time.DateOnly, text); err == nil {
		return sdk.Date(text)
	}
	text = strings.Replace(text, " ", "T", 1)
	for _, layout := range [...]string{time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04", "2006-01-02T15:04Z07:00"} {
		if moment, err := time.Parse(layout, text); err == nil {
			return sdk.Date(moment.UTC().Format(time.RFC3339))
		}
	}
	return ""
}
