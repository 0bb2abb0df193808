package config

import (
	"strconv"
	"strings"
	"time"

	"github.com/spectool/spectool/core/internal/pattern"
)

// Affected holds what a team knows about its tests, and the code does not show.
type Affected struct {
	// Ignore matches the changed paths that no test can see, and Always the tests that are always listed.
	Ignore, Always []pattern.Pattern
}

func (a *Affected) read(key entry) (err error) {
	switch key.key {
	case "ignore":
		a.Ignore, err = key.patterns()
	case "always":
		a.Always, err = key.patterns()
	default:
		err = key.fault("unknown key %q: affected takes ignore and always", key.key)
	}
	return err
}

// Drift overrules the evidence that work is built or stalled.
type Drift struct {
	// StillOpen holds references to work, as typed. StillOpenLine is where they are listed.
	StillOpen     []string
	StillOpenLine int
	// StalledAfter is 0 if it is not set.
	StalledAfter time.Duration
}

func (d *Drift) read(key entry) (err error) {
	switch key.key {
	case "still-open":
		d.StillOpenLine = key.line
		d.StillOpen, err = key.list()
	case "stalled-after":
		var valid bool
		if d.StalledAfter, valid = ParseAge(key.value.Value); !valid {
			err = key.fault("stalled-after is an age in days or weeks, such as 90d or 12w")
		}
	default:
		err = key.fault("unknown key %q: drift takes still-open and stalled-after", key.key)
	}
	return err
}

// ParseAge reads an age above zero, such as "90d" or "12w". A bare number counts days.
func ParseAge(text string) (age time.Duration, valid bool) {
	const longest = 10_000 // so that a count of weeks fits a duration
	unit := 24 * time.Hour
	number, inWeeks := strings.CutSuffix(strings.ToLower(strings.TrimSpace(text)), "w")
	if inWeeks {
		unit *= 7
	} else {
		number = strings.TrimSuffix(number, "d")
	}
	count, err := strconv.Atoi(number)
	if err != nil || count <= 0 {
		return 0, false
	}
	return time.Duration(min(count, longest)) * unit, true
}
