package sdk

import "fmt"

// Limit is a bound on untrusted input. Its value is the name of the
// environment variable that changes it.
type Limit string

// The limits.
const (
	LimitFrontmatterBytes Limit = "SPECTOOL_MAX_FRONTMATTER_BYTES"
	LimitSourceFileBytes  Limit = "SPECTOOL_MAX_SOURCE_FILE_BYTES"
	LimitDataBytes        Limit = "SPECTOOL_MAX_DATA_BYTES"
	LimitNesting          Limit = "SPECTOOL_MAX_NESTING"
	LimitNodes            Limit = "SPECTOOL_MAX_NODES"
	LimitPluginSeconds    Limit = "SPECTOOL_MAX_PLUGIN_SECONDS"
)

func (l Limit) definition() (byDefault int, unit string) {
	switch l {
	case LimitFrontmatterBytes:
		return 1 << 20, "bytes of frontmatter"
	case LimitSourceFileBytes:
		return 5 << 20, "bytes in one source file"
	case LimitDataBytes:
		return 512 << 20, "bytes in one data file or plugin reply"
	case LimitNesting:
		return 200, "levels of nesting"
	case LimitNodes:
		return 5_000_000, "nodes"
	case LimitPluginSeconds:
		return 30, "seconds for one plugin call"
	default:
		return 0, "units"
	}
}

// Limits holds the limits that the user changed. The zero value is the defaults.
type Limits map[Limit]int

// Of returns the value in force.
func (l Limits) Of(limit Limit) int {
	if value, ok := l[limit]; ok {
		return value
	}
	value, _ := limit.definition()
	return value
}

// Exceeded returns the error for input that is past the limit.
func (l Limits) Exceeded(limit Limit) error {
	return &LimitError{Limit: limit, Max: l.Of(limit)}
}

// LimitError reports input that is past a limit.
type LimitError struct {
	Limit Limit
	Max   int
}

func (e *LimitError) Error() string {
	_, unit := e.Limit.definition()
	return fmt.Sprintf("past the limit of %d %s (%s raises it)", e.Max, unit, e.Limit)
}
