// Package review holds a change against the spec that it is for: what it marks as done, whether
// the code shows that, which requirements are cited, and what else it changes.
package review

import (
	"context"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/attribution"
	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/sdk/parallel"
)

// Change is a change to one project. Its paths start at the project's root.
type Change struct {
	// Graph is the project after the change. Before has the changed specs as they were, and is nil if there are none.
	Graph, Before *core.Graph
	// Specs are those that the change is for. The first is the one under review.
	Specs []*attribution.Work
	// Changed has every changed path, and Paths every file that exists after the change.
	Changed, Paths []string
	// Patches has the lines of each changed source file.
	Patches map[string]*git.Patch
	// Text returns a file's text after the change, or "". It is called concurrently.
	Text func(path string) string
}

// Review is what a reviewer should know of a change and its spec.
type Review struct {
	// Spec is the id of the first likely spec.
	Spec string `json:"spec"`
	// Ticked are the tasks and criteria that the change marks as done.
	Ticked []Item `json:"ticked"`
	// Left are the tasks and criteria that are still open.
	Left []Item `json:"left"`
	// Requirements are those of the spec, with what cites each.
	Requirements []Requirement `json:"requirements"`
	// Uncovered are the ids of the requirements that no test cites. Where only tasks cite requirements, they are those that no task cites.
	// Where nothing does, there are none.
	Uncovered []string `json:"uncovered"`
	// Unsupported is work that the change marks as done, with no sign of it in the code.
	Unsupported []Finding `json:"unsupported"`
	// Unexplained are the changed source files that its specs give no reason to touch.
	Unexplained []Finding `json:"unexplained"`

	// Finishes says that the change marks the spec itself as finished.
	Finishes bool `json:"-"`
	// Citers is who cites requirements in this project.
	Citers Citers `json:"-"`
}

// Finding is a piece of work or a file that a reviewer should look at.
type Finding struct {
	ID     string `json:"id"`
	Reason string `json:"reason"`
}

// Of reviews a change.
func Of(change Change) *Review {
	spec := change.Specs[0]
	code := newCodebase(change)
	result := &Review{Spec: change.Graph.ID(spec.Vertex)}
	var claims []claim
	for _, one := range change.Specs {
		progress := change.progressOf(one)
		if one == spec {
			result.Ticked = progress.ticked
			result.Left = progress.left
			result.Finishes = progress.finishes
		}
		claims = append(claims, code.claimsOf(one, progress)...)
	}
	parts := []func(){
		func() { result.addRequirements(code, spec) },
		func() { result.Unexplained = code.unexplained() },
		func() { result.Unsupported = code.unsupported(claims) },
	}
	_ = parallel.Each(context.Background(), len(parts), func(_ *struct{}, i int) { parts[i]() })
	return result
}
