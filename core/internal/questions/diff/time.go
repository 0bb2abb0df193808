package diff

import (
	"strconv"
	"time"
)

// parseTime reads a date, which means its start, a moment, or an age. An age has at
// most three digits, since a longer one could be a commit's id.
func parseTime(typed string, now time.Time) (time.Time, bool) {
	for _, layout := range []string{time.DateOnly, time.RFC3339, "2006-01-02T15:04", "2006-01-02 15:04"} {
		if moment, err := time.ParseInLocation(layout, typed, now.Location()); err == nil {
			return moment, true
		}
	}
	count, err := strconv.ParseUint(typed[:len(typed)-1], 10, 16)
	if err != nil || len(typed) > 4 {
		return time.Time{}, false
	}
	switch age := int(count); typed[len(typed)-1] {
	case 'h':
		return now.Add(-time.Duration(age) * time.Hour), true
	case 'd':
		return now.AddDate(0, 0, -age), true
	case 'w':
		return now.AddDate(0, 0, -7*age), true
	case 'm':
		return now.AddDate(0, -age, 0), true
	case 'y':
		return now.AddDate(-age, 0, 0), true
	default:
		return time.Time{}, false
	}
}
