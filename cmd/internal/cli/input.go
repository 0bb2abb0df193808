package cli

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// readInput reads --input. That may be a pipe or a terminal, so an interrupt
// must not wait for it.
func (a *app) readInput(ctx context.Context) (*sdk.Input, error) {
	if len(a.selection.Sources) != 1 || len(a.selection.Folders) > 1 {
		return nil, query.Errorf(query.Usage, "--input needs exactly one --source, and one project").
			Try("Try: spectool plan --source flow --input specs.json")
	}
	input, done := &sdk.Input{Name: a.input}, make(chan error, 1)
	if a.input == "-" {
		input.Name = "stdin"
	}
	go func() {
		var err error
		input.Data, err = a.inputBytes()
		done <- err
	}()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case err := <-done:
		if access, ok := errors.AsType[*fs.PathError](err); ok {
			err = access.Err
		}
		if err != nil {
			return nil, query.Errorf(query.BadPath, "cannot read %s: %v", input.Name, err)
		}
		return input, nil
	}
}

func (a *app) inputBytes() ([]byte, error) {
	from, limit := a.In, a.engine.Limits.Of(sdk.LimitDataBytes)
	if a.input != "-" {
		file, err := os.Open(a.absolute(a.input))
		if err != nil {
			return nil, err
		}
		defer func() { _ = file.Close() }()
		if info, err := file.Stat(); err == nil && info.Size() > int64(limit) {
			return nil, a.engine.Limits.Exceeded(sdk.LimitDataBytes)
		}
		from = file
	}
	data, err := io.ReadAll(io.LimitReader(from, int64(limit)+1))
	if err == nil && len(data) > limit {
		err = a.engine.Limits.Exceeded(sdk.LimitDataBytes)
	}
	return data, err
}
