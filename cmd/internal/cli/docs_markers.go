package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/spectool/spectool/cmd/internal/inject"
	"github.com/spectool/spectool/cmd/internal/ops"
	"github.com/spectool/spectool/cmd/internal/safefile"
	"github.com/spectool/spectool/cmd/internal/workspace"
	"github.com/spectool/spectool/sdk"
)

// What a marker may run, and the flags that it may not set. A marker is a part
// of the project, and so untrusted: a new command stays out until it is listed.
var (
	markerCommands = []string{
		"deps", "render", "graph", "plan", "next", "cycles", "why", "affected", "check",
		"symbols", "search", "reflections", "plugins list", "plugins info", "version",
	}
	barredInMarkers = []string{"output", "input", "update-baseline", "watch"}
)

// markerRunner runs markers' commands in this process, as if typed at the
// workspace's base with no terminal, and confined to the workspace.
type markerRunner struct {
	host *workspace.Host
	// selection is the user's, for a marker that names no project.
	selection workspace.Selection
}

func (a *app) markerRunner(opened *workspace.Workspace) *markerRunner {
	host, selection := *a.host, a.selection
	host.WorkingDir, host.Cache, host.Progress = opened.Base, &workspace.Cache{}, nil
	selection.Folders = []string{opened.Base}
	if len(a.selection.Folders) > 1 { // The base is then only the working folder.
		selection.Folders = nil
		for _, folder := range a.selection.Folders {
			selection.Folders = append(selection.Folders, withoutLinks(a.host.Absolute(folder)))
		}
	}
	host.Confine = slices.Clone(selection.Folders)
	for _, project := range opened.Projects {
		host.Confine = append(host.Confine, project.Root)
	}
	if typed := selection.SpecsDir; typed != "" { // The user's own -d may lie anywhere.
		folder, err := filepath.EvalSymlinks(filepath.Join(opened.Base, typed))
		if err != nil || filepath.IsAbs(typed) {
			folder, err = filepath.EvalSymlinks(a.host.Absolute(typed))
		}
		if err == nil && len(opened.Projects) == 1 {
			selection.SpecsDir, host.Confine = folder, append(host.Confine, folder)
		}
	}
	return &markerRunner{host: &host, selection: selection}
}

func withoutLinks(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

func (m *markerRunner) run(ctx context.Context, args []string) (ops.MarkerOutput, error) {
	var text strings.Builder
	var warnings []sdk.Diagnostic
	inner := &app{Streams: Streams{In: strings.NewReader(""), Out: &text, Err: io.Discard}, host: m.host, warnings: &warnings}
	root := inner.root()
	command, _, err := root.Find(args)
	if err != nil {
		return ops.MarkerOutput{}, errors.New(strings.TrimSpace(err.Error()))
	}
	if command == root {
		return ops.MarkerOutput{}, errors.New("the marker names no command")
	}
	if name := strings.TrimPrefix(command.CommandPath(), root.Name()+" "); !slices.Contains(markerCommands, name) {
		return ops.MarkerOutput{}, fmt.Errorf("a marker cannot run %s, only these read-only commands: %s", name, strings.Join(markerCommands, ", "))
	}
	root.PersistentPreRunE = func(command *cobra.Command, _ []string) error { return m.admit(inner, command) }
	root.SetArgs(args)
	root.SetOut(&text)
	root.SetErr(io.Discard)
	if err := root.ExecuteContext(ctx); err != nil && !errors.Is(err, errGate) {
		return ops.MarkerOutput{}, err
	}
	output := ops.MarkerOutput{Output: inject.Output{Text: text.String(), Fence: "text"}}
	if inner.started { // and so did not print its help
		renderer, err := m.host.Registry.Renderer(ctx, inner.formatFor(command))
		if err != nil {
			return output, err
		}
		output.Fence = renderer.Describe().Fence
	}
	output.Warnings, err = markerWarnings(warnings)
	return output, err
}

// markerWarnings words the first few of a command's diagnostics. That a source
// failed is an error, as the block would lose a part of its answer.
func markerWarnings(diagnostics []sdk.Diagnostic) ([]string, error) {
	var warnings []string
	for _, found := range diagnostics {
		switch {
		case found.Code == workspace.CodeSourceFailed:
			return nil, errors.New(found.Message)
		case len(warnings) < mostWarnings:
			warnings = append(warnings, strings.Replace(describe(found, "; fix: "), "warning: ", "", 1))
		}
	}
	return warnings, nil
}

// admit checks a marker's parsed flags, and gives it the user's selection.
func (m *markerRunner) admit(inner *app, command *cobra.Command) error {
	flags, own := command.Flags(), &inner.selection
	for _, flag := range barredInMarkers {
		if flags.Changed(flag) {
			return fmt.Errorf("a marker cannot use --%s", flag)
		}
	}
	for _, folder := range own.Folders {
		if !m.contains(m.host.WorkingDir, folder) {
			return outsideWorkspace("project", folder)
		}
	}
	if baseline, _ := flags.GetString("baseline"); baseline != "" && !m.contains(m.host.WorkingDir, baseline) {
		return outsideWorkspace("baseline", baseline)
	}
	starts := append([]string{m.host.WorkingDir}, own.Folders...)
	if own.SpecsDir != "" && !slices.ContainsFunc(starts, func(start string) bool { return m.contains(m.host.Absolute(start), own.SpecsDir) }) {
		return outsideWorkspace("specs-dir", own.SpecsDir)
	}
	if len(own.Folders) == 0 {
		own.Folders = m.selection.Folders
		if own.SpecsDir == "" {
			own.SpecsDir = m.selection.SpecsDir
		}
		if own.Sources == nil {
			own.Sources, own.Input = m.selection.Sources, m.selection.Input
		}
	}
	return nil
}

// contains gives a clear refusal early. The host's confinement has the last word.
func (m *markerRunner) contains(start, typed string) bool {
	if !filepath.IsAbs(typed) {
		typed = filepath.Join(start, typed)
	}
	path := withoutLinks(filepath.Clean(typed))
	return slices.ContainsFunc(m.host.Confine, func(folder string) bool { return safefile.Within(folder, path) })
}

func outsideWorkspace(flag, typed string) error {
	return fmt.Errorf("--%s %s is outside the workspace, which a marker cannot leave", flag, typed)
}
