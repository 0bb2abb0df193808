package sdk

import (
	"context"
	"errors"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Load asks a source as spectool does, which makes its likely mistakes harmless.
//
//   - An option that is not set gets its declared default.
//   - An edge of a well-known kind gets that kind's role and marks.
//   - Work with no state gets the one that its status commonly means, else open.
//   - A task with no parent becomes a spec.
//   - Paths are made clean, and relative to the root if they lie below it.
//   - Tasks, bodies, mentions and uses that were not wanted are dropped, except
//     for the tasks that a spec depends on.
//
// It changes neither the request nor what the source returned.
func Load(ctx context.Context, source Source, request *LoadRequest) (*LoadReply, error) {
	info, filled := source.Describe(), *request
	filled.Options = WithDefaults(request.Options, info.Options)
	for _, option := range info.Options {
		if _, set := request.Options[option.Name]; !set && option.Default != "" {
			filled.Defaulted = append(slices.Clip(filled.Defaulted), option.Name)
		}
	}
	given, err := source.Load(ctx, &filled)
	if err != nil {
		return nil, err
	}
	if given == nil {
		return nil, errors.New("returned neither a reply nor an error")
	}
	reply, mend := *given, &mender{request: request, readsCode: info.Provides.Any(ContentCode)}
	reply.Nodes = mended(reply.Nodes, mend.node)
	reply.Edges = without(mended(reply.Edges, mend.edge), mend.isUnwanted)
	reply.Diagnostics = mended(reply.Diagnostics, mend.diagnostic)
	promoteOrphans(&reply)
	if !request.Want.Any(ContentTasks) {
		dropTasks(&reply)
	}
	return &reply, nil
}

// WithDefaults returns the options that are set, and the defaults of the others.
func WithDefaults(set map[string]string, declared []Option) map[string]string {
	all := make(map[string]string, len(declared))
	for _, option := range declared {
		if option.Default != "" {
			all[option.Name] = option.Default
		}
	}
	maps.Copy(all, set)
	return all
}

// mended returns the items after mend has seen each. It copies the list only if
// mend reports a change, since a source may keep what it returns.
func mended[Item any](items []Item, mend func(*Item) (changed bool)) []Item {
	var item Item
	copied := false
	for index := range items {
		if item = items[index]; mend(&item) {
			if !copied {
				items, copied = slices.Clone(items), true
			}
			items[index] = item
		}
	}
	return items
}

// without is [slices.DeleteFunc], on a copy if anything is to be deleted.
func without[Item any](items []Item, unwanted func(*Item) bool) []Item {
	for first := range items {
		if unwanted(&items[first]) {
			kept := append(make([]Item, 0, len(items)-1), items[:first]...)
			for index := first + 1; index < len(items); index++ {
				if !unwanted(&items[index]) {
					kept = append(kept, items[index])
				}
			}
			return kept
		}
	}
	return items
}

type mender struct {
	request *LoadRequest
	// readsCode tells [Uses] from a kind of the same name that a source of specs made up.
	readsCode bool
	// cleanPath is the last path that needed no change. Most items lie in the file of the one before.
	cleanPath string
}

func (m *mender) node(node *Node) (changed bool) {
	if node.State == "" && node.Kind.IsWork() && !node.Unreadable {
		node.State, changed = commonState(node.Status), true
	}
	if len(node.Body) > 0 && !m.request.Want.Any(ContentBodies) {
		node.Body, changed = nil, true
	} else if len(node.Body) > 0 {
		body := mended(node.Body, func(passage *Passage) bool { return m.path(&passage.File) })
		node.Body, changed = body, changed || &body[0] != &node.Body[0]
	}
	return m.path(&node.File) || changed
}

var spaced = strings.NewReplacer("_", " ", "-", " ")

func commonState(status string) State {
	switch spaced.Replace(strings.ToLower(strings.TrimSpace(status))) {
	case "done", "closed", "complete", "completed", "finished", "resolved":
		return StateDone
	case "archived", "cancelled", "canceled":
		return StateArchived
	case "active", "doing", "in progress", "started", "in review":
		return StateActive
	default:
		return StateOpen
	}
}

func (m *mender) edge(edge *Edge) (changed bool) {
	role, marks := edge.Role, edge.Marks
	switch edge.Kind {
	case DependsOn, Follows:
		edge.Role = RoleDependency
	case ChildOf:
		edge.Role = RoleHierarchy
	case Related:
		edge.Role = RoleAssociation
	case Mentions:
		edge.Role, changed = RoleAssociation, m.path(&edge.To)
	case Uses:
		if m.readsCode {
			edge.Role, edge.Marks = RoleDependency, marks|MarkOnRequest
		}
	}
	return m.path(&edge.File) || changed || edge.Role != role || edge.Marks != marks
}

func (m *mender) isUnwanted(edge *Edge) bool {
	return edge.Kind == Mentions && !m.request.Want.Any(ContentMentions) ||
		edge.Kind == Uses && m.readsCode && !m.request.Want.Any(ContentUses)
}

func (m *mender) diagnostic(diagnostic *Diagnostic) (changed bool) {
	if !diagnostic.Unread && (diagnostic.Code == CodeUnreadableFile || diagnostic.Code == CodeLimitExceeded) {
		diagnostic.Unread, changed = true, true
	}
	return m.path(&diagnostic.File) || changed
}

// path keeps a final slash, which marks a folder, and the name of the input.
func (m *mender) path(file *string) (changed bool) {
	given := *file
	if given == m.cleanPath {
		return false
	}
	clean := filepath.ToSlash(given)
	if !filepath.IsAbs(given) && !strings.Contains(clean, "./") && !strings.Contains(clean, "//") && clean == given ||
		m.request.Input != nil && given == m.request.Input.Name {
		m.cleanPath = given
		return false
	}
	if relative, err := filepath.Rel(m.request.Root, given); err == nil && filepath.IsLocal(relative) {
		clean = filepath.ToSlash(relative)
	}
	clean = path.Clean(clean)
	if strings.HasSuffix(given, "/") {
		clean = strings.TrimSuffix(clean, "/") + "/"
	}
	*file = clean
	return clean != given
}
