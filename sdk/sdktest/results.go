package sdktest

import (
	"strconv"
	"strings"

	"github.com/spectool/spectool/sdk"
)

const clearScreen = "\x1b[2J"

func emptyResult() *sdk.Result {
	return &sdk.Result{Question: "render", Document: sdk.Object{{Name: "diagnostics", Value: sdk.List{}}}}
}

func ordinaryResult() *sdk.Result {
	return resultOf([]string{"accounts", "billing", "invoices", "reports", "search", "exports"})
}

func awkwardResult() *sdk.Result {
	return resultOf([]string{
		clearScreen + "gone", `"quoted" it's \ back`, "`tick` #35; &amp; <T> --> %% | *_[x](y)", "tab\tnew\nline\r\x00",
		"仕様 👩\u200d💻 \u202e", "caf\xe9", "end", "@scope/a.1", " ", strings.Repeat("long ", 4000), "</script><!--",
	})
}

// deepResult has a long chain to draw, and a document nested almost to the limit.
func deepResult() *sdk.Result {
	depth := sdk.Limits{}.Of(sdk.LimitNesting)
	names := make([]string, depth)
	for index := range names {
		names[index] = "step-" + strconv.Itoa(index)
	}
	var chain sdk.Value = sdk.List{}
	for _, name := range names[:depth/2-1] {
		chain = sdk.List{sdk.Object{{Name: "path", Value: sdk.String(name)}, {Name: "dependencies", Value: chain}}}
	}
	result := resultOf(names)
	result.Document = append(sdk.Object{{Name: "chain", Value: chain}}, result.Document...)
	return result
}

// resultOf returns a result that uses every part of the model, with these texts
// wherever a project's own text may appear. It needs five or more, all different.
func resultOf(texts []string) *sdk.Result {
	warning := sdk.Diagnostic{
		Severity: sdk.SeverityWarning, Code: sdk.CodeUnknownStatus, Message: texts[0], File: "specs/a.md", Line: 3, Fix: texts[1], Node: texts[0],
	}
	table := sdk.Table{Columns: []string{"id", "depth", "tags", "note"}}
	section := sdk.Section{
		Title:   texts[0],
		Columns: []sdk.Column{{Title: "Spec"}, {Title: "Title", Fit: sdk.FitShorten}},
	}
	for index, text := range texts {
		table.Rows = append(table.Rows, []sdk.Value{sdk.String(text), sdk.Int(index), sdk.Strings{text, "b|c"}, nil})
		line := sdk.Line{{Text: text, Style: sdk.Style(index) % (sdk.StyleBad + 1)}, {Text: text}}
		section.Lines = append(section.Lines, line)
		section.Items = append(section.Items, sdk.Item{Mark: "→", Text: line, Indent: index % 2})
		section.Rows = append(section.Rows, line)
	}
	return &sdk.Result{
		Question: "plan",
		Document: sdk.Object{
			{Name: "specs", Value: table},
			{Name: "none", Value: sdk.Table{Columns: []string{"id"}}},
			{Name: "summary", Value: sdk.Object{{Name: texts[0], Value: sdk.Float(0.5)}, {Name: "exact", Value: sdk.Bool(true)}}},
			{Name: "mixed", Value: sdk.List{sdk.Null{}, sdk.Strings(nil), sdk.Object{}, sdk.Strings(texts)}},
			{Name: "diagnostics", Value: sdk.Table{
				Columns: []string{"severity", "code", "message"},
				Rows:    [][]sdk.Value{{sdk.String(warning.Severity), sdk.String(warning.Code), sdk.String(warning.Message)}},
			}},
		},
		Report:      []sdk.Section{section, {}},
		Picture:     pictureOf(texts),
		Diagnostics: []sdk.Diagnostic{warning},
	}
}

// pictureOf returns a chain that ends at a missing node, with a cycle and a self-edge.
func pictureOf(texts []string) sdk.Picture {
	picture := sdk.Picture{
		Title: texts[0], Highlight: "critical path", Notes: []string{texts[0]},
		Groups: []sdk.Group{{Title: texts[0]}, {Title: texts[1], Alert: true}},
		Edges: []sdk.PictureEdge{
			{From: 1, To: 0, Kind: sdk.Imports, Marks: sdk.MarkTypeOnly, Count: 3, InCycle: true, Cut: true},
			{From: 2, To: 2, Kind: sdk.DependsOn},
			{From: 2, To: 0, Kind: sdk.ChildOf, Role: sdk.RoleHierarchy},
			{From: 0, To: 3, Kind: sdk.EdgeKind(texts[0]), Role: sdk.RoleAssociation},
		},
	}
	states := []sdk.State{sdk.StateOpen, sdk.StateActive, sdk.StateDone, sdk.StateArchived}
	changes := []sdk.Change{"", sdk.Added, sdk.Removed, sdk.Finished, sdk.Changed}
	for index, text := range texts {
		node := sdk.PictureNode{ID: text, Kind: sdk.KindMissing}
		if index < len(texts)-1 {
			node = sdk.PictureNode{
				ID: text, Kind: sdk.KindSpec, Title: text, Status: text, State: states[index%len(states)], Source: "sample",
				File: "specs/a.md", Line: index, Area: text, Priority: text, Tags: []string{text}, Focus: index == 0, Highlighted: index < 2,
				Hold: text, Attributes: []sdk.Attribute{{Name: "note", Value: text}}, Change: changes[index%len(changes)],
				Details: &sdk.Details{Summary: text, Progress: sdk.Progress{Done: 1, Total: 2}, Assignees: []string{text}, Names: []string{text}},
			}
			picture.Edges = append(picture.Edges, sdk.PictureEdge{
				From: index, To: index + 1, Kind: sdk.DependsOn, Highlighted: index == 0, InCycle: index == 0,
			})
		}
		picture.Nodes = append(picture.Nodes, node)
	}
	picture.Nodes[0].Group = 1
	picture.Nodes[0].Readiness = sdk.Ready
	picture.Nodes[1].Group = 2
	picture.Nodes[1].Readiness = sdk.Deadlocked
	return picture
}
