package plan

import (
	"iter"

	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

const (
	pageRows = 2 * list.Share
	// mostHeld is the most work whose rows are all kept. That is quicker, since pages may be made twice.
	mostHeld = 24 * pageRows
)

// rows is a list that is made on demand. fill is safe for concurrent use, and may reuse what the row holds.
type rows[Row any] struct {
	count int
	fill  func(index int, row *Row)
}

func (r rows[Row]) all() []Row { return list.Fill(make([]Row, r.count), r.fill) }

// pages writes each page over the one before.
func (r rows[Row]) pages() iter.Seq[[]Row] {
	return func(yield func([]Row) bool) {
		page := make([]Row, min(pageRows, r.count))
		for start := 0; start < r.count; start += pageRows {
			if !yield(list.Fill(page[:min(pageRows, r.count-start)], func(i int, row *Row) { r.fill(start+i, row) })) {
				return
			}
		}
	}
}

// encoded returns the pages as a part of a document.
func (r rows[Row]) encoded() sdk.Pages {
	type holder struct {
		Rows []Row `json:"rows"`
	}
	return func(yield func(sdk.Value) bool) {
		for page := range r.pages() {
			if !yield(query.Encode(holder{page})[0].Value) {
				return
			}
		}
	}
}
