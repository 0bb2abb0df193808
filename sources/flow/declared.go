package flow

import (
	"bytes"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk/textfile"
)

// declaredFiles returns Markdown that holds only the paths in a text's lists of
// files, as code spans on their own lines. flow-next's planner writes such a list
// after "**Files:**" or "**Touches:**", and people write one under a heading.
func declaredFiles(text []byte) []byte {
	var spans []byte
	written := 1
	inList := false
	for number, line := range textfile.Prose(text) {
		line = bytes.TrimSpace(line)
		rest, isLabel := cutFilesLabel(line)
		switch isItem := len(line) > 2 && strings.IndexByte("-*+", line[0]) >= 0 && line[1] == ' '; {
		case isLabel:
			inList = rest == ""
		case inList && isItem:
			rest = withoutRemark(string(line[2:]))
		default:
			inList = inList && len(line) == 0
			continue
		}
		spans = append(spans, strings.Repeat("\n", number-written)...)
		spans = appendPaths(spans, rest)
		written = number
	}
	return spans
}

func cutFilesLabel(line []byte) (rest string, isLabel bool) {
	const longestLabel = 32
	label, after, hasColon := bytes.Cut(line, []byte(":"))
	if len(label) > longestLabel || !hasColon && !bytes.HasPrefix(line, []byte("#")) {
		return "", false
	}
	words := strings.ToLower(string(bytes.Trim(label, "#*- ")))
	isLabel = slices.Contains([]string{
		"files", "touches", "exact files", "expected files", "files changed", "files modified",
		"files to change", "files to create", "files to modify", "files to update", "file to modify",
	}, words)
	if !isLabel {
		return "", false
	}
	return string(bytes.TrimSpace(bytes.TrimPrefix(after, []byte("**")))), true
}

func withoutRemark(item string) string {
	for _, separator := range []string{" - ", " — ", " – ", ": "} {
		item, _, _ = strings.Cut(item, separator)
	}
	return item
}

// appendPaths passes over remarks in parentheses, and words that are plainly no path.
func appendPaths(spans []byte, list string) []byte {
	inRemark := false
	for word := range strings.FieldsSeq(list) {
		if inRemark = inRemark || word[0] == '('; inRemark {
			inRemark = !strings.HasSuffix(strings.TrimRight(word, ",;.]"), ")")
			continue
		}
		quoted := strings.Contains(word, "`")
		if word = strings.TrimRight(strings.TrimLeft(word, "[`"), ",;.]`"); word != "" && (quoted || strings.ContainsAny(word, "./")) {
			spans = append(spans, "`"+strings.ReplaceAll(word, "`", "")+"` "...)
		}
	}
	return spans
}
