package sdktest

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/internal/contract"
)

const everything = sdk.ContentSpecs | sdk.ContentTasks | sdk.ContentCode | sdk.ContentOutlines | sdk.ContentMentions |
	sdk.ContentProgress | sdk.ContentBodies | sdk.ContentUses | sdk.ContentFolders | sdk.ContentRequirements | sdk.ContentReach

// CheckSource runs the conformance checks on a source. With an empty sample it
// runs only the few that need none. An error means that the checks could not run.
func CheckSource(ctx context.Context, source sdk.Source, sample Sample) ([]Check, error) {
	files, err := sample.contents()
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "sdktest")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	suite := &sourceSuite{source: source, files: files, options: sample.Options}
	if suite.scratch, err = filepath.Abs(scratch); err != nil {
		return nil, err
	}
	// A request's Confine must be free of links.
	if suite.scratch, err = filepath.EvalSymlinks(suite.scratch); err != nil {
		return nil, err
	}
	steps := []step{
		{name: "description", run: suite.description, vital: true},
		{name: "empty project", run: suite.emptyProject},
		{name: "rubbish at the markers", run: suite.rubbishAtMarkers},
	}
	if len(files) > 0 {
		steps = append(steps,
			step{name: "ids and locations", run: suite.idsAndLocations, vital: true},
			step{name: "markers", run: suite.markers},
			step{name: "edges and content", run: suite.edgesAndContent},
			step{name: "only what is wanted", run: suite.onlyWhatIsWanted},
			step{name: "determinism", run: suite.determinism, vital: true},
			step{name: "bad input", run: suite.badInput},
			step{name: "list of files read", run: suite.readList},
			step{name: "awkward text", run: suite.awkwardText},
			step{name: "confinement", run: suite.confinement},
			step{name: "cancellation", run: suite.cancellation},
		)
	}
	return runSteps(ctx, steps)
}

type sourceSuite struct {
	source  sdk.Source
	files   map[string]string
	options map[string]string
	scratch string
	copies  int

	info sdk.SourceInfo
	// root holds the sample, and healthy is the reply for it.
	root    string
	healthy *sdk.LoadReply
	// influential lists the files whose damage was seen to change the reply.
	influential []string
}

// unmended keeps a source's reply as it was given.
type unmended struct {
	sdk.Source
	reply    *sdk.LoadReply
	answered bool
}

func (u *unmended) Load(ctx context.Context, request *sdk.LoadRequest) (_ *sdk.LoadReply, err error) {
	u.reply, err = u.Source.Load(ctx, request)
	u.answered = err == nil
	return u.reply, err
}

func load(ctx context.Context, source sdk.Source, request *sdk.LoadRequest) (*sdk.LoadReply, error) {
	reply, err := guarded(func() (*sdk.LoadReply, error) {
		// sdk.Load makes the request as spectool would, but what it mends is for the checks to see.
		watched := &unmended{Source: source}
		if _, err := sdk.Load(ctx, watched, request); err != nil && !watched.answered {
			return nil, err
		}
		return watched.reply, nil
	})
	if err != nil {
		return nil, err
	}
	return reply, contract.LoadReply(request, reply)
}

func (s *sourceSuite) load(ctx context.Context, root string, confine ...string) (*sdk.LoadReply, error) {
	return load(ctx, s.source, &sdk.LoadRequest{Root: root, Want: everything, Options: s.options, Confine: confine})
}

// newRoot names a folder for one more project. Its last segment is always the
// same, since a format may take a name from it.
func (s *sourceSuite) newRoot(parent string) string {
	s.copies++
	return filepath.Join(s.scratch, strconv.Itoa(s.copies), parent, "project")
}

func (s *sourceSuite) loadFiles(ctx context.Context, root string, files map[string]string) (*sdk.LoadReply, error) {
	if err := writeFiles(root, files); err != nil {
		return nil, err
	}
	return s.load(ctx, root)
}

func (s *sourceSuite) description(context.Context) (err error) {
	if s.info, err = guarded(func() (sdk.SourceInfo, error) { return s.source.Describe(), nil }); err != nil {
		return err
	}
	return errors.Join(contract.SourceInfo(s.info), checkDescription(s.info.Description))
}

// emptyProject wants no nodes and no error from an empty folder.
func (s *sourceSuite) emptyProject(ctx context.Context) error {
	reply, err := s.loadFiles(ctx, s.newRoot(""), nil)
	if err != nil {
		return fmt.Errorf("a project with none of the source's files must give an empty reply: %w", err)
	}
	if len(reply.Nodes) > 0 {
		return fmt.Errorf("an empty folder gave the node %q", reply.Nodes[0].ID)
	}
	return nil
}

// idsAndLocations wants a valid graph of the sample, in which all work has a state.
func (s *sourceSuite) idsAndLocations(ctx context.Context) (err error) {
	s.root = s.newRoot("")
	if s.healthy, err = s.loadFiles(ctx, s.root, s.files); err != nil {
		return err
	}
	if len(s.healthy.Nodes) == 0 {
		return errors.New("the source finds no node in the sample; it must read below the request's root, which is not the working folder")
	}
	for _, node := range s.healthy.Nodes {
		if node.Kind.IsWork() && node.State == "" && !node.Unreadable {
			return fmt.Errorf("the %s %q has no state", node.Kind, node.ID)
		}
		if text, known := s.files[node.File]; known && node.Line > strings.Count(text, "\n")+1 {
			return fmt.Errorf("the node %q is at line %d, past the end of %s", node.ID, node.Line, node.File)
		}
		if _, known := s.files[node.File]; !known && strings.Contains(node.File, `\`) {
			return fmt.Errorf("the file of the node %q has a backslash: %s", node.ID, node.File)
		}
	}
	return nil
}

func (s *sourceSuite) markers(context.Context) error {
	if len(s.info.Markers) == 0 && s.info.Freshness != sdk.Live {
		return note("the source has no markers, so it runs only where it is named")
	}
	if len(s.info.Markers) > 0 && !hasMarker(s.info.Markers, s.files) {
		return fmt.Errorf("none of %q is in the sample, so spectool would not use the source there", s.info.Markers)
	}
	return nil
}

// determinism wants the same reply from concurrent loads, and from a copy in another folder.
func (s *sourceSuite) determinism(ctx context.Context) error {
	if err := concurrently(func() error { return s.loadsAsBefore(ctx) }); err != nil {
		return err
	}
	moved, err := s.loadFiles(ctx, s.newRoot("elsewhere"), s.files)
	if err == nil {
		err = difference(s.healthy, moved)
	}
	if err != nil {
		return fmt.Errorf("with the same files in another folder: %w", err)
	}
	return nil
}

func (s *sourceSuite) loadsAsBefore(ctx context.Context) error {
	reply, err := s.load(ctx, s.root)
	if err != nil {
		return err
	}
	return difference(s.healthy, reply)
}

// cancellation wants an error and no partial reply from a cancelled load, and the next load to work.
func (s *sourceSuite) cancellation(ctx context.Context) error {
	cancelled, cancel := context.WithCancel(ctx)
	cancel()
	if _, err := s.load(cancelled, s.root); err == nil {
		return errors.New("a cancelled context must make Load return an error")
	}
	return interrupted(ctx, s.loadsAsBefore)
}

// confinement makes every file a link that leaves the project.
func (s *sourceSuite) confinement(ctx context.Context) error {
	root := s.newRoot("")
	linked := placeFiles(root, s.files, func(name, target string) error {
		return os.Symlink(filepath.Join(s.root, filepath.FromSlash(name)), target)
	}) == nil
	// Windows may forbid links, and a source may go by the names of files alone.
	if !linked || len(s.influential) == 0 {
		return nil
	}
	reply, err := s.load(ctx, root, root)
	if isFault(err) {
		return err
	}
	if err == nil && difference(s.healthy, reply) == nil {
		return errors.New("it followed links out of the request's Confine folders; textfile.Reader refuses those")
	}
	return nil
}

// difference returns a fault for the first thing that two replies disagree on.
func difference(before, after *sdk.LoadReply) error {
	return errors.Join(
		firstDifference("node", before.Nodes, after.Nodes),
		firstDifference("edge", before.Edges, after.Edges),
		firstDifference("diagnostic", before.Diagnostics, after.Diagnostics),
	)
}

func firstDifference[Item any](what string, before, after []Item) error {
	if len(before) != len(after) {
		return contract.Faultf("the number of %ss was %d, then %d", what, len(before), len(after))
	}
	for index := range before {
		if !reflect.DeepEqual(before[index], after[index]) {
			return contract.Faultf("%s %d was %+v, then %+v", what, index+1, before[index], after[index])
		}
	}
	return nil
}

func ids(reply *sdk.LoadReply) []string {
	var found []string
	for _, node := range reply.Nodes {
		found = append(found, node.ID)
	}
	slices.Sort(found)
	return found
}
