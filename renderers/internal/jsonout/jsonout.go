// Package jsonout writes documents as JSON.
package jsonout

import (
	"context"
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
	encoder{out: out}.value(value, 0)
	out.Line()
}

// Compact writes a value on one line with no spaces, and a final newline.
func Compact(out *output.Writer, value sdk.Value) {
	encoder{out: out, compact: true}.value(value, 0)
	out.Line()
}

type encoder struct {
	out     *output.Writer
	compact bool
}

func (e encoder) value(value sdk.Value, depth int) {
	switch value := value.(type) {
	case sdk.Strings:
		e.list(len(value), depth, func(i int) { Quoted(e.out, value[i]) })
	case sdk.List:
		e.list(len(value), depth, func(i int) { e.value(value[i], depth+1) })
	case sdk.Table:
		e.table(value, depth)
	case sdk.Object:
		e.object(value, depth)
	default:
		Scalar(e.out, value)
	}
}

// table spells each key once, with the space around it, and not once for each row.
func (e encoder) table(table sdk.Table, depth int) {
	keys := make([]string, len(table.Columns))
	for i, column := range table.Columns {
		var spelled strings.Builder
		speller := encoder{out: output.New(context.Background(), &spelled), compact: e.compact}
		speller.newLine(depth + 2)
		speller.key(column)
		_, _ = speller.out.Finish() // A builder cannot fail.
		keys[i] = spelled.String()
	}
	e.list(len(table.Rows), depth, func(i int) {
		separator := "{"
		for at, cell := range table.Rows[i][:min(len(table.Rows[i]), len(keys))] {
			if cell != nil {
				e.out.Text(separator, keys[at])
				e.value(cell, depth+2)
				separator = ","
			}
		}
		if separator == "{" {
			e.out.Text("{}")
			return
		}
		e.newLine(depth + 1)
		e.out.Text("}")
	})
}

func (e encoder) key(name string) {
	Quoted(e.out, name)
	if e.compact {
		e.out.Text(":")
	} else {
		e.out.Text(": ")
	}
}

func (e encoder) object(fields sdk.Object, depth int) {
	e.out.Text("{")
	e.members(len(fields), depth, func(i int) {
		e.key(fields[i].Name)
		e.value(fields[i].Value, depth+1)
	})
	e.out.Text("}")
}

func (e encoder) list(count, depth int, item func(int)) {
	e.out.Text("[")
	e.members(count, depth, item)
	e.out.Text("]")
}

func (e encoder) members(count, depth int, member func(int)) {
	if count == 0 {
		return
	}
	for i := 0; i < count && !e.out.Failed(); i++ {
		if i > 0 {
			e.out.Text(",")
		}
		e.newLine(depth + 1)
		member(i)
	}
	e.newLine(depth)
}

func (e encoder) newLine(depth int) {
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
	if plain.Unsafe(char) {
		return fmt.Sprintf(`\u%04x`, char)
	}
	return ""
}
