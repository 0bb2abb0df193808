package main

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strings"

	"github.com/spectool/spectool/cmd/internal/cli"
	"github.com/spectool/spectool/core/query"
)

func keysPage(comments map[string]string) (string, error) {
	var errs []error
	p := newPage("JSON keys", "These are the keys of `--json`, of TOON and of the MCP tools. A list is `[]` and never null. "+
		"A key that is marked optional may be absent, and later releases may add keys. "+
		"An answer whose lists `--limit` cuts also has `totals`, with the length of each before the limit.")
	add := func(title string, output reflect.Type) {
		table := keyTable{comments: comments, described: map[reflect.Type]string{}}
		table.addFields("", output)
		if len(table.unexplained) > 0 {
			errs = append(errs, fmt.Errorf("%s: give a comment to the fields of %s", title, strings.Join(table.unexplained, ", ")))
		}
		p.paragraph("## " + title)
		p.table([]string{"Key", "Type", "Meaning"}, table.rows)
	}
	add("Every answer", reflect.TypeFor[query.Shared]())
	for _, question := range cli.Questions() {
		if question.Output != nil && question.Offered != query.ToolOnly {
			add(question.Name, question.Output)
		}
	}
	return p.String(), errors.Join(errs...)
}

// keyTable lists the keys of one answer.
type keyTable struct {
	comments map[string]string
	// described gives the key at which a struct's fields are listed, so that they are listed once.
	described map[reflect.Type]string
	rows      [][]string
	// unexplained are the keys whose fields lack a comment.
	unexplained []string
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
			t.rows = append(t.rows, []string{code(prefix + name), kind, t.meaning(prefix+name, structure, field)})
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
// usualKeys mean the same in every answer, unless a field's comment says more.
var usualKeys = map[string]string{
	"id":        "The id, which is a path for code.",
	"name":      "The name.",
	"title":     "The title.",
	"status":    "The status, in the words of the spec's own tool.",
	"state":     "The status as open, active, done or archived.",
	"readiness": "Unfinished work is ready, blocked or deadlocked. For anything else it is empty.",
	"action":    "What the work calls for: work, close, verify, taken, children, stalled or aside.",
	"branch":    "The branch that has taken the work.",
	"progress":  "The finished parts, or else the ticked boxes.",
	"priority":  "The priority, in the words of the spec's own tool.",
	"basis":     "What ties the spec to the file: declared, named, committed or predicted.",
	"reason":    "Why, in words for people.",
	"file":      "The file where it is written.",
	"line":      "The line in that file, from 1, or 0 if it has none.",
	"from":      "The id of the end that needs or names the other.",
	"to":        "The id of the other end.",
	"kind":      "The kind of edge, such as depends_on, related or imports.",
	"harmless":  "Why it cannot hurt at run time.",
	"totals":    "The length of each list, before any limit.",
	"notes":     "Sentences on what was left out or could not be checked.",
}

// isPlain reports whether a key's name and its object's meaning say all, as for each count under totals.
func isPlain(key string) bool {
	return strings.HasPrefix(key, "totals.") || strings.HasPrefix(key, "filters.") || lengthKey.MatchString(key)
}

var lengthKey = regexp.MustCompile(`\.len\d`)

func (t *keyTable) meaning(key string, structure reflect.Type, field reflect.StructField) string {
	comment := t.comments[structure.PkgPath()+"."+structure.Name()+"."+field.Name]
	if comment == "" && !isPlain(key) {
		usual, isUsual := usualKeys[key[strings.LastIndexByte(key, '.')+1:]]
		if !isUsual {
			t.unexplained = append(t.unexplained, key)
		}
		return usual
	}
	return capitalizedWord.ReplaceAllStringFunc(comment, func(word string) string {
		named, _ := structure.FieldByName(word)
		if key, _, _ := strings.Cut(named.Tag.Get("json"), ","); key != "" && key != "-" {
			return code(key)
		}
		return word
	})
}
