// Package documents reads any series of files with a header, such as EIPs, PEPs
// and decision records. Options say which files, and what their keys mean.
package documents

import (
	"context"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/parallel"
	"github.com/spectool/spectool/sources/internal/specdir"
)

// codeNoDocuments is an error: a pattern of the `documents` source matches no file, so the answer is incomplete.
const codeNoDocuments sdk.Code = "no-documents"

const (
	optionFiles          = "files"
	optionIDKey          = "id-key"
	optionTitleKey       = "title-key"
	optionStatusKey      = "status-key"
	optionTasksKey       = "tasks-key"
	optionAreaKey        = "area-key"
	optionNeedsKeys      = "needs-keys"
	optionRelatedKeys    = "related-keys"
	optionDoneStatuses   = "done-statuses"
	optionActiveStatuses = "active-statuses"
	optionOpenStatuses   = "open-statuses"
	optionHeldStatuses   = "held-statuses"
)

// New returns the source.
func New() sdk.Source { return source{} }

type source struct{}

func (source) Describe() sdk.SourceInfo {
	return sdk.SourceInfo{
		Name:        "documents",
		Description: "any files with a header, such as EIPs, PEPs and decision records",
		Provides:    specdir.Content,
		PlansTasks:  true,
		Codes:       []sdk.Code{codeNoDocuments},
		Options: []sdk.Option{
			{Name: optionFiles, List: true, Description: `patterns of the files; one that starts with "!" leaves files out`},
			{Name: optionIDKey, Description: "the key of the id, in place of the file's name"},
			{Name: optionTitleKey, Default: "title", Description: "the key of the title"},
			{Name: optionStatusKey, Default: "status", Description: "the key of the status"},
			{Name: optionAreaKey, Description: "the key of the area"},
			{Name: optionTasksKey, Description: "the key of a list of tasks, each with an id, a title or content, and a status"},
			{Name: optionNeedsKeys, List: true, Default: "requires,depends_on,depends-on", Description: "the keys that list dependencies"},
			{
				Name: optionRelatedKeys, List: true, Default: "related,see-also,replaces,supersedes,superseded-by",
				Description: "the keys that list links which block nothing",
			},
			{
				Name: optionDoneStatuses, List: true, Description: "the statuses of finished documents",
				Default: "done,complete,completed,final,accepted,approved,implemented,rejected,withdrawn,deprecated,superseded," +
					"closed,finished,resolved,shipped,cancelled,canceled,abandoned,obsolete,archived",
			},
			{
				Name: optionActiveStatuses, List: true, Description: "the statuses of work in progress",
				Default: "in-progress,review,in-review",
			},
			{
				Name: optionHeldStatuses, List: true, Description: "the statuses of documents that are not to be offered as work",
				Default: "blocked,deferred,on-hold,postponed,paused",
			},
			{
				Name: optionOpenStatuses, List: true, Description: "the statuses of work that has not begun",
				Default: "draft,proposed,open,new,planned,pending,todo,to-do,backlog,idea,ready,provisional",
			},
		},
	}
}

func (s source) Load(ctx context.Context, request *sdk.LoadRequest) (*sdk.LoadReply, error) {
	filled := *request
	filled.Options = sdk.WithDefaults(request.Options, s.Describe().Options)
	return specdir.Load(ctx, &filled, func(reader *specdir.Reader, reply *sdk.LoadReply) error {
		files := findFiles(reader, reply)
		all := make([]document, len(files))
		names := fileNames(files)
		settings := readSettings(&filled, request.IsSet)
		err := parallel.Each(ctx, len(files), func(scratch *specdir.Scratch, i int) {
			all[i].Reader = reader.Fork(scratch)
			all[i].read(files[i], names[i], settings)
		})
		if err != nil {
			return err
		}
		index := newIndex(all)
		reply.Nodes = make([]sdk.Node, 0, len(all))
		for i := range all {
			all[i].link(index)
			all[i].AddTo(reply)
			all[i].addTasks(reply)
		}
		return nil
	})
}

// settings holds the options, with lists in lower case.
type settings struct {
	idKey, titleKey, statusKey, areaKey, tasksKey string
	needsKeys, relatedKeys                        []string
	done                                          []string
	// statuses gives the meaning of each status, by its [specdir.StatusWords].
	statuses map[string]meaning
}

type meaning struct {
	state  sdk.State
	isHeld bool
}

func readSettings(request *sdk.LoadRequest, isSet func(option string) bool) *settings {
	list := func(option string) []string {
		items := request.List(option)
		for i := range items {
			items[i] = strings.ToLower(items[i])
		}
		return items
	}
	// A list that the user set wins over one that holds its default.
	statuses := map[string]meaning{}
	for _, byUser := range []bool{false, true} {
		for _, group := range []struct {
			option string
			meaning
		}{
			{optionOpenStatuses, meaning{state: sdk.StateOpen}},
			{optionActiveStatuses, meaning{state: sdk.StateActive}},
			{optionDoneStatuses, meaning{state: sdk.StateDone}},
			{optionHeldStatuses, meaning{state: sdk.StateOpen, isHeld: true}},
		} {
			for _, status := range request.List(group.option) {
				if isSet(group.option) == byUser {
					statuses[specdir.StatusWords(status)] = group.meaning
				}
			}
		}
	}
	return &settings{
		idKey: request.Options[optionIDKey], titleKey: request.Options[optionTitleKey], statusKey: request.Options[optionStatusKey],
		areaKey: request.Options[optionAreaKey], needsKeys: list(optionNeedsKeys), relatedKeys: list(optionRelatedKeys),
		tasksKey: request.Options[optionTasksKey], done: list(optionDoneStatuses), statuses: statuses,
	}
}
