package show

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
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

// Output returns as much as fits the budget, as indented JSON. What it leaves out is named in Cut.
func (r *Result) Output() Output {
	r.fitted.Do(func() { r.fill(r.room()) })
	return r.kept
}

// room returns how many bytes the lists and texts may take. It is found by rendering,
// since the rest of the answer and the names of what is cut take room too.
func (r *Result) room() int {
	if r.budget == 0 || r.budget > math.MaxInt32/bytesPerToken {
		return math.MaxInt32
	}
	limit := r.budget * bytesPerToken
	percent := r.session.Fit(100, func(percent int) sdk.Result {
		r.fill(share(limit, percent))
		return sdk.Result{Document: query.Encode(r.kept)}
	}, query.Bound{Format: "json", Bytes: limit})
	return share(limit, percent)
}

func share(bytes, percent int) int { return int(int64(bytes) * int64(percent) / 100) }

// fill sets r.kept from at most so many bytes of the lists and texts.
func (r *Result) fill(room int) {
	const minRoom = 200 // Less would hold only scraps of what is worth least.
	for _, one := range r.cuttables {
		one.reset()
	}
	left := room
	used := map[filler]int{}
	for _, next := range r.steps {
		if left < min(room/20, minRoom) {
			break
		}
		took := next.filler.take(min(left, share(room, next.percent)-used[next.filler]))
		left -= took
		used[next.filler] += took
	}
	r.kept = r.whole
	for _, one := range r.cuttables {
		one.write(&r.kept.Cut)
	}
}

// order says what is kept first. Each part gets a share before any gets all that it wants.
func (r *Result) order(needs, open, files, tests, finished filler, hints []filler) {
	const ample = 2000
	own := func(of priority) filler { return portion{r.body, of} }
	above := func(of priority) filler { return portion{r.context, of} }
	if r.budget >= ample {
		r.steps = append(r.steps, step{files, 50}, step{tests, 18})
	}
	if r.whole.Readiness == "" { // Of finished work, a reader wants to know what it was.
		r.steps = append(r.steps, step{own(summary), 40})
	}
	r.steps = append(r.steps, []step{{needs, 10}, {own(criteria), 45}, {open, 30}, {own(summary), 15}, {own(criteria), 60}, {open, 45}}...)
	if r.budget < ample {
		r.steps = append(r.steps, step{own(criteria), 100}, step{open, 100}, step{files, 20})
	}
	for _, hint := range hints {
		r.steps = append(r.steps, step{hint, 4})
	}
	r.steps = append(r.steps, []step{
		{own(criteria), 100}, {open, 100}, {needs, 100}, {own(requirements), 25}, {own(summary), 30}, {own(detail), 25},
		{above(summary), 10}, {above(criteria), 15}, {own(requirements), 100}, {own(summary), 100}, {own(detail), 100},
		{above(requirements), 15}, {files, 100}, {tests, 100}, {finished, 10}, {own(background), 100},
	}...)
	for _, hint := range append(hints, finished) {
		r.steps = append(r.steps, step{hint, 100})
	}
	// Of a task's spec, only what bears on every task is repeated.
	if r.budget == 0 || r.budget > defaultBudget {
		for of := range background + 1 {
			r.steps = append(r.steps, step{above(of), 100})
		}
	} else {
		r.steps = append(r.steps, step{above(summary), 20}, step{above(criteria), 25})
	}
}

// rows is a list whose first rows are worth most.
type rows[Row any] struct {
	all  []Row
	kept int
	// maxKept bounds the rows that the budget keeps, or is 0.
	maxKept, budget int
	// field is the list's place in the document, which several lists may share.
	field **[]Row
	// what names the rows in the plural, and where says how to see them all.
	what, where string
}

// addList makes a list a part of the answer, as a field of r.kept.
func addList[Row any](r *Result, field **[]Row, all []Row, what, where string) *rows[Row] {
	where = strings.Trim(cmp.Or(where, r.session.Flag("budget=0")), "`")
	added := &rows[Row]{all: all, budget: r.budget, field: field, what: what, where: where}
	r.cuttables = append(r.cuttables, added)
	return added
}

// atMost keeps a list short even where the budget has room, unless it is larger than usual.
func (r *rows[Row]) atMost(count int) *rows[Row] {
	if r.budget > 0 {
		r.maxKept = max(count, r.budget/defaultBudget*count)
	}
	return r
}

func (r *rows[Row]) reset() { r.kept = 0 }

func (r *rows[Row]) take(room int) (took int) {
	const indent = "    "
	for ; r.kept < len(r.all) && (r.maxKept == 0 || r.kept < r.maxKept); r.kept++ {
		encoded, _ := json.MarshalIndent(r.all[r.kept], indent, "  ") // Rows hold only texts and numbers.
		cost := len(indent) + len(encoded) + len(",\n")
		if took+cost > room {
			break
		}
		took += cost
	}
	return took
}

func (r *rows[Row]) write(cuts *[]cutRow) {
	if *r.field == nil {
		*r.field = new(r.all[:r.kept])
	} else {
		*r.field = new(slices.Concat(**r.field, r.all[:r.kept]))
	}
	count := strconv.Itoa(len(r.all))
	if r.kept == len(r.all) {
		return
	} else if r.kept > 0 {
		count = fmt.Sprintf("%d of %d", len(r.all)-r.kept, len(r.all))
	}
	what := r.what + " (" + count + ")"
	if at := slices.IndexFunc(*cuts, func(cut cutRow) bool { return cut.Where == r.where }); at >= 0 {
		(*cuts)[at].What += ", " + what
	} else {
		*cuts = append(*cuts, cutRow{What: what, Where: r.where})
	}
}
