package codemap

import (
	"context"
	"reflect"
	"strconv"
	"strings"

	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/codegraph"
)

// Reflections is the question that lists the lessons.
var Reflections = &query.Question{
	Name: "reflections", Summary: "List the project's lessons",
	Examples: []string{"reflections --category env"},
	ReadOnly: true, Reads: query.ReadsProject,
	Tool: query.Tool{
		Name: "get_reflections", Doc: "List the lessons that earlier work on the project recorded.",
		When: "at the start of a task, for lessons from earlier work.", Narrow: "category",
	},
	Output: reflect.TypeFor[listOutput](),
	New:    func() query.Request { return &listRequest{} },
}

type listRequest struct{ category string }

func (r *listRequest) Params() []query.Param {
	return []query.Param{{Name: "category", Value: query.String(&r.category), Doc: "keep the lessons of this `CATEGORY`, in any case"}}
}

type listOutput struct {
	Total   int         `json:"total"`
	Lessons []lessonRow `json:"lessons"`
}

type lessonRow struct {
	Category string `json:"category"`
	Text     string `json:"text"`
}

func (r *listRequest) Run(_ context.Context, session *query.Session) (*query.Answer, error) {
	// A filter is spelt as a category that is being stored would be.
	category := strings.TrimSpace(r.category)
	_, spelt, _, _ := codegraph.AddLesson(nil, category, "-")
	var result listOutput
	answer := &query.Answer{}
	for _, root := range lessonFolders(session) {
		stored, err := readLessons(session, root)
		if err != nil {
			return nil, err
		}
		answer.Diagnostics = append(answer.Diagnostics, encodingWarnings(session, root, stored)...)
		for _, lesson := range codegraph.Lessons(stored) {
			if category == "" || strings.EqualFold(lesson.Category, category) || lesson.Category == spelt.Category {
				result.Lessons = append(result.Lessons, lessonRow{Category: lesson.Category, Text: lesson.Text})
			}
		}
	}
	result.Total = len(result.Lessons)
	answer.Document = func() sdk.Object { return query.Encode(result) }
	answer.Report, answer.Picture = result.report, result.picture
	return answer, nil
}

func (o listOutput) report() []sdk.Section {
	section := report.Sentence(report.Plain(report.Count(o.Total, "lesson") + "."))
	for _, lesson := range o.Lessons {
		text := sdk.Line{report.Muted("[" + lesson.Category + "] "), report.Plain(lesson.Text)}
		section.Items = append(section.Items, sdk.Item{Text: text})
	}
	return []sdk.Section{section}
}

func (o listOutput) picture() sdk.Picture {
	count := 0
	return report.Picture("Lessons", o.Lessons, func(lesson lessonRow) (sdk.PictureNode, string) {
		count++
		return sdk.PictureNode{ID: strconv.Itoa(count), Kind: sdk.KindFile, Title: lesson.Text}, lesson.Category
	})
}
