// Package report has small builders for the views of an answer that people read.
package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spectool/spectool/sdk"
)

// Plain returns ordinary text.
func Plain(text string) sdk.Span { return sdk.Span{Text: text} }

// Code returns an id, a path or a command.
func Code(text string) sdk.Span { return sdk.Span{Text: text, Style: sdk.StyleCode} }

// Muted returns text that matters less.
func Muted(text string) sdk.Span { return sdk.Span{Text: text, Style: sdk.StyleMuted} }

// Good returns text about something that is ready or has passed.
func Good(text string) sdk.Span { return sdk.Span{Text: text, Style: sdk.StyleGood} }

// Bad returns text about something that is missing or wrong.
func Bad(text string) sdk.Span { return sdk.Span{Text: text, Style: sdk.StyleBad} }

// Step returns advice that a front end has worded, as code.
func Step(worded string) sdk.Span { return Code(strings.Trim(worded, "`")) }

// List returns names for a table's cell, or a dash for none.
func List(names []string) sdk.Span {
	if len(names) == 0 {
		return Muted("-")
	}
	return Plain(strings.Join(names, ", "))
}

// Some lists the first few names, and counts the rest.
func Some(names []string, most int) string {
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}

// Number returns a count for a table's cell.
func Number(count int) sdk.Span { return Plain(strconv.Itoa(count)) }

// Columns heads a table. A terminal that is too narrow wraps their cells.
func Columns(titles ...string) []sdk.Column {
	columns := make([]sdk.Column, len(titles))
	for i, title := range titles {
		columns[i].Title = title
	}
	return columns
}

// Shorten lets a narrow terminal cut the column at an index.
func Shorten(index int, columns []sdk.Column) []sdk.Column {
	columns[index].Fit = sdk.FitShorten
	return columns
}

// Sentence returns a section of one line.
func Sentence(spans ...sdk.Span) sdk.Section { return sdk.Section{Lines: []sdk.Line{spans}} }

// CodeItems returns a list of ids, paths or commands.
func CodeItems(texts ...string) []sdk.Item {
	items := make([]sdk.Item, len(texts))
	for i, text := range texts {
		items[i].Text = sdk.Line{Code(text)}
	}
	return items
}

// NonEmpty drops the sections that have nothing below their headings.
func NonEmpty(sections ...sdk.Section) []sdk.Section {
	return slices.DeleteFunc(sections, func(section sdk.Section) bool { return len(section.Lines)+len(section.Items)+len(section.Rows) == 0 })
}

// Count writes "1 spec" or "2 specs".
func Count(number int, noun string) string {
	if number != 1 {
		noun += "s"
	}
	return strconv.Itoa(number) + " " + noun
}

// Place writes "file:line", or as much of it as is known.
func Place(file string, line int) string {
	if file == "" || line == 0 {
		return file
	}
	return file + ":" + strconv.Itoa(line)
}

// Picture draws things that are not in a graph, each in the group that it names.
func Picture[Item any](title string, items []Item, draw func(Item) (node sdk.PictureNode, group string)) sdk.Picture {
	picture := sdk.Picture{Title: title}
	numbers := map[string]int{"": 0}
	for _, item := range items {
		node, group := draw(item)
		if _, known := numbers[group]; !known {
			picture.Groups = append(picture.Groups, sdk.Group{Title: group})
			numbers[group] = len(picture.Groups)
		}
		node.Group = numbers[group]
		picture.Nodes = append(picture.Nodes, node)
	}
	return picture
}

// FilesPicture draws a list of files.
func FilesPicture(title string, files []string) sdk.Picture {
	return Picture(title, files, func(file string) (sdk.PictureNode, string) {
		return sdk.PictureNode{ID: file, Kind: sdk.KindFile, File: file}, ""
	})
}

// Diagnostic words one as compilers do, with its fix after a separator.
func Diagnostic(found sdk.Diagnostic, beforeFix string) string {
	text := string(found.Severity) + ": " + found.Message + " [" + string(found.Code) + "]"
	if found.File != "" {
		text = Place(found.File, found.Line) + ": " + text
	}
	if found.Fix != "" {
		text += beforeFix + found.Fix
	}
	return text
}

// Few returns the diagnostics worth showing beside an answer: the first six, with
// at most two warnings of one code.
func Few(diagnostics []sdk.Diagnostic) (shown []sdk.Diagnostic) {
	const (
		maxShown     = 6
		maxOfOneCode = 2
	)
	seen := map[sdk.Code]int{}
	for _, found := range diagnostics {
		if seen[found.Code]++; len(shown) < maxShown && (found.Severity == sdk.SeverityError || seen[found.Code] <= maxOfOneCode) {
			shown = append(shown, found)
		}
	}
	return shown
}
