package workspace

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/spectool/spectool/core/internal/config"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/safefile"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

// nameSources puts the sources that the user named in order of precedence, so
// that the order of typing never changes an id.
func (w *Workspace) nameSources(ctx context.Context) error {
	names := w.selection.Sources
	for _, name := range names {
		source, err := w.source(ctx, name)
		if err != nil {
			return err
		}
		if w.FromInput && !source.Describe().ReadsInput {
			return query.Errorf(query.Usage, "the source %s does not read --input", name)
		}
		w.named = []sdk.Source{source}
	}
	if len(names) > 1 {
		w.named = slices.DeleteFunc(slices.Clone(w.Sources(ctx)), func(source sdk.Source) bool { return !slices.Contains(names, nameOf(source)) })
	}
	return nil
}

// candidates returns the sources that may apply.
func (w *Workspace) candidates(ctx context.Context) []sdk.Source {
	if w.named != nil {
		return w.named
	}
	return w.Sources(ctx)
}

// chooseSources settles a project's options and sources. Setting a source's
// options makes it apply, as its files may then lie anywhere.
func (w *Workspace) chooseSources(ctx context.Context, member *project, folders listings) error {
	if err := cmp.Or(w.readOptions(ctx, member), w.overrideOptions(ctx, member, folders)); err != nil {
		return err
	}
	for _, source := range w.candidates(ctx) {
		info := source.Describe()
		isChosen := w.FromInput || member.options[info.Name] != nil
		applies := isChosen || member.has(folders, info.Name, info.Markers)
		// Other files may match a marker such as "docs/plans/*.md" by chance, so only one of the roots promises specs.
		if isChosen || applies && (len(info.Roots) == 0 || member.has(folders, info.Name, info.Roots)) {
			member.expected |= provides(source)
		}
		if applies || w.named != nil {
			member.sources = append(member.sources, source)
			member.Sources = append(member.Sources, info)
		}
	}
	if !w.FromInput {
		member.noteMisnamedConfigs(folders, member.Root)
	}
	if member == w.projects[0] && member.original == "" && !w.hasProjectAt(w.ConfigFolder) {
		member.noteMisnamedConfigs(folders, w.ConfigFolder)
	}
	if w.named == nil {
		member.noteUnavailable(w.unavailable(ctx), folders, member == w.projects[0])
	}
	return nil
}

// has looks for a source's markers. It notes a path that may hide one, since "could not look" is not "absent".
func (p *project) has(folders listings, source string, markers []string) bool {
	result := folders.detect(p.Root, markers)
	p.marker[source] = result.marker
	blocked := result.blocked
	isNoted := func(known sdk.Diagnostic) bool { return known.File == blocked.Path }
	if !result.found && blocked != nil && !slices.ContainsFunc(p.unread, isNoted) {
		p.unread = append(p.unread, textfile.Problem(blocked.Path, blocked))
	}
	return result.found
}

// noteMisnamedConfigs makes the answer incomplete, so that no gate passes without the rules in such a file.
func (p *project) noteMisnamedConfigs(folders listings, folder string) {
	for _, name := range folders.misnamedConfigs(folder) {
		p.unread = append(p.unread, sdk.Diagnostic{
			Severity: sdk.SeverityWarning, Code: config.CodeMisnamed, File: safefile.Relative(p.Root, filepath.Join(folder, name)), Unread: true,
			Message: "this file is not read, since the config is named " + config.File, Fix: "move its settings to " + config.File,
		})
	}
}

// noteUnavailable warns of the sources that would have read the project. One
// whose markers are unknown may apply anywhere, and is named once.
func (p *project) noteUnavailable(unavailable []sdk.Unavailable, folders listings, isFirst bool) {
	for _, absent := range unavailable {
		warning := sdk.Diagnostic{
			Severity: sdk.SeverityWarning, Code: query.CodeBrokenPlugin, Subject: absent.Name, Fix: absent.Fix, Unread: true,
		}
		switch {
		case len(absent.Markers) == 0 && isFirst:
			warning.Message = "the answer may be incomplete, as the source " + absent.Name + " is unusable: " + absent.Problem
		case len(absent.Markers) > 0 && p.has(folders, absent.Name, absent.Markers):
			warning.Code = query.CodeMissingPlugin
			warning.Message = "the project's " + absent.Name + " files are not read: " + absent.Problem
		default:
			continue
		}
		p.unread = append(p.unread, warning)
	}
}

func (w *Workspace) readOptions(ctx context.Context, member *project) error {
	member.options = map[string]map[string]string{}
	member.marker = map[string]string{}
	shownAs := w.configName(member.Root)
	own, err := config.Read(w.Reader(member.Root), w.Limits, shownAs)
	if err != nil {
		return err
	}
	member.config = own
	for _, section := range own.Sources {
		source, err := w.source(ctx, section.Key)
		if err != nil {
			return config.Invalid(shownAs, section.Line, err.Error())
		}
		member.options[section.Key] = map[string]string{}
		for _, setting := range section.Settings {
			if err := checkSetting(source.Describe(), setting); err != nil {
				return config.Invalid(shownAs, setting.Line, err.Error())
			}
			member.setOption(section.Key, setting.Key, setting.Value)
		}
	}
	return nil
}

func checkSetting(source sdk.SourceInfo, setting config.Setting) error {
	if setting.IsList && slices.ContainsFunc(source.Options, func(option sdk.Option) bool {
		return option.Name == setting.Key && !option.List
	}) {
		return fmt.Errorf("%s needs a single value", setting.Key)
	}
	return CheckOption(source.Name, source.Options, setting.Key, setting.Value)
}

// overrideOptions puts the options of the selection over those of the config.
func (w *Workspace) overrideOptions(ctx context.Context, member *project, folders listings) error {
	for _, name := range slices.Sorted(maps.Keys(w.selection.Options)) {
		source, err := w.source(ctx, name)
		if err != nil {
			return err
		}
		for _, key := range slices.Sorted(maps.Keys(w.selection.Options[name])) {
			if err := CheckOption(name, source.Describe().Options, key, w.selection.Options[name][key]); err != nil {
				return query.Errorf(query.Usage, "%v", err)
			}
			member.setOption(name, key, w.selection.Options[name][key])
		}
	}
	if w.selection.SpecsDir == "" {
		return nil
	}
	return w.setSpecsDir(ctx, member, folders)
}

func (p *project) setOption(source, name, value string) {
	if p.options[source] == nil {
		p.options[source] = map[string]string{}
	}
	p.options[source][name] = value
}

func provides(source sdk.Source) sdk.Content { return Provides(source.Describe()) }

// Provides returns what a source can read.
func Provides(source sdk.SourceInfo) sdk.Content { return cmp.Or(source.Provides, sdk.ContentSpecs) }

// Codes lists the diagnostic codes of the sources and renderers. known is false if
// a plugin that reads a project declares none, and so may report any.
func (w *Workspace) Codes(ctx context.Context) (codes []sdk.Code, known bool) {
	codes = []sdk.Code{config.CodeMisnamed, codeEmptySource, codeUnreadPlan}
	for _, source := range w.Sources(ctx) {
		codes = append(codes, source.Describe().Codes...)
	}
	for _, renderer := range w.Renderers(ctx) {
		codes = append(codes, renderer.Describe().Codes...)
	}
	undeclared := func(source sdk.SourceInfo) bool {
		return len(source.Codes) == 0 && indexOf(w.inProcess(), source.Name) < 0
	}
	return codes, !slices.ContainsFunc(w.Projects, func(member query.Project) bool { return slices.ContainsFunc(member.Sources, undeclared) })
}
