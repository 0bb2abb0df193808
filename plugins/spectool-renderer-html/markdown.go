package main

import (
	"encoding/json"
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

const (
	// maxTextBytes bounds one passage. The page names the file that has the rest.
	maxTextBytes = 200 << 10
	// Elements below maxDepth are left out, so that no nesting can exhaust the script's stack.
	maxDepth = 40
)

// element is a piece of rendered Markdown: a text if it has no tag. The script builds it
// with DOM calls, so no HTML of a project's is ever parsed.
type element struct {
	tag string
	// text is a link's address, an ordered list's first number, or the text itself.
	text     string
	children []element
}

// MarshalJSON gives a string for a text, and otherwise [tag, value, ...children], which keeps a page small.
func (e element) MarshalJSON() ([]byte, error) { return json.Marshal(e.compact()) }

func (e element) compact() any {
	if e.tag == "" {
		return e.text
	}
	parts := []any{e.tag, e.text}
	for _, child := range e.children {
		parts = append(parts, child.compact())
	}
	return parts
}

var (
	markdownParser = goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.TaskList)).Parser()
	webAddress     = regexp.MustCompile(`(?i)^https?://`)
	comment        = regexp.MustCompile(`(?s)<!--.*?(-->|$)`)
	// loneTag is a line such as "<objective>" or "</details>", after which CommonMark would see no Markdown.
	loneTag = regexp.MustCompile(`^</?[a-zA-Z][\w-]*( [^<>]*)?>\s*$`)
)

// renderMarkdown keeps HTML as text, shows an image's description in its place, and links only to the web.
func renderMarkdown(markdown string) []element {
	if len(markdown) > maxTextBytes {
		markdown = markdown[:strings.LastIndexByte(markdown[:maxTextBytes], '\n')+1] + "\n\n…"
	}
	source := markdownSource(markdown)
	return source.children(markdownParser.Parse(text.NewReader(source)), 0)
}

type markdownSource []byte

func (s markdownSource) children(parent ast.Node, depth int) (elements []element) {
	for node := parent.FirstChild(); node != nil && depth < maxDepth; node = node.NextSibling() {
		for _, next := range s.convert(node, depth+1) {
			if last := len(elements) - 1; last >= 0 && next.tag == "" && elements[last].tag == "" && len(elements[last].text) < 1000 {
				elements[last].text += next.text
			} else {
				elements = append(elements, next)
			}
		}
	}
	return elements
}

func (s markdownSource) convert(node ast.Node, depth int) []element {
	switch node := node.(type) {
	case *ast.Text:
		return s.text(node)
	case *ast.RawHTML:
		return []element{{text: comment.ReplaceAllString(string(node.Segments.Value(s)), "")}}
	case *ast.AutoLink:
		return linked(string(node.URL(s)), []element{{text: string(node.Label(s))}})
	case *ast.Link:
		return linked(string(node.Destination), s.children(node, depth))
	case *ast.CodeBlock, *ast.FencedCodeBlock:
		return []element{{tag: "pre", children: []element{{text: string(node.Lines().Value(s))}}}}
	case *ast.HTMLBlock:
		return s.htmlBlock(node, depth)
	case *gfm.TaskCheckBox:
		return []element{{tag: "box", text: strconv.FormatBool(node.IsChecked)}}
	case *ast.List:
		if node.IsOrdered() {
			return []element{{tag: "ol", text: strconv.Itoa(node.Start), children: s.children(node, depth)}}
		}
	}
	if tag := tagOf(node); tag != "" {
		return []element{{tag: tag, children: s.children(node, depth)}}
	}
	return s.children(node, depth)
}

func tagOf(node ast.Node) string {
	switch node := node.(type) {
	case *ast.Heading:
		return "h" + strconv.Itoa(min(node.Level+2, 6)) // The page's own headings are h1 and h2.
	case *ast.Emphasis:
		return []string{"em", "strong"}[node.Level-1]
	case *gfm.TableCell:
		if node.Parent().Kind() == gfm.KindTableHeader {
			return "th"
		}
	}
	return plainTags[node.Kind()]
}

var plainTags = map[ast.NodeKind]string{
	ast.KindParagraph: "p", ast.KindBlockquote: "blockquote", ast.KindList: "ul", ast.KindListItem: "li", ast.KindCodeSpan: "code",
	ast.KindThematicBreak: "hr", gfm.KindStrikethrough: "del", gfm.KindTable: "table", gfm.KindTableHeader: "tr", gfm.KindTableRow: "tr",
	gfm.KindTableCell: "td",
}

func (s markdownSource) text(node *ast.Text) []element {
	words := string(node.Value(s))
	if !node.IsRaw() {
		words = html.UnescapeString(string(util.UnescapePunctuations([]byte(words))))
	}
	next := node.NextSibling()
	// Lines such as "**Status**: Draft" are fields, and are meant to stand apart.
	beforeField := next != nil && next.Kind() == ast.KindEmphasis && node.Parent().FirstChild().Kind() == ast.KindEmphasis
	switch {
	case node.HardLineBreak(), node.SoftLineBreak() && beforeField:
		return []element{{text: words}, {tag: "br"}}
	case node.SoftLineBreak():
		return []element{{text: words + " "}}
	default:
		return []element{{text: words}}
	}
}

// htmlBlock drops comments and the tags that only wrap a block, and reads the rest as Markdown with its tags as text.
func (s markdownSource) htmlBlock(node *ast.HTMLBlock, depth int) []element {
	block := string(node.Lines().Value(s))
	if node.HasClosure() {
		block += string(node.ClosureLine.Value(s))
	}
	lines := slices.DeleteFunc(slices.Collect(strings.Lines(comment.ReplaceAllString(block, ""))), loneTag.MatchString)
	inner := markdownSource(strings.ReplaceAll(strings.Join(lines, ""), "<", "&lt;"))
	return inner.children(markdownParser.Parse(text.NewReader(inner)), depth)
}

func linked(address string, children []element) []element {
	if !webAddress.MatchString(address) {
		return children
	}
	return []element{{tag: "a", text: address, children: children}}
}
