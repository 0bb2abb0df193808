package main

import (
	"path"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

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
