package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spectool/spectool/core/engine"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/core/safefile"
	"github.com/spectool/spectool/sdk"
)

// formatFor returns the renderer's name that the flags give a question.
func (a *app) formatFor(question *query.Question, arguments query.Arguments) string {
	if a.json {
		return "json"
	}
	for _, param := range question.New().Params() {
		if param.Format != "" && arguments[param.Name] == sdk.Bool(true) && cmp.Or(a.format, "text") == "text" {
			return param.Format
		}
	}
	return cmp.Or(a.format, question.Format, "text")
}

// chooseOutput checks the output flags before any work is done.
func (a *app) chooseOutput(ctx context.Context, opened *engine.Workspace, format string) (engine.Output, error) {
	output := engine.Output{Format: format, Options: map[string]string{}}
	if a.json && a.format != "" && a.format != "json" {
		return output, query.Errorf(query.Usage, "--json and --format %s disagree", a.format)
	}
	if a.output == "json" || a.output == "text" {
		return output, query.Errorf(query.Usage, "-o names a file to write, not a format").
			Try("Use --json or --format " + a.output + "; for a file of that name, -o ./" + a.output)
	}
	for _, option := range a.options {
		key, value, ok := strings.Cut(option, "=")
		if !ok {
			return output, query.Errorf(query.Usage, "--option takes KEY=VALUE, not %q", option)
		}
		output.Options[key] = value
	}
	renderer, err := opened.Renderer(ctx, output)
	if err != nil {
		return output, err
	}
	if renderer.Describe().Binary && (a.writesToTerminal() || a.captured != nil) {
		return output, query.Errorf(query.Usage, "the format %s is not text", format).Try("Write it to a file with -o, or pipe it.")
	}
	if a.captured != nil {
		a.captured.fence = renderer.Describe().Fence
	}
	return output, nil
}

func (a *app) writesToStdout() bool {
	return a.output == "" || a.output == "-" || a.output == "/dev/stdout"
}

func (a *app) writesToTerminal() bool {
	_, isTerminal := terminalOf(a.Out)
	return isTerminal && a.writesToStdout()
}

// show writes an answer and its warnings, and returns [errGate] if a gate failed.
func (a *app) show(ctx context.Context, opened *engine.Workspace, output engine.Output, answer *query.Answer) error {
	var warnings []sdk.Diagnostic
	err := a.write(opened.Layout(), func(out io.Writer) (err error) {
		if answer.Text != nil && !a.json && cmp.Or(a.format, "text") == "text" {
			_, err = io.WriteString(out, withoutControls(string(answer.Text())))
			return err
		}
		output.Color = allowsColor(out)
		output.Width = terminalWidth(out)
		warnings, err = opened.Render(ctx, answer, output, out)
		return err
	})
	closed := isClosedPipe(err)
	if err != nil && !closed {
		return err
	}
	failed := answer.Failed || a.strict && len(warnings) > 0
	if !answer.ListsDiagnostics {
		warnings = slices.Concat(warnings, answer.Diagnostics)
	}
	if a.captured != nil {
		a.captured.warnings = warnings
		a.captured.unread = answer.Unread
	} else if !a.quiet && !closed {
		a.warn(warnings)
	}
	if failed {
		return errGate
	}
	return nil
}

func (a *app) write(layout query.Layout, produce func(io.Writer) error) error {
	switch {
	case a.writesToStdout():
		return produce(a.Out)
	case a.output == os.DevNull:
		return produce(io.Discard)
	default:
		return safefile.Stream(a.absolute(a.output), layout.Roots(), produce)
	}
}

// warn prints the first few diagnostics, and counts the rest.
func (a *app) warn(diagnostics []sdk.Diagnostic) {
	var text strings.Builder
	shown := report.Few(diagnostics)
	for _, found := range shown {
		text.WriteString(report.Diagnostic(found, "\n  fix: ") + "\n")
	}
	if rest := len(diagnostics) - len(shown); rest > 0 {
		fmt.Fprintf(&text, "%s in this project; run `spectool check` to see all.\n", report.Count(rest, "more problem"))
	}
	_, _ = io.WriteString(a.Err, withoutControls(text.String()))
}
