package project

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/parallel"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/ignore"
)

// visit is the listing of one folder.
type visit struct {
	tree     *Project
	folder   *Folder
	skipped  bool
	children []*Folder
	links    []string
	problems []sdk.Diagnostic
}

// Walk lists the files whose names isSource accepts. It follows no links.
func Walk(ctx context.Context, request *sdk.LoadRequest, isSource func(name string) bool) (*Project, error) {
	options, err := readOptions(request)
	if err != nil {
		return nil, err
	}
	p := &Project{
		Root: filepath.ToSlash(request.Root), Reader: textfile.NewReader(request), Options: options,
		WantsUses: request.Want.Any(sdk.ContentUses | sdk.ContentReach), WantsOutlines: request.Want.Any(sdk.ContentOutlines),
		WantsReach: request.Want.Any(sdk.ContentReach),
		isSource:   isSource, limits: request.Limits, deleted: entriesOf(request.Deleted),
		folders: map[string]*Folder{}, probed: map[string]bool{}, assets: map[string]*File{},
		unopened: map[string]*Folder{}, links: map[string]string{},
	}
	entries, err := p.Reader.Dir(".")
	if err != nil {
		return nil, err
	}
	root := &Folder{Path: ".", entries: entries, scope: ignore.Above(ctx, p.Reader, p.Root)}
	for level := []visit{{tree: p, folder: root}}; len(level) > 0; {
		if err := parallel.Each(ctx, len(level), func(_ *struct{}, index int) { level[index].list() }); err != nil {
			return nil, err
		}
		var next []visit
		for index := range level {
			next = p.collect(&level[index], next)
		}
		level = next
		if len(p.Files) > request.Limits.Of(sdk.LimitNodes) {
			return nil, request.Limits.Exceeded(sdk.LimitNodes)
		}
	}
	slices.SortFunc(p.Files, func(a, b *File) int { return strings.Compare(a.Path, b.Path) })
	p.files = make(map[string]*File, len(p.Files))
	for index, file := range p.Files {
		p.files[file.Path] = file
		file.Index = index
	}
	for _, folder := range p.folders {
		for index := 0; folder.OnDemand && index < len(folder.Files); index++ {
			p.files[folder.Files[index].Path] = folder.Files[index]
		}
	}
	for _, folder := range p.Folders {
		p.checkSubmodules(folder)
	}
	return p, nil
}

// collect records a visit, and appends those that follow from it.
func (p *Project) collect(done *visit, next []visit) []visit {
	p.Diagnostics = append(p.Diagnostics, done.problems...)
	if done.skipped {
		return next
	}
	p.folders[done.folder.Path] = done.folder
	if !done.folder.OnDemand {
		p.Folders = append(p.Folders, done.folder)
		p.Files = append(p.Files, done.folder.Files...)
	}
	for _, link := range done.links {
		p.addLink(done.folder, link)
	}
	for _, child := range done.children {
		if child.OnDemand {
			p.unopened[child.Path] = child
		} else {
			next = append(next, visit{tree: p, folder: child})
		}
	}
	return next
}

// open lists a folder that is opened on demand, now that an import leads into it.
func (p *Project) open(folder *Folder) {
	delete(p.unopened, folder.Path)
	opened := visit{tree: p, folder: folder}
	opened.list()
	p.collect(&opened, nil)
	for _, file := range folder.Files {
		p.files[file.Path] = file
	}
}

func (v *visit) list() {
	folder := v.folder
	if v.skipped = !v.enter(); v.skipped {
		return
	}
	v.tree.deleted.restore(folder)
	for _, entry := range folder.entries {
		switch name := entry.Name(); {
		case entry.IsDir():
			v.addChild(name)
		case entry.Type()&fs.ModeSymlink != 0:
			if link := folder.Join(name); !isInstalled(name) && !v.leavesOut(link, false) && !v.leavesOut(link, true) {
				v.links = append(v.links, link)
			}
		case entry.Type().IsRegular() && v.tree.isSource(name):
			if file := folder.Join(name); !v.leavesOut(file, false) {
				_, isDeleted := entry.(deletedEntry)
				folder.Files = append(folder.Files, &File{Index: unlisted, Path: file, Folder: folder, Deleted: isDeleted})
			}
		case v.tree.isSource(name) && !folder.OnDemand && !v.leavesOut(folder.Join(name), false):
			v.fail(folder.Join(name), errors.New("not a regular file"))
		}
	}
}

// enter reads the folder's entries and rules, and reports whether it is to be scanned.
func (v *visit) enter() bool {
	folder := v.folder
	tree := v.tree
	var err error
	if folder.Parent != nil {
		if strings.Count(folder.Path, "/") >= tree.limits.Of(sdk.LimitNesting) {
			v.fail(folder.Path, tree.limits.Exceeded(sdk.LimitNesting))
			return false
		}
		folder.entries, err = tree.Reader.Dir(folder.Path)
		v.fail(folder.Path, err)
		wasDeleted := errors.Is(err, fs.ErrNotExist) && tree.deleted[folder.Path] != nil
		if err != nil && !wasDeleted || folder.isMadeByTool() {
			return false
		}
		if folder.isOutput() {
			// Many projects keep their build scripts in "build". Git tells those from its output.
			folder.OnDemand = true
			if path.Base(folder.Path) != "build" || !v.isTracked(folder.Path) {
				return false
			}
		}
	}
	if folder.Has(".git") {
		if folder.scope = folder.scope.Repository(folder.Path); folder.scope == nil {
			return false
		}
		folder.ignored = false
	}
	if folder.Has(".gitignore") && !folder.ignored {
		folder.scope, err = folder.scope.WithRules(folder.Path)
		v.fail(folder.Join(".gitignore"), err)
	}
	return true
}

func (v *visit) addChild(name string) {
	folder := v.folder
	target := v.folder.Join(name)
	if v.tree.Options.excludes(target) || isInstalled(name) {
		return
	}
	ignored := folder.scope.Ignores(target, true)
	if ignored && !v.isTracked(target) {
		return
	}
	child := &Folder{Path: target, Parent: folder, OnDemand: folder.OnDemand || folder.isOnDemand(name), scope: folder.scope, ignored: ignored}
	if ignored {
		child.scope = child.scope.WithAllIgnored()
	}
	v.children = append(v.children, child)
}

func (v *visit) leavesOut(target string, isFolder bool) bool {
	return v.tree.Options.excludes(target) || v.folder.scope.Ignores(target, isFolder) && !v.isTracked(target)
}

func (v *visit) isTracked(target string) bool {
	tracked, err := v.folder.scope.Tracks(target)
	if err != nil {
		v.tree.indexFailure.CompareAndSwap(nil, &err)
	}
	return tracked
}

// fail reports an error, unless it is only that the path has gone since it was listed.
func (v *visit) fail(path string, err error) {
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		v.problems = append(v.problems, textfile.Problem(path, err))
	}
}
