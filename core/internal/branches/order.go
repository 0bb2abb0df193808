package branches

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/report"
)

// Step is a branch's place in the order to merge in.
type Step struct {
	Branch *Branch
	Reason string

	// after are the branches that it builds on or whose specs it needs, and before those that wait for it so.
	after, before []*Step
	conflicts     []string
}

// IsFinished reports whether the branch finishes the spec, or the tasks, that it is mainly for.
func (b *Branch) IsFinished() bool {
	if len(b.Specs) == 0 {
		return false
	}
	main := b.Specs[0]
	isOpen := func(task string) bool { return !slices.Contains(main.finishedTasks, task) }
	return main.Finished || len(main.tasks) > 0 && !main.isFinishedHere && !slices.ContainsFunc(main.tasks, isOpen)
}

// MergeOrder returns the branches that have anything to merge. Each comes after those that it builds on or needs.
// Among the rest, finished work comes first, then what others wait for, then what has the fewest conflicts.
func (s *Survey) MergeOrder() []*Step {
	steps := s.steps()
	slices.SortStableFunc(steps, func(a, b *Step) int {
		return cmp.Or(list.FirstIf(a.Branch.IsFinished(), b.Branch.IsFinished()), cmp.Compare(len(b.before), len(a.before)),
			cmp.Compare(len(a.conflicts), len(b.conflicts)), list.FirstIf(a.Branch.Uncommitted == 0, b.Branch.Uncommitted == 0),
			core.CompareIDs(a.Branch.Name, b.Branch.Name))
	})
	var order []*Step
	placed := map[*Step]bool{}
	for len(steps) > 0 {
		isFree := func(step *Step) bool {
			return !slices.ContainsFunc(step.after, func(other *Step) bool { return !placed[other] })
		}
		at := max(slices.IndexFunc(steps, isFree), 0) // In a cycle none is free.
		steps[at].Reason = steps[at].explain()
		placed[steps[at]] = true
		order = append(order, steps[at])
		steps = slices.Delete(steps, at, at+1)
	}
	return order
}

func (s *Survey) steps() (steps []*Step) {
	byBranch := map[*Branch]*Step{}
	bySpec := map[string][]*Step{}
	for _, b := range s.Branches {
		if b.Ahead == 0 && b.Uncommitted == 0 {
			continue
		}
		step := &Step{Branch: b, conflicts: s.ConflictsOf(b)}
		steps = append(steps, step)
		byBranch[b] = step
		for _, spec := range b.taken() {
			bySpec[spec.ID] = append(bySpec[spec.ID], step)
		}
	}
	for _, step := range steps {
		earlier := []*Step{byBranch[step.Branch.StackedOn]}
		for _, spec := range step.Branch.taken() {
			for _, id := range spec.needs {
				earlier = append(earlier, bySpec[id]...)
			}
		}
		for _, other := range earlier {
			if other != nil && other != step && !slices.Contains(step.after, other) {
				step.after = append(step.after, other)
				other.before = append(other.before, step)
			}
		}
	}
	return steps
}

func (b *Branch) taken() []*Spec {
	return list.Filter(b.Specs, func(spec *Spec) bool { return spec.Taken })
}

func (s *Step) explain() string {
	const shownNames = 2
	names := func(steps []*Step) string {
		return report.Some(list.Map(steps, func(step *Step) string { return step.Branch.Name }), shownNames)
	}
	var facts []string
	switch {
	case s.Branch.IsFinished():
		facts = append(facts, "finished")
	case s.Branch.hasWork():
		facts = append(facts, "not finished")
	case len(s.Branch.Specs) > 0 && s.Branch.Specs[0].isFinishedHere:
		facts = append(facts, s.Branch.Specs[0].ID+" is already finished without it")
	}
	if s.Branch.Uncommitted > 0 {
		facts = append(facts, "has uncommitted edits")
	}
	if len(s.after) > 0 {
		facts = append(facts, "needs "+names(s.after))
	}
	if len(s.before) > 0 {
		facts = append(facts, "needed by "+names(s.before))
	}
	if len(s.conflicts) > 0 {
		return strings.Join(append(facts, "conflicts with "+report.Some(s.conflicts, shownNames)), "; ")
	}
	return strings.Join(append(facts, "no conflict found"), "; ")
}
