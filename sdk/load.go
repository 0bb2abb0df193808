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
	info := source.Describe()
	filled := *request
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
	reply := *given
	normalize := &normalizer{request: request, readsCode: info.Provides.Any(ContentCode)}
	reply.Nodes = updated(reply.Nodes, normalize.node)
	reply.Edges = without(updated(reply.Edges, normalize.edge), normalize.isUnwanted)
	reply.Diagnostics = updated(reply.Diagnostics, normalize.diagnostic)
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

// updated returns the items after update has seen each. A copy is a tenth of a real plan, so it is made only if
// update reports a change, since a source may keep what it returns.
func updated[Item any](items []Item, update func(*Item) (changed bool)) []Item {
	var item Item
	copied := false
	for index := range items {
		if item = items[index]; update(&item) {
			if !copied {
				items = slices.Clone(items)
				copied = true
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

// normalizer corrects the parts of a reply. Each method reports whether it changed anything.
type normalizer struct {
	request *LoadRequest
	// readsCode tells [Uses] from a kind of the same name that a source of specs made up.
	readsCode bool
}

func (n *normalizer) node(node *Node) (changed bool) {
	if node.State == "" && node.Kind.IsWork() && !node.Unreadable {
		node.State = commonState(node.Status)
		changed = true
	}
	if len(node.Body) > 0 && !n.request.Want.Any(ContentBodies) {
		node.Body = nil
		changed = true
	} else if len(node.Body) > 0 {
		body := updated(node.Body, func(passage *Passage) bool { return n.path(&passage.File) })
		changed = changed || &body[0] != &node.Body[0]
		node.Body = body
	}
	return n.path(&node.File) || changed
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

func (n *normalizer) edge(edge *Edge) (changed bool) {
	role := edge.Role
	marks := edge.Marks
	switch edge.Kind {
	case DependsOn, Follows:
		edge.Role = RoleDependency
	case ChildOf:
		edge.Role = RoleHierarchy
	case Related, Modifies:
		edge.Role = RoleAssociation
	case Mentions:
		edge.Role = RoleAssociation
		changed = n.path(&edge.To)
	case Uses:
		if n.readsCode {
			edge.Role = RoleDependency
		}
		if n.isUseOnRequest(edge) {
			edge.Marks |= MarkOnRequest
		}
	}
	return n.path(&edge.File) || changed || edge.Role != role || edge.Marks != marks
}

func (n *normalizer) isUnwanted(edge *Edge) bool {
	return edge.Kind == Mentions && !n.request.Want.Any(ContentMentions) ||
		n.isUseOnRequest(edge) && !n.request.Want.Any(ContentUses)
}

func (n *normalizer) isUseOnRequest(edge *Edge) bool {
	return edge.Kind == Uses && n.readsCode && !edge.Marks.Any(MarkNamed)
}

func (n *normalizer) diagnostic(diagnostic *Diagnostic) (changed bool) {
	if !diagnostic.Unread && (diagnostic.Code == CodeUnreadableFile || diagnostic.Code == CodeLimitExceeded) {
		diagnostic.Unread = true
		changed = true
	}
	return n.path(&diagnostic.File) || changed
}

// path keeps a final slash, which marks a folder, and the name of the input.
func (n *normalizer) path(file *string) (changed bool) {
	given := *file
	clean := filepath.ToSlash(given)
	if !filepath.IsAbs(given) && !strings.Contains(clean, "./") && !strings.Contains(clean, "//") && clean == given ||
		n.request.Input != nil && given == n.request.Input.Name {
		return false
	}
	if relative, err := filepath.Rel(n.request.Root, given); err == nil && filepath.IsLocal(relative) {
		clean = filepath.ToSlash(relative)
	}
	clean = path.Clean(clean)
	if strings.HasSuffix(given, "/") {
		clean = strings.TrimSuffix(clean, "/") + "/"
	}
	*file = clean
	return clean != given
}
