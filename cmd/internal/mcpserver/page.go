package mcpserver

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// A document's rows are the items of its lists, numbered straight through in the
// order of its fields. An item that holds a table, as a plan's phase does, counts
// as the rows inside it. Every other field is on every page. The first
// rows of the lists that hold conclusions have no number, and are on the first page.

// window is the rows that a call asks for. A limit of 0 is none.
type window struct{ offset, limit int }

func (w window) allows(rows int) bool { return w.limit == 0 || rows <= w.limit }

func (w window) check(total int) error {
	if w.offset > total {
		return query.Errorf(query.Usage, "offset %d is past the end: the answer has %d rows", w.offset, total).Try("Start again with no offset.")
	}
	return nil
}

// rowsIn returns how many rows a field holds, and whether it is a list at all.
func rowsIn(value sdk.Value) (rows int, isList bool) {
	switch list := value.(type) {
	case sdk.Table:
		return len(list.Rows), true
	case sdk.Strings:
		return len(list), true
	case sdk.List:
		for _, item := range list {
			rows += max(rowsWithin(item), 1)
		}
		return rows, true
	default:
		return 0, false
	}
}

// rowsWithin returns 0 for an item that cannot be divided.
func rowsWithin(item sdk.Value) int {
	object, _ := item.(sdk.Object)
	if !slices.ContainsFunc(object, func(field sdk.Field) bool { _, isTable := field.Value.(sdk.Table); return isTable }) {
		return 0
	}
	return totalRows(object)
}

func totalRows(document sdk.Object) (total int) {
	for _, field := range document {
		rows, _ := rowsIn(field.Value)
		total += rows
	}
	return total
}

// keepRows returns the document with only the rows from start up to end.
func keepRows(document sdk.Object, start, end int) sdk.Object {
	kept := slices.Clone(document)
	for i, field := range document {
		rows, _ := rowsIn(field.Value)
		from := min(max(start, 0), rows)
		to := min(max(end, 0), rows)
		switch list := field.Value.(type) {
		case sdk.Table:
			kept[i].Value = sdk.Table{Columns: list.Columns, Rows: list.Rows[from:to]}
		case sdk.Strings:
			kept[i].Value = list[from:to]
		case sdk.List:
			kept[i].Value = keepItems(list, from, to)
		}
		start -= rows
		end -= rows
	}
	return kept
}

func keepItems(list sdk.List, start, end int) (kept sdk.List) {
	for _, item := range list {
		if end <= max(start, 0) {
			break
		}
		within := rowsWithin(item)
		if start < within && within > 0 {
			kept = append(kept, keepRows(item.(sdk.Object), start, end))
		} else if start <= 0 {
			kept = append(kept, item)
		}
		start -= max(within, 1)
		end -= max(within, 1)
	}
	return kept
}

// pagination is a document divided into its conclusions and its numbered rows.
type pagination struct {
	whole, numbered sdk.Object
	// lead counts, for each field, the rows that are conclusions.
	lead  []int
	total int
}

func paginate(document sdk.Object, conclusions []string) pagination {
	const (
		maxRows  = 50
		maxTexts = 200
	)
	pages := pagination{whole: document, numbered: slices.Clone(document), lead: make([]int, len(document))}
	for i, field := range document {
		if field.Name != "unread" && !slices.Contains(conclusions, field.Name) {
			continue
		}
		rows, _ := rowsIn(field.Value)
		pages.lead[i] = min(rows, maxRows)
		if isTexts(field.Value) {
			pages.lead[i] = min(rows, maxTexts)
		}
		pages.numbered[i] = keepRows(document[i:i+1], pages.lead[i], rows)[0]
	}
	pages.total = totalRows(pages.numbered)
	return pages
}

func isTexts(value sdk.Value) bool {
	_, ok := value.(sdk.Strings)
	return ok
}

type truncation struct {
	Omitted    int `json:"omitted"`
	NextOffset int `json:"next_offset"`
}

func (t truncation) field() sdk.Field { return sdk.Field{Name: "truncated", Value: query.Encode(t)} }

// page gives the rows from start up to end, led by a notice if more follow. narrow may be empty.
func (p pagination) page(start, end int, narrow string) sdk.Object {
	kept := keepRows(p.numbered, start, end)
	var toCome []string
	seen := 0
	for i, field := range p.numbered {
		if shown, _ := rowsIn(kept[i].Value); start == 0 && p.lead[i] > 0 {
			kept[i] = keepRows(p.whole[i:i+1], 0, p.lead[i]+shown)[0]
		}
		rows, _ := rowsIn(field.Value)
		if seen += rows; rows > 0 && seen > end {
			toCome = append(toCome, field.Name+" "+strconv.Itoa(min(rows, seen-end)))
		}
	}
	if end >= p.total {
		return kept
	}
	step := fmt.Sprintf("Rows %d to %d of %d are shown; still to come: %s. Call again with offset %d",
		start+1, end, p.total, strings.Join(toCome, ", "), end)
	if narrow != "" {
		step += ", or narrow with " + narrow
	}
	return slices.Insert(withNextStep(kept, step+"."), 0, truncation{Omitted: p.total - end, NextOffset: end}.field())
}

// withNextStep leads the document with a step, before any that it had.
func withNextStep(document sdk.Object, step string) sdk.Object {
	led := sdk.Object{{Name: "next_step"}}
	for _, field := range document {
		if own, isText := field.Value.(sdk.String); isText && field.Name == led[0].Name {
			step += " " + string(own)
		} else {
			led = append(led, field)
		}
	}
	led[0].Value = sdk.String(step)
	return led
}

// summary puts the number of rows in each list in place of the lists.
func summary(document sdk.Object) sdk.Object {
	var fields, counts sdk.Object
	for _, field := range document {
		if rows, isList := rowsIn(field.Value); isList {
			counts = append(counts, sdk.Field{Name: field.Name, Value: sdk.Int(rows)})
		} else {
			fields = append(fields, field)
		}
	}
	return append(fields, sdk.Field{Name: "counts", Value: counts})
}
