package show

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// stock is a part of the answer that may be cut.
type stock interface {
	// reset keeps nothing.
	reset()
	// write puts what is kept in the document, and names the rest.
	write(document *output)
}

// supply keeps more of a stock, within some bytes, and returns how many it took.
type supply interface{ take(room int) int }

// step lets a supply grow to a percentage of the budget, if that much is left.
type step struct {
	supply  supply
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

// crumb is room so small that only scraps of what is worth least would fit in it.
const crumb = 200

// fill builds the document from at most so many bytes of the stocks.
func (s *subject) fill(room int) output {
	for _, one := range s.stocks {
		one.reset()
	}
	left, used := room, map[supply]int{}
	for _, next := range s.steps {
		if left < min(room/20, crumb) {
			break
		}
		took := next.supply.take(min(left, room/100*next.percent+room%100-used[next.supply]))
		left, used[next.supply] = left-took, used[next.supply]+took
	}
	document := s.whole
	for _, one := range s.stocks {
		one.write(&document)
	}
	return document
}

// rows is a list whose first rows are worth most.
type rows[Row any] struct {
	all  []Row
	kept int
	// most bounds the rows that a budget keeps, or is 0.
	most int
	// put adds the kept rows to the document.
	put func(document *output, kept []Row)
	// what names the rows in the plural, and where says how to see them all.
	what, where string
}

// offer makes a list a part of the answer. field finds its place in a document, which several lists may share.
func offer[Row any](s *subject, field func(*output) **[]Row, all []Row, what, where string) *rows[Row] {
	where = strings.Trim(cmp.Or(where, s.session.Flag("budget=0")), "`")
	offered := &rows[Row]{all: all, what: what, where: where, put: func(document *output, kept []Row) {
		if place := field(document); *place == nil {
			*place = &kept
		} else {
			*place = new(slices.Concat(**place, kept))
		}
	}}
	s.stocks = append(s.stocks, offered)
	return offered
}

// atMost keeps a list short even where the budget has room, unless it is larger than usual.
func (r *rows[Row]) atMost(count, budget int) *rows[Row] {
	if budget > 0 {
		r.most = max(count, budget/defaultBudget*count)
	}
	return r
}

func (r *rows[Row]) reset() { r.kept = 0 }

func (r *rows[Row]) take(room int) (took int) {
	const depth, margin = 2, len("\n    ,")
	for ; r.kept < len(r.all) && (r.most == 0 || r.kept < r.most); r.kept++ {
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

func (r *rows[Row]) write(document *output) {
	r.put(document, r.all[:r.kept])
	count := strconv.Itoa(len(r.all))
	if r.kept == len(r.all) {
		return
	} else if r.kept > 0 {
		count = fmt.Sprintf("%d of %d", len(r.all)-r.kept, len(r.all))
	}
	what := r.what + " (" + count + ")"
	if at := slices.IndexFunc(document.Cut, func(cut cutRow) bool { return cut.Where == r.where }); at >= 0 {
		document.Cut[at].What += ", " + what
	} else {
		document.Cut = append(document.Cut, cutRow{What: what, Where: r.where})
	}
}
