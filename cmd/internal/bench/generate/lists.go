package generate

import (
	"fmt"
	"io"
	"strings"
)

// file is one file of a project, and what fills it.
type file struct {
	name string
	fill func(io.Writer)
}

func text(name, format string, args ...any) file {
	return file{name, func(out io.Writer) { put(out, format, args...) }}
}

// needed joins the ids that a node depends on, each after a prefix.
func (p Project) needed(node int, prefix string) string {
	var ids []string
	for _, target := range p.Shape.needs(node, p.Size) {
		ids = append(ids, prefix+p.ID(target))
	}
	return strings.Join(ids, ", ")
}

// neededLine is a line that states a node's dependencies, if it has any.
func (p Project) neededLine(node int, lead, prefix string) string {
	if ids := p.needed(node, prefix); ids != "" {
		return lead + ids + "\n"
	}
	return ""
}

func (p Project) box(node int) string {
	if p.isDone(node) {
		return "- [x] "
	}
	return "- [ ] "
}

func (p Project) status(node int) string {
	if p.isDone(node) {
		return "done"
	}
	return "pending"
}

// filesOf returns a node's own files, in a format that has some for each.
func (p Project) filesOf(node int) []file {
	id := p.ID(node)
	title := fmt.Sprintf("Feature %d of the %s", node, area(node))
	with := func(fill func(io.Writer, int)) func(io.Writer) { return func(out io.Writer) { fill(out, node) } }
	switch p.Source {
	case "leanspec":
		return []file{{"specs/" + id + "/README.md", with(p.leanSpec)}}
	case "flow":
		return []file{{".flow/specs/" + id + ".json", with(p.flowSpec)}}
	case "code":
		return []file{{id, with(p.typeScript)}}
	case "speckit":
		return []file{
			text("specs/"+id+"/spec.md", "# %s\n\n%s\n%s", title, p.neededLine(node, "**Depends on**: ", ""), paragraph),
			text("specs/"+id+"/tasks.md", "## Phase 1\n\n%[1]sT001 Build it\n\n## Phase 2\n\n%[1]sT002 Test it\n", p.box(node)),
		}
	case "openspec":
		return []file{
			text("openspec/changes/"+id+"/proposal.md", "# %s\n\n%s\n%s", title, p.neededLine(node, "Depends on: ", ""), paragraph),
			text("openspec/changes/"+id+"/tasks.md", "%[1]s1.1 Build it\n%[1]s1.2 Test it\n", p.box(node)),
		}
	case "kiro":
		return []file{
			text(".kiro/specs/"+id+"/requirements.md", "# %s\n\n%s\n%s", title, p.neededLine(node, "Depends on: ", ""), paragraph),
			text(".kiro/specs/"+id+"/tasks.md", "%[1]s1. Build it\n%[1]s2. Test it\n", p.box(node)),
		}
	case "bmad":
		return []file{text(bmadFolder+id+".md", "# %s\n\n%s\n%s1. Build it\n", title, p.neededLine(node, "Depends on: ", "Story "), p.box(node))}
	case "conductor":
		return []file{
			text("conductor/tracks/"+id+"/spec.md", "# %s\n\n%s\n%s", title, p.neededLine(node, "Depends on: ", ""), paragraph),
			text("conductor/tracks/"+id+"/plan.md", "## Phase 1\n%[1]sTask: Build it\n%[1]sTask: Test it\n", p.box(node)),
		}
	case "superpowers":
		return []file{text("docs/superpowers/plans/"+id+".md", "# %s\n\n%s\n### Task 1: Build it\n%sStep 1\n",
			title, p.neededLine(node, "**Depends on:** ", ""), p.box(node))}
	case "documents":
		return []file{text("docs/"+id+".md", "---\ntitle: %s\nstatus: %s\ndepends_on: [%s]\n---\n%s", title, p.status(node), p.needed(node, ""),
			paragraph)}
	default:
		return nil
	}
}

// sharedFiles returns those that belong to no one node.
func (p Project) sharedFiles() []file {
	switch p.Source {
	case "code":
		return []file{text("spectool.yaml", "rules:\n  - {layers: [src/billing, src/search], indirect: true}\n  - acyclic: src/*\n")}
	case "codegraph":
		return []file{{"llm-code-graph.md", p.codeMap}}
	case "rpg":
		return []file{{".rpg/graph.json", p.rpgGraph}}
	case "documents":
		return []file{text("spectool.yaml", "sources: {documents: {files: docs/*.md}}\n")}
	case "taskmaster":
		return []file{{".taskmaster/tasks/tasks.json", p.taskMaster}}
	case "bmad":
		return []file{{bmadFolder + "sprint-status.yaml", p.sprintStatus}}
	case "gsd":
		return []file{{".planning/ROADMAP.md", p.roadmap}}
	case "graph":
		return []file{{"spectool.graph.json", p.graph}}
	default:
		return nil
	}
}

func (p Project) taskMaster(out io.Writer) {
	put(out, `{"master": {"tasks": [`)
	for node := range p.Size {
		put(out, "%s\n{\"id\": %s, \"title\": \"Feature of the %s\", \"status\": %q, \"dependencies\": [%s]}",
			comma(node), p.ID(node), area(node), p.status(node), p.needed(node, ""))
	}
	put(out, "\n]}}\n")
}

const bmadFolder = "_bmad-output/implementation-artifacts/"

func (p Project) sprintStatus(out io.Writer) {
	put(out, "development_status:\n")
	for node := range p.Size {
		put(out, "  %s: %s\n", p.ID(node), strings.Replace(p.status(node), "pending", "ready-for-dev", 1))
	}
}

func (p Project) roadmap(out io.Writer) {
	for node := range p.Size {
		put(out, "### Phase %s: Feature of the %s\n%s\n", p.ID(node), area(node), p.neededLine(node, "**Depends on**: ", "Phase "))
	}
}

func (p Project) graph(out io.Writer) {
	put(out, `{"nodes": [`)
	for node := range p.Size {
		if p.Shape == Barrier && node == p.Size/2 {
			put(out, ",\n{\"id\": %q, \"kind\": \"stage\"}", p.ID(node))
		} else {
			put(out, "%s\n{\"id\": %q, \"title\": \"Feature of the %s\", \"status\": %q}", comma(node), p.ID(node), area(node), p.status(node))
		}
	}
	put(out, "\n], \"edges\": [")
	edges := 0
	for node := range p.Size {
		kind := ""
		if p.Shape == Epic && node > p.Size/2 {
			kind = `, "kind": "child_of", "inherits_blockers": true`
		}
		for _, target := range p.Shape.needs(node, p.Size) {
			put(out, "%s\n{\"from\": %q, \"to\": %q%s}", comma(edges), p.ID(node), p.ID(target), kind)
			edges++
		}
	}
	put(out, "\n]}\n")
}
