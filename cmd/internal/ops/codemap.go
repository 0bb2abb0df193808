package ops

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"path"
	"path/filepath"

	"github.com/spectool/spectool/cmd/internal/fault"
	"github.com/spectool/spectool/cmd/internal/safefile"
	"github.com/spectool/spectool/cmd/internal/workspace"
	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/codegraph"
)

// MapRequest asks for each project's code map to be written.
type MapRequest struct {
	// Check writes nothing, and fails the gate if a map is stale.
	Check bool
	// Watch, if not nil, is told each path that the map was made from.
	Watch func(absolutePath string)
}

type mapOutcome struct {
	file    string
	scanned int
	stale   bool
}

// Map scans the code and writes code-graph's map, if that changes it.
func (s *Session) Map(ctx context.Context, request MapRequest) (*Answer, error) {
	live, err := s.Registry.Source(ctx, workspace.LiveCode)
	if err != nil {
		return nil, err
	}
	var outcomes []mapOutcome
	var problems []core.Part
	for _, project := range s.Projects {
		reply, err := s.Run(ctx, project, live, sdk.ContentCode|sdk.ContentOutlines)
		if err != nil {
			return nil, err
		}
		for _, read := range reply.Read {
			if request.Watch != nil && !path.IsAbs(read) {
				request.Watch(filepath.Join(project.Root, filepath.FromSlash(read)))
			}
		}
		if len(reply.Nodes) == 0 {
			continue
		}
		outcome, err := s.storeMap(project, reply, request.Check)
		if err != nil {
			return nil, err
		}
		outcomes = append(outcomes, outcome)
		problems = append(problems, core.Part{Folder: project.Folder, Reply: &sdk.LoadReply{Diagnostics: reply.Diagnostics}})
	}
	if len(outcomes) == 0 {
		return nil, fault.New(fault.NoSource, "No source files found in %s, so no map is written.", s.Base).
			Try("Files that .gitignore matches, and dependency and build folders, are skipped.")
	}
	answer := s.answer("map", core.Link(problems), aboutNothing)
	describeMaps(answer, outcomes, request.Check)
	return answer, nil
}

func (s *Session) storeMap(project *workspace.Project, reply *sdk.LoadReply, checkOnly bool) (mapOutcome, error) {
	outcome := mapOutcome{file: path.Join(project.Folder, codegraph.MapFile)}
	for i := range reply.Nodes {
		outcome.scanned += oneIf(reply.Nodes[i].Kind == sdk.KindFile)
	}
	fresh := codegraph.FormatMap(reply)
	stored, err := s.Reader(project.Root).Text(codegraph.MapFile, sdk.LimitDataBytes)
	outcome.stale = err != nil || !bytes.Equal(bytes.TrimSpace(stored), bytes.TrimSpace(fresh))
	if checkOnly || !outcome.stale {
		return outcome, nil
	}
	return outcome, safefile.Write(filepath.Join(project.Root, codegraph.MapFile), []string{project.Root}, fresh)
}

func describeMaps(answer *Answer, outcomes []mapOutcome, checkOnly bool) {
	scanned, stale := 0, false
	summary := sdk.Section{}
	for _, outcome := range outcomes {
		scanned, stale = scanned+outcome.scanned, stale || outcome.stale
		line := sdk.Line{code(outcome.file), plain(" is up to date (" + Count(outcome.scanned, "file") + ").")}
		if outcome.stale && checkOnly {
			line = sdk.Line{code(outcome.file), plain(" is "), bad("stale"), plain(". Run "), code("spectool map"), plain(".")}
		} else if outcome.stale {
			line = sdk.Line{plain("Wrote "), code(outcome.file), plain(" (" + Count(outcome.scanned, "file") + ").")}
		}
		summary.Lines = append(summary.Lines, line)
	}
	files := mapped(outcomes, func(outcome mapOutcome) string { return outcome.file })
	answer.GateFailed = checkOnly && stale
	answer.Document = func() sdk.Object {
		return sdk.Object{
			field("success", sdk.Bool(!answer.GateFailed)), field("files_scanned", sdk.Int(scanned)),
			field("map_file", sdk.String(files[0])), field("map_files", sdk.Strings(files)),
		}
	}
	answer.Report = func() []sdk.Section { return []sdk.Section{summary} }
	answer.Picture = func() sdk.Picture { return filesPicture("Maps", files) }
}

// MapText returns the stored map, or else a fresh one that is not stored, and
// the name of the source that it came from.
func (s *Session) MapText(ctx context.Context) (text []byte, source string, err error) {
	for _, project := range s.Projects {
		one, readErr := s.Reader(project.Root).Text(codegraph.MapFile, sdk.LimitDataBytes)
		from := workspace.StoredMap
		if errors.Is(readErr, fs.ErrNotExist) {
			if one, err = s.freshMap(ctx, project); err != nil {
				return nil, "", err
			}
			from = workspace.LiveCode
		} else if readErr != nil {
			return nil, "", fileError(path.Join(project.Folder, codegraph.MapFile), readErr)
		}
		if one != nil && len(s.Projects) > 1 {
			text = append(text, "\n> Project: "+project.Name+"\n"...)
		}
		if one != nil {
			text, source = append(text, one...), from
		}
	}
	if source == "" {
		return nil, "", s.noGraph()
	}
	return text, source, nil
}

func (s *Session) freshMap(ctx context.Context, project *workspace.Project) ([]byte, error) {
	live, err := s.Registry.Source(ctx, workspace.LiveCode)
	if err != nil {
		return nil, err
	}
	reply, err := s.Run(ctx, project, live, sdk.ContentCode|sdk.ContentOutlines)
	if err != nil || len(reply.Nodes) == 0 {
		return nil, err
	}
	return codegraph.FormatMap(reply), nil
}

func (s *Session) noGraph() error {
	if s.OverMCP {
		return fault.New(fault.NoSource, "No graph found. Run generate_graph first.").Try("The project has no map and no source files: check project_path.")
	}
	return fault.New(fault.NoSource, "No graph found. Run `spectool map` first.").Try("There is no map and there are no source files in " + s.Base + "; -C names another project.")
}

func fileError(file string, err error) error {
	problem := textfile.Problem(file, err)
	return fault.New(fault.BadPath, "%s: %s", Place(problem.File, problem.Line), problem.Message)
}
