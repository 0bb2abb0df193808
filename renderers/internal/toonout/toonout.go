// Package toonout writes documents as TOON (Token-Oriented Object Notation),
// version 4.
package toonout

import (
	"strconv"

	"github.com/spectool/spectool/renderers/internal/output"
	"github.com/spectool/spectool/sdk"
)

// Options are the choices that the format leaves open.
type Options struct {
	// Delimiter is a comma, a tab or a pipe.
	Delimiter string
	// Indent is the number of spaces to a level.
	Indent int
}

// Document writes a value, ending every line in a newline.
func Document(out *output.Writer, value sdk.Value, options Options) {
	e := encoder{out: out, Options: options}
	switch value := normal(value).(type) {
	case sdk.Object:
		if columns := keyedColumns(value); columns != nil {
			e.keyedTable(value, columns, 0)
		} else {
			e.fields(value, 0)
		}
	case sdk.List:
		if len(value) == 0 {
			out.Line("[]")
		} else {
			e.list(value, sharedColumns(value), 0)
		}
	default:
		e.scalar(value)
		out.Line()
	}
}

// Each method of an encoder continues a line that its caller has indented, and
// depth is that line's.
type encoder struct {
	out *output.Writer
	Options
}

func (e *encoder) indent(depth int) { e.out.Spaces(depth * e.Indent) }

func (e *encoder) fields(object sdk.Object, depth int) {
	for _, field := range object {
		e.indent(depth)
		e.field(field, depth)
	}
}

func (e *encoder) field(field sdk.Field, depth int) {
	e.key(field.Name)
	switch value := normal(field.Value).(type) {
	case sdk.Object:
		if columns := keyedColumns(value); columns != nil {
			e.keyedTable(value, columns, depth)
		} else {
			e.out.Line(":")
			e.fields(value, depth+1)
		}
	case sdk.List:
		if len(value) == 0 {
			e.out.Line(": []")
		} else {
			e.list(value, sharedColumns(value), depth)
		}
	default:
		e.out.Text(": ")
		e.scalar(value)
		e.out.Line()
	}
}

// length writes the bracket that opens every kind of list.
func (e *encoder) length(count int, marker string) {
	e.out.Text("[", strconv.Itoa(count), marker)
	if e.Delimiter != "," {
		e.out.Text(e.Delimiter)
	}
	e.out.Text("]")
}

// list writes items as rows if they have columns, on one line if all are
// scalars, and otherwise one below the other.
func (e *encoder) list(items sdk.List, columns []column, depth int) {
	e.length(len(items), "")
	e.heading(columns)
	e.out.Text(":")
	if all(items, isScalar) {
		separator := " "
		for _, item := range items {
			e.out.Text(separator)
			e.scalar(item)
			separator = e.Delimiter
		}
		e.out.Line()
		return
	}
	e.out.Line()
	for _, item := range items {
		e.indent(depth + 1)
		if columns == nil {
			e.item(item, depth+1)
		} else {
			e.cells(item, columns)
			e.out.Line()
		}
	}
}

func (e *encoder) item(value sdk.Value, depth int) {
	e.out.Text("-")
	switch value := normal(value).(type) {
	case sdk.Object:
		if len(value) == 0 {
			e.out.Line()
			return
		}
		e.out.Text(" ")
		e.field(value[0], depth+1)
		e.fields(value[1:], depth+1)
	case sdk.List: // Only a list with a key, or the root, may have a heading.
		e.out.Text(" ")
		e.list(value, nil, depth)
	default:
		e.out.Text(" ")
		e.scalar(value)
		e.out.Line()
	}
}

func (e *encoder) heading(columns []column) {
	if columns == nil {
		return
	}
	separator := "{"
	for _, column := range columns {
		e.out.Text(separator)
		e.key(column.name)
		e.heading(column.parts)
		separator = e.Delimiter
	}
	e.out.Text("}")
}

func (e *encoder) cells(row sdk.Value, columns []column) {
	for i, column := range columns {
		if i > 0 {
			e.out.Text(e.Delimiter)
		}
		if cell, _ := lookUp(row, column.name, i); column.parts == nil {
			e.scalar(cell)
		} else {
			e.cells(cell, column.parts)
		}
	}
}

func (e *encoder) keyedTable(entries sdk.Object, columns []column, depth int) {
	e.length(len(entries), ":")
	e.heading(columns)
	e.out.Line(":")
	for _, entry := range entries {
		e.indent(depth + 1)
		e.key(entry.Name)
		e.out.Text(": ")
		e.cells(entry.Value, columns)
		e.out.Line()
	}
}
