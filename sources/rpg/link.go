package rpg

import (
	"fmt"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/ignore"
	"github.com/spectool/spectool/sources/internal/stored"
)

func (g *graph) link(file string) *sdk.LoadReply {
	reply := &sdk.LoadReply{}
	warn := func(line int, subject, message string) {
		reply.Diagnostics = append(reply.Diagnostics, sdk.Diagnostic{
			Severity: sdk.SeverityWarning, Code: sdk.CodeInvalidField, File: file, Line: line, Subject: subject,
			Message: message, Fix: rebuild,
		})
	}
	indexes := make(map[string]int, len(g.entities))
	for _, entity := range g.entities {
		if g.hasBackslashes {
			entity.ID = withSlashes(entity.ID)
		}
		if _, repeated := indexes[entity.ID]; repeated {
			warn(0, entity.ID, fmt.Sprintf("the entity %q is listed twice, and the first counts", entity.ID))
			continue
		}
		entity.Nicknames = []string{entity.Title}
		if _, inFile, _ := strings.Cut(entity.ID, ":"); inFile != "" && inFile != entity.Title {
			entity.Nicknames = append(entity.Nicknames, inFile)
		}
		entity.File = stored.Location(withSlashes(entity.File))
		indexes[entity.ID] = len(reply.Nodes)
		reply.Nodes = append(reply.Nodes, entity)
	}
	for _, written := range g.edges {
		from := written.source
		to := written.target
		if g.hasBackslashes {
			from = withSlashes(from)
			to = withSlashes(to)
		}
		index, known := indexes[from]
		if !known || to == "" || written.kind == "" {
			warn(written.line, from+" "+to,
				fmt.Sprintf("the edge from %q to %q is left out: it needs a listed entity as its source, a target and a kind", from, to))
			continue
		}
		entity := &reply.Nodes[index]
		edge := sdk.Edge{From: entity.ID, To: to, Kind: written.kind, File: entity.File, Line: entity.Line}
		if written.kind == kindDataFlow {
			edge.Marks = sdk.MarkOnRequest
		}
		reply.Edges = append(reply.Edges, edge)
	}
	return reply
}

func withSlashes(path string) string { return strings.ReplaceAll(path, `\`, "/") }

func markIgnored(reader *textfile.Reader, reply *sdk.LoadReply) {
	text, err := reader.Text(ignoreFile, sdk.LimitSourceFileBytes)
	if err != nil {
		if !textfile.Absent(err) {
			reply.Diagnostics = append(reply.Diagnostics, textfile.Problem(ignoreFile, err))
		}
		return
	}
	rules := ignore.Parse(text)
	isIgnored := map[string]bool{}
	for index := range reply.Nodes {
		entity := &reply.Nodes[index]
		ignored, known := isIgnored[entity.File]
		if !known {
			ignored = entity.File != "" && rules.Ignored(entity.File, false)
			isIgnored[entity.File] = ignored
		}
		entity.Ignored = ignored
	}
}
