package engine

import (
	"context"
	"io"
	"maps"
	"slices"

	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/core/internal/workspace"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// prefixOption is the renderer's option that the engine sets, unless the user
// did, to the way from the repository's root to where the answer's paths start.
const prefixOption = "prefix"

// Output says how to render an answer.
type Output struct {
	// Format is a renderer's name, and Options are its own.
	Format  string
	Options map[string]string
	// Color allows ANSI colours. Width is in columns, or 0 for no limit.
	Color bool
	Width int
}

// Renderer checks an output, and says what its renderer is. Call it before a
// costly question to fail early.
func (w *Workspace) Renderer(ctx context.Context, output Output) (sdk.Renderer, error) {
	renderer, err := w.opened.Renderer(ctx, output.Format)
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(output.Options)) {
		if err := workspace.CheckOption("the renderer "+output.Format, renderer.Describe().Options, name, output.Options[name]); err != nil {
			return nil, query.Errorf(query.Usage, "%v", err)
		}
	}
	return renderer, nil
}

// Render writes an answer, and returns the renderer's own warnings. One that is
// an error fails the call.
func (w *Workspace) Render(ctx context.Context, answer *query.Answer, output Output, out io.Writer) ([]sdk.Diagnostic, error) {
	renderer, err := w.Renderer(ctx, output)
	if err != nil {
		return nil, err
	}
	result, err := w.Result(ctx, answer, renderer.Describe().Uses)
	if err != nil {
		return nil, err
	}
	return w.RenderResult(ctx, result, output, out)
}

// RenderResult is Render for a result that is already built, such as a page of one.
func (w *Workspace) RenderResult(ctx context.Context, result *sdk.Result, output Output, out io.Writer) ([]sdk.Diagnostic, error) {
	renderer, err := w.Renderer(ctx, output)
	if err != nil {
		return nil, err
	}
	options := sdk.WithDefaults(w.withPrefix(ctx, renderer, output.Options), renderer.Describe().Options)
	reply, err := renderer.Render(ctx, &sdk.RenderRequest{Result: result, Options: options, Color: output.Color, Width: output.Width}, out)
	if reply == nil {
		return nil, err
	}
	var warnings []sdk.Diagnostic
	for _, found := range reply.Diagnostics {
		if found.Severity = w.severity(found); found.Severity != query.Off {
			warnings = append(warnings, found)
		}
	}
	asked, _ := w.engine.question(result.Question) // nil for a result of the program's own
	w.engine.wordAll(asked, warnings)
	for _, found := range warnings {
		if found.Severity == sdk.SeverityError && err == nil {
			err = query.Errorf(query.SourceFailed, "%s [%s]", found.Message, found.Code).Try(found.Fix)
		}
	}
	return warnings, err
}

func (w *Workspace) withPrefix(ctx context.Context, renderer sdk.Renderer, options map[string]string) map[string]string {
	_, given := options[prefixOption]
	declared := slices.ContainsFunc(renderer.Describe().Options, func(option sdk.Option) bool { return option.Name == prefixOption })
	if given || !declared || w.opened.Base == "" {
		return options
	}
	repository, err := git.Open(ctx, w.opened.Base)
	if err != nil || repository.Prefix == "" { // Outside a repository, paths start at the project.
		return options
	}
	completed := map[string]string{prefixOption: repository.Prefix}
	maps.Copy(completed, options)
	return completed
}
