package next_test

import (
	"testing"

	"github.com/spectool/spectool/core/internal/asktest"
)

func TestUmbrellasOfListedTasksAreMostlyCounted(t *testing.T) {
	project := asktest.TaskList("a a/T1 b b/T1 c c/T1 d d/T1 e e/T1")
	project.Expect(t, "next", "e/T1", "Work", "the work (5)", "2 more")
	project.Expect(t, "next limit=0", "the work (5)", "!more")
	project.PlansTasks = false
	project.Expect(t, "next tasks", "the work (5)", "!more")
}

func TestAProjectWithoutSpecsIsNotCalledFinished(t *testing.T) {
	asktest.Project{Reply: asktest.Sketch("")}.Expect(t, "next", "the project has no specs")
	asktest.Project{Reply: asktest.Sketch("a:done")}.Expect(t, "next", "no work is unfinished")
}
