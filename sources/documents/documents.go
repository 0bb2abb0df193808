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

const codeNoDocuments sdk.Code = "no-documents"

const (
	optionFiles          = "files"
	optionIDKey          = "id-key"
	optionTitleKey       = "title-key"
	optionStatusKey      = "status-key"
	optionAreaKey        = "area-key"
	optionNeedsKeys      = "needs-keys"
	optionRelatedKeys    = "related-keys"
	optionDoneStatuses   = "done-statuses"
	optionActiveStatuses = "active-statuses"
	optionHeldStatuses   = "held-statuses"
)

// New returns the source.
func New() sdk.Source { return source{} }

type source struct{}

func (source) Describe() sdk.SourceInfo {
	return sdk.SourceInfo{
		Name:        "documents",
		Description: "any files with a header, such as EIPs, PEPs and decision records",
		Provides:    specdir.Content &^ sdk.ContentTasks,
		Codes:       []sdk.Code{codeNoDocuments},
		Options: []sdk.Option{
			{Name: optionFiles, List: true, Description: `patterns of the files; one that starts with "!" leaves files out`},
			{Name: optionIDKey, Description: "the key of the id, in place of the file's name"},
			{Name: optionTitleKey, Default: "title", Description: "the key of the title"},
			{Name: optionStatusKey, Default: "status", Description: "the key of the status"},
			{Name: optionAreaKey, Description: "the key of the area"},
			{Name: optionNeedsKeys, List: true, Default: "requires,depends_on,depends-on", Description: "the keys that list dependencies"},
			{
				Name: optionRelatedKeys, List: true, Default: "related,see-also,replaces,supersedes,superseded-by",
				Description: "the keys that list links which block nothing",
			},
			{
				Name: optionDoneStatuses, List: true, Description: "the statuses of finished documents",
				Default: "done,complete,completed,final,accepted,approved,implemented,rejected,withdrawn,deprecated,superseded",
			},
			{Name: optionActiveStatuses, List: true, Default: "in-progress,review", Description: "the statuses of work in progress"},
			{Name: optionHeldStatuses, List: true, Description: "the statuses of documents that are not to be offered as work"},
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
		settings := readSettings(&filled)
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
		}
		return nil
	})
}

// settings holds the options, with lists in lower case.
type settings struct {
	idKey, titleKey, statusKey, areaKey string
	needsKeys, relatedKeys              []string
	done, active, held                  []string
}

func readSettings(request *sdk.LoadRequest) *settings {
	list := func(option string) []string {
		items := request.List(option)
		for i := range items {
			items[i] = strings.ToLower(items[i])
		}
		return items
	}
	return &settings{
		idKey: request.Options[optionIDKey], titleKey: request.Options[optionTitleKey], statusKey: request.Options[optionStatusKey],
		areaKey: request.Options[optionAreaKey], needsKeys: list(optionNeedsKeys), relatedKeys: list(optionRelatedKeys),
		done: list(optionDoneStatuses), active: list(optionActiveStatuses), held: list(optionHeldStatuses),
	}
}
