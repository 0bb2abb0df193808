package openspec

import (
	"cmp"
	"path"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/specdir"
	"github.com/spectool/spectool/sources/internal/tasklist"
)

// readCapabilities reads the living specifications, if they are wanted. A change with the same name keeps the id.
func (p *project) readCapabilities(reader *specdir.Reader) (capabilities []specdir.Work) {
	if !reader.Wants(sdk.ContentRequirements) {
		return nil
	}
	p.capabilities = map[string]string{}
	folder := path.Join(p.home, "specs")
	for _, file := range reader.Glob(folder, "*/**/spec.md") {
		name := path.Dir(specdir.Below(folder, file))
		id := name
		if first, _, _ := strings.Cut(name, "/"); p.ids[name] != "" || p.ids[first] == first {
			id = "specs/" + name
		}
		p.capabilities[name] = id
		work := specdir.Work{Reader: reader.Fork(nil), Node: sdk.Node{ID: id, Kind: sdk.KindCapability, File: file}}
		text := work.Read(file)
		title, line := specdir.Title(text)
		work.Node.Title = cmp.Or(strings.TrimSuffix(title, " Specification"), name)
		work.Node.Line = line
		work.ReadRequirements(file, text, requirements())
		if work.Wants(sdk.ContentBodies) && len(text) > 0 {
			work.Node.Body = []sdk.Passage{{Text: string(text), File: file, Line: 1}}
		}
		capabilities = append(capabilities, work)
	}
	return capabilities
}

// requirements identifies "### Requirement: Name", except in a section of those that a change removes.
func requirements() func(line textfile.MarkdownLine) (id, text string) {
	isRemoved := false
	return func(line textfile.MarkdownLine) (id, text string) {
		if line.Heading == 2 {
			isRemoved = strings.HasPrefix(strings.ToUpper(line.Title()), "REMOVED")
		}
		if name, found := strings.CutPrefix(line.Title(), "Requirement:"); found && !isRemoved {
			return strings.TrimSpace(name), ""
		}
		return "", ""
	}
}

// readDeltas reads what a change says of each capability that it edits, and declares that capability's file.
func (p *project) readDeltas(spec *tasklist.Spec, change specdir.Folder) {
	deltas := change.File("specs")
	if deltas == "" || !spec.Wants(sdk.ContentBodies|sdk.ContentMentions|sdk.ContentRequirements) {
		return
	}
	for _, file := range spec.Glob(deltas, "**/spec.md") {
		name := path.Dir(specdir.Below(deltas, file))
		spec.Declare(path.Join(p.home, "specs", name, "spec.md"), file, 1)
		text := spec.ReadOptional(file)
		spec.AddText(sdk.Passage{Title: "Requirements for " + name, File: file, Line: 1}, text)
		spec.ReadRequirements(file, text, requirements())
		if id := p.capabilities[name]; id != "" {
			spec.Edges = append(spec.Edges, sdk.Edge{From: spec.Node.ID, To: id, Kind: sdk.Modifies, Role: sdk.RoleAssociation, File: file, Line: 1})
		}
	}
}
