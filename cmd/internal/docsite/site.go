// Package docsite makes linked Markdown pages of a graph, which work unchanged on
// GitHub, in MkDocs and in Docusaurus, and keeps a folder in step with them.
package docsite

import (
	"cmp"
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

// Page is one file. Its path is below the site's folder, with forward slashes.
type Page struct {
	Path string
	Text []byte
}

// Site makes the pages of some content.
type Site struct {
	Content
	mermaid sdk.Renderer
	sources SourceLinks
	cyclic  core.Groups
	// specPages has the name of each spec's page, and areaOf each piece of code's area.
	specPages []string
	areaOf    []*area
	specs     []core.Vertex
	areas     []*area
	areaEdges []areaEdge
	// specOf has the spec that lists each task, by the id of the task.
	specOf map[string]core.Vertex
}

// New prepares a site whose diagrams the given renderer writes.
func New(ctx context.Context, content Content, mermaid sdk.Renderer, sources SourceLinks) *Site {
	nodes := content.Nodes
	site := &Site{Content: content, mermaid: mermaid, sources: sources, specPages: make([]string, len(nodes))}
	site.cyclic = content.Graph.Groups(core.Stated)
	site.specOf = map[string]core.Vertex{}
	names := pageNames{}
	for i := range content.Graph.Len() {
		if nodes[i].Kind == sdk.KindSpec {
			site.specs = append(site.specs, i)
			site.specPages[i] = names.claim(specStem, nodes[i].ID)
			for _, part := range detailsOf(&nodes[i]).Parts {
				site.specOf[part.ID] = i
			}
		}
	}
	site.gatherAreas(names)
	site.linkAreas(ctx)
	return site
}

// Pages hands every page to take, which is called concurrently.
func (s *Site) Pages(ctx context.Context, take func(Page) error) error {
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	compose := func(name string, write func(*pageWriter)) error {
		topic := &pageWriter{ctx: groupCtx, site: s, name: name, take: take}
		if !topic.failed() {
			write(topic)
		}
		return topic.finish()
	}
	group.Go(func() error { return compose(indexPage, s.writeIndex) })
	group.Go(func() error { return compose(cyclesPage, s.writeCycles) })
	for _, one := range s.areas {
		group.Go(func() error { return compose(one.page, func(topic *pageWriter) { s.writeArea(topic, one) }) })
	}
	for _, spec := range s.specs {
		group.Go(func() error { return compose(s.specPages[spec], func(topic *pageWriter) { s.writeSpec(topic, spec) }) })
	}
	return group.Wait()
}

func detailsOf(node *sdk.PictureNode) *sdk.Details { return cmp.Or(node.Details, &sdk.Details{}) }
