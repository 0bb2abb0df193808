package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/spectool/spectool/cmd/internal/docs"
	"github.com/spectool/spectool/cmd/internal/inject"
	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/engine"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/core/safefile"
	"github.com/spectool/spectool/sdk"
)

// capture is what a marker's command gives beside its output.
type capture struct {
	fence            string
	warnings, unread []sdk.Diagnostic
}

// markers runs markers' commands in this process, as if typed at the workspace's
// base with no terminal, and confined to the workspace. A marker is a part of the
// project, and so untrusted.
type markers struct {
	// outer has the user's selection, for a marker that names no project.
	outer app
}

func (a *app) markerRunner(layout query.Layout) docs.Runner {
	m := &markers{outer: *a}
	confined := &m.outer.engine
	selection := &m.outer.selection
	confined.WorkingDir = layout.Base
	confined.Cache = &engine.Cache{}
	confined.Progress = nil
	selection.Folders = []string{layout.Base}
	if len(a.selection.Folders) > 1 { // The base is then only the working folder.
		selection.Folders = nil
		for _, folder := range a.selection.Folders {
			selection.Folders = append(selection.Folders, safefile.RealPath(a.absolute(folder)))
		}
	}
	confined.Confine = slices.Concat(selection.Folders, layout.Roots()[1:])
	if typed := selection.SpecsDir; typed != "" { // The user's own -d may lie anywhere.
		folder, err := filepath.EvalSymlinks(filepath.Join(layout.Base, typed))
		if err != nil || filepath.IsAbs(typed) {
			folder, err = filepath.EvalSymlinks(a.absolute(typed))
		}
		if err == nil && len(layout.Projects) == 1 {
			selection.SpecsDir = folder
			confined.Confine = append(confined.Confine, folder)
		}
	}
	return m.run
}

func (m *markers) run(ctx context.Context, args []string) (docs.MarkerOutput, error) {
	var text strings.Builder
	inner := &app{
		Streams: Streams{In: strings.NewReader(""), Out: &text, Err: io.Discard},
		engine:  m.outer.engine, registry: m.outer.registry, captured: &capture{fence: "text"},
	}
	root := inner.root()
	command, _, err := root.Find(args)
	if err != nil {
		return docs.MarkerOutput{}, errors.New(strings.TrimSpace(err.Error()))
	}
	if command == root {
		return docs.MarkerOutput{}, errors.New("the marker names no command")
	}
	question := inner.question(command.Annotations[questionKey])
	if question == nil || !question.ReadOnly {
		name := strings.TrimPrefix(command.CommandPath(), root.Name()+" ")
		return docs.MarkerOutput{}, fmt.Errorf("a marker cannot run %s, only these read-only commands: %s", name, m.allowed())
	}
	root.PersistentPreRunE = func(command *cobra.Command, _ []string) error { return m.checkFlags(inner, question, command.Flags()) }
	root.SetArgs(args)
	root.SetOut(&text)
	root.SetErr(io.Discard)
	if err := root.ExecuteContext(ctx); err != nil && !errors.Is(err, errGate) {
		return docs.MarkerOutput{}, err
	}
	output := docs.MarkerOutput{Output: inject.Output{Text: text.String(), Fence: inner.captured.fence}, Unread: inner.captured.unread}
	for _, found := range report.Few(inner.captured.warnings) {
		if !core.IsUnread(found) {
			output.Warnings = append(output.Warnings, strings.Replace(report.Diagnostic(found, "; fix: "), "warning: ", "", 1))
		}
	}
	return output, nil
}

func (m *markers) allowed() string {
	var names []string
	for _, question := range m.outer.engine.AllQuestions() {
		if question.ReadOnly && question.Offered != query.ToolOnly {
			names = append(names, question.Name)
		}
	}
	return strings.Join(names, ", ")
}

// checkFlags refuses flags that write or leave the workspace, and gives the marker the user's selection.
func (m *markers) checkFlags(inner *app, question *query.Question, flags *pflag.FlagSet) error {
	own := &inner.selection
	base := inner.engine.WorkingDir
	for _, param := range append(commandParams(question), query.Param{Name: "output", Writes: true},
		query.Param{Name: "input", Writes: true}) {
		typed, _ := flags.GetString(param.Name)
		switch {
		case !flags.Changed(param.Name):
		case param.Writes:
			return fmt.Errorf("a marker cannot use --%s", param.Name)
		case (param.Names == query.File || param.Names == query.Folder) && !m.contains(base, typed):
			return outsideWorkspace(param.Name, typed)
		}
	}
	for _, folder := range own.Folders {
		if !m.contains(base, folder) {
			return outsideWorkspace("project", folder)
		}
	}
	holdsSpecs := func(start string) bool { return m.contains(inner.absolute(start), own.SpecsDir) }
	if own.SpecsDir != "" && !holdsSpecs(base) && !slices.ContainsFunc(own.Folders, holdsSpecs) {
		return outsideWorkspace("specs-dir", own.SpecsDir)
	}
	own.TrackedOnly = true
	if users := m.outer.selection; len(own.Folders) == 0 {
		own.Folders = users.Folders
		own.SpecsDir = cmp.Or(own.SpecsDir, users.SpecsDir)
		inner.sourceOptions = slices.Concat(m.outer.sourceOptions, inner.sourceOptions)
		if own.In == nil {
			own.In = users.In
		}
		if own.Sources == nil {
			own.Sources = users.Sources
			own.Input = users.Input
		}
	}
	return nil
}

// contains reports whether a typed path lies in the workspace. The engine checks that too, but its message is less clear.
func (m *markers) contains(start, typed string) bool {
	target := safefile.RealPath((&query.Layout{WorkingDir: start}).Absolute(typed))
	return slices.ContainsFunc(m.outer.engine.Confine, func(folder string) bool { return safefile.Within(folder, target) })
}

func outsideWorkspace(flag, typed string) error {
	return fmt.Errorf("--%s %s is outside the workspace, which a marker cannot leave", flag, typed)
}
