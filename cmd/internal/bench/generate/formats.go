package generate

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// Sources lists the built-in sources, by name.
var Sources = []string{
	"leanspec", "flow", "speckit", "openspec", "taskmaster", "kiro", "gsd", "bmad", "conductor", "superpowers",
	"documents", "graph", "code", "codegraph", "rpg",
}

// Project says what to generate.
type Project struct {
	Source string
	Shape  Shape
	Size   int
}

// ID returns the id of a node, numbered from 0.
func (p Project) ID(node int) string {
	switch p.Source {
	case "bmad":
		return fmt.Sprintf("1-%d-story", node+1)
	case "openspec", "kiro", "conductor", "superpowers", "documents", "graph":
		return fmt.Sprintf("f%d", node)
	case "taskmaster", "gsd":
		return strconv.Itoa(node + 1)
	case "leanspec", "speckit":
		return fmt.Sprintf("%06d-feature-of-the-%s", node, area(node))
	case "flow":
		return fmt.Sprintf("fn-%d-feature-of-the-%s", node+1, area(node))
	case "rpg":
		return fmt.Sprintf("%s:handle%d", sourcePath(node/10), node)
	default:
		return sourcePath(node)
	}
}

func area(node int) string {
	return [...]string{"billing", "catalog", "checkout", "identity", "search", "shipping", "reports"}[node%7]
}

func sourcePath(node int) string {
	return fmt.Sprintf("src/%s/part%d/unit%d.ts", area(node), node/500, node)
}

const paragraph = "The change is small, and is described here at the length that such notes usually have.\n"

// Write creates the project in a folder.
func (p Project) Write(root string) error {
	write := func(one file) error {
		path := filepath.Join(root, one.name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		created, err := os.Create(path)
		if err != nil {
			return err
		}
		buffered := bufio.NewWriter(created)
		one.fill(buffered)
		return errors.Join(buffered.Flush(), created.Close())
	}
	for _, one := range p.sharedFiles() {
		if err := write(one); err != nil {
			return err
		}
	}
	for node := range p.Size {
		for _, one := range p.filesOf(node) {
			if err := write(one); err != nil {
				return err
			}
		}
	}
	return nil
}

// put ignores errors, which the buffered writer keeps for its flush.
func put(out io.Writer, format string, args ...any) { _, _ = fmt.Fprintf(out, format, args...) }

func (p Project) isDone(node int) bool { return p.Shape == Layered && node < p.Size/5 }

func (p Project) leanSpec(out io.Writer, node int) {
	status := "planned"
	if p.isDone(node) {
		status = "complete"
	}
	put(out, "---\nstatus: %s\ncreated: 2026-01-05\npriority: medium\ntags:\n- %s\n- backend\ndepends_on:\n", status, area(node))
	needs := p.Shape.needs(node, p.Size)
	for i, target := range needs {
		if len(needs) > 100 || (node+i)%10 == 0 { // a tenth of real references are bare numbers
			put(out, "- %d\n", target)
		} else {
			put(out, "- %s\n", p.ID(target))
		}
	}
	put(out, "created_at: 2026-01-05T10:00:00Z\nupdated_at: 2026-01-06T10:00:00Z\n---\n")
	put(out, "\n# Feature %d of the %s\n\n%s", node, area(node), strings.Repeat(paragraph, 45))
}

func (p Project) flowSpec(out io.Writer, node int) {
	status := "open"
	if p.isDone(node) {
		status = "done"
	}
	put(out, "{\n  \"branch_name\": %[1]q,\n  \"created_at\": \"2026-01-05T10:00:00Z\",\n  \"depends_on_epics\": [", p.ID(node))
	for i, target := range p.Shape.needs(node, p.Size) {
		put(out, "%s\n    %q", comma(i), p.ID(target))
	}
	put(out, "\n  ],\n  \"id\": %[1]q,\n  \"next_task\": 1,\n  \"plan_review_status\": \"ship\",\n  \"spec_path\": "+
		"\".flow/specs/%[1]s.md\",\n", p.ID(node))
	put(out, "  \"status\": %q,\n  \"title\": \"Feature %d of the %s\",\n  \"updated_at\": \"2026-01-06T10:00:00Z\"\n}\n", status, node,
		area(node))
}

func (p Project) typeScript(out io.Writer, node int) {
	put(out, "// Unit %d of the %s.\n", node, area(node))
	for _, target := range p.Shape.needs(node, p.Size) {
		put(out, "import \"../../../%s\";\n", strings.TrimSuffix(p.ID(target), ".ts"))
	}
	for function := range 4 {
		put(out, "\n// %sexport function handle%d_%d(input: string): number {\n  return input.length + %d;\n}\n",
			paragraph, node, function, function)
	}
}

func (p Project) codeMap(out io.Writer) {
	put(out, "# CODE_GRAPH\n> Legend: * core, (↑out ↓in deps), s: symbols, d: desc\n\n")
	for node := range p.Size {
		put(out, "- %s (3↑ 3↓) | d: Unit %d of the %s.\n  - s: [handle%[2]d_0 [(input: string)], handle%[2]d_1 [(input: string)]]\n",
			p.ID(node), node, area(node))
	}
	put(out, "\n## EDGES\n")
	for node := range p.Size {
		var targets []string
		for _, target := range p.Shape.needs(node, p.Size) {
			targets = append(targets, p.ID(target))
		}
		if targets != nil {
			put(out, "[%s] -> [%s]\n", p.ID(node), strings.Join(targets, ", "))
		}
	}
}

func (p Project) rpgGraph(out io.Writer) {
	put(out, "{\n\"version\": \"2.1.0\",\n\"entities\": {")
	for node := range p.Size {
		put(out, "%s\n%[2]q: {\"id\": %[2]q, \"kind\": \"function\", \"name\": \"handle%d\", "+
			"\"file\": %q, \"line_start\": %d, \"hierarchy_path\": \"%s/core\"}",
			comma(node), p.ID(node), node, sourcePath(node/10), 1+node%10*8, area(node/10))
	}
	put(out, "\n},\n\"edges\": [")
	edges := 0
	for node := range p.Size {
		for _, target := range p.Shape.needs(node, p.Size) {
			put(out, "%s\n{\"source\": %q, \"target\": %q, \"kind\": \"invokes\"}", comma(edges), p.ID(node), p.ID(target))
			edges++
		}
	}
	put(out, "\n]\n}\n")
}

func comma(index int) string { return strings.Repeat(",", min(index, 1)) }
