package javascript

import (
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

// nuxtApp is a folder with a nuxt.config. Nuxt writes its aliases and automatic imports
// into .nuxt, which a checkout lacks, so they are worked out from its conventions.
type nuxtApp struct {
	root, source string
	// importFolders and componentFolders are those of the conventions and of the config.
	importFolders, componentFolders []string
	// shortNames says that components are named without their folders.
	shortNames bool
	// names and serverNames lead to the files that offer them.
	names, serverNames map[string][]*project.File
}

func nuxtConfigOf(folder *project.Folder) string {
	for _, name := range []string{"nuxt.config.ts", "nuxt.config.js", "nuxt.config.mjs"} {
		if folder.Has(name) {
			return folder.Join(name)
		}
	}
	return ""
}

func (s *scanner) isInNuxt(file *project.File) bool {
	return slices.ContainsFunc(s.nuxtFolders, func(folder string) bool {
		_, inside := below(folder, file.Path)
		return inside
	})
}

func (s *scanner) readNuxt(folder *project.Folder) *nuxtApp {
	app := &nuxtApp{root: folder.Path, source: folder.Path}
	if folder.Has("app") && !folder.Has("pages") && !folder.Has("app.vue") {
		app.source = folder.Join("app")
	}
	config := s.openToolConfig(folder.Path, nuxtConfigOf(folder))
	imports := []string{"composables", "utils", "stores"}
	components := []string{"components"}
	for at := range config.Tokens {
		switch value := at + 2; {
		case config.Kind(at+1) != ':':
		case config.Is(at, "srcDir") && config.Kind(value) == scan.String:
			app.source = s.tree.Join(folder.Path, config.Unquoted(value))
		case config.Is(at, "pathPrefix"):
			app.shortNames = app.shortNames || config.Is(value, "false")
		case config.Is(at, "dirs"):
			imports = append(imports, config.folders(value)...)
		case config.Is(at, "components"):
			components = append(components, config.folders(value)...)
		}
	}
	for _, written := range imports {
		app.importFolders = append(app.importFolders, s.tree.Join(app.source, written))
	}
	for _, written := range components {
		app.componentFolders = append(app.componentFolders, s.tree.Join(app.source, written))
	}
	return app
}

// folders returns the strings of a list, as far as they are plain paths.
func (c *toolConfig) folders(open int) (found []string) {
	const mostTokens = 256
	for at := open; at < min(c.Partner(open), open+mostTokens); at++ {
		if written, _, _ := strings.Cut(c.Unquoted(at), "*"); c.Kind(at) == scan.String && written != "" {
			found = append(found, strings.TrimLeft(written, "~@"))
		}
	}
	return found
}

func (app *nuxtApp) aliases() aliases {
	return aliases{
		{name: "~~", paths: []string{app.root}}, {name: "@@", paths: []string{app.root}},
		{name: "~", paths: []string{app.source}}, {name: "@", paths: []string{app.source}},
		{name: "#shared", paths: []string{path.Join(app.root, "shared")}},
		{name: "#server", paths: []string{path.Join(app.root, "server")}},
	}
}

// useAutomatic leads each name that a file has, and does not import, to the file that offers it.
func (s *scanner) useAutomatic(file *project.File, app *nuxtApp) {
	if app.names == nil {
		app.names = map[string][]*project.File{}
		app.serverNames = map[string][]*project.File{}
		s.indexNuxt(app, app)
		for _, layer := range s.tree.Folders {
			if layer.Parent != nil && layer.Parent.Path == path.Join(app.root, "layers") && nuxtConfigOf(layer) != "" {
				s.indexNuxt(app, s.settingsOf(layer).nuxt)
			}
		}
	}
	offered := app.names
	scanned := s.modules.Of(file)
	imported := map[string]bool{}
	if _, inside := below(path.Join(app.root, "server"), file.Path); inside {
		offered = app.serverNames
	}
	for _, found := range scanned.statements {
		for _, binding := range found.bindings {
			imported[binding.Local] = !strings.HasPrefix(found.specifier, "#")
		}
	}
	for _, name := range scanned.names {
		if _, isOwn := scanned.exports[name.Name]; !isOwn && !imported[name.Name] {
			file.UseByName(name.Line, 0, offered[name.Name]...)
		}
	}
}

func (s *scanner) indexNuxt(into, layer *nuxtApp) {
	shared := []string{path.Join(layer.root, "shared/utils"), path.Join(layer.root, "shared/types")}
	s.indexExports(into.names, slices.Concat(layer.importFolders, shared))
	s.indexExports(into.serverNames, append(shared, path.Join(layer.root, "server/utils")))
	for _, folder := range layer.componentFolders {
		for _, file := range s.scannedBelow(folder) {
			relative, _ := below(folder, file.Path)
			names := []string{componentName(strings.TrimPrefix(relative, "global/"))}
			if layer.shortNames {
				names = append(names, componentName(file.Name()))
			}
			for _, name := range names {
				into.names[name], into.names["Lazy"+name] = append(into.names[name], file), append(into.names["Lazy"+name], file)
			}
		}
	}
}

func (s *scanner) scannedBelow(folder string) []*project.File {
	return s.tree.Below(folder, anyDepth, func(target string) bool {
		file := s.tree.File(target)
		return file != nil && s.modules.Of(file) != nil && !file.Test
	})
}

func (s *scanner) indexExports(into map[string][]*project.File, folders []string) {
	for _, folder := range folders {
		for _, file := range s.scannedBelow(folder) {
			for name := range s.modules.Of(file).exports {
				if name == "default" {
					if name = componentName(file.Name()); name != "" {
						name = strings.ToLower(name[:1]) + name[1:]
					}
				}
				into[name] = append(into[name], file)
			}
		}
	}
}

// componentName joins folders and name, without the folders that the name repeats:
// "nav/NavBar.vue" is NavBar, and "nav/Item.client.vue" is NavItem.
func componentName(relative string) string {
	folders, name := path.Split(relative)
	if name, _, _ = strings.Cut(name, "."); name == "index" {
		name = ""
	}
	prefix := pascalCase(folders)
	name = pascalCase(name)
	for at := range len(prefix) {
		if rest, repeats := strings.CutPrefix(name, prefix[at:]); repeats && scan.IsCapital(prefix[at]) &&
			(rest == "" || scan.IsCapital(rest[0])) {
			return prefix[:at] + name
		}
	}
	return prefix + name
}

func pascalCase(written string) string {
	var name strings.Builder
	for word := range strings.FieldsFuncSeq(written, func(char rune) bool { return strings.ContainsRune("-_/.", char) }) {
		name.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	return name.String()
}
