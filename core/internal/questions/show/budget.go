package show

import (
	"math"

	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
)

// cuttable is a list or a text of the answer, of which the budget may keep only some.
type cuttable interface {
	// reset keeps nothing.
	reset()
	// write puts what is kept in its place, and adds the rest to the cuts.
	write(cuts *[]cutRow)
}

// filler keeps more of a list or a text, within some bytes, and returns how many it took.
type filler interface{ take(room int) int }

// step lets a filler grow to a percentage of the budget, if that much is left.
type step struct {
	filler  filler
	percent int
}

// fit keeps what is worth most. What is cut has to be named, which takes room too, so it may need a few tries.
func (s *subject) fit(reserved int) output {
	if s.budget == 0 || s.budget > math.MaxInt32/bytesPerToken {
		return s.fill(math.MaxInt32)
	}
	limit := s.budget*bytesPerToken - reserved
	size := func(document output) int { return view.IndentedBytes(query.Encode(document), 0) }
	if document := s.fill(limit); len(document.Cut) == 0 && size(document) <= limit {
		return document
	}
	for room := limit - size(s.fill(0))/2; ; {
		document := s.fill(max(room, 0))
		excess := size(document) - limit
		if excess <= 0 || room <= 0 {
			return document
		}
		room -= max(excess, limit/100)
	}
}

// fill builds the document from at most so many bytes of the lists and texts.
func (s *subject) fill(room int) output {
	const minRoom = 200 // Less would hold only scraps of what is worth least.
	for _, one := range s.cuttables {
		one.reset()
	}
	left, used := room, map[filler]int{}
	for _, next := range s.steps {
		if left < min(room/20, minRoom) {
			break
		}
		took := next.filler.take(min(left, room/100*next.percent+room%100-used[next.filler]))
		left, used[next.filler] = left-took, used[next.filler]+took
	}
	s.kept = s.whole
	for _, one := range s.cuttables {
		one.write(&s.kept.Cut)
	}
	return s.kept
}

// order says what is kept first. Each part gets a share before any gets all that it wants.
func (s *subject) order(needs, open, files, finished filler, hints []filler) {
	const ample = 2000
	own := func(of worth) filler { return portion{s.body, of} }
	above := func(of worth) filler { return portion{s.context, of} }
	if s.budget >= ample {
		s.steps = append(s.steps, step{files, 50})
	}
	if s.whole.Readiness == "" { // Of finished work, a reader wants to know what it was.
		s.steps = append(s.steps, step{own(summary), 40})
	}
	s.steps = append(s.steps, []step{{needs, 10}, {own(criteria), 45}, {open, 30}, {own(summary), 15}, {own(criteria), 60}, {open, 45}}...)
	if s.budget < ample {
		s.steps = append(s.steps, step{own(criteria), 100}, step{open, 100}, step{files, 20})
	}
	for _, hint := range hints {
		s.steps = append(s.steps, step{hint, 4})
	}
	s.steps = append(s.steps, []step{
		{own(criteria), 100}, {open, 100}, {needs, 100}, {own(requirements), 25}, {own(summary), 30}, {own(detail), 25},
		{above(summary), 10}, {above(criteria), 15}, {own(requirements), 100}, {own(summary), 100}, {own(detail), 100},
		{above(requirements), 15}, {files, 100}, {finished, 10}, {own(background), 100},
	}...)
	for _, hint := range append(hints, finished) {
		s.steps = append(s.steps, step{hint, 100})
	}
	// Of a task's spec, only what bears on every task is repeated.
	if s.budget == 0 || s.budget > defaultBudget {
		for of := range background + 1 {
			s.steps = append(s.steps, step{above(of), 100})
		}
	} else {
		s.steps = append(s.steps, step{above(summary), 20}, step{above(criteria), 25})
	}
}
