package diff

import (
	"testing"
	"time"
)

func TestParseTime(t *testing.T) {
	now := time.Date(2026, 3, 15, 12, 0, 0, 0, time.UTC)
	for typed, want := range map[string]string{
		"7d": "2026-03-08 12:00:00", "2w": "2026-03-01 12:00:00", "36h": "2026-03-14 00:00:00", "1m": "2026-02-15 12:00:00",
		"2026-01-02": "2026-01-02 00:00:00", "1234d": "", "main": "", "d": "", "-1d": "", "7": "",
	} {
		moment, isTime := parseTime(typed, now)
		if isTime != (want != "") || isTime && moment.Format(time.DateTime) != want {
			t.Errorf("%s: got %v, %t", typed, moment, isTime)
		}
	}
}
