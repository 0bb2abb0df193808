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

// pageWriter writes one topic: its own page, and further pages beside that for each
// section that runs over.
type pageWriter struct {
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
	// inList says that the last thing written was an item.
	inList bool
}

// start writes the topic's title.
func (w *pageWriter) start(title string) {
	w.title = title
	w.part = 1
	w.main.WriteString(heading(title))
}

// startSection takes a title that needs no escapes.
func (w *pageWriter) startSection(title string) {
	w.endPart()
	w.section = title
	w.part = 1
	w.bytes = 0
	w.block("## " + title)
}

// block adds a paragraph, or anything else that cannot be divided.
func (w *pageWriter) block(text string) {
	w.makeRoom(len(text))
	w.inList = false
	w.write("\n" + text + "\n")
}

func (w *pageWriter) diagram(caption, source string) {
	if caption != "" {
		caption += "\n\n"
	}
	w.block(caption + "```mermaid\n" + source + "```")
}

// item adds to a list. Pages have no tables, since some themes never wrap a cell.
func (w *pageWriter) item(text string) {
	w.makeRoom(len(text))
	if !w.inList {
		w.write("\n")
	}
	w.inList = true
	w.write("- " + text + "\n")
}

func (w *pageWriter) write(text string) {
	w.bytes += len(text)
	if w.part == 1 {
		w.main.WriteString(text)
	} else {
		w.overflow.WriteString(text)
	}
}

func (w *pageWriter) makeRoom(length int) {
	// A page that has only just begun takes anything.
	if w.bytes+length > sectionBytes && w.bytes > sectionBytes/8 {
		w.turnPage()
	}
}

func (w *pageWriter) turnPage() {
	w.write("\nContinued in " + w.link("part "+strconv.Itoa(w.part+1), w.partName(w.part+1)) + ".\n")
	w.endPart()
	w.part++
	w.bytes = 0
	w.inList = false
	w.write(heading(brief(w.title) + ": " + w.section + ", part " + strconv.Itoa(w.part)))
	w.write("\nContinued from " + w.link("part "+strconv.Itoa(w.part-1), w.partName(w.part-1)) + ". Back to " +
		w.link(escape(brief(w.title)), w.name) + ".\n")
}

// partName cannot be another topic's name, as no slug has an underscore.
func (w *pageWriter) partName(part int) string {
	if part == 1 {
		return w.name
	}
	return w.name + "_" + slug(w.section) + "-" + strconv.Itoa(part)
}

func (w *pageWriter) endPart() {
	if w.part > 1 {
		w.emit(w.partName(w.part), &w.overflow)
		w.overflow = bytes.Buffer{}
	}
}

func (w *pageWriter) finish() error {
	w.endPart()
	w.emit(w.name, &w.main)
	return w.err
}

func (w *pageWriter) emit(name string, text *bytes.Buffer) {
	if !w.failed() {
		text.WriteString(markOf(name + extension))
		w.err = w.take(Page{Path: name + extension, Text: text.Bytes()})
	}
}

func (w *pageWriter) failed() bool {
	if w.err == nil {
		w.err = w.ctx.Err()
	}
	return w.err != nil
}

// toTop is the way from this topic's pages to the site's folder.
func (w *pageWriter) toTop() string { return strings.Repeat("../", strings.Count(w.name, "/")) }

// link takes Markdown for its text, and a page's name.
func (w *pageWriter) link(text, page string) string {
	folder, base := path.Split(page)
	if folder == "" || !strings.HasPrefix(w.name, folder) {
		base = w.toTop() + page
	}
	return "[" + text + "](" + base + extension + ")"
}
