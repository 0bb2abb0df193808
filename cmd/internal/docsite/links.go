package docsite

import (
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

// file names a node's file, as a link if it can.
func (w *pageWriter) file(node *sdk.PictureNode, text string) string {
	links := w.site.sources
	address, published := links.Addresses[node.Project]
	switch text = escape(text); {
	case node.File == "" || path.IsAbs(node.File):
		return text
	case published:
		file := node.File
		if address.Folder != "" {
			file = strings.TrimPrefix(file, address.Folder+"/")
		}
		return "[" + text + "](" + percentEncode(address.URL.JoinPath(percentEncode(file, "/")).String(), "/:%?&=#+@") + ")"
	case links.ToBase != "":
		// GitHub and editors follow an HTML link too. MkDocs and Docusaurus let it
		// be, where a Markdown link out of the docs folder would fail their build.
		return `<a href="` + percentEncode(path.Join(w.toTop(), links.ToBase, node.File), "/") + `">` + text + "</a>"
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
