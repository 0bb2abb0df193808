package rust

import (
	"slices"
	"strings"

	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

// use reads a "use" statement, and returns its last token.
func (p *parser) use(keyword int) int {
	if next := p.Kind(keyword + 1); next != scan.Word && next != scan.Scope && next != '{' {
		return keyword
	}
	template := reference{module: p.groups.Current.module, line: p.LineOf(keyword), public: p.isPublic(keyword)}
	var paths []*reference
	end := p.useTree(keyword+1, template, 0, &paths)
	p.addUse(paths)
	return end - 1
}

func (p *parser) isPublic(keyword int) bool {
	return p.Is(keyword-1, "pub") || p.Kind(keyword-1) == ')' && p.Is(p.Partner(keyword-1)-1, "pub")
}

// useTree adds the paths of the tree at a token to those of its prefix, and
// returns the token after the tree.
func (p *parser) useTree(at int, path reference, depth int, paths *[]*reference) int {
	path.segments = slices.Clone(path.segments)
	if p.Kind(at) == scan.Scope {
		path.segments = append(path.segments, externalRoot)
		at++
	}
	for ; p.Kind(at) == scan.Word && len(path.segments) < longestPath; at += 2 {
		if p.Is(at, "r") && p.Kind(at+1) == '#' {
			at += 2
		}
		name := p.Copy(at)
		if name == "$crate" {
			name = "crate"
		}
		if name != "self" || len(path.segments) == 0 {
			path.segments = append(path.segments, name)
		}
		if p.Kind(at+1) == scan.Scope {
			continue
		}
		path.local = path.segments[len(path.segments)-1]
		if p.Is(at+1, "as") {
			at += 2
			path.local = p.Copy(at)
		}
		*paths = append(*paths, &path)
		return at + 1
	}
	switch {
	case p.Kind(at) == '*' && len(path.segments) > 0:
		path.local = project.Everything
		*paths = append(*paths, &path)
	case p.Kind(at) == '{' && depth < longestPath:
		for inner := at + 1; inner < p.Partner(at); inner++ {
			inner = p.useTree(inner, path, depth+1, paths)
		}
	default:
		return at
	}
	return p.Next(at)
}

func (p *parser) externCrate(keyword int) int {
	name := keyword + 2
	path := &reference{
		module: p.groups.Current.module, segments: []string{externalRoot, p.Copy(name)},
		local: p.Copy(name), line: p.LineOf(keyword), public: true,
	}
	if p.Is(name, "self") {
		path.segments = []string{"crate"}
	}
	if p.Is(name+1, "as") {
		path.local = p.Copy(name + 2)
	}
	p.addUse([]*reference{path})
	return name
}

func (p *parser) addUse(paths []*reference) {
	p.unit.uses = append(p.unit.uses, paths)
	for _, path := range paths {
		if path.local == project.Everything {
			path.module.globs = append(path.module.globs, path)
		} else if !p.groups.Current.inBody || path.module.aliases[path.local] == nil {
			path.module.aliases[path.local] = path
		}
	}
}

// mention notes a path outside "use" that may start at a module or a crate.
func (p *parser) mention(at int) int {
	written, after := p.Path(at)
	key := mention{p.groups.Current.module, strings.TrimPrefix(written, "$")}
	if p.Kind(at-1) != '.' && !scan.IsCapital(written[0]) && after > at+1 && !p.mentioned[key] {
		p.mentioned[key] = true
		segments := strings.SplitN(key.path, "::", longestPath)
		segments[len(segments)-1], _, _ = strings.Cut(segments[len(segments)-1], ".")
		p.unit.mentions = append(p.unit.mentions, &reference{module: key.module, segments: segments, line: p.LineOf(at)})
	}
	return after - 1
}
