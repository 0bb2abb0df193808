package toonout

import (
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
)

// column is a field that all rows share. It has parts if it holds objects.
type column struct {
	name  string
	parts []column
}

// normal leaves two kinds of container: objects and lists.
func normal(value sdk.Value) sdk.Value {
	switch typed := value.(type) {
	case sdk.Strings:
		list := make(sdk.List, len(typed))
		for i, text := range typed {
			list[i] = sdk.String(text)
		}
		return list
	case sdk.Table:
		return objects(typed)
	}
	return value
}

func objects(table sdk.Table) sdk.List {
	list := make(sdk.List, len(table.Rows))
	for i, row := range table.Rows {
		object := make(sdk.Object, len(table.Columns))
		for j, name := range table.Columns {
			object[j] = sdk.Field{Name: name, Value: cellOf(row, j)}
		}
		list[i] = object
	}
	return list
}

// cellOf returns a table's cell, with a list joined into one text so that the
// table stays tabular.
func cellOf(row []sdk.Value, i int) sdk.Value {
	if i >= len(row) {
		return nil
	}
	texts, isList := row[i].(sdk.Strings)
	if !isList {
		return row[i]
	}
	escaped := make([]string, len(texts))
	for i, text := range texts {
		escaped[i] = strings.ReplaceAll(strings.ReplaceAll(text, `\`, `\\`), "|", `\|`)
	}
	return sdk.String(strings.Join(escaped, "|"))
}

func all[T any](values []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(values, func(value T) bool { return !holds(value) })
}

func isScalar(value sdk.Value) bool {
	switch value.(type) {
	case sdk.Strings, sdk.List, sdk.Object, sdk.Table:
		return false
	default:
		return true
	}
}

// sharedColumns returns nil unless all rows are objects with the same fields,
// each of which holds only scalars or, in turn, such objects.
func sharedColumns(rows []sdk.Value) []column {
	first, _ := rows[0].(sdk.Object)
	sameSize := func(row sdk.Value) bool {
		object, _ := row.(sdk.Object)
		return len(object) == len(first)
	}
	if len(first) == 0 || !all(rows, sameSize) {
		return nil
	}
	columns := make([]column, len(first))
	cells := make([]sdk.Value, len(rows))
	for i, field := range first {
		for j, row := range rows {
			var found bool
			if cells[j], found = lookUp(row, field.Name, i); !found {
				return nil
			}
		}
		columns[i].name = field.Name
		if !all(cells, isScalar) {
			if columns[i].parts = sharedColumns(cells); columns[i].parts == nil {
				return nil
			}
		}
	}
	return columns
}

// keyedColumns returns the columns of an object whose values make a table.
func keyedColumns(object sdk.Object) []column {
	if len(object) < 2 {
		return nil
	}
	rows := make([]sdk.Value, len(object))
	for i, field := range object {
		rows[i] = field.Value
	}
	return sharedColumns(rows)
}

// lookUp finds a field of an object, trying its usual position first.
func lookUp(value sdk.Value, name string, usual int) (sdk.Value, bool) {
	object, _ := value.(sdk.Object)
	if usual < len(object) && object[usual].Name == name {
		return object[usual].Value, true
	}
	for _, field := range object {
		if field.Name == name {
			return field.Value, true
		}
	}
	return nil, false
}
