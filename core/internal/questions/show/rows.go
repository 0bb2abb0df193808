package show

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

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

// addList makes a list a part of the answer, as a field of s.kept.
func addList[Row any](s *subject, field **[]Row, all []Row, what, where string) *rows[Row] {
	where = strings.Trim(cmp.Or(where, s.session.Flag("budget=0")), "`")
	added := &rows[Row]{all: all, budget: s.budget, field: field, what: what, where: where}
	s.cuttables = append(s.cuttables, added)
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
	const depth, margin = 2, len("\n    ,")
	for ; r.kept < len(r.all) && (r.maxKept == 0 || r.kept < r.maxKept); r.kept++ {
		var value sdk.Value
		if text, isText := any(r.all[r.kept]).(string); isText {
			value = sdk.String(text)
		} else {
			value = query.Encode(r.all[r.kept])
		}
		cost := margin + view.IndentedBytes(value, depth)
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
