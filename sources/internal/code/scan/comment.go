package scan

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	lastHeadingLine    = 15
	longestDescription = 80
	longestNote        = 50
)

// Comment records a comment or a docstring, given with its marks.
func (t *Text) Comment(start, end int) {
	if !t.Outlines || start >= end {
		return
	}
	comment := t.Bytes[start:end]
	if heading := &t.heading; !heading.closed {
		heading.add(comment, t.Line(start), t.Indent(start) >= 0)
	}
	for len(comment) > 0 {
		var line []byte
		line, comment, _ = bytes.Cut(comment, []byte{'\n'})
		if kind, text := findNote(line); kind != "" {
			t.outline.Tags = append(t.outline.Tags, strings.TrimSuffix(kind+": "+oneLine(text, longestNote), ": "))
		}
	}
}

// heading gathers the first block of comment lines that describes the file.
type heading struct {
	lines    []string
	nextLine int
	closed   bool
	found    string
}

// finish ends the block, and returns the description found so far.
func (h *heading) finish() string {
	if h.found == "" && h.lines != nil {
		h.found = describe(h.lines)
		h.lines = nil
	}
	return h.found
}

func (h *heading) add(comment []byte, line int, startsLine bool) {
	const mostLines = 16
	const longestComment = 4096
	isBlock := bytes.IndexByte(comment, '\n') >= 0
	if line != h.nextLine || isBlock || !startsLine {
		h.finish()
		if h.found != "" || line > lastHeadingLine {
			h.closed = true
			return
		}
	}
	h.nextLine = line + 1
	if !startsLine || bytes.HasPrefix(comment, []byte("#!")) {
		return
	}
	for content := range bytes.Lines(comment[:min(len(comment), longestComment)]) {
		if len(h.lines) < mostLines {
			h.lines = append(h.lines, string(withoutMarks(content)))
		}
	}
}

// describe returns the first sentence of a block, unless it is a licence.
func describe(lines []string) string {
	const mostParagraphLines = 4
	var paragraph []string
	for _, line := range lines {
		line = withoutOverviewTag(line)
		if isLicence(line) {
			break
		}
		kind, _ := findNote([]byte(line))
		if kind == "" && !isDirective(line) && strings.ContainsFunc(line, unicode.IsLetter) {
			if paragraph = append(paragraph, line); len(paragraph) == mostParagraphLines {
				break
			}
		} else if len(paragraph) > 0 || kind != "" {
			break
		}
	}
	if paragraph == nil {
		return ""
	}
	text := strings.Join(paragraph, " ")
	if end := strings.Index(text, ". "); end > 0 && !strings.HasSuffix(text[:end], ".g") && !strings.HasSuffix(text[:end], ".e") {
		text = text[:end+1]
	}
	return oneLine([]byte(text), longestDescription)
}

func withoutOverviewTag(line string) string {
	for _, tag := range []string{"@fileoverview ", "@file ", "@description ", "@brief ", `\brief `, "<summary>"} {
		line = strings.TrimPrefix(line, tag)
	}
	return strings.TrimSuffix(line, "</summary>")
}

func isLicence(line string) bool {
	lower := strings.ToLower(line)
	for _, sign := range []string{
		"copyright", "©", "spdx-", "@license", "all rights reserved", "licensed ", "mit license", "apache license",
		"public license", "license file", "license:", "bsd license", "permission is hereby", "is free software", "(c) 19", "(c) 20",
	} {
		if strings.Contains(lower, sign) {
			return true
		}
	}
	return false
}

func isDirective(line string) bool {
	for _, start := range []string{
		"@", "go:", "+build", "line ", "nolint", "lint:", "eslint", "tslint", "jshint", "jslint", "global ", "prettier-", "biome-",
		"deno-", "istanbul ", "c8 ", "<reference", "sourceMappingURL", "coding:", "coding=", "encoding:", "-*-", "vim:", "type:",
		"noqa", "pylint:", "mypy:", "pyright:", "ruff:", "flake8:", "fmt:", "isort:", "pragma", "frozen_string_literal",
		"typed:", "rubocop:", "swiftlint:", "clang-format", "ignore_for_file", "phpcs:", "region", "endregion",
	} {
		if strings.HasPrefix(line, start) {
			return true
		}
	}
	return strings.Contains(line, "-*-")
}

func isMark(char byte) bool {
	switch char {
	case ' ', '\t', '\n', '/', '*', '#', '!', '-', '=':
		return true
	default:
		return false
	}
}

func withoutLeadingMarks(line []byte) []byte {
	for len(line) > 0 && isMark(line[0]) {
		line = line[1:]
	}
	return line
}

func withoutMarks(line []byte) []byte {
	line = withoutLeadingMarks(bytes.TrimSpace(line))
	for _, quotes := range []string{`"""`, `'''`} {
		if start := bytes.Index(line[:min(len(line), len(quotes)+1)], []byte(quotes)); start == 0 ||
			start == 1 && (line[0] == 'r' || line[0] == 'u') {
			line = line[start+len(quotes):]
		}
		line = bytes.TrimSuffix(line, []byte(quotes))
	}
	return bytes.Trim(bytes.TrimSuffix(line, []byte("*/")), " \t*=")
}

// findNote finds "TODO: text" and its kin in one line of a comment. Since "bug"
// is also a plain word, a note must be in capitals, or lead its line and have a
// colon or an "@".
func findNote(line []byte) (kind string, text []byte) {
	line, tagged := bytes.CutPrefix(withoutLeadingMarks(line), []byte("@"))
	end := 0
	for end < len(line) && IsWordByte(line[end]) {
		end++
	}
	if kind = noteKind(line[:end]); kind != "" {
		text = line[end:]
		if len(text) > 0 && text[0] == '(' {
			_, text, _ = bytes.Cut(text, []byte(")"))
		}
		if text, hasColon := bytes.CutPrefix(text, []byte(":")); hasColon || tagged || string(line[:end]) == kind {
			return kind, withoutMarks(text)
		}
	}
	before, text, hasColon := bytes.Cut(line, []byte(":"))
	if hasColon {
		word := before[bytes.LastIndexByte(before, ' ')+1:]
		word, _, _ = bytes.Cut(word, []byte("("))
		if kind = noteKind(word); kind != "" && string(word) == kind {
			return kind, withoutMarks(text)
		}
	}
	return "", nil
}

func noteKind(word []byte) string {
	for _, kind := range [...]string{"TODO", "FIXME", "BUG", "DEPRECATED"} {
		if len(word) == len(kind) && word[0]&^0x20 == kind[0] && bytes.EqualFold(word, []byte(kind)) {
			return kind
		}
	}
	return ""
}

// oneLine collapses white space and controls, and keeps the first characters.
func oneLine(text []byte, longest int) string {
	text = text[:min(len(text), 2*utf8.UTFMax*longest)]
	words := bytes.FieldsFunc(text, func(char rune) bool {
		return unicode.IsSpace(char) || unicode.IsControl(char) || char == utf8.RuneError
	})
	characters := bytes.Runes(bytes.Join(words, []byte{' '}))
	return strings.TrimSpace(string(characters[:min(len(characters), longest)]))
}
