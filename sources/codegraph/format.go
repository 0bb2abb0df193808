package codegraph

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
)

const preamble = mapTitle + `
MISSION: COMPACT PROJECT MAP FOR LLM AGENTS.
PROTOCOL: Follow llm-agent-rules.md
MEMORY: See ` + LearningsFile + `

> Legend: * core, (↑out ↓in deps), s: symbols, d: desc
` + exactMarker + "\n\n"

// FormatMap returns the text of a [MapFile] for the files, symbols, imports and
// inheritance in code. The order of nodes and edges in code does not affect it.
// Reading it gives them back, without line numbers, kinds of symbols or marks.
func FormatMap(code *sdk.LoadReply) []byte {
	writer := newMapWriter(code)
	var out bytes.Buffer
	out.WriteString(preamble)
	for _, file := range writer.rankedFiles() {
		file.write(&out)
	}
	if lines := writer.edgeLines(); len(lines) > 0 {
		out.WriteString("\n" + edgesHeading + "\n" + strings.Join(lines, "\n") + "\n")
	}
	return out.Bytes()
}

type mapWriter struct {
	code *sdk.LoadReply
	// entries has the files in the order of the nodes, which is nearly that of the map's lines.
	entries []*mapEntry
	files   map[string]*mapEntry
	// others are the symbols and externals.
	others map[string]*sdk.Node
}

type mapEntry struct {
	*sdk.Node
	written string
	isCore  bool
	// targets are what it imports, as the map writes them.
	targets   []string
	importers int
}

func newMapWriter(code *sdk.LoadReply) *mapWriter {
	w := &mapWriter{code: code, files: make(map[string]*mapEntry, len(code.Nodes)), others: map[string]*sdk.Node{}}
	for index := range code.Nodes {
		if node := &code.Nodes[index]; node.Kind == sdk.KindFile && node.ID != "" {
			if w.files[node.ID] == nil {
				w.entries = append(w.entries, &mapEntry{written: escape(node.ID, clashesInPath), isCore: isCore(node.ID)})
				w.files[node.ID] = w.entries[len(w.entries)-1]
			}
			w.files[node.ID].Node = node
		} else {
			w.others[node.ID] = node
		}
	}
	for index := range code.Edges {
		if edge := &code.Edges[index]; edge.Kind == sdk.Imports && w.files[edge.From] != nil && edge.To != "" {
			w.files[edge.From].targets = append(w.files[edge.From].targets, edge.To)
		}
	}
	for _, file := range w.entries {
		slices.Sort(file.targets)
		file.targets = slices.Compact(file.targets)
		for index, target := range file.targets {
			if imported := w.files[target]; imported != nil {
				imported.importers++
				file.targets[index] = imported.written
			} else {
				file.targets[index] = w.writtenExternal(target)
			}
		}
	}
	return w
}

func isCore(file string) bool {
	stem, _, dotted := strings.Cut(strings.ToLower(path.Base(file)), ".")
	return dotted && slices.Contains([]string{"index", "main", "app", "server", "cli"}, stem)
}

// rankedFiles puts entry points first, then the most imported.
func (w *mapWriter) rankedFiles() []*mapEntry {
	return slices.SortedFunc(slices.Values(w.entries), func(a, b *mapEntry) int {
		switch {
		case a.isCore && !b.isCore:
			return -1
		case b.isCore && !a.isCore:
			return 1
		case a.importers != b.importers:
			return cmp.Compare(b.importers, a.importers)
		default:
			return strings.Compare(a.ID, b.ID)
		}
	})
}

func (e *mapEntry) write(out *bytes.Buffer) {
	out.WriteString("- ")
	if e.isCore {
		out.WriteByte('*')
	}
	fmt.Fprintf(out, "%s (%d↑ %d↓)", e.written, len(e.targets), e.importers)
	var tags, names, contexts []string
	for _, tag := range e.Tags {
		if tag != "" {
			tags = append(tags, escape(tag, clashesInTag))
		}
	}
	if len(tags) > 0 {
		out.WriteString(" [" + strings.Join(tags, ",") + "]")
	}
	out.WriteString(" | d:")
	if e.Title != "" {
		out.WriteString(" " + escape(e.Title, clashesInDescription))
	}
	hasContext := map[string]bool{}
	for _, symbol := range e.Symbols {
		if symbol.Name != "" {
			names = append(names, escape(symbol.Name, clashesInName))
			hasContext[symbol.Name] = hasContext[symbol.Name] || symbol.Context != ""
		}
	}
	for _, symbol := range e.Symbols {
		if hasContext[symbol.Name] {
			contexts = append(contexts, escapeNameBeforeBracket(symbol.Name)+" ["+escape(symbol.Context, clashesInContext)+"]")
		}
	}
	// code-graph's tools read symbols only up to the first "]", so contexts
	// there would hide every name but the first.
	out.WriteString("\n  - s: [" + strings.Join(names, ", ") + "]\n")
	if len(contexts) > 0 {
		out.WriteString("  - c: [" + strings.Join(contexts, ", ") + "]\n")
	}
}

// escapeNameBeforeBracket keeps a name such as "items:" from forming "s: [".
func escapeNameBeforeBracket(name string) string {
	return escape(name, func(before, rest string) bool { return rest == ":" || clashesInName(before, rest) })
}

func (w *mapWriter) edgeLines() []string {
	var lines []string
	for _, file := range w.entries {
		if len(file.targets) > 0 {
			lines = append(lines, "["+file.written+arrow+strings.Join(file.targets, ", ")+"]")
		}
	}
	declarers := declarersOf(w.code.Nodes)
	for _, edge := range w.code.Edges {
		if edge.Kind == sdk.Inherits {
			lines = append(
				lines,
				"["+w.writtenClass(edge.From, declarers)+arrow+string(sdk.Inherits)+arrow+w.writtenClass(edge.To, declarers)+"]",
			)
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

func (w *mapWriter) writtenExternal(id string) string {
	if name := w.externalName(id); name == id && strings.HasPrefix(name, externalPrefix) {
		id = externalPrefix + id
	}
	return escape(id, clashesInPath)
}

// externalName removes the prefix that an id has because of a clash with a file.
func (w *mapWriter) externalName(id string) string {
	if name, ok := strings.CutPrefix(id, externalPrefix); ok && w.files[name] != nil {
		return name
	}
	return id
}

// writtenClass is the bare name, unless that would be read as another class.
func (w *mapWriter) writtenClass(id string, declarers map[string][]int) string {
	if node := w.others[id]; node != nil && w.files[node.File] != nil {
		name := cmp.Or(strings.TrimPrefix(id, node.File+":"), node.Title)
		if files := declarers[name]; len(files) == 1 && w.code.Nodes[files[0]].ID == node.File {
			return escape(name, clashesInName)
		}
		return escape(name, clashesInName) + inFile + w.files[node.File].written
	}
	name := w.externalName(id)
	if len(declarers[name]) > 0 {
		return escape(name, clashesInName) + isExternal
	}
	return escape(name, clashesInName)
}
