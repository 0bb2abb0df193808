// Package docs has the questions that keep pages and marked blocks current.
package docs

import (
	"cmp"
	"context"
	"path"
	"reflect"
	"slices"

	"github.com/spectool/spectool/cmd/internal/docsite"
	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/core/safefile"
	"github.com/spectool/spectool/sdk"
)

// Build is the question that writes a folder of pages.
var Build = &query.Question{
	Name: "docs build", Summary: "Write linked Markdown pages for GitHub, MkDocs or Docusaurus",
	Doc: `The pages are an index that leads with the work under way, one for each spec
and code area, and one of cycles. Only pages that changed are written, and only
pages that spectool wrote are replaced or removed.`,
	Examples: []string{
		"docs build --out docs/dependencies", "docs build --out docs/dependencies --check",
		"docs build --out docs/dependencies --source-url https://example.com/shop/blob/main",
	},
	Offered: query.CommandOnly,
	Output:  reflect.TypeFor[output](),
	New:     func() query.Request { return &buildRequest{} },
}

type buildRequest struct {
	out            string
	sourceURLs     []string
	check, history bool
}

func (r *buildRequest) Params() []query.Param {
	return []query.Param{
		{Name: "out", Value: query.String(&r.out), Names: query.Folder, Doc: "the `DIR` for the pages (required)"},
		{Name: "check", Value: query.Bool(&r.check), Gate: true, Doc: "write nothing, and exit 3 if a page is stale"},
		{Name: "history", Value: query.Bool(&r.history), Doc: "add drift, branches, and each spec's files and commits"},
		{
			Name: "source-url", Value: query.Strings(&r.sourceURLs), Verbatim: true,
			Doc: "the `URL` of the project's root, for links to its files; PROJECT=URL for one project; none for no links",
		},
	}
}

func (r *buildRequest) Run(ctx context.Context, session *query.Session) (*query.Answer, error) {
	if r.out == "" {
		return nil, query.Errorf(query.Usage, "%s must name the folder for the pages", session.Flag("out")).
			Try("Try: " + session.Command("docs build", "out=docs/dependencies"))
	}
	if session.FromInput && r.sourceURLs == nil { // which is no file of the project
		r.sourceURLs = []string{noSourceLinks}
	}
	out, err := safefile.Resolve(session.Absolute(r.out), session.Roots())
	if err != nil {
		return nil, err
	}
	links, err := sourceLinks(session, out, r.sourceURLs)
	if err != nil {
		return nil, err
	}
	mermaid, err := session.Renderer(ctx, "mermaid")
	if err != nil {
		return nil, err
	}
	need := query.Need{Content: sdk.ContentSpecs | sdk.ContentCode, Code: query.ScanIfMapped, TrackedOnly: true}
	graph, err := session.Load(ctx, need)
	if err != nil {
		return nil, err
	}
	if err := r.refuseIncomplete(ctx, session, graph); err != nil {
		return nil, err
	}
	content, err := siteContent(ctx, session, graph, r.history)
	if err != nil {
		return nil, err
	}
	folder := docsite.Folder{Path: out, Name: safefile.Relative(session.WorkingDir, session.Absolute(r.out)), Limits: session.Limits}
	changes, err := folder.Update(ctx, docsite.New(ctx, content, mermaid, links), r.check)
	if err != nil {
		return nil, err
	}
	for _, pages := range [][]string{changes.Written, changes.Removed} {
		for i, page := range pages {
			pages[i] = path.Join(folder.Name, page)
		}
	}
	done := outcome{noun: "page", check: r.check, output: output{Files: changes.Written, Removed: changes.Removed,
		Unchanged: changes.Unchanged}}
	return done.complete(session, session.NewAnswer(graph, func(core.Finding) bool { return true })), nil
}

// refuseIncomplete keeps the pages of whatever could not be read from being removed. Under check the gate fails instead.
func (r *buildRequest) refuseIncomplete(ctx context.Context, session *query.Session, graph *core.Graph) error {
	unread := graph.Unread()
	// The pages also show tasks and text, which may lie in further files. A project of only code has neither.
	work, err := session.Load(ctx, query.Need{Content: sdk.ContentSpecs | sdk.ContentTasks | sdk.ContentBodies, TrackedOnly: true})
	if err == nil {
		unread = slices.Concat(unread, work.Unread())
	} else if query.ErrorOf(err).Kind != query.NoSource {
		return err
	}
	if len(unread) > 0 && !r.check {
		return query.Errorf(query.SourceFailed, "no page is written, as %s", unreadCause(unread[0])).Try(unreadFix(unread[0]))
	}
	return nil
}

func unreadCause(unread sdk.Diagnostic) string {
	if unread.File == "" {
		return unread.Message
	}
	return report.Place(unread.File, unread.Line) + " could not be read: " + unread.Message
}

func unreadFix(unread sdk.Diagnostic) string {
	return "To go on, " + cmp.Or(unread.Fix, "repair it") + "."
}
