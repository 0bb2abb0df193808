package specdir

import (
	"bytes"
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/spectool/spectool/sdk/textfile"
)

// Title returns the first top-level heading and its line, without a label such
// as "Proposal:". A heading that is only one of the labels is no title.
func Title(markdown []byte, labels ...string) (title string, line int) {
	for heading := range textfile.MarkdownLines(markdown) {
		text := heading.Title()
		if heading.Heading != 1 || text == "" {
			continue
		}
		label, rest, _ := strings.Cut(strings.Replace(text, "：", ":", 1), ":")
		for _, dash := range [...]string{" - ", " – ", " — "} {
			if before, _, found := strings.Cut(label, dash); found {
				label = before
				rest = text[len(before)+len(dash):]
			}
		}
		for _, known := range labels {
			if strings.EqualFold(strings.TrimSpace(label), known) {
				return strings.TrimSpace(rest), heading.Number
			}
		}
		return text, heading.Number
	}
	return "", 1
}

// Label is a line such as "- **Status**: Draft".
type Label struct {
	Name, Value string
	Line        int
}

// Labels yields the labels above the first heading below the top level.
func Labels(markdown []byte) iter.Seq[Label] {
	const (
		longestName  = 32
		longestValue = 1024
	)
	return func(yield func(Label) bool) {
		for line := range textfile.MarkdownLines(markdown) {
			if line.Heading > 1 {
				return
			}
			name, value, found := bytes.Cut(line.Text, []byte(":"))
			if !found || line.Fenced || len(name) > longestName || len(value) > longestValue {
				continue
			}
			trim := func(text []byte) string { return strings.TrimSpace(strings.Trim(string(text), " \t*_")) }
			if !yield(Label{Name: trim(bytes.TrimLeft(name, " >-+")), Value: trim(value), Line: line.Number}) {
				return
			}
		}
	}
}

// Shorten makes a title of a task's first line, which may be a whole paragraph.
// It keeps the first sentence, or as many words as fit.
func Shorten(line string) string {
	const (
		shortest = 24
		longest  = 100
	)
	if len(line) <= longest {
		return line
	}
	count := 0
	end := len(line)
	for at := range line {
		if count++; count > longest {
			end = at
			break
		}
	}
	if end == len(line) {
		return line
	}
	head := line[:end]
	for _, stop := range [...]string{". ", "。", "; ", " — ", ": "} {
		if at := strings.Index(head[shortest:], stop); at >= 0 && isBalanced(head[:shortest+at]) {
			return head[:shortest+at]
		}
	}
	_, size := utf8.DecodeLastRuneInString(head)
	if end = strings.LastIndexByte(head, ' '); end < len(head)/2 {
		end = len(head) - size
	}
	return strings.TrimRight(head[:end], " ,:;(") + "…"
}

func isBalanced(text string) bool {
	return strings.Count(text, "`")%2 == 0 && strings.Count(text, "(") == strings.Count(text, ")")
}
