package docsite

import (
	"bytes"
	"context"
	"path"
	"strconv"
	"strings"
)

// What one section may put on one page. GitHub stops rendering a long file, and
// a browser draws every diagram of a page before it responds.
const (
	sectionBytes    = 80 << 10
	sectionDiagrams = 8
)

// sheet writes one topic: its own page, and further pages beside that for each
// section that runs over.
type sheet struct {
	ctx  context.Context
	site *Site
	name string
	take func(Page) error
	err  error

	title          string
	main, overflow bytes.Buffer

	// The current section, which is in main while part is 1.
	section     string
	part, bytes int
	// header is that of the current table, and inTable is whether this page has it yet.
	header  string
	inTable bool
}

// start writes the topic's title.
func (s *sheet) start(title string) {
	s.title, s.part = title, 1
	s.main.WriteString(heading(title))
}

// startSection takes a title of our own, which needs no escapes.
func (s *sheet) startSection(title string) {
	s.endPart()
	s.section, s.part, s.bytes = title, 1, 0
	s.block("## " + title)
}

// block adds a paragraph, or anything else that cannot be divided.
func (s *sheet) block(text string) {
	s.makeRoom(len(text))
	s.inTable = false
	s.write("\n" + text + "\n")
}

func (s *sheet) diagram(caption, source string) {
	if caption != "" {
		caption += "\n\n"
	}
	s.block(caption + "```mermaid\n" + source + "```")
}

// table starts a table, which appears with its first row.
func (s *sheet) table(columns ...string) {
	s.header, s.inTable = "\n| "+strings.Join(columns, " | ")+" |\n"+strings.Repeat("| --- ", len(columns))+"|\n", false
}

func (s *sheet) row(cells ...string) {
	text := "| " + strings.Join(cells, " | ") + " |\n"
	if s.makeRoom(len(text)); !s.inTable {
		s.write(s.header)
	}
	s.inTable = true
	s.write(text)
}

func (s *sheet) write(text string) {
	if s.bytes += len(text); s.part == 1 {
		s.main.WriteString(text)
	} else {
		s.overflow.WriteString(text)
	}
}

func (s *sheet) makeRoom(length int) {
	// A page that has only just begun takes anything.
	if s.bytes+length > sectionBytes && s.bytes > sectionBytes/8 {
		s.turnPage()
	}
}

func (s *sheet) turnPage() {
	s.write("\nContinued in " + s.link("part "+strconv.Itoa(s.part+1), s.partName(s.part+1)) + ".\n")
	s.endPart()
	s.part, s.bytes, s.inTable = s.part+1, 0, false
	s.write(heading(brief(s.title) + ": " + s.section + ", part " + strconv.Itoa(s.part)))
	s.write("\nContinued from " + s.link("part "+strconv.Itoa(s.part-1), s.partName(s.part-1)) + ". Back to " +
		s.link(escape(brief(s.title)), s.name) + ".\n")
}

// partName cannot be another topic's name, as no slug has an underscore.
func (s *sheet) partName(part int) string {
	if part == 1 {
		return s.name
	}
	return s.name + "_" + slug(s.section) + "-" + strconv.Itoa(part)
}

func (s *sheet) endPart() {
	if s.part > 1 {
		s.emit(s.partName(s.part), &s.overflow)
		s.overflow = bytes.Buffer{}
	}
}

func (s *sheet) finish() error {
	s.endPart()
	s.emit(s.name, &s.main)
	return s.err
}

func (s *sheet) emit(name string, text *bytes.Buffer) {
	if !s.failed() {
		text.WriteString(markOf(name + extension))
		s.err = s.take(Page{Path: name + extension, Text: text.Bytes()})
	}
}

func (s *sheet) failed() bool {
	if s.err == nil {
		s.err = s.ctx.Err()
	}
	return s.err != nil
}

// toTop is the way from this topic's pages to the site's folder.
func (s *sheet) toTop() string { return strings.Repeat("../", strings.Count(s.name, "/")) }

// link takes Markdown for its text, and a page's name.
func (s *sheet) link(text, page string) string {
	folder, base := path.Split(page)
	if folder == "" || !strings.HasPrefix(s.name, folder) {
		base = s.toTop() + page
	}
	return "[" + text + "](" + base + extension + ")"
}
