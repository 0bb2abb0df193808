// Package plugincmd has the questions that list, create and check plugins.
package plugincmd

import (
	"cmp"
	"context"
	"reflect"
	"slices"

	"github.com/spectool/spectool/cmd/internal/version"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/plugins"
	"github.com/spectool/spectool/sdk"
)

// List returns the question that lists a registry's plugins, and which sources apply.
func List(registry *plugins.Registry) *query.Question {
	return &query.Question{
		Name: "plugins list", Summary: "List the installed sources and renderers, broken ones too",
		Examples: []string{"plugins list"},
		ReadOnly: true, Reads: query.ReadsProject,
		Tool: query.Tool{
			Name: "list_plugins",
			Doc:  "List the installed sources and renderers, which sources apply to the project, and why any plugin is unusable.",
		},
		Output: reflect.TypeFor[listResult](),
		New:    func() query.Request { return listRequest{registry} },
	}
}

type listRequest struct{ registry *plugins.Registry }

func (listRequest) Params() []query.Param { return nil }

type listResult struct {
	// Plugins has the built-in and the installed ones.
	Plugins []listRow `json:"plugins"`

	installed []plugins.Plugin
	// barred are the folders whose plugins lie inside a project.
	barred []string
}

type identity struct {
	Name string `json:"name"`
	// Kind is source or renderer.
	Kind string `json:"kind"`
	// Version is as the plugin gives it.
	Version string `json:"version"`
	// Builtin says that it is a part of spectool.
	Builtin bool `json:"builtin"`
	// Description says what it reads or writes.
	Description string `json:"description"`
	// Script says that it is a script, and not a program that speaks the protocol.
	Script bool `json:"script"`
}

type listRow struct {
	identity
	// Applies says that the source reads this project.
	Applies bool `json:"applies"`
	// Problem says why the plugin is not used, or is empty.
	Problem string `json:"problem"`
}

// identityOf gives built-ins the version of spectool itself.
func identityOf(plugin plugins.Plugin) identity {
	if plugin.Builtin {
		plugin.Version = version.Current().Version
	}
	return identity{
		Name: plugin.Name, Kind: plugin.Kind, Version: plugin.Version, Builtin: plugin.Builtin,
		Description: plugin.Description, Script: plugin.Script,
	}
}

func (r listRequest) Run(ctx context.Context, session *query.Session) (*query.Answer, error) {
	result := listResult{installed: r.registry.List(ctx), barred: r.registry.BarredFolders()}
	for _, plugin := range result.installed {
		result.Plugins = append(result.Plugins, listRow{identity: identityOf(plugin), Applies: applies(session, plugin), Problem: plugin.Problem})
	}
	return new(query.Answer).With(result), nil
}

func (r listResult) Document() sdk.Object { return query.Encode(r) }
func (r listResult) Picture() sdk.Picture { return picture(r.installed) }

func (r listResult) Report() []sdk.Section {
	table := sdk.Section{Columns: report.Shorten(4, report.Columns("Name", "Kind", "Version", "Here", "Description"))}
	for _, row := range r.Plugins {
		table.Rows = append(table.Rows, row.cells())
	}
	problems := sdk.Section{Title: "Problems"}
	for _, plugin := range r.installed {
		if plugin.Problem != "" {
			problems.Items = append(problems.Items, sdk.Item{Text: sdk.Line{report.Code(plugin.Path), report.Plain(": " + plugin.Problem)}})
		}
	}
	barred := sdk.Section{Title: "Folders with plugins that are never run, because they lie inside a project"}
	barred.Items = report.CodeItems(r.barred...)
	return report.NonEmpty(table, problems, barred)
}

func applies(session *query.Session, plugin plugins.Plugin) bool {
	return plugin.Kind == "source" && plugin.Problem == "" && slices.ContainsFunc(session.Projects, func(project query.Project) bool {
		return slices.ContainsFunc(project.Sources, func(source sdk.SourceInfo) bool { return source.Name == plugin.Name })
	})
}

func (r listRow) cells() []sdk.Span {
	release := report.Plain(r.Version)
	here := report.Plain("")
	if r.Builtin {
		release = report.Muted("built in")
	}
	if r.Applies {
		here = report.Good("applies")
	} else if r.Problem != "" {
		here = report.Bad("unusable")
	}
	return []sdk.Span{report.Code(r.Name), report.Plain(r.kindInWords()), release, here, report.Plain(r.Description)}
}

func (i identity) kindInWords() string {
	if i.Script {
		return i.Kind + " script"
	}
	return i.Kind
}

func picture(installed []plugins.Plugin) sdk.Picture {
	installed = slices.DeleteFunc(slices.Clone(installed), func(plugin plugins.Plugin) bool { return plugin.Shadowed })
	return report.Picture("Plugins", installed, func(plugin plugins.Plugin) (sdk.PictureNode, string) {
		title := cmp.Or(plugin.Problem, plugin.Description)
		return sdk.PictureNode{ID: plugin.Kind + " " + plugin.Name, Kind: sdk.KindFile, Title: title}, plugin.Kind + "s"
	})
}
