package cli

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/spectool/spectool/core/engine"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

// answer opens the workspace, asks, and shows the answer. The error is [errGate] if a gate failed.
func (a *app) answer(ctx context.Context, question *query.Question, arguments query.Arguments) (*query.Answer, error) {
	stopProgress := a.showProgress()
	defer stopProgress()
	opened, err := a.open(ctx, question.Reads)
	if err != nil {
		return nil, err
	}
	output, err := a.chooseOutput(ctx, opened, a.formatFor(question, arguments))
	if err != nil {
		return nil, err
	}
	call := engine.Call{Question: question.Name, Arguments: arguments, Strict: a.strict, Terminal: a.writesToTerminal()}
	if a.writesToStdout() {
		call.Width = terminalWidth(a.Out)
	}
	answer, err := opened.Ask(ctx, call)
	stopProgress()
	if err != nil {
		return nil, err
	}
	return answer, a.show(ctx, opened, output, answer)
}

func (a *app) open(ctx context.Context, scope query.Scope) (*engine.Workspace, error) {
	if scope == query.ReadsNothing {
		return a.engine.Empty()
	}
	if a.input != "" && a.selection.Input == nil {
		input, err := a.readInput(ctx)
		if err != nil {
			return nil, err
		}
		a.selection.Input = input
	}
	if err := a.readSourceOptions(); err != nil {
		return nil, err
	}
	return a.engine.Open(ctx, a.selection)
}

func (a *app) readSourceOptions() error {
	a.selection.Options = map[string]map[string]string{}
	for _, typed := range a.sourceOptions {
		name, value, hasValue := strings.Cut(typed, "=")
		source, key, hasKey := strings.Cut(name, ".")
		if !hasValue || !hasKey {
			return query.Errorf(query.Usage, "--source-option takes NAME.KEY=VALUE, not %q", typed).
				Try("`spectool plugins info NAME` lists a source's options.")
		}
		if a.selection.Options[source] == nil {
			a.selection.Options[source] = map[string]string{}
		}
		a.selection.Options[source][key] = value
	}
	return nil
}

// absolute makes a path that the user typed absolute.
func (a *app) absolute(typed string) string {
	return (&query.Layout{WorkingDir: a.engine.WorkingDir}).Absolute(typed)
}

func (a *app) readInput(ctx context.Context) (*sdk.Input, error) {
	if len(a.selection.Sources) != 1 || len(a.selection.Folders) > 1 {
		return nil, query.Errorf(query.Usage, "--input needs exactly one --source, and one project").
			Try("Try: spectool plan --source flow --input specs.json")
	}
	return a.readFile(ctx, a.input)
}

// readTextArguments replaces a "-" by the text of standard input, for the parameters that allow it.
func (a *app) readTextArguments(ctx context.Context, params []query.Param, arguments query.Arguments) error {
	for _, param := range params {
		if !param.Stdin || arguments[param.Name] != sdk.String("-") {
			continue
		}
		if a.input == "-" {
			return query.Errorf(query.Usage, "%s and --input cannot both read standard input", param.Arg)
		}
		input, err := a.readFile(ctx, "-")
		if err != nil {
			return err
		}
		text := string(textfile.Decode(input.Data))
		if strings.TrimSpace(text) == "" {
			return query.Errorf(query.Usage, "%s is to come from standard input, which is empty", param.Arg)
		}
		arguments[param.Name] = sdk.String(text)
	}
	return nil
}

// readFile reads a file that the user named, or standard input for "-". That may be a pipe
// or a terminal, so an interrupt must not wait for it.
func (a *app) readFile(ctx context.Context, typed string) (*sdk.Input, error) {
	input := &sdk.Input{Name: typed}
	if typed == "-" {
		input.Name = "stdin"
	}
	done := make(chan error, 1)
	go func() {
		var err error
		input.Data, err = a.readBytes(typed)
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

func (a *app) readBytes(typed string) ([]byte, error) {
	from := a.In
	limit := a.engine.Limits.Of(sdk.LimitDataBytes)
	if typed != "-" {
		file, err := os.Open(a.absolute(typed))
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
