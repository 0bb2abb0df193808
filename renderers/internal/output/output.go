// Package output is the buffered writer that every renderer writes through.
package output

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
)

// Writer keeps the first error, and discards what follows it.
type Writer struct {
	*bufio.Writer
	ctx context.Context
}

// New returns a Writer to out.
func New(ctx context.Context, out io.Writer) *Writer {
	return &Writer{Writer: bufio.NewWriterSize(out, 32<<10), ctx: ctx}
}

// Text writes each part in turn.
func (w *Writer) Text(parts ...string) {
	for _, part := range parts {
		_, _ = w.WriteString(part) // Finish returns the error.
	}
}

// Line writes each part, then a newline.
func (w *Writer) Line(parts ...string) {
	w.Text(parts...)
	w.Text("\n")
}

// Spaces writes count spaces, or none if count is negative.
func (w *Writer) Spaces(count int) { w.Text(strings.Repeat(" ", max(count, 0))) }

// Finish writes what is pending, and returns what a Render method does.
func (w *Writer) Finish(diagnostics ...sdk.Diagnostic) (*sdk.RenderReply, error) {
	if err := w.ctx.Err(); err != nil {
		return nil, err
	}
	if err := w.Flush(); err != nil {
		return nil, err
	}
	return &sdk.RenderReply{Diagnostics: diagnostics}, nil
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
