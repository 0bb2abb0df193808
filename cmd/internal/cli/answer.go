package cli

import (
	"context"
	"strings"

	"github.com/spectool/spectool/core/engine"
	"github.com/spectool/spectool/core/query"
)

// answer opens the workspace, asks, and shows the answer. The error is [errGate] if a gate failed.
func (a *app) answer(ctx context.Context, question *query.Question, arguments query.Arguments) (*query.Answer, error) {
	progress := a.watchProgress()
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
	progress.clear()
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
