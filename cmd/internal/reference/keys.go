package main

import (
	"reflect"
	"regexp"
	"strings"

	"github.com/spectool/spectool/cmd/internal/cli"
	"github.com/spectool/spectool/core/query"
)

func keysPage(comments map[string]string) string {
	p := newPage("JSON keys", "These are the keys of `--json`, of TOON and of the MCP tools. A list is `[]` and never null. "+
		"A key that is marked optional may be absent, and later releases may add keys.")
	add := func(title string, output reflect.Type) {
		table := keyTable{comments: comments, described: map[reflect.Type]string{}}
		table.addFields("", output)
		p.paragraph("## " + title)
		p.table([]string{"Key", "Type", "Meaning"}, table.rows)
	}
	add("Every answer", reflect.TypeFor[query.Shared]())
	for _, question := range cli.Questions() {
		if question.Output != nil && question.Offered != query.ToolOnly {
			add(question.Name, question.Output)
		}
	}
	return p.String()
}

// keyTable lists the keys of one answer.
type keyTable struct {
	comments map[string]string
	// described gives the key at which a struct's fields are listed, so that they are listed once.
	described map[reflect.Type]string
	rows      [][]string
}

func (t *keyTable) addFields(prefix string, structure reflect.Type) {
	for field := range structure.Fields() {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch {
		case field.Anonymous && name == "":
			t.addFields(prefix, withoutPointer(field.Type))
		case name != "" && name != "-":
			kind, object, path := describe(field.Type, prefix+name)
			if options != "" || field.Type.Kind() == reflect.Pointer {
				kind += ", optional"
			}
			earlier, isDescribed := t.described[object]
			if isDescribed {
				kind += ", as " + code(earlier)
			}
			t.rows = append(t.rows, []string{code(prefix + name), kind, t.meaning(structure, field)})
			if object != nil && !isDescribed {
				t.described[object] = path
				t.addFields(path+".", object)
			}
		}
	}
}

// describe names a value's type. If the value holds objects, it returns their struct and their path too.
func describe(value reflect.Type, key string) (kind string, object reflect.Type, path string) {
	switch value = withoutPointer(value); value.Kind() {
	case reflect.Slice:
		kind, object, path = describe(value.Elem(), key+"[]")
		first, rest, _ := strings.Cut(kind, " ")
		return strings.TrimSpace("list of " + first + "s " + rest), object, path
	case reflect.Struct:
		return "object", value, key
	case reflect.String:
		return "string", nil, ""
	case reflect.Bool:
		return "boolean", nil, ""
	case reflect.Interface:
		return "value", nil, ""
	default:
		return "number", nil, ""
	}
}

func withoutPointer(value reflect.Type) reflect.Type {
	if value.Kind() == reflect.Pointer {
		return value.Elem()
	}
	return value
}

var capitalizedWord = regexp.MustCompile(`\b[A-Z]\w*`)

// meaning is a field's comment, with the JSON key in place of each Go field that it names.
func (t *keyTable) meaning(structure reflect.Type, field reflect.StructField) string {
	comment := t.comments[structure.PkgPath()+"."+structure.Name()+"."+field.Name]
	return capitalizedWord.ReplaceAllStringFunc(comment, func(word string) string {
		named, _ := structure.FieldByName(word)
		if key, _, _ := strings.Cut(named.Tag.Get("json"), ","); key != "" && key != "-" {
			return code(key)
		}
		return word
	})
}
