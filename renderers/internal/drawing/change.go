package drawing

import "github.com/spectool/spectool/sdk"

// Change is how a node or an edge differs between two revisions.
type Change uint8

// The changes, in the legend's order.
const (
	Unchanged Change = iota
	Added
	Removed
	Finished
	Started
	Reopened
	Changed
	// Changes is how many there are.
	Changes
)

// ChangeOf takes a change that it does not know for [Changed].
func ChangeOf(change sdk.Change) Change {
	switch change {
	case "":
		return Unchanged
	case sdk.Added:
		return Added
	case sdk.Removed:
		return Removed
	case sdk.Finished:
		return Finished
	case sdk.Started:
		return Started
	case sdk.Reopened:
		return Reopened
	default:
		return Changed
	}
}

// Word marks what changed, so that colour is never the only sign.
func (c Change) Word() string {
	return [Changes]string{"", "added", "removed", "finished", "started", "reopened", "changed"}[c]
}

// Name is the word, after the sign that a diff would give it.
func (c Change) Name() string { return [Changes]string{Added: "+ ", Removed: "- "}[c] + c.Word() }

// Color is that of a changed node's frame, or a changed edge's line.
func (c Change) Color() string {
	return [Changes]string{Muted, "#15803d", AlertColor, "#0f766e", "#b45309", "#be185d", "#2563eb"}[c]
}
