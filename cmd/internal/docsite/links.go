package docsite

import (
	"fmt"
	"net/url"
	"path"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

// SourceLinks says how a page links to a project's file. The zero value shows
// only the path.
type SourceLinks struct {
	// ToBase is the way from the site's folder to the folder that paths start from.
	ToBase string
	// Addresses, by project, come before ToBase.
	Addresses map[string]Address
}

// Address is where a folder is published.
type Address struct {
	URL *url.URL
	// Folder is cut from the start of each path.
	Folder string
}

// file names a file of a project, as a link if it can.
func (w *pageWriter) file(project, file, text string) string {
	links := w.site.sources
	address, published := links.Addresses[project]
	switch text = escape(text); {
	case file == "" || path.IsAbs(file):
		return text
	case published:
		if address.Folder != "" {
			file = strings.TrimPrefix(file, address.Folder+"/")
		}
		return "[" + text + "](" + percentEncode(address.URL.JoinPath(percentEncode(file, "/")).String(), "/:%?&=#+@") + ")"
	case links.ToBase != "":
		// GitHub and editors follow an HTML link too. MkDocs and Docusaurus let it
		// be, where a Markdown link out of the docs folder would fail their build.
		return `<a href="` + percentEncode(path.Join(w.toTop(), links.ToBase, file), "/") + `">` + text + "</a>"
	default:
		return text
	}
}

func percentEncode(text, kept string) string {
	const digits = "0123456789ABCDEF"
	var encoded strings.Builder
	for _, char := range []byte(text) {
		if isWordByte(char) || strings.IndexByte("-._", char) >= 0 || strings.IndexByte(kept, char) >= 0 {
			encoded.WriteByte(char)
		} else {
			encoded.Write([]byte{'%', digits[char>>4], digits[char&15]})
		}
	}
	return encoded.String()
}

// vertex names a node, as a link to its own page or its area's.
func (w *pageWriter) vertex(v core.Vertex) string {
	id := escape(brief(w.site.Nodes[v].ID))
	switch home := w.site.areaOf[v]; {
	case w.site.specPages[v] != "":
		return w.link(id, w.site.specPages[v])
	case home != nil && home.page != w.name:
		return w.link(id, home.page)
	default:
		return id
	}
}

// named is [pageWriter.vertex] for an id, which may be that of a task or a branch. A task links to the page of its spec.
func (w *pageWriter) named(id string) string {
	if v, known := w.site.Graph.ByID(id); known {
		return w.vertex(v)
	}
	if spec, isTask := w.site.specOf[id]; isTask {
		return w.link(escape(brief(id)), w.site.specPages[spec])
	}
	return escape(brief(id))
}

// work names a spec with its title, its status and its progress.
func (w *pageWriter) work(v core.Vertex) string {
	node := &w.site.Nodes[v]
	facts := statusOf(node)
	if detailsOf(node).Progress.Total > 0 && !node.State.Finished() {
		facts += ", " + progressOf(node)
	}
	return itemText(w.vertex(v), titleOf(node.ID, node.Title), facts)
}

// itemText words an item of a list. Its parts are Markdown, and any but the name may be empty.
func itemText(name, title, facts string) string {
	text := strings.TrimSpace(name + " " + title)
	if facts != "" {
		text += " · " + facts
	}
	return text
}

// titleOf is empty for a title that only repeats the id.
func titleOf(id, title string) string {
	if title == id {
		return ""
	}
	return escape(brief(strings.NewReplacer("`", "", "**", "").Replace(title)))
}

func progressOf(node *sdk.PictureNode) string {
	return fmt.Sprintf("%d of %d done", node.Details.Progress.Done, node.Details.Progress.Total)
}

// chain writes linked ids in paragraphs of bounded length, each after a lead.
func (w *pageWriter) chain(lead string, vertices []core.Vertex, separator string) {
	const most = 100
	for start := 0; start < len(vertices); start += most {
		var names []string
		for _, v := range vertices[start:min(start+most, len(vertices))] {
			names = append(names, w.vertex(v))
		}
		w.block(lead + strings.Join(names, separator))
		lead = "…" + separator
	}
}
