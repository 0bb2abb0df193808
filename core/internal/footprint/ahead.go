package footprint

import "sync"

// ahead starts some work on another processor, and returns a function that waits for its result.
// A panic in the work is raised there.
func ahead[Result any](work func() Result) func() Result {
	result := sync.OnceValue(work)
	go func() {
		defer func() { _ = recover() }()
		result()
	}()
	return result
}
