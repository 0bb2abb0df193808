package flow

import (
	"context"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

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
	p.specCount = len(files)
	var (
		tasks []recordFile
		state runState
	)
	if p.want.Any(sdk.ContentTasks | sdk.ContentProgress) {
		if tasks = p.listTasks(recordExtension); len(tasks) > 0 {
			state = p.findState()
		}
	}
	if p.want.Any(sdk.ContentTasks) {
		files = append(files, tasks...)
	}
	if len(files) > p.request.Limits.Of(sdk.LimitNodes) {
		return fmt.Errorf("%s: %w", flowFolder, p.request.Limits.Exceeded(sdk.LimitNodes))
	}
	var listing sync.WaitGroup
	var taskFiles []fs.DirEntry
	if !p.want.Any(sdk.ContentTasks | sdk.ContentProgress) {
		// The answer does not rest on these, so a folder that cannot be listed is left to the questions that do.
		listing.Go(func() { taskFiles, _ = p.reader.Dir(tasksFolder) })
	}
	p.items, p.nodes = make([]item, len(files)), make([]sdk.Node, len(files))
	err := parallel.Each(ctx, len(files), func(space *scratch, index int) {
		p.readItem(space, files[index], state, &p.items[index], &p.nodes[index])
		if p.request.Progress != nil {
			p.request.Progress(int(p.filesRead.Add(1)), len(files))
		}
	})
	listing.Wait()
	switch {
	case err != nil:
		return err
	case p.want.Any(sdk.ContentTasks):
		p.dropSkipped()
		p.countTasks(p.items[p.specCount:], p.nodes[p.specCount:])
	case p.want.Any(sdk.ContentProgress):
		return p.countTaskFiles(ctx, tasks, state)
	default:
		p.markSpecsWithTasks(taskFiles)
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
	if found, err := p.readRecord(&scratch{}, file); err == nil && found.id.text != "" && found.status.line > 0 {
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
	meta, _ := p.readRecord(&scratch{}, metaFile)
	major := func(version string) int64 { return valueOf(version[:leading(version, isDigit)]) }
	return major(meta.schemaVersion) < firstSchemaWithSpecs && major(meta.setupVersion) == 0
}

func (p *project) readItem(space *scratch, file recordFile, state runState, target *item, node *sdk.Node) {
	target.name = file.name
	node.ID, node.Kind, node.File, node.Line = file.id, sdk.KindSpec, file.path, 1
	if file.isTask() {
		node.Kind = sdk.KindTask
	}
	found, err := p.readRecord(space, file.path)
	switch {
	case err != nil:
		problem := textfile.Problem(file.path, err)
		problem.Node = node.ID
		target.problems = append(target.problems, problem)
		node.State, node.Unreadable = sdk.StateOpen, true
		if file.isSpec() {
			node.Attributes = reviewAttributes(reviewUnknown)
		}
		return
	case file.isSpec():
		target.fillSpec(node, &found, found.specEdges)
	case found.id.text == "":
		target.skipped = true
		return
	default:
		p.mergeState(space, state, target, node, &found)
		target.fillTask(node, &found)
		target.unsettled = node.Status == statusTodo && !state.tasks[node.ID]
	}
	if found.id.text != file.id {
		target.warn(node, sdk.CodeInvalidField, found.id,
			fmt.Sprintf("id is %q, but the file's name makes it %s", found.id.text, file.id),
			fmt.Sprintf("set id to %q, or rename the file", file.id))
	}
}

// dropSkipped removes the files that are named like a task and have no id.
func (p *project) dropSkipped() {
	kept := p.specCount
	for index := p.specCount; index < len(p.items); index++ {
		if p.items[index].skipped {
			p.problems = append(p.problems, sdk.Diagnostic{
				Severity: sdk.SeverityWarning, Code: codeIgnoredFile, File: p.nodes[index].File, Line: 1,
				Message: "not read as a task, here or by flowctl: it has no id",
				Fix:     fmt.Sprintf(`add "id": %q, or rename the file`, p.nodes[index].ID),
			})
			continue
		}
		p.items[kept], p.nodes[kept] = p.items[index], p.nodes[index]
		kept++
	}
	p.items, p.nodes = p.items[:kept], p.nodes[:kept]
}
