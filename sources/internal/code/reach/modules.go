package reach

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/lazy"
	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

// modules knows the folders whose files are built together, such as Gradle's projects and Cargo's packages.
type modules struct {
	tree   *project.Project
	byKind map[*project.Modules]map[*project.Folder][]sdk.Reach
}

func newModules(tree *project.Project) *modules {
	return &modules{tree: tree, byKind: map[*project.Modules]map[*project.Folder][]sdk.Reach{}}
}

// reachOf returns the module of a file, and those that its manifest names. Outside any module, it is the whole project.
func (m *modules) reachOf(file *project.File) []sdk.Reach {
	if m.byKind[file.Modules] == nil {
		m.byKind[file.Modules] = m.read(file.Modules)
	}
	for folder := file.Folder; folder != nil; folder = folder.Parent {
		if reaches := m.byKind[file.Modules][folder]; reaches != nil {
			return reaches
		}
	}
	return []sdk.Reach{{Kind: sdk.ReachModule, Extensions: file.Modules.Extensions}}
}

// declaredName fits the name that a module gives itself in TOML, YAML, JSON, Ruby, Swift or Maven's XML.
var declaredName = lazy.Regexp(`\bname"?\s*[:=]\s*["']?(?:[\w.-]+/)?([\w.-]+)|<artifactId>([\w.-]+)`)

// read takes one module to need another if its manifest has the other's name anywhere, whatever the format.
func (m *modules) read(kind *project.Modules) map[*project.Folder][]sdk.Reach {
	texts := map[*project.Folder]string{}
	byName := map[string][]*project.Folder{}
	for _, folder := range m.tree.Folders {
		for _, entry := range folder.Entries() {
			name := entry.Name()
			if !slices.ContainsFunc(kind.Manifests, func(ending string) bool { return strings.HasSuffix(name, ending) }) {
				continue
			}
			texts[folder] += "\n"
			m.tree.Manifest(folder.Join(name), func(text []byte) error {
				texts[folder] += string(text)
				return nil
			})
			for _, own := range namesOf(folder, texts[folder]) {
				byName[own] = append(byName[own], folder)
			}
		}
	}
	reaches := map[*project.Folder][]sdk.Reach{}
	for folder, text := range texts {
		paths := []string{folder.Join("")}
		for word := range strings.FieldsFuncSeq(text, isSeparator) {
			for _, part := range append(strings.Split(word, "."), word) {
				for _, needed := range byName[looseName(part)] {
					paths = append(paths, needed.Join(""))
				}
			}
		}
		slices.Sort(paths)
		for _, target := range slices.Compact(paths) {
			reaches[folder] = append(reaches[folder], sdk.Reach{Kind: sdk.ReachModule, Path: target, Extensions: kind.Extensions})
		}
	}
	return reaches
}

// namesOf returns the names by which other manifests may know a module.
func namesOf(folder *project.Folder, manifest string) []string {
	if before, rest, found := strings.Cut(manifest, "<parent>"); found { // Maven names the parent first
		_, after, _ := strings.Cut(rest, "</parent>")
		manifest = before + after
	}
	var names []string
	if folder.Parent != nil {
		names = append(names, looseName(path.Base(folder.Path)))
	}
	// Every module of a Maven build names the root as its parent.
	isMavenRoot := folder.Parent == nil && strings.Contains(manifest, "<modules>")
	if match := declaredName().FindStringSubmatch(manifest); match != nil && !isMavenRoot {
		names = append(names, looseName(match[1]+match[2]))
	}
	for _, entry := range folder.Entries() {
		if strings.HasSuffix(entry.Name(), "proj") {
			names = append(names, looseName(entry.Name()))
		}
	}
	return names
}

func isSeparator(char rune) bool {
	return char < utf8.RuneSelf && !scan.IsWordByte(byte(char)) && char != '.' && char != '-'
}

// looseName makes "shop-core", "shop_core" and Gradle's "shopCore" equal.
func looseName(name string) string {
	return strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(name, "-", ""), "_", ""))
}
