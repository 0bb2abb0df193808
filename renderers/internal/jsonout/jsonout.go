// Package jsonout writes documents as JSON.
package jsonout

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/spectool/spectool/renderers/internal/output"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/safetext"
)

// Indentation stops growing here, or a deep chain's output would be quadratic.
const maxIndentDepth = 100

// Document writes a value indented by two spaces, and a final newline.
func Document(out *output.Writer, value sdk.Value) {
	(&encoder{out: out}).value(value, 0)
	out.Line()
}

// Compact writes a value on one line with no spaces, and a final newline.
func Compact(out *output.Writer, value sdk.Value) {
	(&encoder{out: out, compact: true}).value(value, 0)
	out.Line()
}

type encoder struct {
	out     *output.Writer
	compact bool
}

func (e *encoder) value(value sdk.Value, depth int) {
	switch value := value.(type) {
	case sdk.Strings:
		e.members("[", "]", len(value), depth, func(i int) { Quoted(e.out, value[i]) })
	case sdk.List:
		e.members("[", "]", len(value), depth, func(i int) { e.value(value[i], depth+1) })
	case sdk.Table:
		e.members("[", "]", len(value.Rows), depth, func(i int) { e.object(rowObject(value.Columns, value.Rows[i]), depth+1) })
	case sdk.Object:
		e.object(value, depth)
	default:
		Scalar(e.out, value)
	}
}

func (e *encoder) object(object sdk.Object, depth int) {
	e.members("{", "}", len(object), depth, func(i int) {
		e.key(object[i].Name)
		e.value(object[i].Value, depth+1)
	})
}

// rowObject leaves out the cells that a row lacks.
func rowObject(columns []string, cells []sdk.Value) sdk.Object {
	object := make(sdk.Object, 0, len(columns))
	for i, cell := range cells[:min(len(cells), len(columns))] {
		if cell != nil {
			object = append(object, sdk.Field{Name: columns[i], Value: cell})
		}
	}
	return object
}

func (e *encoder) key(name string) {
	Quoted(e.out, name)
	if e.compact {
		e.out.Text(":")
	} else {
		e.out.Text(": ")
	}
}

func (e *encoder) members(open, end string, count, depth int, member func(int)) {
	e.out.Text(open)
	for i := range count {
		if i > 0 {
			e.out.Text(",")
		}
		e.newLine(depth + 1)
		member(i)
	}
	if count > 0 {
		e.newLine(depth)
	}
	e.out.Text(end)
}

func (e *encoder) newLine(depth int) {
	if !e.compact {
		e.out.Line()
		e.out.Spaces(2 * min(depth, maxIndentDepth))
	}
}

// Scalar writes a string, number or boolean. Anything else is null.
func Scalar(out *output.Writer, value sdk.Value) {
	switch value := value.(type) {
	case sdk.String:
		Quoted(out, string(value))
	case sdk.Int:
		out.Text(strconv.FormatInt(int64(value), 10))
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
	if safetext.Unsafe(char) {
		return fmt.Sprintf(`\u%04x`, char)
	}
	return ""
}
