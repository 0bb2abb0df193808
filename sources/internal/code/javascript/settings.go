package javascript

import (
	"path"
	"strings"

	"github.com/spectool/spectool/sources/internal/code/project"
)

// folderSettings are the configs that apply in a folder. A folder with none of its own shares those of its parent.
type folderSettings struct {
	folder *project.Folder
	outer  *folderSettings

	config *config
	// otherConfigs are the nearest such as tsconfig.app.json.
	otherConfigs []string
	manifest     *manifest
	nuxt         *nuxtApp
	toolPaths    *toolPaths
	undeclared   map[string]bool
	// isNative says that files are built for several platforms.
	isNative bool
}

func isOtherConfig(name string) bool {
	return strings.HasPrefix(name, "tsconfig.") && strings.HasSuffix(name, ".json") && name != "tsconfig.json"
}

func (s *scanner) settingsOf(folder *project.Folder) *folderSettings {
	if known := s.settings[folder]; known != nil {
		return known
	}
	var outer *folderSettings
	if folder.Parent != nil {
		outer = s.settingsOf(folder.Parent)
	} else {
		outer = s.settingsAbove(folder)
	}
	var others []string
	hasSettings := folder.Parent == nil
	for _, entry := range folder.Entries() {
		name := entry.Name()
		if isOtherConfig(name) {
			others = append(others, folder.Join(name))
		}
		hasSettings = hasSettings || others != nil || name == "tsconfig.json" || name == "jsconfig.json" || isToolConfig(name)
	}
	s.settings[folder] = outer
	if !hasSettings {
		return outer
	}
	own := &folderSettings{
		folder: folder, outer: outer, config: outer.config, otherConfigs: outer.otherConfigs, manifest: outer.manifest, nuxt: outer.nuxt,
		undeclared: map[string]bool{},
	}
	s.settings[folder] = own
	for _, name := range []string{"jsconfig.json", "tsconfig.json"} {
		if folder.Has(name) {
			own.config = s.configAt(folder.Join(name))
			own.otherConfigs = nil
		}
	}
	if others != nil {
		own.otherConfigs = others
	}
	if folder.Has("package.json") {
		own.manifest = s.manifestAt(folder.Path)
	}
	own.isNative = own.isDeclared("react-native") || own.isDeclared("expo") || own.isDeclared("@nativescript/core")
	if nuxtConfigOf(folder) != "" {
		own.nuxt = s.readNuxt(folder)
	}
	return own
}

// settingsAbove reads the configs above the root, which may be a project's src or one package of several.
func (s *scanner) settingsAbove(root *project.Folder) *folderSettings {
	above := &folderSettings{config: &config{}, manifest: &manifest{folder: "."}, toolPaths: &toolPaths{}}
	if folder := s.tree.Above("package.json"); folder != "" {
		above.outer = &folderSettings{manifest: s.manifestAt(folder)}
	}
	if root.Has("tsconfig.json") || root.Has("jsconfig.json") {
		return above
	}
	if folder := s.tree.Above("tsconfig.json"); folder != "" {
		above.config = s.configAt(folder + "/tsconfig.json")
	}
	return above
}

// conventionalPaths returns what the usual aliases of frameworks make of a specifier.
func (at *folderSettings) conventionalPaths(specifier string) (paths []string) {
	if at.nuxt != nil {
		paths = at.nuxt.aliases().expand(specifier)
	}
	var folders []string
	name, rest, _ := strings.Cut(specifier, "/")
	switch name {
	case "@", "~", "@@", "~~":
		folders = []string{"src", ".", "app"}
	case "$lib":
		folders = []string{"src/lib"}
	case "":
		folders = []string{".", "public"}
	case "@site":
		if at.isDeclared("@docusaurus/core") {
			folders = []string{"."}
		}
	}
	for _, folder := range folders {
		paths = append(paths, path.Join(at.manifest.folder, folder, rest))
	}
	return paths
}
