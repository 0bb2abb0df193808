package main

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"io/fs"
	"unicode"

	"github.com/spectool/spectool/sdk"
)

//go:embed assets
var assets embed.FS

// page is what the template shows. Text from a project reaches it only as plain
// strings, which the template escapes.
type page struct {
	Title  string
	Policy string
	Style  template.CSS
	Script template.JS
	Graph  graphData
	Notes  []string
	Report []reportSection
	// ShowsReport opens the side panel, unless the report only restates the drawing.
	ShowsReport bool
}

func writePage(out io.Writer, result *sdk.Result, drawn *drawing) error {
	layout, err := template.ParseFS(assets, "assets/*.html")
	if err != nil {
		return err
	}
	style, err := joinAssets("assets/*.css")
	if err != nil {
		return err
	}
	// The scripts only declare things, so their order does not matter.
	script, err := joinAssets("assets/*.js")
	if err != nil {
		return err
	}
	script = "\"use strict\";\n" + script + "start();\n"
	report := newReport(result)
	isDrawing := result.Question == "render" || result.Question == "graph"
	title := cmp.Or(result.Question, "spectool")
	if isDrawing {
		title = "Dependency graph"
	}
	var text bytes.Buffer
	err = layout.ExecuteTemplate(&text, "page.html", page{
		Title: cmp.Or(result.Picture.Title, title),
		Policy: fmt.Sprintf("default-src 'none'; style-src '%s'; script-src '%s'; img-src data:; base-uri 'none'; form-action 'none'",
			digest(style), digest(script)),
		Style:       template.CSS(style),
		Script:      template.JS(script),
		Graph:       newGraphData(&result.Picture, drawn),
		Notes:       result.Picture.Notes,
		Report:      report,
		ShowsReport: len(report) > 0 && (!isDrawing || len(result.Picture.Nodes) == 0),
	})
	if err != nil {
		return err
	}
	_, err = out.Write(bytes.Map(harmless, text.Bytes()))
	return err
}

// harmless replaces control characters, since a page may be written to a terminal.
func harmless(char rune) rune {
	if unicode.IsControl(char) && char != '\n' && char != '\t' {
		return unicode.ReplacementChar
	}
	return char
}

func joinAssets(pattern string) (string, error) {
	names, err := fs.Glob(assets, pattern)
	if err != nil {
		return "", err
	}
	var joined []byte
	for _, name := range names {
		text, err := assets.ReadFile(name)
		if err != nil {
			return "", err
		}
		joined = append(joined, text...)
	}
	// A browser hashes "\n" line ends, whatever a checkout has made of them.
	return string(bytes.ReplaceAll(joined, []byte("\r\n"), []byte("\n"))), nil
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}
