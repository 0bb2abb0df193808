package taskmaster

import (
	"testing"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/fixture"
)

const (
	tasksFile = toolFolder + "/tasks/tasks.json"
	stateFile = toolFolder + "/state.json"
)

var sample = fixture.Sample{Source: New(), Files: map[string]string{
	stateFile:     `{"currentTag": "web"}`,
	"src/form.ts": "export {}\n",
	tasksFile: `{
"master": {"tasks": [{"id": 1, "title": "Old", "status": "cancelled"}, {"id": 2, "status": "deferred", "dependencies": [1.0]}]},
"web": {"metadata": {}, "tasks": [
  {"id": 1, "title": "Schema", "status": "completed", "dependencies": null, "updatedAt": "2026-01-05T10:00:00.000Z"},
  {"id": "30", "title": "Form", "status": "pending", "priority": "high", "details": "Edit ` + "`src/form.ts`" + `",
   "dependencies": ["1"], "subtasks": [
    {"id": 1, "title": "Fields", "status": "done"},
    {"id": 2, "description": "Checks\nin full", "status": "review", "dependencies": [1]},
    {"id": 30.10, "title": "Send", "dependencies": ["30.2", null, 7], "relevantFiles": [{"path": "src/send.ts"}]}]}]}}
`,
}}

func TestConforms(t *testing.T) { sample.Conforms(t) }
func FuzzFiles(f *testing.F)    { sample.Fuzz(f) }

func TestUnreadableIsNotAbsent(t *testing.T) { sample.ReportsEach(t, toolFolder, tasksFile, stateFile) }

func TestTasks(t *testing.T) {
	reply := sample.Load(t)
	fixture.Equal(t, fixture.States(reply, sdk.KindSpec), "master/1 archived", "master/2 open", "1 done", "30 open")
	fixture.Equal(t, fixture.States(reply, sdk.KindTask), "30.1 done", "30.2 active", "30.10 open")
	fixture.Equal(t, fixture.Links(reply, sdk.DependsOn, ""), "30 1", "30.10 30.2", "30.10 30.7", "30.2 30.1", "master/2 master/1")
	fixture.Equal(t, fixture.Links(reply, sdk.Mentions, ""), "30 src/form.ts", "30.10 src/send.ts")
	fixture.Equal(t, fixture.Problems(reply))
	fixture.Same(t, fixture.Node(t, reply, "30").Progress, sdk.Progress{Done: 1, Total: 3})
	part := fixture.Node(t, reply, "30.2")
	fixture.Equal(t, []string{part.Title, part.Priority, part.Area, fixture.Node(t, reply, "master/2").Hold},
		"Checks", "high", "web", "status is deferred")
	fixture.Same(t, part.Line, 8)
	fixture.Same(t, fixture.Node(t, reply, "1").Updated, "2026-01-05T10:00:00Z")
}

func only(file, text string) fixture.Sample { return fixture.Sample{Source: New()}.With(file, text) }

func TestANumberWithNoSiblingMeansATask(t *testing.T) {
	reply := only(tasksFile, `{"tasks": [{"id": 5}, {"id": 6, "subtasks": [{"id": 1, "dependencies": [5, 6]}]}]}`).Load(t)
	fixture.Equal(t, fixture.Links(reply, sdk.DependsOn, ""), "6.1 5")
	fixture.Equal(t, fixture.Problems(reply), "unread-dependency "+tasksFile+":1")
}

func TestTheOlderPathIsClaimedByItsShape(t *testing.T) {
	fixture.Equal(t, fixture.IDs(only(oldTasksFile, `{"tasks": [{"id": 1, "dependencies": [], "subtasks": []}]}`).Load(t)), "1")
	reply := only(oldTasksFile, `{"tasks": [{"label": "build"}]}`).Load(t)
	fixture.Equal(t, append(fixture.IDs(reply), fixture.Problems(reply)...))
}

func TestFaults(t *testing.T) {
	for text, code := range map[string]string{
		"{\"tasks\": [\n{\"id\": 1,}]}":                       "unreadable-file",
		"{\"tasks\":\n{\"tasks\": 1}}":                        "unreadable-file",
		"{\"tasks\": [{\"id\": 1},\n{\"id\": 1}]}":            "duplicate-number",
		"{\"tasks\": [\n{\"title\": \"No id\"}]}":             "invalid-field",
		"{\"tasks\": [\n{\"id\": 1, \"status\": \"later\"}]}": "unknown-status",
		"{\"tasks\": [{\"id\": 1,\n\"dependsOn\": [2]}]}":     "unread-dependency",
		"{\"tasks\": [{\"id\": 1,\n\"dependencies\": [{}]}]}": "unread-dependency",
	} {
		fixture.Equal(t, fixture.Problems(only(tasksFile, text).Load(t)), code+" "+tasksFile+":2")
	}
}

func TestOtherSpellings(t *testing.T) {
	reply := only(toolFolder+"/tasks/Tasks.json", `{"tasks": [{"id": 1, "subTasks": [{"id": 1, "status": "deferred"}]}]}`).Load(t)
	fixture.Equal(t, fixture.IDs(reply), "1", "1.1")
	fixture.Same(t, reply.Nodes[1].Optional, true)
}

func TestTheActiveTagComesFirst(t *testing.T) {
	t.Setenv("TASKMASTER_TAG", "master")
	reply := sample.Load(t)
	other := fixture.Node(t, reply, "web/30")
	fixture.Same(t, append(fixture.Node(t, reply, "2").Attributes, other.Attributes...), []sdk.Attribute{{Name: "current", Value: "true"}})
	fixture.Equal(t, other.Close, "task-master", "set-status", "--id=30", "--status=done", "--tag=web")
}

func TestANamedFolder(t *testing.T) {
	fixture.Equal(t, fixture.IDs(only("plan/tasks/tasks.json", `{"tasks": [{"id": 1}]}`).Option("specs-dir", "plan").Load(t)), "1")
}
