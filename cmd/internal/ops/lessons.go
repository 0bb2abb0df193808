package ops

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spectool/spectool/cmd/internal/fault"
	"github.com/spectool/spectool/cmd/internal/safefile"
	"github.com/spectool/spectool/cmd/internal/workspace"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/codegraph"
)

// Reflect adds a lesson to the learnings file in the workspace's base folder, or
// in its first project if the base is only the working folder.
func (s *Session) Reflect(ctx context.Context, category, text string) (*Answer, error) {
	root := s.lessonFolders()[0]
	unlock, err := safefile.Lock(ctx, root)
	if err != nil {
		return nil, err
	}
	defer unlock()
	stored, err := s.readLessons(root)
	if err != nil {
		return nil, err
	}
	updated, lesson, added, err := codegraph.AddLesson(stored, category, text)
	if err != nil {
		return nil, fault.New(fault.Usage, "%v", err)
	}
	outcome := "Skipped, as it is already there: "
	if added {
		outcome = "Added: "
		if err := safefile.Write(filepath.Join(root, codegraph.LearningsFile), []string{root}, updated); err != nil {
			return nil, err
		}
	}
	entry := "[" + lesson.Category + "] " + lesson.Text
	return &Answer{
		Question: "reflect",
		Document: func() sdk.Object {
			return sdk.Object{field("success", sdk.Bool(true)), field("entry", sdk.String(entry)), field("added", sdk.Bool(added)), field("duplicate", sdk.Bool(!added))}
		},
		Report:  func() []sdk.Section { return []sdk.Section{sentence(plain(outcome + entry))} },
		Picture: func() sdk.Picture { return lessonsPicture([]codegraph.Lesson{lesson}) },
	}, nil
}

// Reflections lists the lessons of every project, or those of one category.
func (s *Session) Reflections(category string) (*Answer, error) {
	var lessons []codegraph.Lesson
	for _, root := range s.lessonFolders() {
		stored, err := s.readLessons(root)
		if err != nil {
			return nil, err
		}
		lessons = append(lessons, codegraph.Lessons(stored)...)
	}
	if category = strings.TrimSpace(category); category != "" {
		// A filter is spelt as a category that is being stored would be.
		_, spelt, _, _ := codegraph.AddLesson(nil, category, "-")
		lessons = slices.DeleteFunc(lessons, func(lesson codegraph.Lesson) bool {
			return !strings.EqualFold(lesson.Category, category) && lesson.Category != spelt.Category
		})
	}
	return &Answer{
		Question: "reflections",
		Document: func() sdk.Object {
			return sdk.Object{field("total", sdk.Int(len(lessons))), field("lessons", table([]string{"category", "text"}, lessons, func(lesson codegraph.Lesson) []sdk.Value {
				return []sdk.Value{sdk.String(lesson.Category), sdk.String(lesson.Text)}
			}))}
		},
		Report: func() []sdk.Section {
			section := sentence(plain(Count(len(lessons), "lesson") + "."))
			section.Items = mapped(lessons, func(lesson codegraph.Lesson) sdk.Item {
				return sdk.Item{Text: sdk.Line{muted("[" + lesson.Category + "] "), plain(lesson.Text)}}
			})
			return []sdk.Section{section}
		},
		Picture: func() sdk.Picture { return lessonsPicture(lessons) },
	}, nil
}

func (s *Session) lessonFolders() []string {
	folders := mapped(s.Projects, func(project *workspace.Project) string { return project.Root })
	if len(s.Config.Projects) == 0 {
		return folders
	}
	return append([]string{s.Base}, slices.DeleteFunc(folders, func(root string) bool { return root == s.Base })...)
}

func (s *Session) readLessons(root string) ([]byte, error) {
	stored, err := s.Reader(root).Bytes(codegraph.LearningsFile, sdk.LimitDataBytes, nil)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fileError(workspace.Relative(s.Base, filepath.Join(root, codegraph.LearningsFile)), err)
	}
	return stored, nil
}

func lessonsPicture(lessons []codegraph.Lesson) sdk.Picture {
	count := 0
	return listPicture("Lessons", lessons, func(lesson codegraph.Lesson) (sdk.PictureNode, string) {
		count++
		return sdk.PictureNode{ID: strconv.Itoa(count), Kind: sdk.KindFile, Title: lesson.Text}, lesson.Category
	})
}
