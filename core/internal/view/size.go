package view

import (
	"fmt"
	"unicode"

	"github.com/spectool/spectool/sdk"
)

// CompactBytes returns no less than the size of a value as compact JSON.
func CompactBytes(value sdk.Value) int { return jsonBytes(value, 0, 0) }

// IndentedBytes is [CompactBytes] for indented JSON, for a value at some depth.
func IndentedBytes(value sdk.Value, depth int) int { return jsonBytes(value, 2, depth) }

func jsonBytes(value sdk.Value, indent, depth int) int {
	lineEnd := min(indent, 1)
	size := len("[]") + lineEnd + indent*depth
	add := func(item sdk.Value) { size += lineEnd + indent*(depth+1) + jsonBytes(item, indent, depth+1) + len(",") }
	switch value := value.(type) {
	case sdk.String:
		return len(`""`) + TextBytes(string(value))
	case sdk.Strings:
		for _, text := range value {
			add(sdk.String(text))
		}
	case sdk.List:
		for _, item := range value {
			add(item)
		}
	case sdk.Object:
		for _, field := range value {
			add(field.Value)
			size += len(field.Name) + len(`"":`) + lineEnd
		}
	case sdk.Table:
		for _, cells := range value.Rows {
			var row sdk.Object
			for i, cell := range cells {
				if cell != nil {
					row = append(row, sdk.Field{Name: value.Columns[i], Value: cell})
				}
			}
			add(row)
		}
	default:
		return len(fmt.Sprint(value))
	}
	return size
}

// TextBytes returns no less than the size of a text between the quotes of a JSON string.
func TextBytes(text string) int {
	size := len(text)
	for _, char := range text {
		switch {
		case char == '"' || char == '\\' || char == '\n' || char == '\t' || char == '\r':
			size++
		case char < ' ' || char > '~' && (char == unicode.ReplacementChar || unicode.In(char, unicode.C, unicode.Zl, unicode.Zp)):
			size += len(`\u000`)
		}
	}
	return size
}

// SharedBytes returns about what the engine adds to a document that has these diagnostics.
func SharedBytes(diagnostics []sdk.Diagnostic) int {
	const always, keys = 80, 130
	size := always
	for _, found := range diagnostics {
		size += keys + len(found.Code) + TextBytes(found.Message) + 2*TextBytes(found.File) + TextBytes(found.Fix)
	}
	return size
}
