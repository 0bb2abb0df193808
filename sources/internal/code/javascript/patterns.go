package javascript

import (
	"bytes"
	"slices"
	"strings"

	"encoding/json"
)

// patterns maps specifiers to paths, as tsconfig's "paths" and a package's
// "exports" do. A key and its paths may hold one "*".
type patterns struct {
	paths map[string][]string
	// wild lists the keys that have a "*", those with the longest start first.
	wild []string
}

func newPatterns(paths map[string][]string) patterns {
	result := patterns{paths: paths}
	for key := range paths {
		if strings.Contains(key, "*") {
			result.wild = append(result.wild, key)
		}
	}
	slices.Sort(result.wild)
	slices.SortStableFunc(result.wild, func(a, b string) int { return strings.IndexByte(b, '*') - strings.IndexByte(a, '*') })
	return result
}

// match returns the best key for a specifier, or "", and its paths filled in.
func (p patterns) match(specifier string) (key string, paths []string) {
	if exact, ok := p.paths[specifier]; ok {
		return specifier, exact
	}
	for _, key := range p.wild {
		start, end, _ := strings.Cut(key, "*")
		if rest, ok := strings.CutPrefix(specifier, start); ok && strings.HasSuffix(rest, end) {
			for _, pattern := range p.paths[key] {
				paths = append(paths, strings.Replace(pattern, "*", strings.TrimSuffix(rest, end), 1))
			}
			return key, paths
		}
	}
	return "", nil
}

// entryPoints is a package's "exports" or "imports". Conditions are flattened,
// so each subpath leads to all its files, in the order written.
type entryPoints struct{ patterns }

func (e *entryPoints) UnmarshalJSON(data []byte) error {
	type level struct{ isObject, expectsKey bool }
	paths := map[string][]string{}
	subpath := "."
	levels := []level{{}}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		top := &levels[len(levels)-1]
		text, isText := token.(string)
		switch {
		case token == json.Delim('}') || token == json.Delim(']'):
			levels = levels[:len(levels)-1]
			continue
		case top.expectsKey:
			top.expectsKey = false
			if text != "" && (text[0] == '.' || text[0] == '#') {
				subpath = text
			}
			continue
		case isText:
			paths[subpath] = append(paths[subpath], text)
		}
		top.expectsKey = top.isObject
		if opener, opens := token.(json.Delim); opens {
			levels = append(levels, level{isObject: opener == '{', expectsKey: opener == '{'})
		}
	}
	e.patterns = newPatterns(paths)
	return nil
}
