package flow

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/parallel"
	"github.com/spectool/spectool/sdk/textfile"
)

const recordExtension = ".json"

// recordFile is a spec's or task's JSON file. Its stem is the id.
type recordFile struct {
	name
	path string
}

func (p *project) readFiles(ctx context.Context) error {
	files := p.listSpecs()
	specCount := len(files)
	var (
		taskFiles []recordFile
		state     runState
	)
	if p.want.Any(sdk.ContentTasks | sdk.ContentProgress) {
		if taskFiles = p.listTasks(recordExtension); len(taskFiles) > 0 {
			state = p.findState()
		}
	}
	if p.want.Any(sdk.ContentTasks) {
		files = append(files, taskFiles...)
	}
	if len(files) > p.request.Limits.Of(sdk.LimitNodes) {
		return fmt.Errorf("%s: %w", flowFolder, p.request.Limits.Exceeded(sdk.LimitNodes))
	}
	items := make([]item, len(files))
	var filesRead atomic.Int64
	err := parallel.Each(ctx, len(files), func(_ *struct{}, index int) {
		items[index] = p.readItem(files[index], state)
		if p.request.Progress != nil {
			p.request.Progress(int(filesRead.Add(1)), len(files))
		}
	})
	p.specs = items[:specCount]
	switch {
	case err != nil:
		return err
	case p.want.Any(sdk.ContentTasks):
		p.addTasks(items[specCount:])
		p.countTasks(p.tasks)
	case p.want.Any(sdk.ContentProgress):
		return p.countTaskFiles(ctx, taskFiles, state)
	default:
		p.markSpecsWithTasks()
	}
	return nil
}

// listSpecs joins both layouts by stem. specs/ wins a tie.
func (p *project) listSpecs() []recordFile {
	files := p.listSpecFolder(specsFolder)
	hasNewLayout := len(files) > 0
	epics := p.listSpecFolder(epicsFolder)
	if len(epics) == 0 {
		return files
	}
	p.usesEpics = !hasNewLayout && p.predatesSpecs()
	newCount := len(files)
	for _, epic := range epics {
		if _, shadowed := slices.BinarySearchFunc(files[:newCount], epic, compareFiles); !shadowed {
			files = append(files, epic)
		}
	}
	slices.SortFunc(files, compareFiles)
	return files
}

func compareFiles(a, b recordFile) int { return compareNames(a.name, b.name) }

func (p *project) listSpecFolder(folder string) []recordFile {
	entries := p.list(folder)
	files := make([]recordFile, 0, len(entries))
	for _, entry := range entries {
		extension := path.Ext(entry.Name())
		if !strings.EqualFold(extension, recordExtension) {
			continue
		}
		file := folder + "/" + entry.Name()
		if stem := parseName(strings.TrimSuffix(entry.Name(), extension)); stem.isSpec() && extension == recordExtension {
			files = append(files, recordFile{name: stem, path: file})
		} else {
			p.reportMisnamed(file)
		}
	}
	slices.SortFunc(files, compareFiles)
	return files
}

// reportMisnamed warns of a spec that flowctl passes over because of its file's name.
func (p *project) reportMisnamed(file string) {
	if found, err := p.readRecord(file); err == nil && found.id.text != "" && found.status.line > 0 {
		p.problems = append(p.problems, sdk.Diagnostic{
			Severity: sdk.SeverityWarning, Code: codeIgnoredFile, File: file, Line: 1,
			Message: "not read as a spec, here or by flowctl: its name is not a spec id with " + recordExtension,
			Fix:     "name it like fn-1-add-auth.json, or remove it",
		})
	}
}

// listTasks passes over the evidence and review files that lie among the tasks.
func (p *project) listTasks(extension string) []recordFile {
	var files []recordFile
	for _, entry := range p.list(tasksFolder) {
		if stem, ok := strings.CutSuffix(entry.Name(), extension); ok {
			if parsed := parseName(stem); parsed.isTask() {
				files = append(files, recordFile{name: parsed, path: tasksFolder + "/" + entry.Name()})
			}
		}
	}
	slices.SortFunc(files, compareFiles)
	return files
}

// predatesSpecs reports whether meta.json shows no sign of flowctl 1.0 or later.
// The file only chooses a word of a suggested command, so its faults are not reported.
func (p *project) predatesSpecs() bool {
	const firstSchemaWithSpecs = 3
	meta, _ := p.readRecord(metaFile)
	var schema, setup int
	_, _ = fmt.Sscanf(meta.schemaVersion, "%d", &schema) // a missing version is 0
	_, _ = fmt.Sscanf(meta.setupVersion, "%d", &setup)
	return schema < firstSchemaWithSpecs && setup == 0
}

func (p *project) readItem(file recordFile, state runState) item {
	read := newItem(file.name, file.path, 1)
	found, err := p.readRecord(file.path)
	switch {
	case err != nil:
		problem := textfile.Problem(file.path, err)
		problem.Node = file.id
		read.problems = append(read.problems, problem)
		read.node.State = sdk.StateOpen
		read.node.Unreadable = true
		if file.isSpec() {
			read.node.Attributes = reviewAttributes(reviewUnknown)
		}
		return read
	case file.isSpec():
		read.fillSpec(&found, found.specEdges)
	case found.id.text == "":
		read.skipped = true
		return read
	default:
		p.mergeState(state, &read, &found)
		read.fillTask(&found)
		read.unsettled = read.node.Status == statusTodo && !state.tasks[file.id]
	}
	if found.id.text != file.id {
		read.warn(sdk.CodeInvalidField, found.id,
			fmt.Sprintf("id is %q, but the file's name makes it %s", found.id.text, file.id),
			fmt.Sprintf("set id to %q, or rename the file", file.id))
	}
	return read
}

// addTasks leaves out the files that are named like a task and have no id.
func (p *project) addTasks(tasks []item) {
	for _, task := range tasks {
		if !task.skipped {
			p.tasks = append(p.tasks, task)
			continue
		}
		p.problems = append(p.problems, sdk.Diagnostic{
			Severity: sdk.SeverityWarning, Code: codeIgnoredFile, File: task.node.File, Line: 1,
			Message: "not read as a task, here or by flowctl: it has no id",
			Fix:     fmt.Sprintf(`add "id": %q, or rename the file`, task.id),
		})
	}
}
