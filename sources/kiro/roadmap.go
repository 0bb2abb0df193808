package kiro

import (
	"cmp"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/phrase"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/specdir"
	"github.com/spectool/spectool/sources/internal/tasklist"
)

const roadmapFile = ".kiro/steering/roadmap.md"

// roadmap is cc-sdd's list of specs: "- [ ] name -- text. Dependencies: a, b".
type roadmap struct {
	entries map[string]entry
	omitted []sdk.Omission
}

type entry struct {
	line   int
	needs  []string
	unread string
}

func (p *project) readRoadmap() roadmap {
	found := roadmap{entries: map[string]entry{}}
	const label = "Dependencies"
	grammar := phrase.Grammar{Reference: func(text string) int {
		if strings.HasPrefix(text, label) {
			return 0
		}
		return phrase.Slug(text)
	}}
	for line := range textfile.MarkdownLines(p.Data(roadmapFile)) {
		box, isBox := line.Box()
		text := strings.TrimLeft(string(box.Text), "*`")
		name := text[:phrase.Slug(text)]
		if !isBox || name == "" {
			continue
		}
		if p.ids[name] == "" {
			found.omitted = append(found.omitted, sdk.Omission{
				Reference: name, Reason: "is in the roadmap, but has no spec yet", Fix: "create " + p.home + "/" + name,
			})
			continue
		}
		item := entry{line: line.Number}
		for stated := range grammar.Find(text[max(0, strings.LastIndex(text, label)):]) {
			if stated.Verb != phrase.Label {
				continue
			}
			for _, target := range stated.Targets {
				item.needs = append(item.needs, cmp.Or(p.ids[target.First], target.First))
			}
			if len(stated.Targets) == 0 {
				item.unread = stated.Text()
			}
		}
		found.entries[p.ids[name]] = item
	}
	return found
}

// link adds a spec's dependencies, and returns a warning for those that it cannot.
func (r roadmap) link(spec *tasklist.Spec) []sdk.Diagnostic {
	item := r.entries[spec.Node.ID]
	for _, target := range item.needs {
		spec.DependOn(target, roadmapFile, item.line)
	}
	if item.unread == "" {
		return nil
	}
	return []sdk.Diagnostic{specdir.UnreadDependency(roadmapFile, item.line, item.unread, "list the specs, with commas between them")}
}
