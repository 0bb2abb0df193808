package sdk

// promoteOrphans makes a spec of each task that has no parent.
func promoteOrphans(reply *LoadReply) {
	hasParent := map[string]bool{}
	for index := range reply.Edges {
		if edge := &reply.Edges[index]; edge.Role == RoleHierarchy {
			hasParent[edge.From] = true
		}
	}
	reply.Nodes = updated(reply.Nodes, func(node *Node) bool {
		orphan := node.Kind == KindTask && !node.Unreadable && !hasParent[node.ID]
		if orphan {
			node.Kind = KindSpec
		}
		return orphan
	})
}

// dropTasks removes the tasks, and the stages that hold only tasks. Those that a
// spec depends on stay, since its readiness cannot be told without them.
func dropTasks(reply *LoadReply) {
	dropped := droppable(reply)
	if len(dropped) == 0 {
		return
	}
	// targets gives the id for each name by which an edge may mean such a node.
	targets := make(map[string]string, len(dropped))
	for index := range reply.Nodes {
		if node := &reply.Nodes[index]; dropped[node.ID] {
			for _, alias := range node.Aliases {
				targets[alias] = node.ID
			}
		}
	}
	for index := range reply.Nodes {
		targets[reply.Nodes[index].ID] = reply.Nodes[index].ID
	}
	needs := map[string][]string{}
	parents := map[string]bool{}
	var needed []string
	for index := range reply.Edges {
		switch edge := &reply.Edges[index]; {
		case edge.Role == RoleHierarchy && dropped[edge.From] && !dropped[targets[edge.To]]:
			parents[edge.To] = true
		case edge.Role == RoleAssociation || !dropped[targets[edge.To]]:
		case dropped[edge.From]:
			needs[edge.From] = append(needs[edge.From], targets[edge.To])
		default:
			needed = append(needed, targets[edge.To])
		}
	}
	for at := 0; at < len(needed); at++ {
		if dropped[needed[at]] {
			delete(dropped, needed[at])
			needed = append(needed, needs[needed[at]]...)
		}
	}
	reply.Edges = without(reply.Edges, func(edge *Edge) bool { return dropped[edge.From] || dropped[targets[edge.To]] })
	reply.Nodes = updated(without(reply.Nodes, func(node *Node) bool { return dropped[node.ID] }), func(node *Node) bool {
		unmarked := parents[node.ID] && !node.HasTasks
		node.HasTasks = node.HasTasks || unmarked
		return unmarked
	})
}

// droppable returns the tasks and, if there are any, the stages that hold no spec.
func droppable(reply *LoadReply) map[string]bool {
	ids := map[string]bool{}
	for index := range reply.Nodes {
		if node := &reply.Nodes[index]; node.Kind == KindTask {
			ids[node.ID] = true
		}
	}
	if len(ids) == 0 {
		return nil
	}
	kinds := make(map[string]NodeKind, len(reply.Nodes))
	for index := range reply.Nodes {
		node := &reply.Nodes[index]
		kinds[node.ID] = node.Kind
		if node.Kind == KindStage {
			ids[node.ID] = true
		}
	}
	for index := range reply.Edges {
		if edge := &reply.Edges[index]; kinds[edge.From] == KindStage && kinds[edge.To] == KindSpec {
			delete(ids, edge.From)
		}
	}
	return ids
}
