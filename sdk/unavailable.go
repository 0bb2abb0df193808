package sdk

import "errors"

// ErrUnknownPlugin is wrapped by the error for a name that no plugin has.
var ErrUnknownPlugin = errors.New("unknown")

// Unavailable is a source that cannot be asked, because it is broken or is not
// installed. An answer about a project that it would have read is incomplete.
type Unavailable struct {
	Name string
	// Markers are as in [SourceInfo]. If they are unknown, any project may be its.
	Markers []string
	// Missing says that the source is not installed. Otherwise it is broken.
	Missing bool
	// Problem is a sentence that names the source. Fix says what to do about it.
	Problem, Fix string
}
