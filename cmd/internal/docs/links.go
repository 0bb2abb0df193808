package docs

import (
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spectool/spectool/cmd/internal/docsite"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/safefile"
)

// noSourceLinks is the source URL that shows each file's path without a link.
const noSourceLinks = "none"

func sourceLinks(session *query.Session, out string, typed []string) (docsite.SourceLinks, error) {
	links := docsite.SourceLinks{Addresses: map[string]docsite.Address{}}
	// From anywhere else, a relative link would hold names from this machine.
	if safefile.Within(repositoryOf(session.Base), out) && !slices.Contains(typed, noSourceLinks) {
		links.ToBase = safefile.Relative(out, session.Base)
	}
	for _, value := range typed {
		if value == noSourceLinks {
			continue
		}
		name, text, named := strings.Cut(value, "=")
		if !named || strings.Contains(name, "://") {
			named = false
			text = value
		}
		address, err := url.Parse(text)
		if err != nil || address.Host == "" || address.User != nil || address.Scheme != "https" && address.Scheme != "http" {
			return links, query.Errorf(query.Usage,
				"--source-url takes an http or https address with no user name, PROJECT=ADDRESS, or %s", noSourceLinks)
		}
		if named && !slices.ContainsFunc(session.Projects, func(project query.Project) bool { return project.Name == name }) {
			return links, query.Errorf(query.Usage, "--source-url: no project is named %q", name)
		}
		for _, project := range session.Projects {
			if _, set := links.Addresses[project.Name]; named && project.Name == name {
				links.Addresses[name] = docsite.Address{URL: address, Folder: project.Folder}
			} else if !named && !set {
				links.Addresses[project.Name] = docsite.Address{URL: address}
			}
		}
	}
	return links, nil
}

// repositoryOf returns the git root at or above a folder, or else the folder.
func repositoryOf(folder string) string {
	for above := folder; ; above = filepath.Dir(above) {
		if _, err := os.Lstat(filepath.Join(above, ".git")); err == nil {
			return above
		}
		if filepath.Dir(above) == above {
			return folder
		}
	}
}
