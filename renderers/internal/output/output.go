// Package output is the buffered writer that every renderer writes through.
package output

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spectool/spectool/sdk"
)

const flushSize = 32 << 10

// Writer keeps the first error, or the context's, and discards what follows it.
// Long loops ask [Writer.Failed] whether to go on.
type Writer struct {
	ctx     context.Context
	out     io.Writer
	pending []byte
	err     error
}

// New returns a Writer to out.
func New(ctx context.Context, out io.Writer) *Writer {
	return &Writer{ctx: ctx, out: out, err: ctx.Err()}
}

// Text writes each part in turn.
func (w *Writer) Text(parts ...string) {
	for _, part := range parts {
		w.pending = append(w.pending, part...)
	}
	w.flushIfFull()
}

// Line writes each part, then a newline.
func (w *Writer) Line(parts ...string) {
	w.Text(parts...)
	w.pending = append(w.pending, '\n')
}

// Int writes a number in decimal.
func (w *Writer) Int(number int64) {
	w.pending = strconv.AppendInt(w.pending, number, 10)
}

// Spaces writes count spaces, or none if count is negative.
func (w *Writer) Spaces(count int) {
	const spaces = "                                "
	for ; count > 0; count -= len(spaces) {
		w.pending = append(w.pending, spaces[:min(count, len(spaces))]...)
	}
}

func (w *Writer) Write(data []byte) (int, error) {
	w.pending = append(w.pending, data...)
	w.flushIfFull()
	return len(data), w.err
}

// Failed reports whether output is being discarded.
func (w *Writer) Failed() bool { return w.err != nil }

// Finish writes what is pending, and returns what a Render method does.
func (w *Writer) Finish(diagnostics ...sdk.Diagnostic) (*sdk.RenderReply, error) {
	w.flush()
	if w.err != nil {
		return nil, w.err
	}
	return &sdk.RenderReply{Diagnostics: diagnostics}, nil
}

func (w *Writer) flushIfFull() {
	if len(w.pending) >= flushSize {
		w.flush()
	}
}

func (w *Writer) flush() {
	if w.err == nil {
		w.err = w.ctx.Err()
	}
	if w.err == nil && len(w.pending) > 0 {
		_, w.err = w.out.Write(w.pending)
	}
	w.pending = w.pending[:0]
}

// Choice returns the value in force for an option that has choices.
func Choice(request *sdk.RenderRequest, option sdk.Option) (string, error) {
	value, set := request.Options[option.Name]
	if !set {
		return option.Default, nil
	}
	if !slices.Contains(option.Choices, value) {
		return "", fmt.Errorf("option %s is %q: it must be one of %s", option.Name, value, strings.Join(option.Choices, ", "))
	}
	return value, nil
}

// Indentation measures the spaces and tabs that a text starts with, in columns.
func Indentation(text string) (columns int, rest string) {
	const tabWidth = 4
	rest = strings.TrimLeft(text, " \t")
	for _, char := range text[:len(text)-len(rest)] {
		columns++
		if char == '\t' {
			columns = (columns + tabWidth - 1) / tabWidth * tabWidth
		}
	}
	return columns, rest
}
