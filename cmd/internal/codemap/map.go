// Package codemap has the questions about code-graph's files: the map and the lessons.
package codemap

import (
	"bytes"
	"cmp"
	"context"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"time"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/core/safefile"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/codegraph"
)

// Map scans the code and writes the map.
var Map = &query.Question{
	Name: "map", Aliases: []string{"generate"}, Summary: "Write the code map, " + codegraph.MapFile,
	Doc:      "The map lists each source file with its symbols and imports, for agents to read. No other command needs it.",
	Examples: []string{"map", "map --check", "map --watch"},
	Reads:    query.ReadsProject,
	Tool: query.Tool{
		Name: "generate_graph",
		Doc: "Scan the code and write " + codegraph.MapFile + " in the project's root. " +
			"If the project keeps that map, call this after changing code.",
	},
	Output: reflect.TypeFor[mapResult](),
	New:    func() query.Request { return &mapRequest{} },
}

type mapRequest struct{ check, watch bool }

func (r *mapRequest) Params() []query.Param {
	return []query.Param{
		{
			Name: "check", Value: query.Bool(&r.check), Gate: true, Offered: query.CommandOnly,
			Doc: "write nothing, and exit 3 if the map is stale",
		},
		{
			Name: "watch", Value: query.Bool(&r.watch), Offered: query.CommandOnly,
			Doc: "write the map again whenever the code changes, until interrupted",
		},
	}
}

type mapResult struct {
	// Success is false if --check found a map that is out of date.
	Success bool `json:"success"`
	// FilesScanned counts the source files.
	FilesScanned int `json:"files_scanned"`
	// MapFile is the first of MapFiles, which has one for each project.
	MapFile string `json:"map_file"`
	// MapFiles has the path of each project's map.
	MapFiles []string `json:"map_files"`

	// outcomes says what was done with each of MapFiles.
	outcomes []sdk.Line
}

func (r mapResult) Document() sdk.Object  { return query.Encode(r) }
func (r mapResult) Report() []sdk.Section { return []sdk.Section{{Lines: r.outcomes}} }
func (r mapResult) Picture() sdk.Picture  { return report.FilesPicture("Maps", r.MapFiles) }

// scan reads the live code of each project, by its name.
func scan(ctx context.Context, session *query.Session) (map[string]*sdk.LoadReply, error) {
	parts, err := session.Read(ctx, query.Need{Content: sdk.ContentCode | sdk.ContentOutlines, Code: query.ScanOnly})
	replies := map[string]*sdk.LoadReply{}
	for _, part := range parts {
		if failures := part.Reply.Diagnostics; len(failures) > 0 && failures[0].Code == query.CodeSourceFailed {
			return nil, query.Errorf(query.SourceFailed, "%s", failures[0].Message)
		}
		if part.Freshness == sdk.Live && (replies[part.Project] == nil || len(replies[part.Project].Nodes) == 0) {
			replies[part.Project] = part.Reply
		}
	}
	return replies, err
}

func (r *mapRequest) Run(ctx context.Context, session *query.Session) (*query.Answer, error) {
	if r.check && r.watch {
		return nil, query.Errorf(query.Usage, "%s and %s cannot be used together", session.Flag("check"), session.Flag("watch"))
	}
	replies, err := scan(ctx, session)
	if err != nil {
		return nil, err
	}
	var problems []core.Part
	result := mapResult{Success: true}
	watch := &query.Watch{Except: codegraph.MapFile}
	for _, project := range session.Projects {
		reply := cmp.Or(replies[project.Name], &sdk.LoadReply{})
		for _, read := range reply.Read {
			if r.watch && !path.IsAbs(read) {
				watch.Paths = append(watch.Paths, filepath.Join(project.Root, filepath.FromSlash(read)))
			}
		}
		if len(reply.Nodes) == 0 {
			continue
		}
		line, err := r.store(session, project, reply, &result)
		if err != nil {
			return nil, err
		}
		result.outcomes = append(result.outcomes, line)
		problems = append(problems, core.Part{Folder: project.Folder, Reply: &sdk.LoadReply{Diagnostics: reply.Diagnostics}})
	}
	if len(result.MapFiles) == 0 {
		return nil, query.Errorf(query.NoSource, "No source files found in %s, so no map is written.", session.Base).
			Try("Files that .gitignore matches, and dependency and build folders, are skipped.")
	}
	answer := session.NewAnswer(core.Link(problems), nil)
	result.MapFile = result.MapFiles[0]
	answer.Failed = !result.Success
	if r.watch {
		answer.Watch = watch
	}
	return answer.With(result), nil
}

// store writes a project's map if that changes it, and says what it did.
func (r *mapRequest) store(session *query.Session, project query.Project, reply *sdk.LoadReply, result *mapResult) (sdk.Line, error) {
	scanned := 0
	for i := range reply.Nodes {
		if reply.Nodes[i].Kind == sdk.KindFile {
			scanned++
		}
	}
	file := report.Code(path.Join(project.Folder, codegraph.MapFile))
	count := " (" + report.Count(scanned, "file") + ")."
	result.FilesScanned += scanned
	result.MapFiles = append(result.MapFiles, file.Text)
	fresh := codegraph.FormatMap(reply)
	stored, err := session.Reader(project.Root).Text(codegraph.MapFile, sdk.LimitDataBytes)
	switch {
	case err == nil && sameMap(stored, fresh):
		if !r.check {
			touch(project.Root, reply)
		}
		return sdk.Line{file, report.Plain(" is up to date" + count)}, nil
	case r.check:
		result.Success = false
		step := report.Step(session.Command("map"))
		return sdk.Line{file, report.Plain(" is "), report.Bad("stale"), report.Plain(". Run "), step, report.Plain(".")}, nil
	default:
		err := safefile.Write(filepath.Join(project.Root, codegraph.MapFile), []string{project.Root}, fresh)
		return sdk.Line{report.Plain("Wrote "), file, report.Plain(count)}, err
	}
}

func sameMap(stored, fresh []byte) bool {
	return bytes.Equal(bytes.TrimSpace(stored), bytes.TrimSpace(fresh))
}

// touch updates the modification time of a map that is still right, if code was modified
// after it. Its readers would otherwise go on calling it out of date.
func touch(root string, code *sdk.LoadReply) {
	file := filepath.Join(root, codegraph.MapFile)
	written, err := os.Lstat(file)
	if err == nil && written.Mode().IsRegular() && slices.ContainsFunc(code.Nodes, func(node sdk.Node) bool {
		if node.Kind != sdk.KindFile {
			return false
		}
		info, err := os.Stat(filepath.Join(root, filepath.FromSlash(node.File)))
		return err == nil && info.ModTime().After(written.ModTime())
	}) {
		_ = os.Chtimes(file, time.Time{}, time.Now()) // a map that cannot be changed is right all the same
	}
}
