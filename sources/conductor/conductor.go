// Package conductor reads Conductor projects: a list of tracks, each with a folder
// that holds its specification and a plan of tasks in phases.
package conductor

import (
	"cmp"
	"context"
	"path"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/lazy"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/specdir"
	"github.com/spectool/spectool/sources/internal/tasklist"
)

const toolFolder = "conductor"

// New returns the source.
func New() sdk.Source { return source{} }

type source struct{}

func (source) Describe() sdk.SourceInfo {
	markers := []string{toolFolder + "/tracks.md", toolFolder + "/tracks/*/plan.md"}
	return sdk.SourceInfo{
		Name:        "conductor",
		Description: "Conductor tracks and their tasks",
		Provides:    specdir.Content,
		Markers:     markers,
		Roots:       markers[:1],
		Options:     []sdk.Option{specdir.FolderOption("the folder that holds tracks.md", toolFolder), tasklist.OrderOption()},
		PlansTasks:  true,
		Codes:       tasklist.Codes(),
	}
}

func (source) Load(ctx context.Context, request *sdk.LoadRequest) (*sdk.LoadReply, error) {
	return specdir.Load(ctx, request, func(reader *specdir.Reader, reply *sdk.LoadReply) error {
		home, _ := reader.Home(toolFolder)
		all := project{Reader: reader, byID: map[string]*track{}}
		all.addFolders(path.Join(home, "tracks"), false)
		all.addFolders(path.Join(home, "archive"), true)
		all.addFolders(path.Join(home, "tracks/archive"), true)
		all.readRegistry(reader.List(home).File("tracks.md"))
		reply.Folders = []string{home}
		return tasklist.ReadAll(ctx, reader, reply, len(all.tracks), func(spec *tasklist.Spec, index int) {
			all.readTrack(spec, all.tracks[index])
		})
	})
}

type project struct {
	*specdir.Reader
	tracks []*track
	byID   map[string]*track
	// registry is the path of the list of tracks, and current the first unfinished track in it.
	registry string
	current  *track
}

type track struct {
	id string
	// folder is empty for a track that only the list has.
	folder   string
	archived bool
	// listed is its entry in the list. The line is 0 if it has none.
	listed entry
}

type entry struct {
	title string
	box   textfile.Box
	line  int
}

func (p *project) addFolders(parent string, archived bool) {
	for _, folder := range p.List(parent).Folders() {
		id := path.Base(folder)
		if id == "archive" {
			continue
		}
		for p.byID[id] != nil {
			id = "archive/" + id
		}
		p.add(&track{id: id, folder: folder, archived: archived})
	}
}

func (p *project) add(added *track) {
	p.byID[added.id] = added
	p.tracks = append(p.tracks, added)
}

var (
	trackLink  = lazy.Regexp(`(?:tracks|archive)/(?:archive/)?([\pL\pN][\pL\pN_.-]*)`)
	trackLabel = lazy.Regexp(`^[*_ ]*(?i:track)\b[*_ ]*[:：]?[*_ ]*`)
	linkText   = lazy.Regexp(`\[([^\]]*)\]\([^)]*\)`)
)

// readRegistry reads entries such as "- [ ] **Track: Title**", each with a link to its folder in that line or below.
func (p *project) readRegistry(file string) {
	if p.registry = file; file == "" {
		return
	}
	text, err := p.Markdown(file)
	if err != nil {
		p.Diagnostics = append(p.Diagnostics, textfile.Problem(file, err))
	}
	var open entry
	for line := range textfile.MarkdownLines(text) {
		isIndented := len(line.Text) > 0 && (line.Text[0] == ' ' || line.Text[0] == '\t')
		if box, isBox := line.Box(); isBox && (box.Done() || box.Open()) && (!isIndented || trackLabel().Match(box.Text)) {
			p.list(open, "")
			title := linkText().ReplaceAllString(trackLabel().ReplaceAllString(string(box.Text), ""), "$1")
			title, _, _ = strings.Cut(strings.TrimLeft(title, "*"), "**")
			open = entry{title: strings.TrimSpace(title), box: textfile.Box{Mark: box.Mark}, line: line.Number}
		}
		if link := trackLink().FindSubmatch(line.Text); link != nil && !line.Hidden() {
			p.list(open, string(link[1]))
			open = entry{}
		}
	}
	p.list(open, "")
}

// list gives a track its entry. One with no link goes by its title.
func (p *project) list(listed entry, id string) {
	if listed.line == 0 {
		return
	}
	id = cmp.Or(id, strings.ReplaceAll(specdir.StatusWords(listed.title), " ", "_"), "track")
	if p.byID[id] == nil {
		p.add(&track{id: id})
	}
	found := p.byID[id]
	found.listed = listed
	isAhead := p.current == nil || listed.box.Mark == '~' && p.current.listed.box.Mark != '~'
	if isAhead && !listed.box.Done() && !found.archived && found.folder != "" {
		p.current = found
	}
}
