package plugincmd

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"strings"

	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/plugins"
	"github.com/spectool/spectool/sdk"
)

// Info returns the question that describes the plugin of a name, or the source
// and the renderer if both have it.
func Info(registry *plugins.Registry) *query.Question {
	return &query.Question{
		Name: "plugins info", Summary: "Describe a plugin and its options",
		Examples: []string{"plugins info tree"},
		ReadOnly: true, Reads: query.ReadsProject, Offered: query.CommandOnly,
		Output: reflect.TypeFor[infoResult](),
		New:    func() query.Request { return &infoRequest{registry: registry} },
	}
}

type infoRequest struct {
	registry *plugins.Registry
	name     string
}

func (r *infoRequest) Params() []query.Param {
	return []query.Param{{Name: "name", Arg: "NAME", Required: true, Value: query.String(&r.name), Doc: "the plugin's name"}}
}

type infoResult struct {
	description
	// Namesakes are the other plugins of that name.
	Namesakes []description `json:"namesakes"`

	named []plugins.Plugin
}

type description struct {
	identity
	// Path is where it is installed.
	Path string `json:"path"`
	// Problem says why it is not used, or is empty.
	Problem string `json:"problem"`
	// Markers are the paths by which a source recognises a project.
	Markers []string `json:"markers"`
	// Options are the settings that it takes.
	Options []optionRow `json:"options"`
}

type optionRow struct {
	Name string `json:"name"`
	// Description says what it does.
	Description string `json:"description"`
	// Default is its value unless one is given.
	Default string `json:"default"`
	// Choices are the only values that it takes, if there are any.
	Choices []string `json:"choices"`
}

func (r *infoRequest) Run(ctx context.Context, session *query.Session) (*query.Answer, error) {
	named := slices.DeleteFunc(r.registry.List(ctx), func(plugin plugins.Plugin) bool { return plugin.Name != r.name })
	if len(named) == 0 {
		return nil, query.Errorf(query.NotFound, "no plugin is named %q", r.name).Try(session.Command("plugins list") + " shows those installed.")
	}
	var descriptions []description
	for _, plugin := range named {
		one := description{identity: identityOf(plugin), Path: plugin.Path, Problem: plugin.Problem, Markers: plugin.Markers}
		for _, option := range plugin.Options {
			one.Options = append(one.Options, optionRow{option.Name, option.Description, option.Default, option.Choices})
		}
		descriptions = append(descriptions, one)
	}
	return new(query.Answer).With(infoResult{description: descriptions[0], Namesakes: descriptions[1:], named: named}), nil
}

func (r infoResult) Document() sdk.Object { return query.Encode(r) }
func (r infoResult) Picture() sdk.Picture { return picture(r.named) }

func (r infoResult) Report() []sdk.Section {
	sections := r.sections()
	for _, namesake := range r.Namesakes {
		sections = append(sections, namesake.sections()...)
	}
	return sections
}

func (d description) sections() []sdk.Section {
	facts := sdk.Section{Title: d.kindInWords() + " " + d.Name}
	for _, fact := range [][2]string{
		{"", d.Description}, {"version: ", d.Version}, {"from: ", cmp.Or(d.Path, "built in")},
		{"recognises: ", strings.Join(d.Markers, ", ")}, {"problem: ", d.Problem},
	} {
		if fact[1] != "" {
			facts.Items = append(facts.Items, sdk.Item{Text: sdk.Line{report.Plain(fact[0] + fact[1])}})
		}
	}
	options := sdk.Section{Title: "Options", Columns: report.Columns("Name", "Default", "Choices", "Meaning")}
	for _, option := range d.Options {
		cells := []sdk.Span{report.Code(option.Name), report.Plain(option.Default), report.List(option.Choices), report.Plain(option.Description)}
		options.Rows = append(options.Rows, cells)
	}
	return report.NonEmpty(facts, options)
}
