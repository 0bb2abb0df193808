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
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/ignore"
	"github.com/spectool/spectool/sources/internal/parallel"
)

// visit is the listing of one folder.
type visit struct {
	folder   *Folder
	skipped  bool
	children []*Folder
	problems []sdk.Diagnostic
}

// Walk lists the files whose names isSource accepts. It follows no links.
func Walk(ctx context.Context, request *sdk.LoadRequest, isSource func(name string) bool) (*Project, error) {
	p := &Project{
		Root: filepath.ToSlash(request.Root), Reader: textfile.NewReader(request),
		folders: map[string]*Folder{}, probed: map[string]bool{},
	}
	entries, err := p.Reader.Dir(".")
	if err != nil {
		return nil, err
	}
	deleted := entriesOf(request.Deleted)
	level := []visit{{folder: &Folder{Path: ".", entries: entries}}}
	for depth := 0; len(level) > 0; depth++ {
		err := parallel.Each(ctx, len(level), func(_ *struct{}, index int) {
			if depth > request.Limits.Of(sdk.LimitNesting) {
				level[index].fail(level[index].folder.Path, request.Limits.Exceeded(sdk.LimitNesting))
				level[index].skipped = true
				return
			}
			level[index].list(p.Reader, isSource, deleted)
		})
		if err != nil {
			return nil, err
		}
		level = p.collect(level)
		if len(p.Files) > request.Limits.Of(sdk.LimitNodes) {
			return nil, request.Limits.Exceeded(sdk.LimitNodes)
		}
	}
	slices.SortFunc(p.Files, func(a, b *File) int { return strings.Compare(a.Path, b.Path) })
	p.files = make(map[string]*File, len(p.Files))
	for index, file := range p.Files {
		file.Index, p.files[file.Path] = index, file
	}
	return p, nil
}

func (p *Project) collect(level []visit) (next []visit) {
	for _, done := range level {
		p.Diagnostics = append(p.Diagnostics, done.problems...)
		if done.skipped {
			continue
		}
		p.Folders, p.folders[done.folder.Path] = append(p.Folders, done.folder), done.folder
		p.Files = append(p.Files, done.folder.Files...)
		for _, child := range done.children {
			next = append(next, visit{folder: child})
		}
	}
	return next
}

func (v *visit) list(reader *textfile.Reader, isSource func(name string) bool, deleted deletedEntries) {
	folder := v.folder
	if folder.Parent != nil {
		var err error
		folder.entries, err = reader.Dir(folder.Path)
		v.fail(folder.Path, err)
		wasDeleted := errors.Is(err, fs.ErrNotExist) && deleted[folder.Path] != nil
		if v.skipped = err != nil && !wasDeleted || folder.isGenerated(); v.skipped {
			return
		}
	}
	v.readRules(reader)
	deleted.restore(folder)
	for _, entry := range folder.entries {
		switch name := entry.Name(); {
		case entry.IsDir():
			if child := folder.Join(name); !isForeign(name) && !folder.ignores(child, true) {
				v.children = append(v.children, &Folder{Path: child, Parent: folder})
			}
		case entry.Type().IsRegular() && isSource(name):
			if file := folder.Join(name); !folder.ignores(file, false) {
				_, isDeleted := entry.(deletedEntry)
				folder.Files = append(folder.Files, &File{Path: file, Folder: folder, Deleted: isDeleted})
			}
		}
	}
}

func (v *visit) readRules(reader *textfile.Reader) {
	var rules []byte
	if v.folder.Has(".git") {
		// Most repositories have no rules there, and a linked work tree has no such folder.
		rules, _ = reader.Text(v.folder.Join(".git/info/exclude"), sdk.LimitSourceFileBytes)
	}
	if v.folder.Has(".gitignore") {
		file := v.folder.Join(".gitignore")
		text, err := reader.Text(file, sdk.LimitSourceFileBytes)
		v.fail(file, err)
		rules = append(append(rules, '\n'), text...)
	}
	if len(rules) > 0 {
		v.folder.rules = ignore.Parse(rules)
	}
}

// fail reports an error, unless it is only that the path has gone since it was listed.
func (v *visit) fail(path string, err error) {
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		v.problems = append(v.problems, textfile.Problem(path, err))
	}
}

// ignores applies the .gitignore files from this folder up; the nearest decides.
func (f *Folder) ignores(target string, isFolder bool) bool {
	for folder := f; folder != nil; folder = folder.Parent {
		relative := target
		if folder.Parent != nil {
			relative = target[len(folder.Path)+1:]
		}
		if ignored, decided := folder.rules.Match(relative, isFolder); decided {
			return ignored
		}
	}
	return false
}

// isForeign reports whether a folder of this name never holds the project's own code.
func isForeign(name string) bool {
	switch name {
	case "node_modules", "bower_components", "jspm_packages", "vendor", "_vendor", "testdata",
		"__pycache__", "site-packages", "Pods", "Carthage", "DerivedData":
		return true
	default:
		return strings.HasPrefix(name, ".") || strings.HasSuffix(name, ".egg-info")
	}
}

func isOutputName(name string) bool {
	switch name {
	case "build", "_build", "dist", "out", "target", "obj", "coverage", "htmlcov", "_site", "storybook-static", "venv":
		return true
	default:
		return false
	}
}

// isGenerated spots what a tool made: by the tool's own marker, or by a name such
// as "build" at the top of a project, unless the folder is plainly a package.
func (f *Folder) isGenerated() bool {
	if slices.ContainsFunc([]string{"pyvenv.cfg", "conda-meta", "CACHEDIR.TAG", "CMakeCache.txt"}, f.Has) {
		return true
	}
	return isOutputName(path.Base(f.Path)) && f.Parent.startsProject() &&
		!f.Has("__init__.py") && !f.Has("mod.rs") && !f.Has("Cargo.toml") && !f.hasExtension(".go")
}

func (f *Folder) startsProject() bool {
	return f.Parent == nil || f.hasExtension(".csproj") || slices.ContainsFunc([]string{
		"package.json", "Cargo.toml", "pyproject.toml", "setup.py", "pom.xml", "build.gradle", "build.gradle.kts",
		"build.sbt", "pubspec.yaml", "composer.json", "Gemfile", "Package.swift",
	}, f.Has)
}

func (f *Folder) hasExtension(extension string) bool {
	return slices.ContainsFunc(f.entries, func(entry fs.DirEntry) bool { return strings.HasSuffix(entry.Name(), extension) })
}
