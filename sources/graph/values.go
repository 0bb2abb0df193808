package graph

import (
	"fmt"
	"math"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/stored"
)

// kindName names the kind of the next value.
func (p *parser) kindName() string {
	switch p.cursor.Kind() {
	case '{':
		return "an object"
	case '[':
		return "a list"
	case '"':
		return "text"
	case '0':
		return "a number"
	case 'n':
		return "null"
	default:
		return "true or false"
	}
}

func (p *parser) mismatch(wanted string) {
	p.warn(sdk.CodeInvalidField, "must be "+wanted+", not "+p.kindName(), "correct the value")
}

// text takes a number as it is written, since ids are often numbers.
func (p *parser) text() string {
	if kind := p.cursor.Kind(); kind != '"' && kind != '0' {
		p.mismatch("text")
		p.cursor.Skip()
		return ""
	}
	return p.cursor.Text()
}

// word is text from a fixed set, in any case.
func (p *parser) word() string { return strings.ToLower(strings.TrimSpace(p.text())) }

func (p *parser) texts() (texts []string) {
	if p.cursor.Kind() != '[' {
		p.mismatch("a list")
		return nil
	}
	for range p.cursor.Elements() {
		if text := p.text(); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

func (p *parser) flag() bool {
	kind := p.cursor.Kind()
	if kind != 't' && kind != 'f' {
		p.mismatch("true or false")
	}
	return kind == 't'
}

func (p *parser) count() int {
	number, err := strconv.ParseFloat(p.cursor.Text(), 64)
	if err != nil || number < 0 || number > math.MaxInt32 || number != math.Trunc(number) {
		p.warn(sdk.CodeInvalidField, "must be a whole number, from 0", "correct the value")
		return 0
	}
	return int(number)
}

// file returns a path within the project, or "".
func (p *parser) file() string {
	given := p.text()
	if given == "" {
		return ""
	}
	if relative, err := filepath.Rel(p.request.Root, given); err == nil {
		given = relative
	}
	file := stored.Location(strings.ReplaceAll(given, `\`, "/"))
	if file == "" {
		p.warn(sdk.CodeInvalidField, "is not a path inside the project, so it is left out", "give the path from the project's root")
	}
	return file
}

func (p *parser) progress() (progress sdk.Progress) {
	p.object(func(key string) {
		switch key {
		case "done":
			progress.Done = p.count()
		case "total":
			progress.Total = p.count()
		default:
			p.unknownKey()
		}
	})
	if progress.Done > progress.Total {
		p.warn(sdk.CodeInvalidField, fmt.Sprintf("has %d done of %d", progress.Done, progress.Total), "correct the counts")
		return sdk.Progress{}
	}
	return progress
}

func (p *parser) attributes() (attributes []sdk.Attribute) {
	p.object(func(key string) {
		if kind := p.cursor.Kind(); kind == '{' || kind == '[' {
			p.mismatch("text, a number, true or false")
			return
		}
		attributes = append(attributes, sdk.Attribute{Name: key, Value: p.cursor.Text()})
	})
	return attributes
}

// requirements reads an object that gives the text of each requirement by its id.
func (p *parser) requirements() (requirements []sdk.Requirement) {
	p.object(func(id string) {
		requirements = append(requirements, sdk.Requirement{ID: id, Text: p.text(), File: p.name, Line: p.at.line})
	})
	return requirements
}

// object is members, for an object inside an entry.
func (p *parser) object(read func(key string)) {
	if p.cursor.Kind() != '{' {
		p.mismatch("an object")
		return
	}
	outer := p.at.key
	p.members(func(key string) {
		p.at.key = outer + "." + key
		read(key)
	})
}
