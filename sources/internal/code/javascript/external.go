package javascript

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/code/project"
)

// isBuiltin reports whether Node or another host offers a module of that name.
func isBuiltin(name string) bool {
	const names = " assert async_hooks buffer child_process cluster console constants crypto dgram diagnostics_channel dns domain" +
		" events fs http http2 https inspector module net os path perf_hooks process punycode querystring readline repl stream" +
		" string_decoder sys timers tls trace_events tty url util v8 vm wasi worker_threads zlib bun electron vscode k6 meteor pnpapi "
	return strings.Contains(names, " "+name+" ")
}

// frameworkModules pairs a package with the starts of the specifiers that it provides without their being declared.
var frameworkModules = [][2]string{
	{"@docusaurus/core", "@docusaurus/ @theme/ @theme-original/ @theme-init/ @generated/"},
	{"@sveltejs/kit", "$app/ $env/ $service-worker"},
	{"nuxt", "# vue h3 nitropack @nuxt/ ofetch ufo defu"},
	{"next", "server-only client-only styled-jsx"},
	{"ember-source", "@ember/ @glimmer/ ember rsvp"},
	{"unocss", "uno.css @unocss/"},
	{"unplugin-icons", "~icons/"},
	{"vite-plugin-pages", "~pages ~react-pages"},
	{"vitepress", "vue @theme/ @siteData"},
	{"gatsby", "@reach/router"},
	{"jest", "@jest/"},
	{"expo", "@expo/"},
}

// isDeclared reports whether a package.json in the folder, or above it, depends on a package.
func (at *folderSettings) isDeclared(name string) bool {
	for ; at != nil; at = at.outer {
		if at.manifest.dependsOn(name) {
			return true
		}
	}
	return false
}

// isUndeclared reports whether nothing shows that a bare specifier is from outside the project.
func (s *scanner) isUndeclared(at *folderSettings, specifier, name string) bool {
	if strings.Contains(specifier, ":") || isBuiltin(name) || at.isDeclared(name) {
		return false
	}
	undeclared, known := at.undeclared[specifier]
	if !known {
		undeclared = !s.isProvided(at, specifier, name) && (s.isFolderName(name) || at.hasManifest() && !s.isInstalled(at, name))
		at.undeclared[specifier] = undeclared
	}
	return undeclared
}

func (at *folderSettings) hasManifest() bool {
	return at != nil && (at.manifest.exists || at.outer.hasManifest())
}

func typesOf(name string) string {
	return "@types/" + strings.Replace(strings.TrimPrefix(name, "@"), "/", "__", 1)
}

// isProvided reports whether a specifier is for types alone, or made up by a tool.
func (s *scanner) isProvided(at *folderSettings, specifier, name string) bool {
	if at.isDeclared(typesOf(name)) || s.toolPathsOf(at).claims(specifier) ||
		at.nuxt != nil && specifier[0] == '#' || strings.HasPrefix(specifier, "virtual") {
		return true
	}
	for _, framework := range frameworkModules {
		if at.isDeclared(framework[0]) && slices.ContainsFunc(strings.Fields(framework[1]), func(start string) bool {
			return strings.HasPrefix(specifier, start)
		}) {
			return true
		}
	}
	if s.ambient == nil {
		declared := map[string][]string{}
		for _, file := range s.tree.Files {
			for index := 0; s.modules.Of(file) != nil && index < len(s.modules.Of(file).ambient); index++ {
				// "*.svg" says what type such a file has, and not where it is.
				if written := s.modules.Of(file).ambient[index]; !strings.HasPrefix(written, "*") {
					declared[written] = nil
				}
			}
		}
		s.ambient = new(newPatterns(declared))
	}
	key, _ := s.ambient.match(specifier)
	return key != ""
}

// isFolderName reports whether a name, such as "@stock/count", starts like an alias for a folder at the top of a package.
func (s *scanner) isFolderName(name string) bool {
	if s.folderNames == nil {
		s.folderNames = map[string]bool{}
		for _, folder := range s.tree.Folders[1:] {
			above := folder.Parent
			if path.Base(above.Path) == "src" || above.Parent == nil {
				s.folderNames[path.Base(folder.Path)] = slices.ContainsFunc(folder.Files, func(file *project.File) bool {
					return s.modules.Of(file) != nil
				}) || s.folderNames[path.Base(folder.Path)]
			}
		}
	}
	first, _, _ := strings.Cut(strings.TrimLeft(name, "@~#$"), "/")
	return s.folderNames[first]
}

// isInstalled reports whether a package or its types come with another, by the workspace, node_modules or the lock file.
func (s *scanner) isInstalled(at *folderSettings, name string) bool {
	names := []string{name, typesOf(name)}
	for _, member := range s.members() {
		if slices.ContainsFunc(names, member.dependsOn) {
			return true
		}
	}
	for ; at != nil; at = at.outer {
		if at.manifest.exists && slices.ContainsFunc(names, func(name string) bool {
			return s.tree.Exists(path.Join(at.manifest.folder, "node_modules", name)) || locks(s.lockOf(at.manifest), name)
		}) {
			return true
		}
	}
	return false
}

// locks looks for a package's entry as npm, Yarn, pnpm and Bun write it.
func locks(lock []byte, name string) bool {
	for {
		before, after, found := bytes.Cut(lock, []byte(name))
		if !found || len(after) == 0 {
			return false
		}
		start := before[bytes.LastIndexAny(before, " \n\"'")+1:]
		if len(start) == 0 && after[0] == '@' || string(start) == "/" && (after[0] == '@' || after[0] == '/') ||
			bytes.HasSuffix(start, []byte("node_modules/")) && after[0] == '"' {
			return true
		}
		lock = after
	}
}

// lockOf reports no failure, since a lock file can only silence a warning.
func (s *scanner) lockOf(owner *manifest) []byte {
	for _, name := range []string{"pnpm-lock.yaml", "package-lock.json", "yarn.lock", "bun.lock"} {
		if file := path.Join(owner.folder, name); owner.lock == nil && s.tree.Exists(file) {
			owner.lock, _ = s.tree.Reader.Bytes(file, sdk.LimitDataBytes, nil)
		}
	}
	return owner.lock
}
