package main

import (
	"bytes"
	"strings"

	"github.com/spectool/spectool/sdk/frontmatter"
)

func texts(field frontmatter.Field) []string {
	var values []string
	for _, item := range field.Items() {
		values = append(values, item.Text)
	}
	return values
}

// quoteHandles quotes the @names of assignee and reporter in the frontmatter.
// Backlog.md accepts them bare, and YAML does not. Line numbers stay as they are.
func quoteHandles(text []byte) []byte {
	var mended []byte
	copied := 0
	offset := 0
	fences := 0
	inPeople := false
	for line := range bytes.Lines(text) {
		start := offset
		offset += len(line)
		content := bytes.TrimSpace(line)
		if string(content) == "---" {
			fences++
		}
		if fences == 2 || fences == 0 && len(content) > 0 {
			break
		}
		value, isItem := bytes.CutPrefix(content, []byte("- "))
		if key, rest, isKey := bytes.Cut(content, []byte(":")); isKey && !isItem {
			key = bytes.Trim(key, `"' `)
			value = rest
			inPeople = bytes.EqualFold(key, []byte("assignee")) || bytes.EqualFold(key, []byte("reporter"))
		}
		if value = bytes.TrimSpace(value); !inPeople || !bytes.Contains(value, []byte("@")) {
			continue
		}
		valueStart := start + bytes.LastIndex(line, value)
		mended = append(append(mended, text[copied:valueStart]...), quoteValue(string(value))...)
		copied = valueStart + len(value)
	}
	if mended == nil {
		return text
	}
	return append(mended, text[copied:]...)
}

func quoteValue(value string) string {
	if value[0] != '@' && value[0] != '[' {
		return value
	}
	value, _, _ = strings.Cut(value, " #")
	value = strings.TrimSpace(value)
	list, opens := strings.CutPrefix(value, "[")
	list, closes := strings.CutSuffix(list, "]")
	if !opens || !closes {
		return quoteHandle(value)
	}
	items := strings.Split(list, ",")
	for i, item := range items {
		items[i] = quoteHandle(item)
	}
	return "[" + strings.Join(items, ",") + "]"
}

func quoteHandle(text string) string {
	if handle := strings.TrimSpace(text); strings.HasPrefix(handle, "@") {
		return "'" + strings.ReplaceAll(handle, "'", "''") + "'"
	}
	return text
}
