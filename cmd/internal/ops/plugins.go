package ops

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/spectool/spectool/cmd/internal/fault"
	"github.com/spectool/spectool/cmd/internal/workspace"
	"github.com/spectool/spectool/plugins"
	"github.com/spectool/spectool/sdk"
)

// Plugins lists the installed plugins, and which sources apply to the workspace.
func (s *Session) Plugins(ctx context.Context) (*Answer, error) {
	list := s.installed(ctx)
	return &Answer{
		Question: "plugins list",
		Document: func() sdk.Object {
			names := []string{"name", "kind", "version", "builtin", "description", "applies", "problem"}
			return sdk.Object{field("plugins", table(names, list, func(plugin plugins.Plugin) []sdk.Value {
				return []sdk.Value{
					sdk.String(plugin.Name), sdk.String(plugin.Kind), sdk.String(plugin.Version), sdk.Bool(plugin.Builtin),
					sdk.String(plugin.Description), sdk.Bool(s.applies(plugin)), sdk.String(plugin.Problem),
				}
			}))}
		},
		Report:  func() []sdk.Section { return s.pluginsReport(list) },
		Picture: func() sdk.Picture { return pluginsPicture(list) },
	}, nil
}

// installed gives built-ins the version of spectool itself.
func (s *Session) installed(ctx context.Context) []plugins.Plugin {
	return mapped(s.Registry.List(ctx), func(plugin plugins.Plugin) plugins.Plugin {
		if plugin.Builtin {
			plugin.Version = ThisBuild().Version
		}
		return plugin
	})
}

func (s *Session) applies(plugin plugins.Plugin) bool {
	for _, project := range s.Projects {
		for _, source := range project.Sources {
			if plugin.Kind == "source" && plugin.Problem == "" && source.Describe().Name == plugin.Name {
				return true
			}
		}
	}
	return false
}

func (s *Session) pluginsReport(list []plugins.Plugin) []sdk.Section {
	all := sdk.Section{Columns: columns("Name", "Kind", "Version", "Here", "Description")}
	problems := sdk.Section{Title: "Problems"}
	for _, plugin := range list {
		version, here := plain(plugin.Version), plain("")
		if plugin.Builtin {
			version = muted("built in")
		}
		if s.applies(plugin) {
			here = good("applies")
		}
		if plugin.Problem != "" {
			here = bad("unusable")
			problems.Items = append(problems.Items, sdk.Item{Text: sdk.Line{code(plugin.Path), plain(": " + plugin.Problem)}})
		}
		all.Rows = append(all.Rows, []sdk.Span{code(plugin.Name), plain(plugin.Kind), version, here, plain(plugin.Description)})
	}
	if len(problems.Items) == 0 {
		return []sdk.Section{all}
	}
	return []sdk.Section{all, problems}
}

func pluginsPicture(list []plugins.Plugin) sdk.Picture {
	list = slices.DeleteFunc(slices.Clone(list), func(plugin plugins.Plugin) bool { return plugin.Shadowed })
	return listPicture("Plugins", list, func(plugin plugins.Plugin) (sdk.PictureNode, string) {
		return sdk.PictureNode{ID: plugin.Kind + " " + plugin.Name, Kind: sdk.KindFile, Title: cmp.Or(plugin.Problem, plugin.Description)}, plugin.Kind + "s"
	})
}

// PluginInfo describes the plugin of a name, or the source and the renderer if
// both have it.
func (s *Session) PluginInfo(ctx context.Context, name string) (*Answer, error) {
	list := slices.DeleteFunc(s.installed(ctx), func(plugin plugins.Plugin) bool { return plugin.Name != name })
	if len(list) == 0 {
		return nil, fault.New(fault.NotFound, "no plugin is named %q", name).Try("`spectool plugins list` shows those installed.")
	}
	return &Answer{
		Question: "plugins info",
		Document: func() sdk.Object {
			return append(pluginObject(list[0]), field("namesakes", sdk.List(mapped(list[1:], func(other plugins.Plugin) sdk.Value { return pluginObject(other) }))))
		},
		Report:  func() []sdk.Section { return slices.Concat(mapped(list, pluginSections)...) },
		Picture: func() sdk.Picture { return pluginsPicture(list) },
	}, nil
}

func pluginObject(plugin plugins.Plugin) sdk.Object {
	return sdk.Object{
		field("name", sdk.String(plugin.Name)), field("kind", sdk.String(plugin.Kind)), field("version", sdk.String(plugin.Version)),
		field("builtin", sdk.Bool(plugin.Builtin)), field("description", sdk.String(plugin.Description)),
		field("path", sdk.String(plugin.Path)), field("problem", sdk.String(plugin.Problem)), field("markers", sdk.Strings(plugin.Markers)),
		field("options", table([]string{"name", "description", "default", "choices"}, plugin.Options, func(option sdk.Option) []sdk.Value {
			return []sdk.Value{sdk.String(option.Name), sdk.String(option.Description), sdk.String(option.Default), sdk.Strings(option.Choices)}
		})),
	}
}

func pluginSections(plugin plugins.Plugin) []sdk.Section {
	facts := sdk.Section{Title: plugin.Kind + " " + plugin.Name}
	for _, fact := range [][2]string{
		{"", plugin.Description}, {"version: ", plugin.Version}, {"from: ", cmp.Or(plugin.Path, "built in")},
		{"recognises: ", strings.Join(plugin.Markers, ", ")}, {"problem: ", plugin.Problem},
	} {
		if fact[1] != "" {
			facts.Items = append(facts.Items, sdk.Item{Text: sdk.Line{plain(fact[0] + fact[1])}})
		}
	}
	if len(plugin.Options) == 0 {
		return []sdk.Section{facts}
	}
	return []sdk.Section{facts, {
		Title: "Options", Columns: columns("Name", "Default", "Choices", "Meaning"),
		Rows: mapped(plugin.Options, func(option sdk.Option) []sdk.Span {
			return []sdk.Span{code(option.Name), plain(option.Default), listCell(option.Choices), plain(option.Description)}
		}),
	}}
}

// NewPlugin writes a module for a plugin. shownDir is dir as the user typed it.
func NewPlugin(kind, name, dir, shownDir, checkout string) (*Answer, error) {
	if err := oneOf("the kind of plugin", kind, []string{"source", "renderer"}); err != nil {
		return nil, err
	}
	files, err := plugins.Scaffold(kind, name, dir, checkout)
	if err != nil {
		return nil, err
	}
	executable := "spectool-" + kind + "-" + name
	answer := FilesAnswer("plugins new", "Wrote in "+shownDir, mapped(files, func(file string) string { return workspace.Relative(dir, file) }))
	listed := answer.Report
	answer.Report = func() []sdk.Section {
		steps := []string{"go test ./...", "go build -o " + executable + " .", "spectool plugins verify ./" + executable}
		if kind == "source" {
			steps[len(steps)-1] += " --sample testdata/sample"
		}
		return append(listed(), sdk.Section{Title: "Next, in that folder", Items: mapped(steps, codeItem)})
	}
	return answer, nil
}

// FilesAnswer is the answer of a command that wrote files.
func FilesAnswer(question, title string, files []string) *Answer {
	return &Answer{
		Question: question,
		Document: func() sdk.Object { return sdk.Object{field("files", sdk.Strings(files))} },
		Report: func() []sdk.Section {
			return []sdk.Section{{Title: title, Items: mapped(files, codeItem)}}
		},
		Picture: func() sdk.Picture { return filesPicture(title, files) },
	}
}

func filesPicture(title string, files []string) sdk.Picture {
	return listPicture(title, files, func(file string) (sdk.PictureNode, string) {
		return sdk.PictureNode{ID: file, Kind: sdk.KindFile, File: file}, ""
	})
}

// VerifyPlugin runs the conformance checks on an executable. It is a gate.
func VerifyPlugin(ctx context.Context, path, sample string) (*Answer, error) {
	plugin, checks, err := plugins.Verify(ctx, path, sample)
	if err != nil {
		return nil, err
	}
	failed := slices.ContainsFunc(checks, func(check plugins.Check) bool { return check.Problem != "" })
	title := plugin.Kind + " " + plugin.Name + " " + plugin.Version
	return &Answer{
		Question: "plugins verify", GateFailed: failed,
		Document: func() sdk.Object {
			return sdk.Object{
				field("name", sdk.String(plugin.Name)), field("kind", sdk.String(plugin.Kind)), field("passed", sdk.Bool(!failed)),
				field("checks", table([]string{"name", "passed", "problem"}, checks, func(check plugins.Check) []sdk.Value {
					return []sdk.Value{sdk.String(check.Name), sdk.Bool(check.Problem == ""), sdk.String(check.Problem)}
				})),
			}
		},
		Report: func() []sdk.Section {
			return []sdk.Section{{Title: title, Items: mapped(checks, func(check plugins.Check) sdk.Item {
				if check.Problem != "" {
					return sdk.Item{Text: sdk.Line{bad("FAIL"), plain(" " + check.Name + ": " + check.Problem)}}
				}
				return sdk.Item{Text: sdk.Line{good("ok"), plain("   " + check.Name)}}
			})}}
		},
		Picture: func() sdk.Picture {
			return listPicture(title, checks, func(check plugins.Check) (sdk.PictureNode, string) {
				return sdk.PictureNode{ID: check.Name, Kind: sdk.KindFile, Title: cmp.Or(check.Problem, "ok")}, ""
			})
		},
	}, nil
}
