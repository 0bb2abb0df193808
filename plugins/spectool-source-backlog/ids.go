package main

import (
	"bytes"
	"fmt"
	"path"
	"strconv"
	"strings"
	"unicode"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

// codeDuplicateTask is an error: two tasks have one id. Both stay, as `ID~1` and `ID~2`, and a reference to the id is ambiguous.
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

// omissions explains the references to drafts and archived tasks. It goes by the
// names of their files, and lists those only if some reference leads to no task.
func omissions(reader *textfile.Reader, settings config, reply *sdk.LoadReply) []sdk.Omission {
	references := unresolved(reply)
	if len(references) == 0 {
		return nil
	}
	shelved := map[string]sdk.Omission{}
	for _, shelf := range []struct{ folder, reason, fix string }{
		{"archive/drafts", "is an archived draft", "remove the reference, or restore the draft and promote it"},
		{"archive/tasks", "is archived", "remove the reference, or move the task back from the archive"},
		{"drafts", "is a draft", "promote it with `backlog draft promote` and refer to its new id, or remove the reference"},
	} {
		// The reference is reported in any case, so a folder that cannot be listed costs only the reason.
		entries, _ := reader.Dir(path.Join(settings.folder, shelf.folder))
		for _, entry := range entries {
			if id := idInName(entry.Name()); id != "" {
				shelved[settings.key(id)] = sdk.Omission{Reason: shelf.reason, Fix: shelf.fix}
			}
		}
	}
	var found []sdk.Omission
	for _, reference := range references {
		if omission, ok := shelved[settings.key(reference)]; ok {
			omission.Reference = reference
			found = append(found, omission)
		}
	}
	return found
}

// unresolved lists, once each, the references that match no task.
func unresolved(reply *sdk.LoadReply) (references []string) {
	known := make(map[string]bool, len(reply.Nodes))
	listed := map[string]bool{}
	for index := range reply.Nodes {
		node := &reply.Nodes[index]
		known[canonical(node.ID)] = true
		for _, alias := range node.Aliases {
			known[canonical(alias)] = true
		}
	}
	for _, edge := range reply.Edges {
		if edge.Kind != sdk.Mentions && !known[canonical(edge.To)] && !listed[edge.To] {
			listed[edge.To] = true
			references = append(references, edge.To)
		}
	}
	return references
}

// key is the same for a number with the project's prefix, the default one or none.
func (c config) key(id string) string {
	if prefix, number := splitID(id); strings.EqualFold(prefix, c.prefix) || strings.EqualFold(prefix, defaultPrefix) {
		id = number
	}
	return canonical(id)
}
