package dot

import (
	"strconv"

	"github.com/emicklei/dot"

	"github.com/spectool/spectool/renderers/internal/output"
)

// statements collects nodes and edges, and writes each run of them as an anonymous subgraph.
type statements struct {
	out *output.Writer
	// One graph makes every node, so that their names are distinct.
	nodes   *dot.Graph
	keys    []string
	handles []dot.Node

	edges     *dot.Graph
	edgeCount int
}

func newStatements(out *output.Writer, nodeCount int) *statements {
	return &statements{out: out, nodes: dot.NewGraph(dot.Sub), edges: dot.NewGraph(dot.Sub), handles: make([]dot.Node, nodeCount)}
}

// node declares the picture's node of this index. Its attributes must be set
// before the next call.
func (s *statements) node(index int) dot.Node {
	// The library writes nodes in the order of their keys, so all have one length.
	key := strconv.Itoa(1e9 + len(s.keys))
	s.keys = append(s.keys, key)
	node := s.nodes.Node(key)
	s.handles[index] = node
	s.handles[index].AttributesMap = dot.AttributesMap{}
	return node
}

// edge joins two declared nodes. Its attributes must be set before the next call.
func (s *statements) edge(from, to int) dot.Edge {
	s.edgeCount++
	return s.edges.Edge(s.handles[from], s.handles[to])
}

func (s *statements) flush() {
	if len(s.keys) > 0 {
		s.nodes.Write(s.out)
		for _, key := range s.keys {
			s.nodes.DeleteNode(key)
		}
		s.keys = s.keys[:0]
	}
	if s.edgeCount > 0 {
		s.edges.Write(s.out)
		s.edges = dot.NewGraph(dot.Sub)
		s.edgeCount = 0
	}
}
