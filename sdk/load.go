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
	normalize := normalizer{request: request, readsCode: info.Provides.Any(ContentCode)}
	reply.Nodes = updatedCopy(reply.Nodes, normalize.node)
	reply.Edges = slices.DeleteFunc(updatedCopy(reply.Edges, normalize.edge), normalize.isUnwanted)
	reply.Diagnostics = updatedCopy(reply.Diagnostics, normalize.diagnostic)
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

// updatedCopy leaves the items as they are, since a source may keep what it returns.
func updatedCopy[Item any](items []Item, update func(*Item)) []Item {
	items = slices.Clone(items)
	for index := range items {
		update(&items[index])
	}
	return items
}

// normalizer corrects the parts of a reply.
type normalizer struct {
	request *LoadRequest
	// readsCode tells [Uses] from a kind of the same name that a source of specs made up.
	readsCode bool
}

func (n normalizer) node(node *Node) {
	if node.State == "" && node.Kind.IsWork() && !node.Unreadable {
		node.State = commonState(node.Status)
	}
	if !n.request.Want.Any(ContentBodies) {
		node.Body = nil
	}
	node.Body = updatedCopy(node.Body, func(passage *Passage) { passage.File = n.path(passage.File) })
	node.File = n.path(node.File)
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

func (n normalizer) edge(edge *Edge) {
	switch edge.Kind {
	case DependsOn, Follows:
		edge.Role = RoleDependency
	case ChildOf:
		edge.Role = RoleHierarchy
	case Related, Modifies:
		edge.Role = RoleAssociation
	case Mentions:
		edge.Role = RoleAssociation
		edge.To = n.path(edge.To)
	case Uses:
		if n.readsCode {
			edge.Role = RoleDependency
		}
	}
	if n.isUseOnRequest(*edge) {
		edge.Marks |= MarkOnRequest
	}
	edge.File = n.path(edge.File)
}

func (n normalizer) isUnwanted(edge Edge) bool {
	return edge.Kind == Mentions && !n.request.Want.Any(ContentMentions) || n.isUseOnRequest(edge) && !n.request.Want.Any(ContentUses)
}

func (n normalizer) isUseOnRequest(edge Edge) bool {
	return edge.Kind == Uses && n.readsCode && !edge.Marks.Any(MarkNamed)
}

func (n normalizer) diagnostic(diagnostic *Diagnostic) {
	if diagnostic.Code == CodeUnreadableFile || diagnostic.Code == CodeLimitExceeded {
		diagnostic.Unread = true
	}
	diagnostic.File = n.path(diagnostic.File)
}

// path keeps a final slash, which marks a folder, and the name of the input.
func (n normalizer) path(given string) string {
	clean := filepath.ToSlash(given)
	isClean := clean == given && !filepath.IsAbs(given) && !strings.Contains(given, "./") && !strings.Contains(given, "//")
	if isClean || n.request.Input != nil && given == n.request.Input.Name {
		return given
	}
	if relative, err := filepath.Rel(n.request.Root, given); err == nil && filepath.IsLocal(relative) {
		clean = filepath.ToSlash(relative)
	}
	clean = path.Clean(clean)
	if strings.HasSuffix(given, "/") {
		return strings.TrimSuffix(clean, "/") + "/"
	}
	return clean
}
