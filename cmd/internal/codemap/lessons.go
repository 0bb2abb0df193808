package codemap

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/core/safefile"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/codegraph"
)

func lessonFolders(session *query.Session) []string {
	roots := session.Roots()[1:]
	if !session.Listed {
		return roots
	}
	return append([]string{session.Base}, slices.DeleteFunc(roots, func(root string) bool { return root == session.Base })...)
}

func readLessons(session *query.Session, root string) ([]byte, error) {
	stored, err := session.Reader(root).Bytes(codegraph.LearningsFile, sdk.LimitDataBytes, nil)
	if err != nil && !textfile.Absent(err) {
		return nil, query.FileError(safefile.Relative(session.Base, filepath.Join(root, codegraph.LearningsFile)), err)
	}
	return stored, nil
}

// encodingWarnings names a file of lessons that is not UTF-8.
func encodingWarnings(session *query.Session, root string, stored []byte) []sdk.Diagnostic {
	reader := session.Reader(root)
	reader.Decode(safefile.Relative(session.Base, filepath.Join(root, codegraph.LearningsFile)), stored)
	return reader.Warnings()
}

// lockFolder keeps other spectool processes and goroutines from changing a folder's
// files until unlock is called. It leaves no file in the folder.
func lockFolder(ctx context.Context, folder string) (unlock func(), err error) {
	const (
		retry   = 2 * time.Millisecond
		timeout = time.Minute
	)
	lock := flock.New(folder, flock.SetFlag(os.O_RDONLY))
	if runtime.GOOS == "windows" { // which cannot lock a folder
		lock = flock.New(filepath.Join(os.TempDir(), fmt.Sprintf("spectool-%x.lock", sha256.Sum256([]byte(folder)))))
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	if _, err := lock.TryLockContext(ctx, retry); err != nil {
		return nil, fmt.Errorf("cannot lock the project folder: %w", err)
	}
	return func() { _ = lock.Unlock() }, nil
}

// Reflect adds a lesson to the project's file of lessons.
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
	Output: reflect.TypeFor[addResult](),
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

type addResult struct {
	// Success is true, since a failure gives an error instead.
	Success bool `json:"success"`
	// Entry is the lesson as it is stored.
	Entry string `json:"entry"`
	// Added says that the lesson was written.
	Added bool `json:"added"`
	// Duplicate says that the category already had the lesson, so that nothing was added.
	Duplicate bool `json:"duplicate"`

	lesson query.Lesson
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
	if added {
		if err := safefile.Update(filepath.Join(root, codegraph.LearningsFile), []string{root}, stored, updated); err != nil {
			return nil, err
		}
	}
	answer := &query.Answer{Diagnostics: encodingWarnings(session, root, stored)}
	return answer.With(addResult{
		Success: true, Entry: "[" + lesson.Category + "] " + lesson.Text, Added: added, Duplicate: !added, lesson: query.Lesson(lesson),
	}), nil
}

func (r addResult) Document() sdk.Object { return query.Encode(r) }
func (r addResult) Picture() sdk.Picture { return listResult{Rows: []query.Lesson{r.lesson}}.Picture() }

func (r addResult) Report() []sdk.Section {
	outcome := "Added: "
	if r.Duplicate {
		outcome = "Skipped, as it is already there: "
	}
	return []sdk.Section{report.Sentence(report.Plain(outcome + r.Entry))}
}

// Reflections lists the project's lessons.
var Reflections = &query.Question{
	Name: "reflections", Summary: "List the project's lessons",
	Examples: []string{"reflections --category env"},
	ReadOnly: true, Reads: query.ReadsProject,
	Tool: query.Tool{
		Name: "get_reflections", Doc: "List the lessons that earlier work on the project recorded.",
		When: "at the start of a task, for lessons from earlier work.", Narrow: "category",
	},
	Output: reflect.TypeFor[listResult](),
	New:    func() query.Request { return &listRequest{} },
}

type listRequest struct{ category string }

func (r *listRequest) Params() []query.Param {
	return []query.Param{{Name: "category", Value: query.String(&r.category), Doc: "keep the lessons of this `CATEGORY`, in any case"}}
}

type listResult struct {
	// Total counts the lessons.
	Total int `json:"total"`
	// Rows are as they were recorded.
	Rows []query.Lesson `json:"lessons"`
}

func (r *listRequest) Run(_ context.Context, session *query.Session) (*query.Answer, error) {
	// A filter is spelt as a category that is being stored would be.
	category := strings.TrimSpace(r.category)
	_, spelt, _, _ := codegraph.AddLesson(nil, category, "-")
	var result listResult
	answer := &query.Answer{}
	for _, root := range lessonFolders(session) {
		stored, err := readLessons(session, root)
		if err != nil {
			return nil, err
		}
		answer.Diagnostics = append(answer.Diagnostics, encodingWarnings(session, root, stored)...)
		for _, lesson := range codegraph.Lessons(stored) {
			if category == "" || strings.EqualFold(lesson.Category, category) || lesson.Category == spelt.Category {
				result.Rows = append(result.Rows, query.Lesson(lesson))
			}
		}
	}
	result.Total = len(result.Rows)
	return answer.With(result), nil
}

// Lessons gives the lessons to other questions.
func (r listResult) Lessons() []query.Lesson { return r.Rows }

func (r listResult) Document() sdk.Object { return query.Encode(r) }

func (r listResult) Report() []sdk.Section {
	section := report.Sentence(report.Plain(report.Count(r.Total, "lesson") + "."))
	for _, lesson := range r.Rows {
		text := sdk.Line{report.Muted("[" + lesson.Category + "] "), report.Plain(lesson.Text)}
		section.Items = append(section.Items, sdk.Item{Text: text})
	}
	return []sdk.Section{section}
}

func (r listResult) Picture() sdk.Picture {
	count := 0
	return report.Picture("Lessons", r.Rows, func(lesson query.Lesson) (sdk.PictureNode, string) {
		count++
		return sdk.PictureNode{ID: strconv.Itoa(count), Kind: sdk.KindFile, Title: lesson.Text}, lesson.Category
	})
}
