package mcpserver

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// A ranked answer has its best rows at the head of each list. So a page takes the same
// rows of every list, and offset and limit count the rows of each, as --limit does.

// briefBytes is the most that a ranked answer takes unless the call asks for more.
const briefBytes = 8000

// isBrief reports whether a call leaves it to the server how much to give.
func (r *reply) isBrief() bool { return r.tool.Tool.Ranked && !r.hasLimit && r.offset == 0 }

// showRanked gives as many of the wanted rows of each list as fit, and at least one.
func (r *reply) showRanked(ctx context.Context, whole *sdk.Result) (rendered, error) {
	const (
		// A brief answer would rather cut the lists inside its rows than show fewer rows than a terminal does.
		terminalRows = 10
		innerRows    = 3
	)
	longest := 0
	for _, field := range whole.Document {
		longest = max(longest, lengthOf(field.Value))
	}
	if err := r.window.check(longest); err != nil {
		return rendered{}, err
	}
	rows := longest - r.offset
	if !r.allows(rows) {
		rows = r.limit
	}
	room := maxBytes
	if r.isBrief() {
		room = briefBytes
	}
	rows = max(rows, 1)
	page := func(inner int) func(rows int) *sdk.Result {
		return func(rows int) *sdk.Result {
			part := *whole
			part.Document = rankedPage(whole.Document, window{r.offset, rows}, inner, r.tool.Tool.Narrow)
			return &part
		}
	}
	fitting, err := r.opened.Fit(ctx, rows, page(0), bound(r.format, room))
	inner := 0
	if err == nil && r.isBrief() && fitting < min(rows, terminalRows) {
		var more int
		if more, err = r.opened.Fit(ctx, rows, page(innerRows), bound(r.format, room)); more > fitting || fitting == 0 {
			fitting = more
			inner = innerRows
		}
	}
	if err != nil {
		return rendered{}, err
	}
	return r.render(ctx, r.format, page(inner)(max(fitting, 1)), 0)
}

// rankedPage keeps some rows of each list. Unless inner is 0, it keeps only that many of any list further in.
func rankedPage(document sdk.Object, rows window, inner int, narrow string) sdk.Object {
	end := rows.offset + rows.limit
	totals, _ := query.Field[sdk.Object](document, "totals")
	totals = slices.Clone(totals)
	var page sdk.Object
	var cut []string
	omitted := 0
	for _, field := range document {
		if length := lengthOf(field.Value); length > end {
			omitted += length - end
			cut = append(cut, fmt.Sprintf("%s has %d", field.Name, length))
		}
		if _, isCounted := query.Field[sdk.Int](totals, field.Name); !isCounted && lengthOf(field.Value) > 0 {
			totals = append(totals, sdk.Field{Name: field.Name, Value: sdk.Int(lengthOf(field.Value))})
		}
		field.Value = sliceOf(field.Value, rows.offset, end)
		if inner > 0 {
			totals = append(totals, totalsInside(field, inner)...)
			field.Value = cutInside(field.Value, inner)
		}
		page = append(page, field)
	}
	if omitted == 0 && inner == 0 {
		return page
	}
	page = slices.DeleteFunc(page, func(field sdk.Field) bool { return field.Name == "totals" })
	page = append(page, sdk.Field{Name: "totals", Value: totals})
	var steps []string
	if omitted > 0 {
		steps = append(steps, fmt.Sprintf("Rows %d to %d of each list are shown; %s. For more, call again with offset %d",
			rows.offset+1, end, strings.Join(cut, ", "), end))
		if narrow != "" {
			steps[0] += ", or narrow with " + narrow
		}
	}
	if inner > 0 {
		steps = append(steps, fmt.Sprintf("Lists inside rows and objects are cut to %d; limit 0 gives them whole", inner))
	}
	page = withNextStep(page, strings.Join(steps, ". ")+".")
	if omitted == 0 {
		return page
	}
	return slices.Insert(page, 0, truncation{Omitted: omitted, NextOffset: end}.field())
}

// totalsInside counts the lists of an object that are longer than most, under names such as "review.left".
func totalsInside(field sdk.Field, most int) (totals sdk.Object) {
	object, _ := field.Value.(sdk.Object)
	for _, inside := range object {
		if length := lengthOf(inside.Value); length > most {
			totals = append(totals, sdk.Field{Name: field.Name + "." + inside.Name, Value: sdk.Int(length)})
		}
	}
	return totals
}

// lengthOf returns 0 for a value that is no list.
func lengthOf(value sdk.Value) int {
	if list, isList := value.(sdk.List); isList {
		return len(list)
	}
	rows, _ := rowsIn(value)
	return rows
}

// sliceOf returns the items of a list from start up to end, and any other value as it is.
func sliceOf(value sdk.Value, start, end int) sdk.Value {
	start = min(start, lengthOf(value))
	end = min(end, lengthOf(value))
	switch list := value.(type) {
	case sdk.Table:
		return sdk.Table{Columns: list.Columns, Rows: list.Rows[start:end]}
	case sdk.Strings:
		return list[start:end]
	case sdk.List:
		return list[start:end]
	default:
		return value
	}
}

// cutInside keeps at most some items of every list that lies inside a value.
func cutInside(value sdk.Value, most int) sdk.Value {
	cut := func(inside sdk.Value) sdk.Value { return cutInside(sliceOf(inside, 0, most), most) }
	switch value := value.(type) {
	case sdk.Object:
		fields := slices.Clone(value)
		for i := range fields {
			fields[i].Value = cut(fields[i].Value)
		}
		return fields
	case sdk.List:
		items := slices.Clone(value)
		for i := range items {
			items[i] = cut(items[i])
		}
		return items
	case sdk.Table:
		table := sdk.Table{Columns: value.Columns}
		for _, row := range value.Rows {
			cells, _ := cutInside(sdk.List(row), most).(sdk.List)
			table.Rows = append(table.Rows, cells)
		}
		return table
	default:
		return value
	}
}
