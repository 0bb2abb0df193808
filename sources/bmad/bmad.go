// Package bmad reads BMAD projects: one YAML file with the status of each epic
// and story, and a Markdown file for each story that has been written out.
package bmad

import (
	"bytes"
	"cmp"
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/frontmatter"
	"github.com/spectool/spectool/sdk/lazy"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/specdir"
	"github.com/spectool/spectool/sources/internal/tasklist"
)

const (
	usualFolder = "_bmad-output/implementation-artifacts"
	statusName  = "sprint-status.yaml"
	configFile  = "_bmad/bmm/config.yaml"
)

// olderFolders are where earlier releases kept the status file.
var olderFolders = []string{"docs/sprint-artifacts", "docs/stories", "docs"}

// New returns the source.
func New() sdk.Source { return source{} }

type source struct{}

func (source) Describe() sdk.SourceInfo {
	markers := []string{usualFolder + "/" + statusName, configFile}
	for _, folder := range olderFolders {
		markers = append(markers, folder+"/"+statusName)
	}
	return sdk.SourceInfo{
		Name:        "bmad",
		Description: "BMAD epics, stories and their tasks",
		Provides:    specdir.Content,
		Markers:     markers,
		Roots:       markers,
		Options:     []sdk.Option{specdir.FolderOption("the folder that holds "+statusName, usualFolder), tasklist.OrderOption()},
		Codes:       tasklist.Codes(),
	}
}

func (source) Load(ctx context.Context, request *sdk.LoadRequest) (*sdk.LoadReply, error) {
	return specdir.Load(ctx, request, func(reader *specdir.Reader, reply *sdk.LoadReply) error {
		all := project{Reader: reader, ids: map[string]string{}}
		if !all.readStatusFile() {
			return nil
		}
		all.readEpicFiles()
		reply.Folders = all.folders
		err := tasklist.ReadAll(ctx, reader, reply, len(all.entries), func(spec *tasklist.Spec, index int) {
			all.readEntry(spec, all.entries[index])
		})
		if err == nil && tasklist.ImpliesOrder(request) {
			order(all.entries, reply)
		}
		return err
	})
}

type project struct {
	*specdir.Reader
	statusFile string
	entries    []entry
	// lastEpic is the key of the epic that was read last. A story whose number names no epic belongs to it.
	lastEpic string
	// ids gives the key of each entry by that key, and of each story by its number.
	ids map[string]string
	// folders holds the files of stories, which storyFiles gives by their names in lower case.
	folders    []string
	storyFiles map[string]string
	// planning is the folder of the epics' documents, and sections holds what those say, by the key of an epic or a story's number.
	planning string
	sections map[string]*section
}

// entry is an epic or a story in the status file.
type entry struct {
	key, status string
	line        int
	// number is a story's, such as "2.3", and epic the key of its epic. Either may be empty.
	number, epic string
}

func (e entry) isEpic() bool { return epicKey().MatchString(e.key) }

var (
	epicKey  = lazy.Regexp(`^(?:[a-z]+-)?epic-[^-]+$`)
	storyKey = lazy.Regexp(`^([^-]+)-([0-9]+(?:\.[0-9]+)?[a-z]?)(?:-|$)`)
	// statusBlock matches the mapping of statuses, up to the next key at the top.
	statusBlock  = lazy.Regexp(`(?m)^["']?development_status["']?\s*:.*\n((?:[ \t#].*\n?|\n)*)`)
	entryIndent  = lazy.Regexp(`(?m)^[ \t]+([^\s:-]+-[^\s:]+:)`)
	nestedStatus = lazy.Regexp(`\bstatus: *["']?([\w-]+)`)
)

// readStatusFile goes line by line, since people add free text to the file that is not valid YAML.
func (p *project) readStatusFile() (found bool) {
	config := p.Data(configFile)
	home, isNamed := p.Home(usualFolder)
	candidates := []string{home}
	if !isNamed {
		candidates = append([]string{cmp.Or(setting(config, "implementation_artifacts"), home), home}, olderFolders...)
	}
	var text []byte
	for _, folder := range candidates {
		var err error
		p.statusFile = path.Join(folder, statusName)
		if text, err = p.Markdown(p.statusFile); err == nil {
			break
		} else if !textfile.Absent(err) {
			p.Diagnostics = append(p.Diagnostics, textfile.Problem(p.statusFile, err))
			return false
		}
	}
	if text == nil {
		return false
	}
	block := statusBlock().FindSubmatchIndex(text)
	if block == nil {
		fault := &textfile.SyntaxError{Line: 1, Cause: `there is no "development_status", with a line for each epic and story`}
		p.Diagnostics = append(p.Diagnostics, textfile.Problem(p.statusFile, fault))
		return false
	}
	linesBefore := bytes.Count(text[:block[2]], []byte("\n"))
	statuses := bytes.ReplaceAll(text[block[2]:block[3]], []byte(`"`), nil)
	// A key with a hyphen is an epic or a story, at any indent.
	for _, field := range specdir.LooseFields(entryIndent().ReplaceAll(statuses, []byte(" $1"))) {
		p.addEntry(field, linesBefore+field.Line)
	}
	home = path.Dir(p.statusFile)
	p.planning = cmp.Or(setting(config, "planning_artifacts"), path.Join(home, "../planning-artifacts"))
	p.listStories(home, path.Join(home, "stories"), setting(text, "story_location"))
	return true
}

func (p *project) addEntry(field frontmatter.Field, line int) {
	added := entry{key: strings.Trim(field.Key, "'"), status: field.Text(), line: line}
	if match := nestedStatus().FindStringSubmatch(added.status); match != nil {
		added.status = match[1]
	}
	if added.key == "" || strings.HasSuffix(added.key, "-retrospective") {
		return
	}
	if p.ids[added.key] == added.key {
		fault := &textfile.SyntaxError{Line: line, Cause: "the key " + added.key + " is repeated, and only its first line counts"}
		p.Diagnostics = append(p.Diagnostics, textfile.Problem(p.statusFile, fault))
		return
	}
	if match := storyKey().FindStringSubmatch(added.key); match != nil && !added.isEpic() {
		if added.epic = "epic-" + match[1]; p.ids[added.epic] == "" {
			added.epic = cmp.Or(p.lastEpic, added.epic)
		}
		// The first story with a number keeps it.
		if number := match[1] + "." + match[2]; p.ids[number] == "" {
			added.number = number
			p.ids[number] = added.key
		}
	}
	if added.isEpic() {
		p.lastEpic = added.key
	}
	p.ids[added.key] = added.key
	p.entries = append(p.entries, added)
}

// setting returns the folder that a line of a YAML file names, if that lies in the project.
func setting(yaml []byte, key string) string {
	fields := frontmatter.Document{Fields: specdir.LooseFields(yaml)}
	folder := strings.TrimPrefix(strings.ReplaceAll(fields.Get(key).Text(), `\`, "/"), "{project-root}/")
	if !filepath.IsLocal(folder) || strings.Contains(folder, "{") {
		return ""
	}
	return path.Clean(folder)
}

func (p *project) listStories(folders ...string) {
	p.storyFiles = map[string]string{}
	for _, folder := range folders {
		if folder == "" || slices.Contains(p.folders, folder) {
			continue
		}
		entries := p.List(folder).Entries
		// "docs" holds much more than stories.
		if len(entries) > 0 && folder != "docs" {
			p.folders = append(p.folders, folder)
		}
		for _, file := range entries {
			if name, isMarkdown := strings.CutSuffix(strings.ToLower(file.Name()), ".md"); isMarkdown {
				p.storyFiles[name] = path.Join(folder, file.Name())
			}
		}
	}
}

// order lets a story in the backlog wait for the nearest one above that is still to be built. In an epic
// that has begun, only the stories of that epic count. A story in review is built, and holds up nothing.
func order(entries []entry, reply *sdk.LoadReply) {
	nodes := map[string]*sdk.Node{}
	for i := range reply.Nodes {
		nodes[reply.Nodes[i].ID] = &reply.Nodes[i]
	}
	hasBegun := map[string]bool{}
	var earlier entry
	for _, story := range entries {
		node := nodes[story.key]
		status := specdir.StatusWords(node.Status)
		if story.isEpic() {
			hasBegun[story.key] = status != "backlog"
			continue
		}
		if status == "backlog" && earlier.key != "" && story.epic != "" && (earlier.epic == story.epic || !hasBegun[story.epic]) {
			reply.Edges = append(reply.Edges, sdk.Edge{From: story.key, To: earlier.key, Kind: sdk.Follows, File: node.File, Line: node.Line})
		}
		hasBegun[story.epic] = hasBegun[story.epic] || status != "backlog"
		if !node.State.Finished() && node.Hold == "" && status != "review" && story.epic != "" {
			earlier = story
		}
	}
}
