package picture_test

import (
	"slices"
	"testing"

	"github.com/spectool/spectool/core/internal/asktest"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/sdk"
)

func described(t *testing.T, project asktest.Project, line string) sdk.Picture {
	t.Helper()
	answer, err := project.Answer(t, line)
	if err != nil {
		t.Fatal(err)
	}
	result, err := project.Open(t).Result(t.Context(), answer, sdk.ViewPicture|sdk.ViewDetails)
	if err != nil {
		t.Fatal(err)
	}
	return result.Picture
}

func listed(picture sdk.Picture, name string) []string {
	at := slices.IndexFunc(picture.Lists, func(one sdk.WorkList) bool { return one.Name == name })
	if at < 0 {
		return nil
	}
	return list.Map(picture.Lists[at].Rows, func(row sdk.Entry) string { return row.ID })
}

func TestASpecHasItsTasksAndTheStatusOfTheProject(t *testing.T) {
	picture := described(t, asktest.TaskList("f f/T1:done f/T2 f/T3>f/T2 g:done g/T1"), "render")
	spec := picture.Nodes[0]
	asktest.Equal(t, "the progress", spec.Details.Progress, sdk.Progress{Done: 1, Total: 3})
	asktest.Equal(t, "under way", spec.Details.UnderWay, true)
	readiness := list.Map(spec.Details.Parts, func(part sdk.Part) sdk.Readiness { return part.Readiness })
	asktest.Equal(t, "the tasks", readiness, []sdk.Readiness{"", sdk.Ready, sdk.Blocked})
	asktest.Equal(t, "an open task of a finished spec", picture.Nodes[1].Details.Parts[0].State, sdk.StateArchived)
	asktest.Equal(t, "in progress", listed(picture, "active"), []string{"f"})
	asktest.Equal(t, "the critical path", listed(picture, "critical_path"), []string{"f/T2", "f/T3"})
}

func TestAPartOfTheProjectListsOnlyItsOwnWork(t *testing.T) {
	picture := described(t, asktest.Project{Reply: asktest.Sketch("b>a c d:active")}, "deps ref=b")
	asktest.Equal(t, "ready", listed(picture, "next"), []string{"a"})
	asktest.Equal(t, "the summary", picture.Summary, nil)
}

func TestACutHasEveryLineThatStatesIt(t *testing.T) {
	reply := asktest.Sketch("a.ts>b.ts b.ts>a.ts a.ts>b.ts b.ts>a.ts")
	for _, line := range []string{"cycles", "render"} {
		cuts := described(t, asktest.Project{Reply: reply}, line).Cuts
		if len(cuts) != 1 || len(cuts[0].Places) != 2 {
			t.Errorf("%s: the cuts are %+v", line, cuts)
		}
	}
}
