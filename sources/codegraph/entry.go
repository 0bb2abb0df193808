package codegraph

import (
	"strconv"
	"strings"
)

// entry is the line that introduces a file, in any dialect:
//
//	path|syms:[a,b]
//	path | desc: text
//	[CORE] path (↑6 ↓1) [tags] | desc: text
//	*path (6↑ 1↓) [tags] | d: text
type entry struct {
	path, tags, description, inlineSymbols string
}

func parseEntry(line string) entry {
	line = strings.TrimPrefix(strings.TrimPrefix(line, "[CORE] "), "*")
	var found entry
	path, rest, hasCounts := cutCounts(line)
	switch {
	case !hasCounts:
		found.path, found.description = cutDescription(line, "")
		if path, symbols, ok := strings.Cut(found.path, "|syms:"); ok {
			found.path = path
			found.inlineSymbols = symbols
		}
	case strings.HasPrefix(rest, " ["):
		found.path = path
		found.tags, found.description = cutDescription(rest[len(" ["):], "]")
	default:
		found.path = path
		_, found.description = cutDescription(rest, "")
	}
	return found
}

// cutCounts splits a line around " (6↑ 1↓)" or " (↑6 ↓1)".
func cutCounts(line string) (path, rest string, found bool) {
	beforeArrow, _, hasArrow := strings.Cut(line, "↑")
	open := strings.LastIndex(beforeArrow, " (")
	if !hasArrow || open < 0 || strings.Contains(line[:open], " | desc:") {
		return "", "", false
	}
	counts, rest, closed := strings.Cut(line[open+len(" ("):], ")")
	return line[:open], rest, closed && strings.Trim(counts, "0123456789↑↓ ") == ""
}

// cutDescription splits text at the first description mark that follows closer.
func cutDescription(text, closer string) (before, description string) {
	before = strings.TrimSuffix(text, closer)
	for _, mark := range [...]string{" | d:", " | desc:"} {
		if head, tail, ok := strings.Cut(text, closer+mark); ok && len(head) < len(before) {
			before = head
			description = strings.TrimSpace(tail)
		}
	}
	return before, description
}

// splitTags cuts at the commas that start a tag, since a tag's text has commas too.
func splitTags(list string, exact bool) []string {
	if !exact {
		list, _ = cutCap(list)
	}
	if list == "" {
		return nil
	}
	var tags []string
	start := 0
	for index := range len(list) + 1 {
		if index < len(list) && (list[index] != ',' || !startsTag(list[index+1:], exact)) {
			continue
		}
		tag := strings.TrimSpace(list[start:index])
		if exact {
			tag = unescape(tag)
		}
		tags = append(tags, tag)
		start = index + 1
	}
	return tags
}

func startsTag(text string, exact bool) bool {
	if exact {
		return !strings.HasPrefix(text, " ")
	}
	for _, kind := range [...]string{"TODO:", "FIXME:", "BUG:", "DEPRECATED:"} {
		if hasPrefixFold(strings.TrimPrefix(text, " "), kind) {
			return true
		}
	}
	return false
}

// cutCap removes a last item "... +N more", and returns N.
func cutCap(list string) (kept string, omitted int) {
	const lead = "... +"
	counted, ok := strings.CutSuffix(list, " more")
	start := strings.LastIndex(counted, lead)
	if !ok || start < 0 {
		return list, 0
	}
	omitted, err := strconv.Atoi(counted[start+len(lead):])
	if err != nil {
		return list, 0
	}
	return strings.TrimSuffix(strings.TrimSuffix(list[:start], " "), ","), omitted
}
