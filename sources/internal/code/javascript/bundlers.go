package javascript

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

// alias is a name that stands for paths from the project's root. It may have
// none, as when it renames a package.
type alias struct {
	name  string
	exact bool
	paths []string
}

// aliases are tried in order.
type aliases []alias

// rest returns what follows the alias in a specifier.
func (a *alias) rest(specifier string) (string, bool) {
	rest, found := strings.CutPrefix(specifier, a.name)
	return rest, found && (rest == "" || !a.exact && (rest[0] == '/' || strings.HasSuffix(a.name, "/")))
}

// expand returns the paths that a specifier may stand for.
func (a aliases) expand(specifier string) (paths []string) {
	for index := range a {
		if rest, fits := a[index].rest(specifier); fits {
			for _, start := range a[index].paths {
				paths = append(paths, path.Join(start, rest))
			}
		}
	}
	return paths
}

func (a aliases) claims(specifier string) bool {
	return slices.ContainsFunc(a, func(one alias) bool {
		_, fits := one.rest(specifier)
		return fits
	})
}

// toolPaths is what the configs of bundlers and test runners say in a folder and above it.
type toolPaths struct {
	aliases
	// roots are the folders that a bare specifier may start from.
	roots []string
}

func isToolConfig(name string) bool {
	if name == ".babelrc" || name == "package.json" || name == "deno.json" || name == "deno.jsonc" || name == "import_map.json" {
		return true
	}
	tool, rest, _ := strings.Cut(strings.TrimPrefix(name, "."), ".")
	switch tool {
	case "webpack", "rspack", "babelrc", "config-overrides", "gatsby-node":
	case "vite", "vitest", "rollup", "rolldown", "rsbuild", "esbuild", "tsup", "tsdown", "astro", "svelte", "nuxt", "next", "vue", "craco",
		"babel", "jest", "metro", "quasar", "electron", "wxt", "farm", "snowpack", "docusaurus":
		if !strings.Contains(rest, "conf") && !strings.Contains(rest, "shared") && !strings.Contains(rest, "base") {
			return false
		}
	default:
		return false
	}
	return slices.Contains([]string{".js", ".mjs", ".cjs", ".ts", ".mts", ".cts", ".json"}, path.Ext(name))
}

// toolPathsOf reads the configs at the first need.
func (s *scanner) toolPathsOf(at *folderSettings) *toolPaths {
	if at.toolPaths != nil {
		return at.toolPaths
	}
	own := &toolPaths{}
	for _, name := range []string{".", "config", "configs", "build", "webpack", "scripts", ".storybook", ".vitepress"} {
		if name != "." && !at.folder.Has(name) {
			continue
		}
		folder := s.tree.Folder(path.Join(at.folder.Path, name))
		for index := 0; folder != nil && index < len(folder.Entries()); index++ {
			entry := folder.Entries()[index].Name()
			if entry == "package.json" && !s.manifestAt(folder.Path).configuresTools {
				continue
			}
			if isToolConfig(entry) || name != "." && name[0] == '.' &&
				(strings.HasPrefix(entry, "main.") || strings.HasPrefix(entry, "config.")) {
				s.readToolConfig(own, at.folder.Path, folder.Join(entry))
			}
		}
	}
	// Of two names that fit, the longer is the one meant.
	slices.SortStableFunc(own.aliases, func(a, b alias) int { return len(b.name) - len(a.name) })
	if at.outer != nil {
		outer := s.toolPathsOf(at.outer)
		own.aliases = append(own.aliases, outer.aliases...)
		own.roots = append(own.roots, outer.roots...)
	}
	at.toolPaths = own
	return own
}

// toolConfig is a config as tokens, which serves for JSON too.
type toolConfig struct {
	evaluator
	tree *project.Project
	// folder has the file, and home is where the tool runs.
	folder, home string
}

// openToolConfig leaves it to the scan of the file itself to report a failure.
func (s *scanner) openToolConfig(home, file string) *toolConfig {
	content, _ := s.tree.Reader.Text(file, sdk.LimitSourceFileBytes)
	c := &toolConfig{evaluator{Text: &scan.Text{Bytes: content}, constants: map[string]int{}}, s.tree, path.Dir(file), home}
	(&lexer{Text: c.Text}).run(0, len(content))
	for at := range c.Tokens {
		if c.Is(at-1, "const", "let", "var") && c.Kind(at+1) == '=' {
			c.constants[c.Copy(at)] = at + 2
		}
	}
	return c
}

func (s *scanner) readToolConfig(into *toolPaths, home, file string) {
	const mostAliases = 1024
	c := s.openToolConfig(home, file)
	name := path.Base(file)
	for at := 0; at < len(c.Tokens) && len(into.aliases)+len(into.roots) < mostAliases; at++ {
		value := c.valueAt(at + 2)
		if c.Kind(at) == scan.String {
			into.roots = append(into.roots, c.nodePath(at)...)
		}
		if c.Is(at, "alias") && c.Is(at+2, "set") { // webpack-chain
			for at += 2; c.Is(at, "set") && c.Kind(at+2) == scan.String; at = c.Next(at+1) + 1 {
				into.aliases = append(into.aliases, c.alias(c.Unquoted(at+2), at+4))
			}
		} else if c.Is(at, "alias") && c.Kind(at+1) == '[' && c.Kind(at+2) == scan.String && c.Kind(at+4) == '=' {
			into.aliases = append(into.aliases, c.alias(c.Unquoted(at+2), at+5))
		}
		if c.Kind(at+1) != ':' && c.Kind(at+1) != '=' {
			continue
		}
		switch key := c.Unquoted(at); key {
		case "alias", "aliases", "resolveAlias", "_moduleAliases", "moduleNameMapper", "extraNodeModules":
			into.aliases = append(into.aliases, c.aliasesAt(value)...)
		case "imports", "entries":
			if key == "entries" && strings.HasPrefix(name, "rollup") || strings.HasPrefix(name, "deno.") || name == "import_map.json" {
				into.aliases = append(into.aliases, c.aliasesAt(value)...)
			}
		case "modules", "modulePaths", "moduleDirectories", "_moduleDirectories", "root":
			if c.Kind(value) == '[' && !strings.HasPrefix(name, "nuxt") {
				into.roots = append(into.roots, c.paths(value)...)
			}
		}
	}
}

// valueAt follows a name to the object or the list that it was given.
func (c *toolConfig) valueAt(at int) int {
	if start, isConstant := c.constants[string(c.Raw(at))]; isConstant && (c.Kind(start) == '{' || c.Kind(start) == '[') {
		return start
	}
	return at
}

// nodePath reads the folders after "NODE_PATH=" in a command.
func (c *toolConfig) nodePath(at int) (roots []string) {
	if _, rest, found := bytes.Cut(c.Raw(at), []byte("NODE_PATH=")); found {
		list, _, _ := strings.Cut(string(rest), " ")
		for root := range strings.SplitSeq(strings.Trim(list, `\"'&`), ":") {
			roots = append(roots, c.tree.Join(c.home, strings.TrimPrefix(strings.TrimPrefix(root, "$PWD"), "$(pwd)")))
		}
	}
	return roots
}

// items returns the first token of each item of an object or a list.
func (c *toolConfig) items(open int) (starts []int) {
	const mostItems = 512
	for at := open + 1; at < c.Partner(open) && len(starts) < mostItems; at = c.Next(at) {
		if at == open+1 || c.Kind(at-1) == ',' {
			starts = append(starts, at)
		}
	}
	return starts
}

// aliasesAt reads {name: path}, or a list of {find: name, replacement: path}.
func (c *toolConfig) aliasesAt(open int) (found []alias) {
	for _, item := range c.items(open) {
		if c.Kind(item+1) == ':' {
			found = append(found, c.alias(c.Unquoted(item), item+2))
			continue
		}
		name := ""
		value := -1
		for _, field := range c.items(item) {
			if key := c.Unquoted(field); key == "find" || key == "name" {
				name = c.Unquoted(field + 2)
				if c.Kind(field+2) == scan.Literal {
					name = strings.TrimSuffix(strings.TrimPrefix(name, "/"), "/") // a regular expression
				}
			} else if key == "replacement" || key == "alias" {
				value = field + 2
			}
		}
		if name != "" {
			found = append(found, c.alias(name, value))
		}
	}
	return found
}

// alias takes a name that may be a simple regular expression, such as "^@/(.*)$".
func (c *toolConfig) alias(name string, value int) alias {
	name = strings.ReplaceAll(strings.TrimPrefix(name, "^"), `\`, "")
	name, exact := strings.CutSuffix(name, "$")
	for _, anything := range []string{"(.*)", "(.+)", "*"} {
		if start, found := strings.CutSuffix(name, anything); found {
			name = start
			exact = false
		}
	}
	return alias{name: name, exact: exact || name == "", paths: c.paths(value)}
}

// paths returns what a value, or a list of them, may mean from the project's root.
func (c *toolConfig) paths(value int) (found []string) {
	starts := []int{value}
	if c.Kind(value) == '[' {
		starts = c.items(value)
	}
	for _, start := range starts {
		written := strings.NewReplacer("<rootDir>", ".", "$1", "", `\\1`, "", "*", "").Replace(c.pathAt(start))
		if written == "" || strings.Contains(written, unknown) || strings.Contains(written, "node_modules") {
			continue
		}
		for _, folder := range slices.Compact([]string{c.folder, c.home}) {
			target := c.tree.Join(folder, written)
			// A bare name that is no folder is a package's.
			if top, _, _ := strings.Cut(written, "/"); top == "" || top[0] == '.' || c.tree.Exists(c.tree.Join(folder, top)) {
				found = append(found, target)
			}
		}
	}
	return found
}
