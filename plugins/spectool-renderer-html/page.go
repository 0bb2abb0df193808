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
	"regexp"
	"unicode"

	"github.com/spectool/spectool/sdk"
)

//go:embed assets script/*/*.js
var files embed.FS

// page is what the template shows. Text from a project reaches it only as plain
// strings, which the template escapes.
type page struct {
	Project, Title string
	Policy         string
	Style          template.CSS
	Script         template.JS
	Data           pageData
}

func writePage(out io.Writer, result *sdk.Result, maxSize int) error {
	layout, err := template.ParseFS(files, "assets/*.html")
	if err != nil {
		return err
	}
	style, err := joinFiles("assets/*.css")
	if err != nil {
		return err
	}
	script, err := bundleScript()
	if err != nil {
		return err
	}
	var text bytes.Buffer
	err = layout.ExecuteTemplate(&text, "page.html", page{
		Project: cmp.Or(result.Picture.Project, "spectool"),
		Title:   titleOf(result),
		Policy: fmt.Sprintf("default-src 'none'; style-src '%s'; script-src '%s'; img-src data:; base-uri 'none'; form-action 'none'",
			digest(style), digest(script)),
		Style:  template.CSS(style),
		Script: template.JS(script),
		Data:   newPageData(result, maxSize),
	})
	if err != nil {
		return err
	}
	_, err = out.Write(bytes.Map(harmless, text.Bytes()))
	return err
}

// titleOf names the answer. A page of the whole project needs only the project's name.
func titleOf(result *sdk.Result) string {
	if result.Picture.Title != "" || result.Picture.Standalone {
		return result.Picture.Title
	}
	return result.Question
}

var moduleSyntax = regexp.MustCompile(`(?m)^(import [^;]*;\n|export )`)

// bundleScript joins the modules into one. That works as long as no two
// declare the same name, and none uses another's while it loads.
func bundleScript() (string, error) {
	modules, err := joinFiles("script/*/*.js")
	return moduleSyntax.ReplaceAllString(modules, "") + "start();\n", err
}

// harmless replaces control characters, since a page may be written to a terminal.
func harmless(char rune) rune {
	if unicode.IsControl(char) && char != '\n' && char != '\t' {
		return unicode.ReplacementChar
	}
	return char
}

func joinFiles(pattern string) (string, error) {
	names, err := fs.Glob(files, pattern)
	if err != nil {
		return "", err
	}
	var joined []byte
	for _, name := range names {
		text, err := files.ReadFile(name)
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
