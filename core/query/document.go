package query

import (
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/spectool/spectool/sdk"
)

// maxColumns bounds the columns that attributes may add to a table.
const maxColumns = 40

// Encode turns a struct into a document, naming its fields by their json tags.
//
// A nil pointer is left out, and so is a zero field tagged omitzero. Any other
// nil slice is an empty list. A slice of structs that hold only scalars and texts
// becomes an [sdk.Table]; a field of theirs of the type []sdk.Attribute, tagged
// "-", adds a column for each attribute, and one tagged omitempty is in every row
// or, if it is zero in all, in none. An embedded struct's fields are inlined,
// and an [sdk.Value] is taken as it is.
func Encode[Output any](output Output) sdk.Object {
	return encodeStruct(reflect.ValueOf(output))
}

// Field returns a document's value for a key, if it has one of that type.
func Field[Value sdk.Value](document sdk.Object, key string) (value Value, found bool) {
	if at := slices.IndexFunc(document, func(field sdk.Field) bool { return field.Name == key }); at >= 0 {
		value, found = document[at].Value.(Value)
	}
	return value, found
}

// column is one field of a struct.
type column struct {
	name  string
	index []int
	// omitZero leaves out each zero cell, and omitEmpty a column of nothing else.
	omitZero, omitEmpty bool
}

// layout is how a struct is encoded.
type layout struct {
	columns []column
	// attributes is the index of the field that adds columns, or nil.
	attributes []int
	flat       bool
}

// layouts caches the layout of each type, since every item of a list needs it.
var layouts sync.Map

func layoutOf(structure reflect.Type) layout {
	if known, ok := layouts.Load(structure); ok {
		return known.(layout)
	}
	found := layout{flat: true}
	for _, field := range reflect.VisibleFields(structure) {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch {
		case name == "-" && field.Type == reflect.TypeFor[[]sdk.Attribute]():
			found.attributes = field.Index
		case name != "" && name != "-":
			omitZero := options == "omitzero"
			omitEmpty := options == "omitempty"
			found.columns = append(found.columns, column{name: name, index: field.Index, omitZero: omitZero, omitEmpty: omitEmpty})
			found.flat = found.flat && isCell(field.Type)
		}
	}
	layouts.Store(structure, found)
	return found
}

func isCell(of reflect.Type) bool {
	switch of.Kind() {
	case reflect.Pointer:
		return isCell(of.Elem())
	case reflect.Slice:
		return of.Elem().Kind() == reflect.String
	default:
		return of.Kind() != reflect.Struct
	}
}

// cell returns nil for a field that is left out.
func (c column) cell(structure reflect.Value) sdk.Value {
	field := structure.FieldByIndex(c.index)
	if c.omitZero && field.IsZero() {
		return nil
	}
	return encode(field)
}

func encode(value reflect.Value) sdk.Value {
	switch {
	case value.Kind() == reflect.String:
		return sdk.String(value.String())
	case value.Kind() == reflect.Bool:
		return sdk.Bool(value.Bool())
	case value.CanInt():
		return sdk.Int(value.Int())
	case value.CanFloat():
		return sdk.Float(value.Float())
	case value.Kind() == reflect.Slice:
		return encodeSlice(value)
	case value.Kind() == reflect.Struct:
		return encodeStruct(value)
	case value.Kind() == reflect.Interface:
		encoded, _ := reflect.TypeAssert[sdk.Value](value)
		return encoded
	case value.Kind() == reflect.Pointer && !value.IsNil():
		return encode(value.Elem())
	default:
		return nil
	}
}

func encodeStruct(structure reflect.Value) sdk.Object {
	var object sdk.Object
	for _, field := range layoutOf(structure.Type()).columns {
		if value := field.cell(structure); value != nil {
			object = append(object, sdk.Field{Name: field.name, Value: value})
		}
	}
	return object
}

func encodeSlice(items reflect.Value) sdk.Value {
	item := items.Type().Elem()
	if item.Kind() == reflect.String {
		var texts sdk.Strings
		for _, text := range items.Seq2() {
			texts = append(texts, text.String())
		}
		return texts
	}
	if item.Kind() == reflect.Struct {
		if row := layoutOf(item); row.flat {
			return row.table(items)
		}
	}
	list := make(sdk.List, items.Len())
	for i := range list {
		list[i] = encode(items.Index(i))
	}
	return list
}

func (l layout) table(items reflect.Value) sdk.Table {
	columns := slices.DeleteFunc(slices.Clone(l.columns), func(field column) bool { return field.isNeverSet(items) })
	table := sdk.Table{Columns: make([]string, 0, len(columns)), Rows: make([][]sdk.Value, items.Len())}
	for _, field := range columns {
		table.Columns = append(table.Columns, field.name)
	}
	table.Columns = l.withAttributes(table.Columns, items)
	for i := range table.Rows {
		item := items.Index(i)
		row := make([]sdk.Value, len(table.Columns))
		for at, field := range columns {
			row[at] = field.cell(item)
		}
		for _, attribute := range l.attributesOf(item) {
			if at := slices.Index(table.Columns, attribute.Name); at >= len(columns) {
				row[at] = sdk.String(attribute.Value)
			}
		}
		table.Rows[i] = row
	}
	return table
}

func (c column) isNeverSet(items reflect.Value) bool {
	if !c.omitZero && !c.omitEmpty && items.Type().Elem().FieldByIndex(c.index).Type.Kind() != reflect.Pointer {
		return false
	}
	for i := range items.Len() {
		if !items.Index(i).FieldByIndex(c.index).IsZero() {
			return false
		}
	}
	return true
}

func (l layout) withAttributes(names []string, items reflect.Value) []string {
	for i := 0; l.attributes != nil && i < items.Len(); i++ {
		for _, attribute := range l.attributesOf(items.Index(i)) {
			if len(names) < maxColumns && !slices.Contains(names, attribute.Name) {
				names = append(names, attribute.Name)
			}
		}
	}
	return names
}

func (l layout) attributesOf(item reflect.Value) []sdk.Attribute {
	if l.attributes == nil {
		return nil
	}
	attributes, _ := reflect.TypeAssert[[]sdk.Attribute](item.FieldByIndex(l.attributes))
	return attributes
}

// Shared is what the engine adds to every document.
type Shared struct {
	// Incomplete is true if something that should have been read was not.
	Incomplete bool `json:"incomplete,omitzero"`
	// Unread names the files and sources that could not be read.
	Unread []string `json:"unread,omitzero"`
	// Diagnostics are the problems that bear on the answer.
	Diagnostics []DiagnosticRow `json:"diagnostics"`
}

// DiagnosticRow is a diagnostic in a document.
type DiagnosticRow struct {
	// Severity is error, warning or note.
	Severity sdk.Severity `json:"severity"`
	// Code names the kind of problem. The page of diagnostic codes lists them.
	Code sdk.Code `json:"code"`
	// Message says what is wrong.
	Message string `json:"message"`
	File    string `json:"file"`
	Line    int    `json:"line"`
	// Fix says what to do about it, or is empty.
	Fix string `json:"fix"`
}
