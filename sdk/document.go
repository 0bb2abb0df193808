package sdk

// Value is a part of a document: a [String], [Int], [Float], [Bool], [Null],
// [Strings], [List], [Object] or [Table]. It is JSON's data model, in order.
type Value interface{ isValue() }

type (
	// String is text.
	String string
	// Int is a whole number.
	Int int64
	// Float is any other number.
	Float float64
	// Bool is true or false.
	Bool bool
	// Null is the absence of a value.
	Null struct{}
	// Strings is a list of texts. A nil one is an empty list.
	Strings []string
	// List is a list of any values. A nil one is an empty list.
	List []Value
	// Object is a list of fields with distinct names.
	Object []Field
)

// Field is a named value.
type Field struct {
	Name  string
	Value Value
}

// Table is a list of objects that share their fields. Every row has a cell for
// each column. A cell is a scalar or [Strings], or nil where the row lacks the
// field.
type Table struct {
	Columns []string
	Rows    [][]Value
}

func (String) isValue()  {}
func (Int) isValue()     {}
func (Float) isValue()   {}
func (Bool) isValue()    {}
func (Null) isValue()    {}
func (Strings) isValue() {}
func (List) isValue()    {}
func (Object) isValue()  {}
func (Table) isValue()   {}
