// Package jsonout writes documents as JSON.
package jsonout

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/spectool/spectool/renderers/internal/output"
	"github.com/spectool/spectool/renderers/internal/plain"
	"github.com/spectool/spectool/sdk"
)

// Indentation stops growing here, or a deep chain's output would be quadratic.
const maxIndentDepth = 100

// Document writes a value indented by two spaces, and a final newline.
func Document(out *output.Writer, value sdk.Value) {
	write(out, value, 0)
	out.Line()
}

func write(out *output.Writer, value sdk.Value, depth int) {
	switch value := value.(type) {
	case sdk.Strings:
		list(out, len(value), depth, func(i int) { Quoted(out, value[i]) })
	case sdk.List:
		list(out, len(value), depth, func(i int) { write(out, value[i], depth+1) })
	case sdk.Table:
		var fields sdk.Object
		list(out, len(value.Rows), depth, func(i int) {
			fields = appendRow(fields[:0], value.Columns, value.Rows[i])
			object(out, fields, depth+1)
		})
	case sdk.Object:
		object(out, value, depth)
	default:
		Scalar(out, value)
	}
}

func appendRow(fields sdk.Object, columns []string, row []sdk.Value) sdk.Object {
	for i, cell := range row[:min(len(row), len(columns))] {
		if cell != nil {
			fields = append(fields, sdk.Field{Name: columns[i], Value: cell})
		}
	}
	return fields
}

func object(out *output.Writer, fields sdk.Object, depth int) {
	out.Text("{")
	members(out, len(fields), depth, func(i int) {
		Quoted(out, fields[i].Name)
		out.Text(": ")
		write(out, fields[i].Value, depth+1)
	})
	out.Text("}")
}

func list(out *output.Writer, count, depth int, item func(int)) {
	out.Text("[")
	members(out, count, depth, item)
	out.Text("]")
}

func members(out *output.Writer, count, depth int, member func(int)) {
	if count == 0 {
		return
	}
	separator := "\n"
	for i := 0; i < count && !out.Failed(); i++ {
		out.Text(separator)
		out.Spaces(2 * min(depth+1, maxIndentDepth))
		member(i)
		separator = ",\n"
	}
	out.Line()
	out.Spaces(2 * min(depth, maxIndentDepth))
}

// Scalar writes a string, number or boolean. Anything else is null.
func Scalar(out *output.Writer, value sdk.Value) {
	switch value := value.(type) {
	case sdk.String:
		Quoted(out, string(value))
	case sdk.Int:
		out.Int(int64(value))
	case sdk.Float:
		out.Text(number(float64(value)))
	case sdk.Bool:
		out.Text(strconv.FormatBool(bool(value)))
	default:
		out.Text("null")
	}
}

// number spells a float as JavaScript does, which TOON requires too.
func number(value float64) string {
	switch size := math.Abs(value); {
	case math.IsNaN(value), math.IsInf(value, 0):
		return "null"
	case size == 0:
		return "0"
	case size < 1e-6, size >= 1e21:
		return strings.Replace(strconv.FormatFloat(value, 'e', -1, 64), "e-0", "e-", 1)
	default:
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
}

// Quoted writes a string with only the escapes that JSON and TOON share. What
// a terminal would act on is escaped, and invalid UTF-8 becomes U+FFFD.
func Quoted(out *output.Writer, text string) {
	out.Text(`"`)
	written := 0
	for i := 0; i < len(text); {
		if char := text[i]; char >= ' ' && char <= '~' && char != '"' && char != '\\' {
			i++
			continue
		}
		char, size := utf8.DecodeRuneInString(text[i:])
		if replacement := escape(char); replacement != "" {
			out.Text(text[written:i], replacement)
			written = i + size
		}
		i += size
	}
	out.Text(text[written:], `"`)
}

func escape(char rune) string {
	switch char {
	case '"':
		return `\"`
	case '\\':
		return `\\`
	case '\n':
		return `\n`
	case '\r':
		return `\r`
	case '\t':
		return `\t`
	case utf8.RuneError:
		return string(utf8.RuneError)
	}
	if plain.Unsafe(char) {
		return fmt.Sprintf(`\u%04x`, char)
	}
	return ""
}
