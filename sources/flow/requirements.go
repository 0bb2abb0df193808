package flow

import (
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/frontmatter"
	"github.com/spectool/spectool/sdk/lazy"
	"github.com/spectool/spectool/sdk/textfile"
)

// criterion matches an acceptance criterion's list item, such as "**R1:** text" or "[ ] R2b: text".
var criterion = lazy.Regexp(`^(?:\[[ xX]\] +)?(?:\*\*)?(R\d+[a-z]?)(?: \([^)]*\))?(?::\*\*|\*\*:|:) *(.*)`)

// requirements returns a spec's numbered criteria. A later line about the same number is a remark on it.
func requirements(file string, text []byte) (found []sdk.Requirement) {
	seen := map[string]bool{}
	for line := range textfile.MarkdownLines(text) {
		if !line.Item || line.Fenced || line.Comment {
			continue
		}
		if match := criterion().FindStringSubmatch(string(line.Content)); match != nil && !seen[match[1]] {
			seen[match[1]] = true
			found = append(found, sdk.Requirement{ID: match[1], Text: match[2], File: file, Line: line.Number})
		}
	}
	return found
}

// satisfied returns the criteria that a task's frontmatter lists.
func satisfied(fields []frontmatter.Field) (ids []string) {
	for _, field := range fields {
		if field.Key == "satisfies" {
			for _, item := range field.Items() {
				ids = append(ids, item.Text)
			}
		}
	}
	return ids
}
