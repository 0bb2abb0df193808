package sdktest

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
)

// roles has the role of each kind that [sdk.Load] gives one.
var roles = map[sdk.EdgeKind]sdk.Role{
	sdk.DependsOn: sdk.RoleDependency, sdk.Follows: sdk.RoleDependency, sdk.ChildOf: sdk.RoleHierarchy,
	sdk.Related: sdk.RoleAssociation, sdk.Mentions: sdk.RoleAssociation,
}

// edgesAndContent fails for mistakes that change a graph's meaning, and notes the harmless ones.
func (s *sourceSuite) edgesAndContent(context.Context) error {
	kinds := map[string]sdk.NodeKind{}
	hasParent := map[string]bool{}
	for _, node := range s.healthy.Nodes {
		kinds[node.ID] = node.Kind
	}
	for _, edge := range s.healthy.Edges {
		if role, known := roles[edge.Kind]; known && edge.Role != role {
			return fmt.Errorf("the %s edge from %q to %q has the role %s; give it the role %s", edge.Kind, edge.From, edge.To, edge.Role, role)
		}
		if edge.Kind == sdk.ChildOf && kinds[edge.From] == sdk.KindSpec && kinds[edge.To] == sdk.KindTask {
			return fmt.Errorf("the spec %q is a child of the task %q; an edge leads from the child to its parent", edge.From, edge.To)
		}
		hasParent[edge.From] = hasParent[edge.From] || edge.Role == sdk.RoleHierarchy
	}
	var remarks []string
	if at := slices.IndexFunc(s.healthy.Nodes, func(node sdk.Node) bool {
		return node.Kind == sdk.KindTask && !node.Unreadable && !hasParent[node.ID]
	}); at >= 0 {
		remarks = append(remarks, fmt.Sprintf("the task %q has no child_of edge, so spectool takes it for a spec", s.healthy.Nodes[at].ID))
	}
	if undeclared := contentOf(s.healthy) &^ cmp.Or(s.info.Provides, sdk.ContentSpecs); undeclared != 0 {
		remarks = append(remarks, "the source gives "+contentNames(undeclared)+", which it does not say that it provides, so it may not be asked")
	}
	if len(remarks) > 0 {
		return note(strings.Join(remarks, "; "))
	}
	return nil
}

// onlyWhatIsWanted asks for specs alone, which must be the same specs.
func (s *sourceSuite) onlyWhatIsWanted(ctx context.Context) error {
	if !contentOf(s.healthy).Any(sdk.ContentSpecs) {
		return nil
	}
	reply, err := load(ctx, s.source, &sdk.LoadRequest{Root: s.root, Want: sdk.ContentSpecs, Options: s.options})
	if err != nil {
		return err
	}
	found := ids(reply)
	for _, node := range s.healthy.Nodes {
		if _, present := slices.BinarySearch(found, node.ID); node.Kind == sdk.KindSpec && !present {
			return fmt.Errorf("asked for specs alone, the source leaves out the spec %q", node.ID)
		}
	}
	if unwanted := contentOf(reply) & (sdk.ContentTasks | sdk.ContentBodies | sdk.ContentMentions); unwanted != 0 {
		return note("asked for specs alone, the source also gives " + contentNames(unwanted) + "; spectool drops what it does not need")
	}
	return nil
}

func contentOf(reply *sdk.LoadReply) (content sdk.Content) {
	byKind := map[sdk.NodeKind]sdk.Content{
		sdk.KindSpec: sdk.ContentSpecs, sdk.KindTask: sdk.ContentTasks, sdk.KindFile: sdk.ContentCode, sdk.KindSymbol: sdk.ContentCode,
	}
	for _, node := range reply.Nodes {
		if content |= byKind[node.Kind]; len(node.Body) > 0 {
			content |= sdk.ContentBodies
		}
	}
	if slices.ContainsFunc(reply.Edges, func(edge sdk.Edge) bool { return edge.Kind == sdk.Mentions }) {
		content |= sdk.ContentMentions
	}
	return content
}

func contentNames(content sdk.Content) string {
	var names []string
	for one, name := range map[sdk.Content]string{
		sdk.ContentSpecs: "specs", sdk.ContentTasks: "tasks", sdk.ContentCode: "code",
		sdk.ContentBodies: "bodies", sdk.ContentMentions: "mentions",
	} {
		if content.Any(one) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return strings.Join(names, " and ")
}
