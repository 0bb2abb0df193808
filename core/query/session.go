package query

import (
	"context"
	"path/filepath"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

// Session is all that a question has to answer with. The engine makes one for
// each call. Its functions may be called concurrently.
type Session struct {
	Layout
	// Strict makes every warning bear on the answer.
	Strict bool
	// Terminal says that a person is reading, on a screen of limited height.
	Terminal bool
	// Width is that of the text output in columns, or 0 if it has no limit.
	Width int

	// Load reads what is needed and links it. The engine names whatever could not
	// be read in the answer, so a question has only to claim no more than it knows.
	Load func(ctx context.Context, need Need) (*core.Graph, error)
	// Read is Load without the linking, and finding nothing is no error.
	Read func(ctx context.Context, need Need) ([]core.Part, error)
	// Recall returns the graph that read gave for the same need and revision in an earlier call, if
	// graphs are kept. Otherwise it calls read. The revision must name content that never changes, as a commit's id does.
	Recall func(ctx context.Context, need Need, revision string, read func() (*core.Graph, error)) (*core.Graph, error)
	// Ask answers another question. A graph that is not nil stands in for all that it would load.
	Ask func(ctx context.Context, question string, arguments Arguments, graph *core.Graph) (*Answer, error)
	// Fit returns the largest size, from 0 to most, at which the views that build gives stay
	// within every bound once they are rendered. Call it from a view and not from Run, so that
	// it also measures what the engine adds. Without a bound's renderer it returns most.
	Fit func(most int, build func(size int) sdk.Result, bounds ...Bound) int
	// Sources describes every installed source, whether or not it applies.
	Sources func(ctx context.Context) []sdk.SourceInfo
	// Renderer finds a renderer by its name.
	Renderer func(ctx context.Context, name string) (sdk.Renderer, error)
	// Codes lists every diagnostic code, in order. known is
	// false if a plugin that reads the workspace declares none.
	Codes func(ctx context.Context) (codes []sdk.Code, known bool)
	// Severity returns a diagnostic's severity under the config, or [Off].
	Severity func(diagnostic sdk.Diagnostic) sdk.Severity
	// Word puts advice in the front end's terms, or returns "" if it cannot be followed there.
	Word func(step sdk.Advice) string
}

// Off is the severity of a diagnostic that the config silences.
const Off sdk.Severity = "off"

// Layout says where the projects of a workspace lie, and what may be read.
type Layout struct {
	Projects []Project
	// Base is the folder that the paths in answers start from, and WorkingDir the
	// one that typed paths start from. Both are absolute.
	Base, WorkingDir string
	// ConfigFolder holds the spectool.yaml that governs the workspace, if there is one.
	ConfigFolder string
	// Listed says that this config lists the projects.
	Listed bool
	// FromInput says that a file that the user named is read in place of the project's.
	FromInput bool
	// TrackedOnly says that the answer must be the same in every clone, and so cannot rest on history or branches.
	TrackedOnly bool
	// KeepsGraphs says that the engine has a cache, so that a graph may serve later calls.
	KeepsGraphs bool
	Limits      sdk.Limits
	// Confine, if not empty, lists the only folders that may be read or written.
	Confine []string
}

// Project is one root folder.
type Project struct {
	Name string
	// Root is absolute and free of links. Folder is the way there from the base,
	// with forward slashes, or "" if they are the same.
	Root, Folder string
	// Sources are those that apply to the project.
	Sources []sdk.SourceInfo
}

// Roots returns the base and each project's root.
func (l *Layout) Roots() []string {
	roots := []string{l.Base}
	for _, project := range l.Projects {
		roots = append(roots, project.Root)
	}
	return roots
}

// Absolute makes a path that the user typed absolute.
func (l *Layout) Absolute(typed string) string {
	if filepath.IsAbs(typed) {
		return filepath.Clean(typed)
	}
	return filepath.Join(l.WorkingDir, typed)
}

// Reader reads files below a folder, within the limits and the confinement.
func (l *Layout) Reader(folder string) *textfile.Reader {
	return textfile.NewReader(&sdk.LoadRequest{Root: folder, Limits: l.Limits, Confine: l.Confine})
}

// FileError returns the error for a file that a question cannot do without.
func FileError(file string, err error) error {
	problem := textfile.Problem(file, err)
	if problem.Line > 0 {
		return Errorf(BadPath, "%s:%d: %s", file, problem.Line, problem.Message)
	}
	return Errorf(BadPath, "%s: %s", file, problem.Message)
}

// Need is what a question needs to be read.
type Need struct {
	Content sdk.Content
	Code    CodePolicy
	// PlannedTasks adds the tasks of the sources that set [sdk.SourceInfo.PlansTasks].
	PlannedTasks bool
	// TrackedOnly asks for what is the same in every clone, without state that git does not track.
	TrackedOnly bool
	// Deleted lists the files that a change removed, by the project's name.
	Deleted map[string][]string
	// Copies, if not nil, gives each project another folder to be read in its place, by name.
	Copies map[string]string
}

// CodePolicy chooses between live code and a stored map, where no source was named.
type CodePolicy uint8

// The policies.
const (
	// ScanFirst uses the map only where there are no source files.
	ScanFirst CodePolicy = iota
	// ScanIfMapped is ScanFirst, in projects that have a map or no other source.
	ScanIfMapped
	// ScanOnly reads the live code and nothing else, whatever was named.
	ScanOnly
)
