package leanspec

import (
	"path"
	"strings"

	"github.com/spectool/spectool/sdk"
)

// folderName is a spec folder's name, taken apart.
type folderName struct {
	number, slug string
	// looksLikeDate is for "20251103" and "2025-11", which usually group specs.
	looksLikeDate bool
}

// parseName reads "012-search", "20251103-012-search" and, with a configured
// prefix, "spec-012-search".
func (l layout) parseName(name string) (parsed folderName, numbered bool) {
	const (
		yearDigits  = 4
		monthDigits = 6
		dayDigits   = 8
	)
	name = strings.TrimPrefix(name, l.prefix)
	number, rest := cutDigits(name)
	if number == "" {
		return folderName{}, false
	}
	if len(number) >= yearDigits && strings.Trim(rest, "0123456789-_QW") == "" {
		return folderName{number: number, slug: rest, looksLikeDate: true}, true
	}
	if len(number) == yearDigits && len(rest) > 6 && rest[2] == '-' && rest[5] == '-' && strings.Trim(rest[:6], "0123456789-") == "" {
		number = number + rest[:2] + rest[3:5]
		rest = rest[6:] // the date in "2025-11-03-012-search"
	}
	if sequence, slug := cutDigits(rest); len(sequence) >= 2 && isDate(number) && (len(number) == monthDigits || len(number) == dayDigits) {
		number = sequence
		rest = slug
	}
	return folderName{number: number, slug: rest}, true
}

func isDate(digits string) bool {
	return len(digits) >= 6 && strings.HasPrefix(digits, "20") && digits[4:6] >= "01" && digits[4:6] <= "12"
}

// cutDigits splits off leading digits and the separator after them.
func cutDigits(text string) (digits, rest string) {
	end := 0
	for end < len(text) && text[end] >= '0' && text[end] <= '9' {
		end++
	}
	return text[:end], strings.TrimPrefix(text[end:], "-")
}

// groupOf returns a spec's group folder, and whether it lies in an archive.
func groupOf(id string) (group string, archived bool) {
	for segment := range strings.SplitSeq(path.Dir(id), "/") {
		if strings.EqualFold(strings.TrimPrefix(segment, "_"), "archived") {
			archived = true
		} else if segment != "." {
			group = path.Join(group, segment)
		}
	}
	return group, archived
}

// settleNumbers warns of specs that share a number, which is each node's first
// alias. A nested spec may be numbered afresh, so it gives up a number that is
// another's.
func settleNumbers(nodes []sdk.Node, nested map[string]bool) []sdk.Diagnostic {
	var warnings []sdk.Diagnostic
	first := make(map[string]int, len(nodes))
	for _, wantNested := range []bool{false, true} {
		for i := range nodes {
			node := &nodes[i]
			if nested[node.ID] != wantNested {
				continue
			}
			number := strings.TrimLeft(node.Aliases[0], "0")
			switch earlier, taken := first[number]; {
			case !taken:
				first[number] = i
			case !wantNested:
				warnings = append(warnings, sdk.Diagnostic{
					Severity: sdk.SeverityWarning, Code: sdk.CodeDuplicateNumber,
					File: node.File, Line: 1, Node: node.ID, Subject: node.Aliases[0],
					Message: node.ID + " has the same number as " + nodes[earlier].ID + ", so the bare number is ambiguous",
					Fix:     "renumber one of them, or refer to both by their full ids",
				})
			case !nested[nodes[earlier].ID]:
				node.Aliases = node.Aliases[1:]
			}
		}
	}
	return warnings
}
