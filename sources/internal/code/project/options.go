package project

import (
	"fmt"
	"path"
	"strings"
	"sync/atomic"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/spectool/spectool/sdk"
)

// The names of the source's options.
const (
	OptionExclude = "exclude"
	OptionAliases = "aliases"
	OptionRoots   = "roots"
	OptionAreas   = "areas"
)

// Glob is a pattern from an option. It is safe for concurrent use.
type Glob struct {
	Pattern string
	matched atomic.Bool
}

// NewGlob checks a pattern, which is relative to the root.
func NewGlob(option, written string) (*Glob, error) {
	if !doublestar.ValidatePattern(written) {
		return nil, fmt.Errorf("the option %s has %q, which is not a glob: a bracket or a brace is not closed", option, written)
	}
	return &Glob{Pattern: fromRoot(written)}, nil
}

// Match reports whether the pattern matches a whole path.
func (g *Glob) Match(target string) bool {
	matches := doublestar.MatchUnvalidated(g.Pattern, target)
	if matches {
		g.matched.Store(true)
	}
	return matches
}

// Matched reports whether the pattern has matched any path.
func (g *Glob) Matched() bool { return g.matched.Load() }

func fromRoot(written string) string { return path.Join(".", strings.TrimSpace(written)) }

// Options is what the user says of the project.
type Options struct {
	Exclude []*Glob
	// Aliases leads from the start of a specifier to the paths that it stands for.
	Aliases map[string][]string
	// Roots are further folders that absolute imports start from.
	Roots []string
}

func readOptions(request *sdk.LoadRequest) (Options, error) {
	options := Options{Aliases: map[string][]string{}}
	for _, written := range request.List(OptionExclude) {
		glob, err := NewGlob(OptionExclude, written)
		if err != nil {
			return options, err
		}
		options.Exclude = append(options.Exclude, glob)
	}
	for _, written := range request.List(OptionAliases) {
		name, target, _ := strings.Cut(written, "=")
		name = strings.TrimRight(strings.TrimSpace(name), "/*")
		if name == "" || target == "" {
			return options, fmt.Errorf("the option %s has %q; it takes a name and a path, as in @stock=src/stock", OptionAliases, written)
		}
		options.Aliases[name] = append(options.Aliases[name], fromRoot(strings.TrimSuffix(target, "*")))
	}
	for _, written := range request.List(OptionRoots) {
		options.Roots = append(options.Roots, fromRoot(written))
	}
	return options, nil
}

func (o *Options) excludes(target string) bool {
	excluded := false
	for _, glob := range o.Exclude {
		excluded = glob.Match(target) || excluded
	}
	return excluded
}
