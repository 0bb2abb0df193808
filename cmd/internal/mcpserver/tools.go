package mcpserver

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spectool/spectool/core/engine"
	"github.com/spectool/spectool/core/query"
)

// The parameters that many tools share.
const (
	projectPath  = "project_path"
	sourceNames  = "source"
	projectNames = "in"
	pageOffset   = "offset"
	pageLimit    = "limit"
)

// The renderers that write the document, and so can be paged.
const (
	jsonRenderer = "json"
	toonRenderer = "toon"
)

// coreTools stands, in a list of tools, for those that most agents need.
const coreTools = "core"

// tool is a question as an agent sees it.
type tool struct{ *query.Question }

func (t tool) name() string          { return cmp.Or(t.Tool.Name, strings.ReplaceAll(t.Name, " ", "_")) }
func (t tool) defaultFormat() string { return cmp.Or(t.Tool.Format, jsonRenderer) }
func (t tool) formatParam() string   { return cmp.Or(t.Tool.FormatParam, "output") }

// isStructured is false where the text is meant to be smaller than JSON. Some
// clients show their model only the structured content, if there is any.
func (t tool) isStructured() bool {
	return t.defaultFormat() == jsonRenderer && !t.Tool.PlainText && t.Output != nil
}

func toolName(param query.Param) string {
	return cmp.Or(param.ToolName, strings.ReplaceAll(param.Name, "-", "_"))
}

// ownParams leaves out a question's own limit, whose work the paging does.
func (t tool) ownParams() []query.Param {
	return slices.DeleteFunc(t.New().Params(), func(param query.Param) bool {
		return param.Offered == query.CommandOnly || param.Writes && t.ReadOnly || toolName(param) == pageLimit
	})
}

// hasLimit reports whether the question can shorten its own report.
func (t tool) hasLimit() bool {
	return slices.ContainsFunc(t.New().Params(), func(param query.Param) bool { return param.Name == pageLimit })
}

// shared holds the arguments that are not the question's own.
type shared struct {
	projectPath, format string
	sources, projects   []string
	window
	// hasLimit tells a limit of 0, which asks for all, from none.
	hasLimit bool
}

func (t tool) sharedParams(into *shared) []query.Param {
	params := []query.Param{
		{Name: projectPath, Value: query.String(&into.projectPath), Doc: "absolute path of the project, or of a folder in it"},
	}
	into.format = t.defaultFormat()
	if !t.ReadOnly {
		return params
	}
	if t.Reads == query.ReadsGraph {
		params = append(params, query.Param{Name: sourceNames, Value: query.Strings(&into.sources), ToolString: true,
			Doc: "read only this source"},
			query.Param{Name: projectNames, Value: query.Strings(&into.projects), ToolString: true, Doc: "only these projects of a workspace"})
	}
	if !t.Tool.PlainText {
		params = append(params, query.Param{Name: t.formatParam(), Value: query.String(&into.format), Doc: "the renderer of the text"})
	}
	return append(params,
		query.Param{Name: pageOffset, Value: query.Int(&into.offset), Doc: "rows to skip: the next_offset of a cut answer"},
		query.Param{Name: pageLimit, Value: query.Int(&into.limit), Doc: "most rows to return; 0 is all"},
	)
}

// allTools returns every tool, the most used first.
func allTools(asker engine.Engine) (tools []tool) {
	for _, question := range asker.AllQuestions() {
		if question.Offered != query.CommandOnly {
			tools = append(tools, tool{question})
		}
	}
	return tools
}

// ToolNames lists what --tools takes.
func ToolNames(asker engine.Engine) []string {
	names := []string{coreTools}
	for _, one := range allTools(asker) {
		names = append(names, one.name())
	}
	slices.Sort(names[1:])
	return names
}

func chooseTools(asker engine.Engine, names []string, readOnly bool) ([]tool, error) {
	known := ToolNames(asker)
	wanted := map[string]bool{}
	for _, name := range names {
		if name = strings.TrimSpace(name); !slices.Contains(known, name) {
			return nil, query.Errorf(query.Usage, "--tools: no tool is named %q", name).Try("Choose from: " + strings.Join(known, ", "))
		}
		wanted[name] = true
	}
	tools := slices.DeleteFunc(allTools(asker), func(one tool) bool {
		isWanted := names == nil || wanted[one.name()] || wanted[coreTools] && one.Tool.Core
		return readOnly && !one.ReadOnly || !isWanted
	})
	if len(tools) == 0 {
		return nil, query.Errorf(query.Usage, "--tools leaves no tool to offer").Try("Name at least one that --read-only does not hide.")
	}
	return tools, nil
}
