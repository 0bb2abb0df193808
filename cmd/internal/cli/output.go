package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/spectool/spectool/cmd/internal/fault"
	"github.com/spectool/spectool/cmd/internal/ops"
	"github.com/spectool/spectool/cmd/internal/safefile"
	"github.com/spectool/spectool/cmd/internal/workspace"
	"github.com/spectool/spectool/sdk"
)

// output is the chosen renderer with its options.
type output struct {
	renderer sdk.Renderer
	options  map[string]string
}

// formatFor returns the renderer's name that the flags give a command.
func (a *app) formatFor(command *cobra.Command) string {
	switch asTree, _ := command.Flags().GetBool("graph"); {
	case a.json:
		return "json"
	case asTree && a.format == "text":
		return "tree"
	case asTree || command.Name() == "render":
		return cmp.Or(a.format, "tree")
	default:
		return cmp.Or(a.format, "text")
	}
}

// chooseOutput checks the output flags before any work is done.
func (a *app) chooseOutput(ctx context.Context, command *cobra.Command) (output, error) {
	if a.json && a.format != "" && a.format != "json" {
		return output{}, fault.New(fault.Usage, "--json and --format %s disagree", a.format)
	}
	if a.output == "json" || a.output == "text" {
		return output{}, fault.New(fault.Usage, "-o names a file to write, not a format").
			Try("Use --json or --format " + a.output + "; for a file of that name, -o ./" + a.output)
	}
	name := a.formatFor(command)
	renderer, err := a.host.Registry.Renderer(ctx, name)
	if err != nil {
		return output{}, workspace.PluginError(err)
	}
	chosen := output{renderer: renderer, options: map[string]string{}}
	for _, option := range a.options {
		key, value, ok := strings.Cut(option, "=")
		if !ok {
			return output{}, fault.New(fault.Usage, "--option takes KEY=VALUE, not %q", option)
		}
		if problem := workspace.CheckOption("the renderer "+name, renderer.Describe().Options, key, value); problem != "" {
			return output{}, fault.New(fault.Usage, "%s", problem)
		}
		chosen.options[key] = value
	}
	return chosen, nil
}

// show writes an answer and its warnings, and returns [errGate] if one failed.
func (a *app) show(ctx context.Context, chosen output, answer *ops.Answer) error {
	request := &sdk.RenderRequest{Result: answer.Result(chosen.renderer.Describe().Uses), Options: chosen.options}
	var reply *sdk.RenderReply
	err := a.write(func(out io.Writer) (err error) {
		request.Color, request.Width = allowsColor(out), terminalWidth(out)
		reply, err = chosen.renderer.Render(ctx, request, out)
		return err
	})
	closed := isClosedPipe(err)
	if err != nil && !closed {
		return err
	}
	var warnings []sdk.Diagnostic
	if reply != nil {
		warnings = reply.Diagnostics
	}
	failed := answer.GateFailed || a.strict && (answer.HasWarnings() || len(warnings) > 0)
	if !answer.ListsDiagnostics {
		warnings = slices.Concat(warnings, answer.Diagnostics)
	}
	if a.warnings != nil {
		*a.warnings = warnings
	} else if !a.quiet && !closed {
		a.warn(warnings, answer.Elsewhere)
	}
	if failed {
		return errGate
	}
	return nil
}

func (a *app) write(produce func(io.Writer) error) error {
	if a.output == "" || a.output == "-" || a.output == "/dev/stdout" {
		return produce(a.Out)
	}
	if a.output == os.DevNull {
		return produce(io.Discard)
	}
	return safefile.Stream(a.host.Absolute(a.output), a.roots, produce)
}

// mostWarnings is how many diagnostics a query shows before it only counts.
const mostWarnings = 6

// describe words a diagnostic as compilers do, with its fix after a separator.
func describe(found sdk.Diagnostic, beforeFix string) string {
	text := fmt.Sprintf("%s: %s [%s]", found.Severity, found.Message, found.Code)
	if found.File != "" {
		text = ops.Place(found.File, found.Line) + ": " + text
	}
	if found.Fix != "" {
		text += beforeFix + found.Fix
	}
	return text
}

// warn prints the first few diagnostics, and counts the rest.
func (a *app) warn(diagnostics []sdk.Diagnostic, elsewhere int) {
	var text strings.Builder
	for _, found := range diagnostics[:min(len(diagnostics), mostWarnings)] {
		text.WriteString(describe(found, "\n  fix: ") + "\n")
	}
	if rest := elsewhere + max(len(diagnostics)-mostWarnings, 0); rest > 0 {
		noun := "more problem"
		if len(diagnostics) == 0 {
			noun = "unrelated problem"
		}
		fmt.Fprintf(&text, "%s in this project; run `spectool check` to see all.\n", ops.Count(rest, noun))
	}
	_, _ = io.WriteString(a.Err, harmless(text.String()))
}
