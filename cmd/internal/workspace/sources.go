package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spectool/spectool/cmd/internal/config"
	"github.com/spectool/spectool/cmd/internal/fault"
	"github.com/spectool/spectool/plugins"
	"github.com/spectool/spectool/sdk"
)

// The built-in sources that the interface names.
const (
	LiveCode  = "code"
	StoredMap = "codegraph"
	leanSpec  = "leanspec"
)

// PluginError classifies the registry's error for a name that the user gave.
func PluginError(err error) error {
	if errors.Is(err, plugins.ErrUnknown) {
		return fault.New(fault.Usage, "%v", err)
	}
	return fault.New(fault.SourceFailed, "%v", err)
}

// CheckOption says why a plugin does not take an option, or returns "".
func CheckOption(plugin string, declared []sdk.Option, name, value string) string {
	var names []string
	for _, option := range declared {
		if option.Name != name {
			names = append(names, option.Name)
			continue
		}
		if len(option.Choices) > 0 && !slices.Contains(option.Choices, value) {
			return fmt.Sprintf("the option %s of %s is one of %s, not %q", name, plugin, strings.Join(option.Choices, ", "), value)
		}
		return ""
	}
	return fmt.Sprintf("%s has no option %q; it has: %s", plugin, name, cmp.Or(strings.Join(names, ", "), "none"))
}

// nameSources puts the sources that the user named in the registry's order, so
// that the order of typing never changes an id.
func (w *Workspace) nameSources(ctx context.Context, names []string) error {
	if len(names) == 0 {
		w.broken = w.brokenSources(ctx)
	}
	for _, name := range names {
		source, err := w.Registry.Source(ctx, name)
		if err != nil {
			return PluginError(err)
		}
		if w.input != nil && !source.Describe().ReadsInput {
			return fault.New(fault.Usage, "the source %s does not read --input", name)
		}
		w.named = []sdk.Source{source}
	}
	if len(names) > 1 {
		w.named = slices.DeleteFunc(slices.Clone(w.Registry.Sources(ctx)), func(source sdk.Source) bool {
			return !slices.Contains(names, source.Describe().Name)
		})
	}
	return nil
}

func (w *Workspace) brokenSources(ctx context.Context) []sdk.Diagnostic {
	var warnings []sdk.Diagnostic
	for _, plugin := range w.Registry.List(ctx, "source") {
		if plugin.Problem != "" && !plugin.Shadowed {
			warnings = append(warnings, sdk.Diagnostic{
				Severity: sdk.SeverityWarning, Code: CodeBrokenPlugin, Subject: plugin.Name,
				Message: "the answer may be incomplete, as the source " + plugin.Name + " is unusable: " + plugin.Problem,
				Fix:     "repair or remove the plugin; `spectool plugins list` says where it is",
			})
		}
	}
	return warnings
}

// chooseSources settles a project's options and sources. Setting a source's
// options makes it apply, as its files may then lie anywhere.
func (w *Workspace) chooseSources(ctx context.Context, project *Project, specsDir string) error {
	shownAs := w.configName(project.Root)
	own, err := config.Read(w.Reader(project.Root), w.Limits, shownAs)
	if err != nil {
		return err
	}
	project.options = map[string]map[string]string{}
	for _, section := range own.Sources {
		source, err := w.Registry.Source(ctx, section.Key)
		if err != nil {
			return config.Invalid(shownAs, section.Line, err.Error())
		}
		project.options[section.Key] = map[string]string{}
		for _, option := range section.Settings {
			if problem := CheckOption(section.Key, source.Describe().Options, option.Key, option.Value); problem != "" {
				return config.Invalid(shownAs, option.Line, problem)
			}
			project.options[section.Key][option.Key] = option.Value
		}
	}
	if specsDir != "" {
		project.setOption(leanSpec, "specs-dir", w.specsFolder(project, specsDir))
	}
	if project.Sources = w.named; w.named != nil {
		return nil
	}
	for _, source := range w.Registry.Sources(ctx) {
		if project.belongsTo(source) {
			project.Sources = append(project.Sources, source)
		}
	}
	return nil
}

func (p *Project) belongsTo(source sdk.Source) bool {
	return p.options[source.Describe().Name] != nil || recognises(source, p.Root)
}

// expects reports whether a source of some content had its files to read, so
// that finding none is an answer and not a mistaken folder or name.
func (w *Workspace) expects(content sdk.Content) bool {
	return slices.ContainsFunc(w.Projects, func(project *Project) bool {
		return slices.ContainsFunc(project.Sources, func(source sdk.Source) bool {
			return provides(source).Any(content) && (w.input != nil || project.belongsTo(source))
		})
	})
}

// specsFolder reads -d from the project's root, else from the working folder.
func (w *Workspace) specsFolder(project *Project, typed string) string {
	if _, err := os.Stat(filepath.Join(project.Root, typed)); err == nil && !filepath.IsAbs(typed) {
		return typed
	}
	if _, err := os.Stat(w.Absolute(typed)); err == nil {
		return realPath(w.Absolute(typed))
	}
	return typed
}

func (p *Project) setOption(source, name, value string) {
	if p.options[source] == nil {
		p.options[source] = map[string]string{}
	}
	p.options[source][name] = value
}

// Provided returns what the projects' sources can read. Live code, which any
// project may have, counts only if it was named.
func (w *Workspace) Provided() sdk.Content {
	var all sdk.Content
	for _, project := range w.Projects {
		for _, source := range project.Sources {
			all |= provides(source)
		}
	}
	return all
}

// precedence returns a built-in source's place in the registry, else -1.
func precedence(name string) int {
	return slices.IndexFunc(plugins.BuiltinSources(), func(source sdk.Source) bool { return source.Describe().Name == name })
}

// byPrecedence puts built-ins first: as unsigned, -1 is the largest.
func byPrecedence(a, b job) int {
	return cmp.Compare(uint(precedence(a.source.Describe().Name)), uint(precedence(b.source.Describe().Name)))
}

func provides(source sdk.Source) sdk.Content {
	return cmp.Or(source.Describe().Provides, sdk.ContentSpecs)
}

// NothingFound returns the error for projects in which no source found content.
func (w *Workspace) NothingFound(ctx context.Context, wanted sdk.Content) error {
	what := "specs"
	if wanted.Any(sdk.ContentCode) {
		what = "specs or source files"
	}
	var places []string
	for _, project := range w.Projects {
		places = append(places, project.Root)
	}
	sources := w.named
	if sources == nil {
		sources = w.Registry.Sources(ctx)
	}
	var message strings.Builder
	fmt.Fprintf(&message, "No %s found in %s. Looked for:", what, strings.Join(places, ", "))
	for _, source := range sources {
		if info := source.Describe(); provides(source).Any(wanted) || w.named != nil {
			markers := strings.ReplaceAll(strings.Join(info.Markers, ", "), "readme.m[d]", "README.md")
			fmt.Fprintf(&message, "\n  %-10s %s", info.Name, cmp.Or(markers, info.Description))
		}
	}
	for _, warning := range w.broken {
		fmt.Fprintf(&message, "\n  %-10s is unusable, so it was not asked", warning.Subject)
	}
	return fault.New(fault.NoSource, "%s", message.String()).
		Try("Try -C DIR for another project, -d DIR for a lean-spec folder, or `spectool plugins list` to see what can be read.")
}

// UsesExternalSource reports whether a plugin reads any of the projects.
func (w *Workspace) UsesExternalSource() bool {
	return slices.ContainsFunc(w.Projects, func(project *Project) bool {
		return slices.ContainsFunc(project.Sources, func(source sdk.Source) bool { return precedence(source.Describe().Name) < 0 })
	})
}
