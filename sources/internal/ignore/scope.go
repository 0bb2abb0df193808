package ignore

import (
	"bytes"
	"context"
	"path"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

// Scope is the rules that git applies in one folder. Paths are relative to the
// project's root. It is safe for concurrent use.
type Scope struct {
	outer      *Scope
	repository *repository
	rules      *Rules
	// start is the length of the rules' folder and its slash, from the repository's top.
	start int
}

// Above returns the scope that the folders above a project's root give it. It is
// empty if they ignore the root itself, since the user has asked about that.
func Above(ctx context.Context, reader *textfile.Reader, root string) *Scope {
	empty := &Scope{repository: &repository{ctx: ctx, reader: reader, root: root}}
	names := strings.Split(root, "/")
	top := "."
	for depth := range names {
		if _, err := reader.Stat(path.Join(top, ".git")); err != nil {
			top = path.Join(top, "..")
			continue
		}
		if depth == 0 {
			break
		}
		scope := empty.open(top)
		folder := ""
		scope.repository.lead = path.Join(names[len(names)-depth:]...) + "/"
		for _, name := range names[len(names)-depth:] {
			text, _ := read(reader, path.Join(top, ".gitignore"))
			scope = scope.with(text, len(folder))
			if scope.matches(folder+name, true) {
				return empty
			}
			folder = folder + name + "/"
			top = path.Dir(top)
		}
		return scope
	}
	return empty
}

// Repository returns the scope of a folder that has a ".git", where no outer rule
// applies. It returns nil for another work tree of a repository around it.
func (s *Scope) Repository(folder string) *Scope {
	inner := s.open(folder)
	for outer := s.repository; outer != nil; outer = outer.outer {
		if outer.commonFolder == inner.repository.commonFolder && inner.repository.gitFolder != outer.gitFolder {
			return nil
		}
	}
	if folder != "." {
		inner.repository.start = len(folder) + 1
	}
	return inner
}

func (s *Scope) open(top string) *Scope {
	opened := s.repository.open(top)
	return (&Scope{repository: opened}).with(opened.excludes(), 0)
}

// WithRules adds the folder's .gitignore.
func (s *Scope) WithRules(folder string) (*Scope, error) {
	const name = ".gitignore"
	file := path.Join(folder, name)
	text, err := read(s.repository.reader, file)
	return s.with(text, len(s.repository.fromTop(file))-len(name)), err
}

// WithAllIgnored returns the scope inside an ignored folder, where only tracked files count.
func (s *Scope) WithAllIgnored() *Scope { return s.with([]byte("*"), 0) }

func (s *Scope) with(text []byte, start int) *Scope {
	if len(text) == 0 {
		return s
	}
	if s.repository.ignoresCase {
		text = bytes.ToLower(text)
	}
	return &Scope{outer: s, repository: s.repository, rules: Parse(text), start: start}
}

// Ignores reports whether the rules match a path, tracked or not. The nearest rules decide.
func (s *Scope) Ignores(target string, isFolder bool) bool {
	return s.matches(s.repository.fromTop(target), isFolder)
}

func (s *Scope) matches(fromTop string, isFolder bool) bool {
	for scope := s; scope != nil; scope = scope.outer {
		relative := fromTop[scope.start:]
		if s.repository.ignoresCase {
			relative = strings.ToLower(relative)
		}
		if ignored, decided := scope.rules.Match(relative, isFolder); decided {
			return ignored
		}
	}
	return false
}

// Tracks reports whether git's index has the path, or a file below it.
func (s *Scope) Tracks(target string) (bool, error) {
	return s.repository.tracks(s.repository.fromTop(target))
}

// read gives no warning of bytes that are not UTF-8, as git compares bytes.
func read(reader *textfile.Reader, file string) ([]byte, error) {
	raw, err := reader.Bytes(file, sdk.LimitSourceFileBytes, nil)
	return textfile.Decode(raw), err
}
