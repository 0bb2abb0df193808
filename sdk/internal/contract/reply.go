package contract

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spectool/spectool/sdk"
)

// LoadReply returns the first way in which a reply is no valid graph.
func LoadReply(request *sdk.LoadRequest, reply *sdk.LoadReply) error {
	return loadReply(request, reply, locations{})
}

// UsableReply is [LoadReply], but allows absolute paths inside the project, which [sdk.Load] mends.
func UsableReply(request *sdk.LoadRequest, reply *sdk.LoadReply) error {
	return loadReply(request, reply, locations{root: request.Root})
}

func loadReply(request *sdk.LoadRequest, reply *sdk.LoadReply, places locations) error {
	if reply == nil {
		return Faultf("returned neither a reply nor an error")
	}
	if request.Input != nil {
		places.input = request.Input.Name
	}
	if err := places.graph(reply); err != nil {
		return Faultf("returned an invalid graph: %w", err)
	}
	return places.diagnostics(reply.Diagnostics)
}

// RenderReply checks what a renderer says beside its output.
func RenderReply(reply *sdk.RenderReply) error {
	if reply == nil {
		return Faultf("returned neither a reply nor an error")
	}
	return locations{}.diagnostics(reply.Diagnostics)
}

// locations knows where a reply may point: into the project, or at the named input.
type locations struct {
	input string
	// root, if not empty, may start a path.
	root string
}

func (l locations) isBelowRoot(file string) bool {
	relative, err := filepath.Rel(l.root, file)
	return l.root != "" && err == nil && filepath.IsLocal(relative)
}

func (l locations) check(file string, line int) error {
	if file != "" && file != l.input && !isLocal(file) && !l.isBelowRoot(file) {
		return fmt.Errorf("has the file %.200q, which is not a relative path inside the project", file)
	}
	if line < 0 {
		return fmt.Errorf("has the line number %d", line)
	}
	return nil
}

func (l locations) graph(reply *sdk.LoadReply) error {
	byID := make(map[string]*sdk.Node, len(reply.Nodes))
	for index := range reply.Nodes {
		node := &reply.Nodes[index]
		if node.ID == "" {
			return fmt.Errorf("node %d of %d has an empty id", index+1, len(reply.Nodes))
		}
		// An id that the project really uses in two places is the project's
		// mistake. spectool reports that itself, and keeps the rest of the graph.
		if twin := byID[node.ID]; twin != nil && twin.File == node.File && twin.Line == node.Line {
			return fmt.Errorf("the id %.80q is a duplicate", node.ID)
		}
		byID[node.ID] = node
		if err := l.node(node); err != nil {
			return fmt.Errorf("the node %.80q %w", node.ID, err)
		}
	}
	for index := range reply.Edges {
		edge := &reply.Edges[index]
		if err := l.edge(edge, byID); err != nil {
			return fmt.Errorf("the edge from %.80q to %.80q %w", edge.From, edge.To, err)
		}
	}
	return nil
}

func (l locations) node(node *sdk.Node) error {
	switch node.Kind {
	case sdk.KindSpec, sdk.KindTask, sdk.KindStage, sdk.KindCapability, sdk.KindFile, sdk.KindFolder, sdk.KindSymbol, sdk.KindExternal:
	default:
		return fmt.Errorf("has the kind %.80q, not spec, task, stage, capability, file, folder, symbol or external", node.Kind)
	}
	switch node.State {
	case "", sdk.StateOpen, sdk.StateActive, sdk.StateDone, sdk.StateArchived:
	default:
		return fmt.Errorf("has the state %.80q, not open, active, done or archived", node.State)
	}
	for _, passage := range node.Body {
		if err := l.check(passage.File, passage.Line); err != nil {
			return fmt.Errorf("has a body that %w", err)
		}
	}
	return l.check(node.File, node.Line)
}

func (l locations) edge(edge *sdk.Edge, byID map[string]*sdk.Node) error {
	switch {
	case byID[edge.From] == nil:
		return errors.New("starts at no node")
	case edge.To == "":
		return errors.New("has no target")
	case edge.Kind == "":
		return errors.New("has no kind")
	case edge.Role > sdk.RoleAssociation:
		return errors.New("has an unknown role")
	}
	return l.check(edge.File, edge.Line)
}

func (l locations) diagnostics(diagnostics []sdk.Diagnostic) error {
	for _, diagnostic := range diagnostics {
		err := l.check(diagnostic.File, diagnostic.Line)
		switch diagnostic.Severity {
		case sdk.SeverityError, sdk.SeverityWarning, sdk.SeverityNote:
		default:
			err = fmt.Errorf("has the severity %.80q, not error, warning or note", diagnostic.Severity)
		}
		if diagnostic.Code == "" || diagnostic.Message == "" {
			err = errors.New("lacks a code or a message")
		}
		if err != nil {
			return Faultf("returned an invalid diagnostic: %.80q %w", diagnostic.Message, err)
		}
	}
	return nil
}
