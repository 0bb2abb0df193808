package branches

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spectool/spectool/core/internal/agenda"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

// Claim says that a branch has taken a spec or a task.
type Claim struct {
	Branch string
	// Own says that the question was asked on that branch, and Finished that the work is finished there.
	Own, Finished bool
	// Reason is a lower-case clause that names the branch.
	Reason string
}

// Claims maps the id of each piece of work that is taken to its branch. If several
// have it, that is the main line, or else the own branch, or else one that has finished it, or else the newest.
func (s *Survey) Claims() map[string]Claim {
	claims := map[string]Claim{}
	add := func(id string, b *Branch, isFinished bool, progress string) {
		claim := Claim{Branch: b.Name, Own: b.IsOwn, Finished: isFinished, Reason: "the branch " + b.Name + " has it" + progress}
		switch {
		case b.IsOwn:
			claim.Reason = "this branch is for it"
		case isFinished:
			claim.Reason = "finished on the branch " + b.Name + ", which is not merged"
		}
		if earlier, isClaimed := claims[id]; !isClaimed || isFinished && !earlier.Finished && !earlier.Own {
			claims[id] = claim
		}
	}
	if s == nil {
		return claims
	}
	for _, b := range s.ahead {
		for _, spec := range b.Specs {
			finished := slices.Clone(spec.finishedTasks)
			if spec.Finished {
				finished = append(finished, spec.ID)
			}
			for _, id := range list.Filter(finished, s.isUnfinished) {
				claims[id] = Claim{Branch: b.Name, Finished: true, Reason: "finished on " + b.Name + ", which this checkout is behind"}
			}
		}
	}
	for _, b := range s.Branches {
		for _, spec := range b.taken() {
			progress := ""
			if spec.Progress.Done > 0 {
				progress = " (" + spec.Progress.Count() + " there)"
			}
			if len(spec.tasks) == 0 {
				add(spec.ID, b, spec.Finished, progress)
			}
			for _, id := range list.Filter(slices.Concat(spec.tasks, spec.finishedTasks), s.isUnfinished) {
				add(id, b, slices.Contains(spec.finishedTasks, id), "")
			}
		}
	}
	return claims
}

func (s *Survey) isUnfinished(id string) bool {
	v, known := s.graph.ByID(id)
	return known && s.graph.Plan().Unfinished(v)
}

// Summary is a branch that has taken work, in brief.
type Summary struct {
	// Branch is its name.
	Branch string `json:"branch"`
	// Specs are the ids of what it has taken. Progress and Finished are of the first.
	Specs    []string        `json:"specs"`
	Progress agenda.Progress `json:"progress"`
	// Finished says that the branch finishes that spec.
	Finished bool `json:"finished"`
	// Conflicts names the branches that git cannot merge with it. The main line may be among them.
	Conflicts []string `json:"conflicts"`
}

// Rows returns the branches that have taken work.
func (s *Survey) Rows() (rows []Summary) {
	if s == nil {
		return nil
	}
	for _, b := range s.Branches {
		if taken := b.taken(); len(taken) > 0 {
			rows = append(rows, Summary{
				Branch: b.Name, Specs: list.Map(taken, func(spec *Spec) string { return spec.ID }),
				Progress: taken[0].Progress, Finished: taken[0].Finished, Conflicts: s.ConflictsOf(b),
			})
		}
	}
	return rows
}

// Remark says what the branch has, how far that is, and what it conflicts with.
func (s Summary) Remark() string {
	const shownNames = 2
	facts := []string{report.Some(s.Specs, shownNames)}
	if s.Finished {
		facts = append(facts, "finished")
	} else if s.Progress.Total > 0 {
		facts = append(facts, s.Progress.Count())
	}
	if len(s.Conflicts) > 0 {
		facts = append(facts, "conflicts with "+report.Some(s.Conflicts, shownNames))
	}
	return strings.Join(facts, "; ")
}

// Section lists at most some of [Survey.Rows]. It is empty if there are none.
func (s *Survey) Section(session *query.Session, most int) sdk.Section {
	rows := s.Rows()
	if len(rows) == 0 {
		return sdk.Section{}
	}
	section := sdk.Section{Title: fmt.Sprintf("In flight (%d)", len(rows))}
	if len(rows) > most {
		section.Title = fmt.Sprintf("In flight (%d of %d; %s shows all)", most, len(rows), session.Command("branches"))
	}
	for _, row := range rows[:min(len(rows), most)] {
		section.Items = append(section.Items, sdk.Item{Mark: "-", Text: sdk.Line{report.Code(row.Branch), report.Plain("  " + row.Remark())}})
	}
	return section
}
