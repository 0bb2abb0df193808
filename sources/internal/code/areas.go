package code

import (
	"path"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/area"
	"github.com/spectool/spectool/sources/internal/code/project"
)

// areas names the part of the project that each file is in.
type areas struct {
	rules []areaRule
	// root is the deepest folder, with its slash, that holds the project's code.
	root string
	// chosen holds the names that the rules give, by file.
	chosen map[*project.File]string
}

// areaRule is an item of the option. Without a name, each folder that matches is an area.
type areaRule struct {
	name string
	glob *project.Glob
}

func readAreas(request *sdk.LoadRequest) (*areas, error) {
	read := &areas{chosen: map[*project.File]string{}}
	for _, item := range request.List(project.OptionAreas) {
		name, pattern, isNamed := strings.Cut(item, "=")
		if !isNamed {
			name = ""
			pattern = item
		}
		glob, err := project.NewGlob(project.OptionAreas, pattern)
		if err != nil {
			return nil, err
		}
		read.rules = append(read.rules, areaRule{strings.TrimSpace(name), glob})
	}
	return read, nil
}

// setRoot passes over documents and dot-folders, so that one of them does not make all of "src" one area.
func (a *areas) setRoot(files []*project.File) {
	var first, last string
	for _, file := range files {
		if !strings.HasSuffix(file.Path, ".mdx") && !strings.Contains("/"+file.Folder.Path+"/", "/.") || file.Folder.Parent == nil {
			last = file.Path
			if first == "" {
				first = last
			}
		}
	}
	a.root = area.CommonRoot(first, last)
}

// choose applies the rules. An area is named after its folder or, if two would
// share a name, after its path with hyphens, since a slash would nest it.
func (a *areas) choose(tree *project.Project) {
	if a.rules == nil {
		return
	}
	folders := map[*project.File]string{}
	owners := map[string]string{}
	for _, file := range tree.Files {
		name, folder := a.match(file)
		switch {
		case folder != "":
			folders[file] = folder
			name = path.Base(folder)
		case name != "":
			a.chosen[file] = name
		default:
			name = a.of(file)
		}
		if owner, taken := owners[name]; taken && owner != folder {
			folder = ""
		}
		owners[name] = folder
	}
	for file, folder := range folders {
		a.chosen[file] = path.Base(folder)
		if owners[path.Base(folder)] != folder {
			a.chosen[file] = strings.ReplaceAll(folder, "/", "-")
		}
	}
	for _, rule := range a.rules {
		if !rule.glob.Matched() {
			tree.UnusedOption(sdk.SeverityWarning, project.OptionAreas, rule.glob.Pattern)
		}
	}
}

// match returns the name or the folder that the rules give a file. The deepest
// folder that a rule first matches wins, so that "src/ui/*" refines "src/*".
func (a *areas) match(file *project.File) (name, folder string) {
	deepest := 0
	for _, rule := range a.rules {
		for end := 1; end <= len(file.Path); end++ {
			isFolder := end < len(file.Path) && file.Path[end] == '/'
			if (isFolder || end == len(file.Path) && rule.name != "") && rule.glob.Match(file.Path[:end]) {
				if end > deepest {
					deepest = end
					name = rule.name
				}
				break
			}
		}
	}
	if name != "" {
		return name, ""
	}
	return "", file.Path[:deepest]
}

func (a *areas) of(file *project.File) string {
	if name, isChosen := a.chosen[file]; isChosen {
		return name
	}
	if strings.HasPrefix(file.Path, a.root) {
		return area.Of(file.Path, a.root)
	}
	return area.Of(file.Path, "")
}
