package flow

import (
	"context"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/parallel"
)

const proseExtension = ".md"

// document is a Markdown file, the node that it speaks for, and what it names.
type document struct {
	node, file string
	mentions   []sdk.Edge
	err        error
}

func (p *project) addMentions(ctx context.Context, reply *sdk.LoadReply) error {
	documents := p.listDocuments()
	err := parallel.Each(ctx, len(documents), func(buffer *[]byte, index int) {
		current := &documents[index]
		var raw []byte
		if raw, current.err = p.reader.Bytes(current.file, sdk.LimitSourceFileBytes, *buffer); current.err == nil {
			*buffer = raw
			current.mentions = p.reader.Mentions(current.node, current.file, textfile.Decode(raw))
		}
	})
	seen := map[[2]string]bool{}
	for _, current := range documents {
		if current.err != nil {
			problem := textfile.Problem(current.file, current.err)
			problem.Node = current.node
			reply.Diagnostics = append(reply.Diagnostics, problem)
		}
		for _, edge := range current.mentions {
			if pair := [2]string{edge.From, edge.To}; !seen[pair] && !strings.HasPrefix(edge.To, flowFolder) {
				seen[pair] = true
				reply.Edges = append(reply.Edges, edge)
			}
		}
	}
	return err
}

// listDocuments gives a task's text to its spec when the task is not a node.
func (p *project) listDocuments() []document {
	isNode := make(map[string]bool, len(p.nodes))
	for index := range p.nodes {
		isNode[p.nodes[index].ID] = true
	}
	var documents []document
	for _, entry := range p.list(specsFolder) {
		if id, ok := strings.CutSuffix(entry.Name(), proseExtension); ok && isNode[id] {
			documents = append(documents, document{node: id, file: specsFolder + "/" + entry.Name()})
		}
	}
	for _, task := range p.listTasks(proseExtension) {
		if isNode[task.id] {
			documents = append(documents, document{node: task.id, file: task.path})
		} else if isNode[task.spec()] {
			documents = append(documents, document{node: task.spec(), file: task.path})
		}
	}
	return documents
}
