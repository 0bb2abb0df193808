// Package speckit reads GitHub Spec Kit projects: a folder for each feature, with
// its specification and a list of tasks in phases.
package speckit

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/jsonwalk"
	"github.com/spectool/spectool/sdk/parallel"
	"github.com/spectool/spectool/sources/internal/specdir"
	"github.com/spectool/spectool/sources/internal/tasklist"
)

const (
	toolFolder  = ".specify"
	specsFolder = "specs"
)

// New returns the source.
func New() sdk.Source { return source{} }

type source struct{}

func (source) Describe() sdk.SourceInfo {
	return sdk.SourceInfo{
		Name:        "speckit",
		Description: "Spec Kit features and their tasks",
		Provides:    specdir.Content | sdk.ContentRequirements,
		Markers:     []string{toolFolder, "specs/[0-9]*/spec.md", "specs/00[0-9]*/tasks.md"},
		Roots:       []string{toolFolder},
		Options:     []sdk.Option{specdir.FolderOption("the folder of features", specsFolder), tasklist.OrderOption()},
		PlansTasks:  true,
		Codes:       tasklist.Codes(),
	}
}

func (source) Load(ctx context.Context, request *sdk.LoadRequest) (*sdk.LoadReply, error) {
	return specdir.Load(ctx, request, func(reader *specdir.Reader, reply *sdk.LoadReply) error {
		_, err := reader.Files.Stat(toolFolder)
		all := project{Reader: reader, installed: err == nil, ids: map[string]string{}}
		all.readCurrent()
		for _, home := range all.homes() {
			before := len(all.features)
			if err := all.search(ctx, home, reader.List(home).Folders(), true); err != nil {
				return err
			}
			if len(reply.Folders) == 0 || len(all.features) > before {
				reply.Folders = append(reply.Folders, home)
			}
		}
		all.nameFeatures()
		reply.Omitted = all.omitted
		return tasklist.ReadAll(ctx, reader, reply, len(all.features), func(spec *tasklist.Spec, index int) {
			all.readFeature(spec, all.features[index])
		})
	})
}

type project struct {
	*specdir.Reader
	// installed says that the tool's own folder is there.
	installed bool
	features  []feature
	omitted   []sdk.Omission
	// ids gives a feature's id by its folder's name, and by its number if no other has that.
	ids map[string]string
	// current is the folder of the feature that the tool is set to.
	current string
}

type feature struct {
	specdir.Folder
	id string
	// home is the folder of features that it was found in.
	home string
}

// homes returns the folders of features: the one that the user named, or else the usual two and that of the current feature.
func (p *project) homes() []string {
	home, isNamed := p.Home(specsFolder)
	homes := []string{home}
	if isNamed {
		return homes
	}
	for _, other := range []string{toolFolder + "/specs", path.Dir(p.current)} {
		info, err := p.Files.Stat(other)
		// One may be a link to another, or a group within it.
		isKnown := func(known string) bool {
			knownInfo, knownErr := p.Files.Stat(known)
			return strings.HasPrefix(other+"/", known+"/") || knownErr == nil && os.SameFile(info, knownInfo)
		}
		if err == nil && other != "." && filepath.IsLocal(other) && !slices.ContainsFunc(homes, isKnown) {
			homes = append(homes, other)
		}
	}
	return homes
}

// search finds the features among some folders and, if they may be groups, within them.
func (p *project) search(ctx context.Context, home string, paths []string, mayGroup bool) error {
	folders := make([]specdir.Folder, len(paths))
	readers := make([]specdir.Reader, len(paths))
	err := parallel.Each(ctx, len(paths), func(head *[4 << 10]byte, i int) {
		readers[i] = p.Fork(nil)
		if folders[i] = readers[i].List(paths[i]); p.isForeign(folders[i], head[:]) {
			folders[i].Entries = nil
		}
	})
	var below []string
	for i, folder := range folders {
		p.Diagnostics = append(p.Diagnostics, readers[i].Diagnostics...)
		name := path.Base(folder.Path)
		switch numbered := number(name) != ""; {
		case (folder.File("spec.md") != "" || folder.File("tasks.md") != "") && (numbered || p.installed):
			p.features = append(p.features, feature{Folder: folder, home: home})
		case numbered && (folder.Unreadable || folder.File("plan.md") != ""):
			reason := "has neither a spec.md nor a tasks.md that can be read"
			p.omitted = append(p.omitted, sdk.Omission{Reference: name, Reason: reason, Fix: "add " + folder.Path + "/spec.md"})
		case !numbered && mayGroup:
			for _, inner := range folder.Folders() {
				if number(path.Base(inner)) != "" {
					below = append(below, inner)
				}
			}
		}
	}
	if err != nil || len(below) == 0 {
		return err
	}
	return p.search(ctx, home, below, false)
}

// isForeign reports whether a folder is another tool's, which keeps a status in
// frontmatter. Spec Kit keeps none.
func (p *project) isForeign(folder specdir.Folder, space []byte) bool {
	if folder.File("spec.md") == "" && folder.File("tasks.md") == "" {
		return false
	}
	return p.hasStatus(folder.File("readme.md"), space) || !p.installed && p.hasStatus(folder.File("spec.md"), space)
}

func (p *project) hasStatus(file string, space []byte) bool {
	if file == "" {
		return false
	}
	head, _, _ := p.Files.Head(file, space) // whichever source claims the folder reports its faults
	block, found := strings.CutPrefix(strings.TrimSpace(string(head)), "---")
	block, _, _ = strings.Cut(block, "\n---")
	return found && strings.Contains(strings.ToLower(block), "\nstatus:")
}

// number returns the digits, or the timestamp, that start a folder's name.
func number(name string) string {
	const (
		digits = "0123456789"
		stamp  = "20060102-150405"
	)
	if len(name) > len(stamp) && name[8] == '-' && strings.Trim(name[:8]+name[9:len(stamp)], digits) == "" {
		return name[:len(stamp)]
	}
	return name[:len(name)-len(strings.TrimLeft(name, digits))]
}

func (p *project) nameFeatures() {
	for i := range p.features {
		feature := &p.features[i]
		name := path.Base(feature.Path)
		feature.id = name
		if p.ids[name] != "" {
			feature.id = strings.TrimPrefix(feature.Path, specsFolder+"/")
			continue
		}
		p.ids[name] = name
	}
	numbers := map[string][]string{}
	for _, feature := range p.features {
		key := number(path.Base(feature.Path))
		numbers[key] = append(numbers[key], feature.id)
	}
	for key, ids := range numbers {
		if len(ids) == 1 && key != "" {
			p.ids[key] = ids[0]
		}
	}
}

// readCurrent takes a damaged file as naming no feature, since the tool rewrites it at will.
func (p *project) readCurrent() {
	text, err := p.Files.Text(toolFolder+"/feature.json", sdk.LimitFrontmatterBytes)
	if err != nil {
		return
	}
	var cursor jsonwalk.Cursor
	cursor.Reset(text, p.Request.Limits)
	for key := range cursor.Members() {
		if string(key) == "feature_directory" {
			p.current = path.Clean(strings.ReplaceAll(cursor.Text(), `\`, "/"))
		}
	}
}
