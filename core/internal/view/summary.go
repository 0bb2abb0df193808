package view

import (
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/lazy"
	"github.com/spectool/spectool/sdk/safetext"
	"github.com/spectool/spectool/sdk/textfile"
)

var (
	// field is a line such as "**Status**: Draft" or "Created: 2026-01-05".
	field = lazy.Regexp(`^(?:\*\*([^*]{1,40}?)(?::\*\*|\*\* ?:)|([A-Z][\w-]*(?: [\w-]+){0,2}):(?: |$))\s*`)
	// describing names the fields whose value says what the work is.
	describing = lazy.Regexp(`(?i)^(input|goal|summary|description|purpose|objective|problem|why|what|user story|context|overview)\b`)
	// bookkeeping names the sections that do not say what the work is.
	bookkeeping = lazy.Regexp(`(?i)^(status|metadata|(table of )?contents|execution flow|.*guidelines|clarifications|dependencies)\b`)
	// quotedInput is how Spec Kit's template wraps the request.
	quotedInput = lazy.Regexp(`(?is)^user description:\s*"?(.*?)"?$`)

	link = lazy.Regexp(`!?\[([^\]]*)\]\([^)]*\)`)
	// emphasis matches code first, so that the stars in it are kept.
	emphasis = lazy.Regexp("`+([^`]+)`+" + `|\*\*|~~|\B\*([^*\s][^*]*)\*\B|\b_([^_]+)_\b`)
)

// Summary returns the first paragraph that says what a node is about, as one line of plain text.
func Summary(node *sdk.Node) string {
	const maxWidth = 400
	for _, passage := range node.Body {
		if paragraph := firstParagraph(passage.Text); paragraph != "" {
			return safetext.Shorten(PlainText(quotedInput().ReplaceAllString(paragraph, "$1")), maxWidth)
		}
	}
	return ""
}

// PlainText removes the inline markup from a line of Markdown.
func PlainText(markdown string) string {
	return emphasis().ReplaceAllString(link().ReplaceAllString(markdown, "$1"), "$1$2$3")
}

// firstParagraph skips headings, code, tables, lists, quotations, tags and the fields of a header.
func firstParagraph(text string) string {
	var words []string
	inBookkeeping := false
	// skipping lasts until the next blank line or field, since a field or a list item may wrap.
	skipping := false
	for line := range textfile.MarkdownLines([]byte(text)) {
		content := strings.TrimSpace(string(line.Text))
		label := field().FindStringSubmatch(content)
		isBreak := line.Hidden() || line.Heading > 0 || strings.Trim(content, "-=*_ ") == "" || content[0] == '<'
		isProse := !isBreak && !line.Item && !strings.ContainsAny(content[:1], "|>!")
		if len(words) > 0 && (!isProse || label != nil) {
			break
		}
		switch {
		case line.Heading > 0:
			inBookkeeping = bookkeeping().MatchString(line.Title())
			skipping = false
		case !isProse:
			skipping = !isBreak
		case label != nil:
			skipping = !describing().MatchString(label[1] + label[2])
			content = content[len(label[0]):]
		}
		if isProse && !skipping && !inBookkeeping {
			words = append(words, strings.Fields(content)...)
		}
	}
	return strings.Join(words, " ")
}
