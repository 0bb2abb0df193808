package flow

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

const (
	stateVariable  = "FLOW_STATE_DIR"
	stateExtension = ".state.json"
)

// runState is the folder where flowctl keeps the live status of tasks, outside
// version control.
type runState struct {
	folder string
	// tasks are the ids that have a file there.
	tasks map[string]bool
}

func (p *project) findState() runState {
	if p.request.Options[optionTrackedOnly] == "true" {
		return runState{}
	}
	state := runState{folder: p.stateFolder() + "/tasks", tasks: map[string]bool{}}
	entries, err := p.reader.Dir(state.folder)
	if err != nil && !textfile.Absent(err) {
		p.reportLostState(tasksFolder, err)
	}
	for _, entry := range entries {
		if id, ok := strings.CutSuffix(entry.Name(), stateExtension); ok {
			state.tasks[id] = true
		}
	}
	return state
}

// reportLostState names no state path, since it may be absolute.
func (p *project) reportLostState(file string, err error) {
	p.problems = append(p.problems, sdk.Diagnostic{
		Severity: sdk.SeverityWarning, Code: codeUnreadableState, File: file, Unread: true,
		Message: "tasks have their committed status, since flowctl's run-time state " + textfile.Problem(file, err).Message,
		Fix:     "make the state folder readable, or name it in " + stateVariable,
	})
}

// stateFolder returns the one folder that flowctl uses: that of the variable, else one in git's folder, else one in .flow.
func (p *project) stateFolder() string {
	if folder := os.Getenv(stateVariable); folder != "" {
		if absolute, err := filepath.Abs(folder); err == nil {
			return filepath.ToSlash(absolute)
		}
	}
	const gitEntry = ".git"
	info, err := p.reader.Stat(gitEntry)
	if err != nil {
		if !textfile.Absent(err) {
			p.reportLostState(gitEntry, err)
		}
		return flowFolder + "state"
	}
	gitFolder := gitEntry
	if !info.IsDir() {
		gitFolder = p.followPointer(".", gitEntry, "gitdir:")
	}
	return p.followPointer(gitFolder, "commondir", "") + "/flow-state"
}

// followPointer returns the path that one of git's one-line files holds, or
// folder if there is no such file.
func (p *project) followPointer(folder, file, prefix string) string {
	text, err := p.reader.Text(folder+"/"+file, sdk.LimitFrontmatterBytes)
	if err != nil {
		if !textfile.Absent(err) {
			p.reportLostState(".git", err)
		}
		return folder
	}
	target := strings.TrimSpace(strings.TrimPrefix(string(text), prefix))
	if filepath.IsAbs(target) {
		return filepath.ToSlash(target)
	}
	return path.Join(folder, filepath.ToSlash(target))
}

// mergeState lets the run-time record overwrite the committed one.
func (p *project) mergeState(state runState, task *item, found *record) {
	origin := "committed"
	if state.tasks[task.id] {
		file := task.id + stateExtension
		if live, err := p.readRecord(state.folder + "/" + file); err != nil {
			task.warn(codeUnreadableState, located{text: file},
				"the committed status is used, since "+file+" is unusable: "+textfile.Problem(file, err).Message,
				"repair or remove that file in flowctl's state folder")
			task.problems[len(task.problems)-1].Unread = true
		} else {
			origin = "flow-state"
			if live.status.line > 0 {
				found.status = located{text: live.status.text}
			}
			found.updated = cmp.Or(live.updated, found.updated)
			found.assignee = cmp.Or(live.assignee, found.assignee)
			found.blockedReason = cmp.Or(live.blockedReason, found.blockedReason)
		}
	}
	task.node.Attributes = append(task.node.Attributes, sdk.Attribute{Name: "status_source", Value: origin})
}
