// Package jsonout writes documents as JSON.
package jsonout

import (
	"context"
	"fmt"
	"math"
	"slices"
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
	// spelled holds the keys of the latest table, which the next one often shares.
	spelled struct {
		columns, keys []string
		depth         int
	}
}

func (e *encoder) value(value sdk.Value, depth int) {
	switch value := value.(type) {
	case sdk.Strings, sdk.List, sdk.Table:
		e.out.Text("[")
		e.end("]", e.items(value, depth), depth)
	case sdk.Object:
		e.out.Text("{")
		e.end("}", e.members(len(value), depth, func(i int) {
			e.key(value[i].Name)
			e.value(value[i].Value, depth+1)
		}), depth)
	default:
		Scalar(e.out, value)
	}
}

// items writes a list's items, and returns how many there are.
func (e *encoder) items(list sdk.Value, depth int) int {
	switch list := list.(type) {
	case sdk.Strings:
		return e.members(len(list), depth, func(i int) { Quoted(e.out, list[i]) })
	case sdk.List:
		return e.members(len(list), depth, func(i int) { e.value(list[i], depth+1) })
	case sdk.Table:
		keys := e.keys(list.Columns, depth+2)
		return e.members(len(list.Rows), depth, func(i int) { e.row(keys, list.Rows[i], depth+1) })
	default:
		return 0
	}
}

// keys spells each key once, with the space around it, and not once for each row.
func (e *encoder) keys(columns []string, depth int) []string {
	if depth == e.spelled.depth && slices.Equal(columns, e.spelled.columns) {
		return e.spelled.keys
	}
	keys := make([]string, len(columns))
	for i, column := range columns {
		var spelled strings.Builder
		speller := encoder{out: output.New(context.Background(), &spelled), compact: e.compact}
		speller.newLine(depth)
		speller.key(column)
		_, _ = speller.out.Finish() // A builder cannot fail.
		keys[i] = spelled.String()
	}
	e.spelled.columns = columns
	e.spelled.keys = keys
	e.spelled.depth = depth
	return keys
}

func (e *encoder) row(keys []string, cells []sdk.Value, depth int) {
	e.out.Text("{")
	written := 0
	separator := ""
	for at, cell := range cells[:min(len(cells), len(keys))] {
		if cell != nil {
			e.out.Text(separator, keys[at])
			e.value(cell, depth+1)
			written++
			separator = ","
		}
	}
	e.end("}", written, depth)
}

func (e *encoder) key(name string) {
	Quoted(e.out, name)
	if e.compact {
		e.out.Text(":")
	} else {
		e.out.Text(": ")
	}
}

func (e *encoder) members(count, depth int, member func(int)) int {
	for i := 0; i < count && !e.out.Failed(); i++ {
		if i > 0 {
			e.out.Text(",")
		}
		e.newLine(depth + 1)
		member(i)
	}
	return count
}

func (e *encoder) end(bracket string, members, depth int) {
	if members > 0 {
		e.newLine(depth)
	}
	e.out.Text(bracket)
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
	if safetext.Unsafe(char) {
		return fmt.Sprintf(`\u%04x`, char)
	}
	return ""
}
