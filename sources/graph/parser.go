package graph

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/jsonwalk"
	"github.com/spectool/spectool/sdk/phrase"
)

// place is where a value lies: at a line, and at the path list[index].key.
type place struct {
	line      int
	list, key string
	index     int
}

func (p place) path() string {
	if p.list == "" {
		return p.key
	}
	return strings.TrimSuffix(fmt.Sprintf("%s[%d].%s", p.list, p.index, p.key), ".")
}

type parser struct {
	request *sdk.LoadRequest
	// name is that of the file or input, and empty for a program's output.
	name   string
	cursor jsonwalk.Cursor
	at     place

	reply sdk.LoadReply
	// nodes gives the index of each id, and edges has an entry for each of the reply's.
	nodes map[string]int
	edges []edgeEntry
	// reported keeps a mistake that a program makes in every entry to one warning.
	reported map[string]bool
}

func (p *parser) parse(ctx context.Context, text []byte) error {
	p.cursor.Reset(text, p.request.Limits)
	p.nodes = map[string]int{}
	if !p.cursor.More() {
		p.cursor.Fail(`it is empty; a graph is {"nodes": […], "edges": […]}`)
	} else if p.cursor.Kind() == '[' {
		p.cursor.Fail(`it is a list; a graph is {"nodes": […], "edges": […]}`)
	}
	var hasNodes, incomplete bool
	var unread []string
	for key := range p.cursor.Members() {
		switch p.at = (place{line: p.cursor.Line(), key: string(key)}); p.at.key {
		case "nodes":
			hasNodes = true
			p.entries(ctx, p.node)
		case "edges":
			p.entries(ctx, p.edge)
		case "diagnostics":
			p.entries(ctx, p.diagnostic)
		case "read":
			p.reply.Read = p.texts()
		case "incomplete":
			incomplete = p.flag()
		case "unread":
			unread = p.texts()
		case "$schema", "notes", "next_step":
		case "totals":
			p.reportLoss("the lists were cut by a limit", "write the graph again with no limit")
		default:
			p.unknownKey()
		}
	}
	switch err := cmp.Or(ctx.Err(), p.cursor.End()); {
	case err != nil:
		return err
	case !hasNodes:
		return fmt.Errorf(`it has no "nodes"; a graph is what %#q prints`, "spectool render --json")
	case len(p.reply.Nodes) > p.request.Limits.Of(sdk.LimitNodes):
		return p.request.Limits.Exceeded(sdk.LimitNodes)
	case incomplete:
		p.at = place{key: "incomplete"}
		p.reportLoss("the graph was written without "+cmp.Or(strings.Join(unread, ", "), "some of its files"), "repair those, and write it again")
	}
	return nil
}

// entries calls read for each object of a list.
func (p *parser) entries(ctx context.Context, read func()) {
	if p.cursor.Kind() == 'n' {
		return
	}
	if kind := p.cursor.Kind(); kind != '[' && kind != 0 {
		p.cursor.Fail(p.at.key + ": must be a list, not " + p.kindName())
	}
	list := p.at.key
	index := 0
	for range p.cursor.Elements() {
		p.at = place{line: p.cursor.Line(), list: list, index: index}
		switch index++; {
		case ctx.Err() != nil:
		case p.cursor.Kind() == '{':
			read()
		default:
			p.reportLoss("must be an object, not "+p.kindName(), "correct the entry")
		}
	}
}

// members calls read for each key of an entry whose value is not null. The place
// is the entry's again afterwards.
func (p *parser) members(read func(key string)) {
	entry := p.at
	for key := range p.cursor.Members() {
		p.at.line = p.cursor.Line()
		p.at.key = string(key)
		if p.cursor.Kind() != 'n' {
			read(p.at.key)
		}
	}
	p.at = entry
}

func (p *parser) report(found sdk.Diagnostic) {
	found.File = p.name
	found.Line = p.at.line
	found.Message = p.at.path() + ": " + found.Message
	if p.name == "" {
		found.Line = 0
		found.Message = "in the script's output, " + found.Message
	}
	p.reply.Diagnostics = append(p.reply.Diagnostics, found)
}

// reportLoss reports that a part of the graph is left out.
func (p *parser) reportLoss(message, fix string) {
	subject := cmp.Or(p.at.list, p.at.key) + ": " + message
	p.report(sdk.Diagnostic{
		Severity: sdk.SeverityError, Code: sdk.CodeInvalidField, Message: message, Fix: fix, Subject: subject, Unread: true,
	})
}

// warn reports the first of the places that have the same fault.
func (p *parser) warn(code sdk.Code, message, fix string) {
	if subject := p.at.list + "." + p.at.key + ": " + message; !p.reported[subject] {
		p.reported[subject] = true
		p.report(sdk.Diagnostic{Severity: sdk.SeverityWarning, Code: code, Message: message, Fix: fix, Subject: subject})
	}
}

func (p *parser) unknownKey() {
	isRelation := slices.ContainsFunc([]string{"parent", "child", "link", "edge", "relat"}, func(stem string) bool {
		return strings.Contains(strings.ToLower(p.at.key), stem)
	})
	if (isRelation || phrase.KeyVerb(p.at.key) != phrase.NoVerb) && p.at.list != "edges" {
		p.warn(sdk.CodeUnreadDependency, "is not read", `list each relation under "edges", as {"from": "a", "to": "b"} if a depends on b`)
		return
	}
	fix := "correct the key, or remove it"
	if p.at.list == "nodes" {
		fix = `correct the key, or move it into "attributes"`
	}
	p.warn(sdk.CodeInvalidField, "is not a key of the format", fix)
}

// derived are the codes of what spectool finds in the edges, and so would report twice.
var derived = []sdk.Code{"missing-reference", "ambiguous-reference", "project-not-loaded", "self-edge", "spec-cycle"}

func (p *parser) diagnostic() {
	var found sdk.Diagnostic
	p.members(func(key string) {
		switch key {
		case "severity":
			found.Severity = sdk.Severity(p.word())
		case "code":
			found.Code = sdk.Code(p.text())
		case "message":
			found.Message = p.text()
		case "file":
			found.File = p.file()
		case "line":
			found.Line = p.count()
		case "fix":
			found.Fix = p.text()
		case "node":
			found.Node = p.text()
		case "subject":
			found.Subject = p.text()
		case "unread":
			found.Unread = p.flag()
		default:
			p.unknownKey()
		}
	})
	found.Code = cmp.Or(found.Code, sdk.CodeInvalidField)
	found.Message = cmp.Or(found.Message, string(found.Code))
	switch found.Severity {
	case sdk.SeverityError, sdk.SeverityWarning, sdk.SeverityNote:
	case "":
		found.Severity = sdk.SeverityWarning
	default:
		p.at.key = "severity"
		p.warn(sdk.CodeInvalidField, fmt.Sprintf("%.80q is read as error", found.Severity), "use error, warning or note")
		found.Severity = sdk.SeverityError
	}
	if !slices.Contains(derived, found.Code) {
		p.reply.Diagnostics = append(p.reply.Diagnostics, found)
	}
}
