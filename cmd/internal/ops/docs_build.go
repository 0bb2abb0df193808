package ops

import (
	"context"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spectool/spectool/cmd/internal/docsite"
	"github.com/spectool/spectool/cmd/internal/fault"
	"github.com/spectool/spectool/cmd/internal/safefile"
	"github.com/spectool/spectool/cmd/internal/workspace"
	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

// NoSourceLinks is the source URL that shows each file's path without a link.
const NoSourceLinks = "none"

// BuildRequest asks for a folder of pages about the graph.
type BuildRequest struct {
	Out string
	// SourceURLs are each URL, PROJECT=URL or [NoSourceLinks].
	SourceURLs []string
	// Check writes nothing, and fails the gate if a page is stale.
	Check bool
}

// BuildDocs brings a folder's pages up to date.
func (s *Session) BuildDocs(ctx context.Context, request BuildRequest) (*Answer, error) {
	if request.Out == "" {
		return nil, fault.New(fault.Usage, "--out must name the folder for the pages").Try("Try: spectool docs build --out docs/dependencies")
	}
	out, err := safefile.Resolve(s.Absolute(request.Out), s.Roots())
	if err != nil {
		return nil, err
	}
	links, err := s.sourceLinks(out, request.SourceURLs)
	if err != nil {
		return nil, err
	}
	mermaid, err := s.Registry.Renderer(ctx, "mermaid")
	if err != nil {
		return nil, err
	}
	graph, err := s.Load(ctx, workspace.Need{Content: sdk.ContentSpecs | sdk.ContentCode, Code: workspace.ScanIfMapped})
	if err != nil {
		return nil, err
	}
	for _, finding := range graph.Findings() {
		if finding.Code == workspace.CodeSourceFailed { // Its pages would all be removed.
			return nil, fault.New(fault.SourceFailed, "no page is written, as %s", finding.Message).Try("To go on, " + finding.Fix + ".")
		}
	}
	folder := docsite.Folder{Path: out, Name: workspace.Relative(s.WorkingDir, s.Absolute(request.Out)), Limits: s.Limits}
	changes, err := folder.Update(ctx, docsite.New(s.siteContent(ctx, graph), mermaid, links), request.Check)
	if err != nil {
		return nil, err
	}
	inFolder := func(page string) string { return path.Join(folder.Name, page) }
	outcome := docsOutcome{
		question: "docs build", noun: "page", check: request.Check,
		written: mapped(changes.Written, inFolder), removed: mapped(changes.Removed, inFolder), unchanged: changes.Unchanged,
	}
	return outcome.describe(s.answer(outcome.question, graph, func(core.Finding) bool { return true })), nil
}

func (s *Session) sourceLinks(out string, typed []string) (docsite.SourceLinks, error) {
	links := docsite.SourceLinks{Addresses: map[string]docsite.Address{}}
	// From anywhere else, a relative link would hold names from this machine.
	if safefile.Within(repositoryOf(s.Base), out) && !slices.Contains(typed, NoSourceLinks) {
		links.ToBase = workspace.Relative(out, s.Base)
	}
	for _, value := range typed {
		if value == NoSourceLinks {
			continue
		}
		name, text, named := strings.Cut(value, "=")
		if !named || strings.Contains(name, "://") {
			named, text = false, value
		}
		address, err := url.Parse(text)
		if err != nil || address.Host == "" || address.User != nil || address.Scheme != "https" && address.Scheme != "http" {
			return links, fault.New(fault.Usage, "--source-url takes an http or https address with no user name, PROJECT=ADDRESS, or %s", NoSourceLinks)
		}
		if named && !slices.ContainsFunc(s.Projects, func(project *workspace.Project) bool { return project.Name == name }) {
			return links, fault.New(fault.Usage, "--source-url: no project is named %q", name)
		}
		for _, project := range s.Projects {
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
