package codemap

import (
	"context"
	"path/filepath"
	"reflect"

	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/core/safefile"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/codegraph"
)

// Reflect is the question that adds a lesson.
var Reflect = &query.Question{
	Name: "reflect", Summary: "Add a lesson to " + codegraph.LearningsFile,
	Doc:      "A lesson is a note for later work, of up to 500 characters. CATEGORY is one word, such as ENV or BUG.",
	Examples: []string{`reflect ENV "The tests need a UTF-8 locale."`},
	Reads:    query.ReadsProject,
	Tool: query.Tool{
		Name: "add_reflection",
		Doc: "Add a lesson for later work to " + codegraph.LearningsFile + " in the project's root. " +
			"An exact repeat is skipped, and the answer says so.",
	},
	Output: reflect.TypeFor[addOutput](),
	New:    func() query.Request { return &addRequest{} },
}

type addRequest struct{ category, text string }

func (r *addRequest) Params() []query.Param {
	return []query.Param{
		{
			Name: "category", Arg: "CATEGORY", Required: true, Value: query.String(&r.category),
			Doc: "one word, such as LOGIC, ENV, DEP, STYLE, VERSION, SKILL or BUG",
		},
		{
			Name: "lesson", Arg: "LESSON", Required: true, Rest: true, Value: query.String(&r.text),
			Doc: "what was learnt, in up to 500 characters",
		},
	}
}

type addOutput struct {
	Success   bool   `json:"success"`
	Entry     string `json:"entry"`
	Added     bool   `json:"added"`
	Duplicate bool   `json:"duplicate"`
}

// Run writes in the workspace's base folder, or in its first project if the base is only the working folder.
func (r *addRequest) Run(ctx context.Context, session *query.Session) (*query.Answer, error) {
	root := lessonFolders(session)[0]
	unlock, err := lockFolder(ctx, root)
	if err != nil {
		return nil, err
	}
	defer unlock()
	stored, err := readLessons(session, root)
	if err != nil {
		return nil, err
	}
	updated, lesson, added, err := codegraph.AddLesson(stored, r.category, r.text)
	if err != nil {
		return nil, query.Errorf(query.Usage, "%v", err)
	}
	outcome := "Skipped, as it is already there: "
	if added {
		outcome = "Added: "
		if err := safefile.Update(filepath.Join(root, codegraph.LearningsFile), []string{root}, stored, updated); err != nil {
			return nil, err
		}
	}
	result := addOutput{Success: true, Entry: "[" + lesson.Category + "] " + lesson.Text, Added: added, Duplicate: !added}
	return &query.Answer{
		Diagnostics: encodingWarnings(session, root, stored),
		Document:    func() sdk.Object { return query.Encode(result) },
		Report:      func() []sdk.Section { return []sdk.Section{report.Sentence(report.Plain(outcome + result.Entry))} },
		Picture:     listOutput{Lessons: []lessonRow{{Category: lesson.Category, Text: lesson.Text}}}.picture,
	}, nil
}
