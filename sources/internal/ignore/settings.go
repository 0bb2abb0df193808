package ignore

import (
	"cmp"
	"crypto/sha1"
	"crypto/sha256"
	"iter"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// settings are the parts of git's config that bear on what is ignored.
type settings struct {
	excludesFile string
	foldsCase    bool
	hashSize     int
	// includes counts the files that configs have included, which may include each other.
	includes int
}

// readSettings reads the configs in git's order, in which the last value wins.
func (r *repository) readSettings() {
	userFolder := cmp.Or(os.Getenv("XDG_CONFIG_HOME"), expandHome("~/.config"))
	r.excludesFile, r.hashSize = path.Join(userFolder, "git/ignore"), sha1.Size
	if !isTrue(os.Getenv("GIT_CONFIG_NOSYSTEM")) {
		r.readConfig(cmp.Or(os.Getenv("GIT_CONFIG_SYSTEM"), "/etc/gitconfig"))
	}
	if global := os.Getenv("GIT_CONFIG_GLOBAL"); global != "" {
		r.readConfig(global)
	} else {
		r.readConfig(path.Join(userFolder, "git/config"))
		r.readConfig(expandHome("~/.gitconfig"))
	}
	r.readConfig(path.Join(r.commonFolder, "config"))
	count, _ := strconv.ParseUint(os.Getenv("GIT_CONFIG_COUNT"), 10, 16)
	for index := range int(count) {
		r.set(strings.ToLower(os.Getenv("GIT_CONFIG_KEY_"+strconv.Itoa(index))), os.Getenv("GIT_CONFIG_VALUE_"+strconv.Itoa(index)))
	}
}

func (r *repository) readConfig(file string) {
	const mostIncludes = 64
	text, _ := read(r.reader, file)
	for key, value := range Config(text) {
		r.set(key, value)
		if r.isInclude(key) && r.includes < mostIncludes {
			r.includes++
			r.readConfig(absolute(path.Dir(file), expandHome(value)))
		}
	}
}

func (r *repository) set(key, value string) {
	switch key {
	case "core.excludesfile":
		r.excludesFile = expandHome(value)
	case "core.ignorecase":
		r.foldsCase = isTrue(value)
	case "extensions.objectformat":
		if value == "sha256" {
			r.hashSize = sha256.Size
		}
	}
}

func (r *repository) isInclude(key string) bool {
	condition, isPath := strings.CutSuffix(key, ".path")
	pattern, byFolder := strings.CutPrefix(condition, "includeif.gitdir:")
	if !isPath || !byFolder {
		return key == "include.path"
	}
	if pattern = expandHome(pattern); !filepath.IsAbs(pattern) {
		pattern = "**/" + pattern
	}
	if strings.HasSuffix(pattern, "/") {
		pattern += "**"
	}
	matches, _ := doublestar.Match(pattern, r.gitFolder)
	return matches
}

func isTrue(value string) bool {
	return slices.Contains([]string{"true", "yes", "on", "1"}, strings.ToLower(value))
}

func expandHome(written string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(written, "~/") {
		return filepath.ToSlash(home) + written[1:]
	}
	return written
}

// Config yields the entries of a file in git's config format, such as .gitmodules,
// with keys as "git config --list" prints them.
func Config(text []byte) iter.Seq2[string, string] {
	return func(yield func(key, value string) bool) {
		section := ""
		for line := range strings.Lines(string(text)) {
			if heading, ok := strings.CutPrefix(strings.TrimSpace(line), "["); ok {
				heading, line, _ = strings.Cut(heading, "]")
				name, subsection, _ := strings.Cut(heading, " ")
				section = strings.TrimSuffix(strings.ToLower(name)+"."+configValue(subsection), ".")
			}
			name, value, hasValue := strings.Cut(line, "=")
			if !hasValue {
				value = "true"
			}
			if name = strings.ToLower(configValue(name)); name != "" && !yield(section+"."+name, configValue(value)) {
				return
			}
		}
	}
}

// configValue drops quotes, escapes and a comment.
func configValue(written string) string {
	var value []byte
	quoted := false
	for at := 0; at < len(written) && (quoted || written[at] != '#' && written[at] != ';'); at++ {
		if written[at] == '"' {
			quoted = !quoted
			continue
		}
		if written[at] == '\\' && at+1 < len(written) {
			at++
		}
		value = append(value, written[at])
	}
	return strings.TrimSpace(string(value))
}
