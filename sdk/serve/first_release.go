package serve

import (
	"context"

	"github.com/spectool/spectool/sdk"
)

// loadForFirstRelease serves a host that mends nothing, and refuses stages.
func (s *sourceServer) loadForFirstRelease(ctx context.Context, request *sdk.LoadRequest) (*sdk.LoadReply, error) {
	reply, err := sdk.Load(ctx, s.source, request)
	if err != nil {
		return nil, err
	}
	return withoutStages(*reply), nil
}

// withoutStages replaces each dependency on a stage by one on each of its members.
func withoutStages(reply sdk.LoadReply) *sdk.LoadReply {
	nodes, edges := reply.Nodes, reply.Edges
	reply.Nodes, reply.Edges = nil, nil
	members, optional := map[string][]string{}, map[string]bool{}
	for _, node := range nodes {
		if node.Kind == sdk.KindStage {
			members[node.ID] = nil
			continue
		}
		if reply.Nodes = append(reply.Nodes, node); node.Optional {
			optional[node.ID] = true
		}
	}
	isStage := func(id string) bool {
		_, found := members[id]
		return found
	}
	for _, edge := range edges {
		if isStage(edge.From) && edge.Role == sdk.RoleDependency && !optional[edge.To] {
			members[edge.From] = append(members[edge.From], edge.To)
		}
	}
	for _, edge := range edges {
		switch {
		case isStage(edge.From):
		case !isStage(edge.To):
			reply.Edges = append(reply.Edges, edge)
		case edge.Role == sdk.RoleDependency:
			seen := map[string]bool{}
			for queue := []string{edge.To}; len(queue) > 0; queue = queue[1:] {
				if edge.To = queue[0]; seen[edge.To] {
					continue
				}
				seen[edge.To] = true
				if queue = append(queue, members[edge.To]...); !isStage(edge.To) {
					reply.Edges = append(reply.Edges, edge)
				}
			}
		}
	}
	return &reply
}
