package engine

import (
	"bytes"
	"context"
	"errors"

	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// ErrTooLarge says that a rendered result exceeds its bound.
var ErrTooLarge = errors.New("the answer is too large")

// Fit returns the largest size, from 0 to most, at which build gives a result that stays
// within every bound. The caller decides what a size means, such as a number of rows; a
// larger size must not give a shorter result. If nothing fits, it returns 0.
func (w *Workspace) Fit(ctx context.Context, most int, build func(size int) *sdk.Result, bounds ...query.Bound) (int, error) {
	// This is a binary search that tries most first, since that usually fits.
	low := 0
	for size := most; low < most; size = (low + most + 1) / 2 {
		switch err := w.checkBounds(ctx, build(size), bounds); {
		case err == nil:
			low = size
		case errors.Is(err, ErrTooLarge):
			most = size - 1
		default:
			return most, err
		}
	}
	return low, nil
}

func (w *Workspace) checkBounds(ctx context.Context, result *sdk.Result, bounds []query.Bound) error {
	for _, bound := range bounds {
		if _, _, err := w.RenderWithin(ctx, result, bound); err != nil {
			return err
		}
	}
	return nil
}

// RenderWithin returns a result's text and the renderer's warnings. It stops with
// [ErrTooLarge] as soon as the text exceeds the bound.
func (w *Workspace) RenderWithin(ctx context.Context, result *sdk.Result, bound query.Bound) ([]byte, []sdk.Diagnostic, error) {
	out := &boundedBuffer{bound: bound}
	warnings, err := w.RenderResult(ctx, result, Output{Format: bound.Format, Options: bound.Options, Width: bound.Width}, out)
	switch {
	case ctx.Err() != nil:
		return nil, nil, ctx.Err()
	case out.full:
		return nil, nil, ErrTooLarge
	default:
		return out.text, warnings, err
	}
}

type boundedBuffer struct {
	bound query.Bound
	text  []byte
	lines int
	full  bool
}

func (b *boundedBuffer) Write(data []byte) (int, error) {
	b.lines += bytes.Count(data, []byte("\n"))
	if b.bound.Bytes > 0 && len(b.text)+len(data) > b.bound.Bytes || b.bound.Lines > 0 && b.lines > b.bound.Lines {
		b.full = true
		return 0, ErrTooLarge
	}
	b.text = append(b.text, data...)
	return len(data), nil
}
