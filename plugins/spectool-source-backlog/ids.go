package main

import (
	"bytes"
	"fmt"
	"path"
	"strconv"
	"strings"
	"unicode"

	"github.com/spectool/spectool/sdk"
)

const codeDuplicateTask sdk.Code = "duplicate-task"

// splitID parts "BACK-355.02" into "BACK" and "355.02". The number is empty for
// an id of another form.
func splitID(id string) (prefix, number string) {
	hyphen := strings.LastIndexByte(id, '-')
	prefix = id[:max(hyphen, 0)]
	number = id[hyphen+1:]
	for segment := range strings.SplitSeq(number, ".") {
		if segment == "" || strings.Trim(segment, "0123456789") != "" {
			return id, ""
		}
	}
	return prefix, number
}

// canonical is the spelling by which ids are compared: in lower case, and with
// no zeros before a number.
func canonical(id string) string {
	prefix, number := splitID(strings.ToLower(id))
	if number == "" {
		return prefix
	}
	segments := strings.Split(number, ".")
	for i, segment := range segments {
		segments[i] = strings.TrimLeft(segment[:len(segment)-1], "0") + segment[len(segment)-1:]
	}
	return prefix + "-" + strings.Join(segments, ".")
}

// idInName reads the id that starts a name such as "back-12 - Add-search.md".
func idInName(file string) string {
	name := strings.ReplaceAll(path.Base(file), "%20", " ")
	id, _, _ := strings.Cut(strings.TrimSuffix(name, path.Ext(name)), " ")
	prefix, number := splitID(id)
	if prefix == "" || number == "" || strings.TrimFunc(prefix, unicode.IsLetter) != "" {
		return ""
	}
	return strings.ToUpper(id)
}

// salvageID tells the id of a task whose frontmatter is broken.
func salvageID(file string, text []byte) string {
	for line := range bytes.Lines(text) {
		if value, ok := bytes.CutPrefix(line, []byte("id:")); ok {
			id := strings.Trim(string(value), " \t\n\"'")
			if _, number := splitID(id); number != "" {
				return id
			}
			break
		}
	}
	return idInName(file)
}

// nameTasks gives each task the other names that it answers to. Tasks that share
// an id are renamed ID~1, ID~2 and so on, and all answer to ID: a reference to it
// is then ambiguous and blocks, as it does in Backlog.md.
func nameTasks(tasks []*task, prefix string) {
	holders := make(map[string][]*task, len(tasks))
	keys := make([]string, len(tasks))
	for i, t := range tasks {
		if t.node.ID != "" {
			keys[i] = canonical(t.node.ID)
			holders[keys[i]] = append(holders[keys[i]], t)
		}
	}
	copies := map[string]int{}
	for i, t := range tasks {
		if t.node.ID == "" {
			continue
		}
		addAliases(&t.node, prefix, holders)
		if sharing := holders[keys[i]]; len(sharing) > 1 {
			other := sharing[0]
			if other == t {
				other = sharing[1]
			}
			id := t.node.ID
			t.diagnostics = append(t.diagnostics, sdk.Diagnostic{
				Severity: sdk.SeverityError, Code: codeDuplicateTask, File: t.node.File, Line: t.node.Line, Subject: id,
				Message: fmt.Sprintf("the id %s is also that of %s, so whatever depends on it is blocked", id, other.node.File),
				Fix:     "give one of the tasks an unused id",
			})
			t.node.Aliases = append(t.node.Aliases, id)
			for holders[canonical(t.node.ID)] != nil {
				copies[keys[i]]++
				t.node.ID = id + "~" + strconv.Itoa(copies[keys[i]])
			}
		}
	}
}

// addAliases lets the number stand with the project's prefix, with the default
// one or with none, unless another task has the better claim.
func addAliases(node *sdk.Node, projectPrefix string, holders map[string][]*task) {
	prefix, number := splitID(node.ID)
	if number == "" {
		return
	}
	isFree := func(prefix string) bool { return holders[canonical(prefix+"-"+number)] == nil }
	if isFree(projectPrefix) {
		node.Aliases = append(node.Aliases, projectPrefix+"-"+number)
	}
	if !strings.EqualFold(projectPrefix, defaultPrefix) && isFree(defaultPrefix) {
		node.Aliases = append(node.Aliases, defaultPrefix+"-"+number)
	}
	if strings.EqualFold(prefix, projectPrefix) || isFree(projectPrefix) {
		node.Aliases = append(node.Aliases, number)
	} else {
		node.Nicknames = []string{number}
	}
}
