package codegraph

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/stored"
)

const (
	mapTitle     = "# CODE_GRAPH"
	edgesHeading = "## EDGES"
	arrow        = "] -> ["
	// longestPath keeps the work linear, since each edge of a file repeats its path.
	longestPath = 4096
)

// codeMap is a map as written. A map states no version, so each line is judged
// by itself.
type codeMap struct {
	request *sdk.LoadRequest
	name    string
	// exact says that we wrote the map: its text is escaped and its targets are resolved.
	exact bool

	reply sdk.LoadReply
	// ids holds the index of each node.
	ids       map[string]int
	fileCount int
	imports   []edgeLine
	inherits  []edgeLine

	// current is the index of the entry that symbol lines belong to, or -1.
	current int
	// symbolLines is a list of symbols, which an annotation may spread over lines.
	symbolLines []string
	annotated   bool
	unreadLines int
	cappedFiles int
	firstCapped int
}

// edgeLine is "[from] -> [to]", or "[from] -> [kind] -> [to]".
type edgeLine struct {
	from, to string
	line     int
	// grouped says that to is a list, as it is since version 3.4.
	grouped bool
}

func parseMap(ctx context.Context, request *sdk.LoadRequest, name, text string) (*codeMap, error) {
	m := &codeMap{request: request, name: name, ids: map[string]int{}, current: -1}
	number := 0
	hasTitle := false
	for line := range strings.Lines(text) {
		number++
		line = strings.TrimSpace(line)
		hasTitle = hasTitle || hasPrefixFold(line, mapTitle)
		m.readLine(line, number)
		if err := m.stopReason(ctx); err != nil {
			return nil, err
		}
	}
	m.finishSymbols()
	if !hasTitle && len(m.reply.Nodes)+len(m.imports) == 0 {
		return nil, errors.New(
			"not a code-graph map: it lists no files and has no title " + mapTitle + " (`spectool map` writes a new one)",
		)
	}
	if m.cappedFiles > 0 && request.Want.Any(sdk.ContentOutlines) {
		m.report(sdk.SeverityWarning, codeCappedMap, m.firstCapped, "",
			fmt.Sprintf("the map leaves out some symbols of %d of its files", m.cappedFiles))
	}
	return m, nil
}

// stopReason returns an error if the map is too large or the load is cancelled.
func (m *codeMap) stopReason(ctx context.Context) error {
	if len(m.reply.Nodes) > m.request.Limits.Of(sdk.LimitNodes) {
		return m.request.Limits.Exceeded(sdk.LimitNodes)
	}
	return ctx.Err()
}

func (m *codeMap) readLine(line string, number int) {
	item, isItem := strings.CutPrefix(line, "- ")
	item = strings.TrimSpace(item)
	switch {
	case line == "":
	case isItem && (strings.HasPrefix(item, "s: [") || strings.HasPrefix(item, "syms: [")):
		m.startSymbols(item, number)
	case isItem && m.exact && strings.HasPrefix(item, "c: [") && m.current >= 0:
		m.finishSymbols()
		attachContexts(m.reply.Nodes[m.current].Symbols, listIn(item))
	case isItem:
		m.finishSymbols()
		m.readEntry(item, number)
	case line[0] == '[' && strings.Contains(line, arrow) && strings.HasSuffix(line, "]"):
		m.readEdge(line[1:len(line)-1], number)
	case line == exactMarker && len(m.ids) == 0:
		m.exact = true
	case line[0] == '#', line[0] == '>' && !strings.HasPrefix(line, ">>>>>>>"):
		m.finishSymbols()
	case strings.HasPrefix(line, "<<<<<<<"):
		problem := textfile.Problem(
			m.name,
			&textfile.SyntaxError{Line: number, Cause: "unresolved merge conflict markers; both sides are read"},
		)
		problem.Fix = regenerate
		m.reply.Diagnostics = append(m.reply.Diagnostics, problem)
	case line == "=======", strings.HasPrefix(line, ">>>>>>>"), strings.HasPrefix(line, "|||||||"):
	case len(m.symbolLines) > 0 && m.annotated:
		m.symbolLines = append(m.symbolLines, line)
	case len(m.ids) > 0:
		m.reportUnread(number)
	}
}

const regenerate = "run `spectool map` to write the map afresh"

func (m *codeMap) report(severity sdk.Severity, code sdk.Code, line int, subject, message string) {
	m.reply.Diagnostics = append(m.reply.Diagnostics, sdk.Diagnostic{
		Severity: severity, Code: code, Message: message, File: m.name, Line: line, Subject: subject, Fix: regenerate,
	})
}

// reportUnread is bounded, since a file that is no map at all may be huge.
func (m *codeMap) reportUnread(line int) {
	const most = 100
	if m.unreadLines++; m.unreadLines < most {
		m.report(sdk.SeverityWarning, codeUnreadLine, line, "", "this line is not a file, its symbols or an edge, and was not read")
	} else if m.unreadLines == most {
		m.report(sdk.SeverityWarning, codeUnreadLine, line, "", "this line was not read either, and later such lines are not reported")
	}
}

func (m *codeMap) readEntry(item string, number int) {
	found := parseEntry(item)
	path := m.fileOf(found.path)
	if path == "" {
		m.current = -1
		m.reportUnread(number)
		return
	}
	m.current = m.addFile(path)
	file := &m.reply.Nodes[m.current]
	file.Title = found.description
	file.Tags = splitTags(found.tags, m.exact)
	if m.exact {
		file.Title = unescape(file.Title)
	}
	if found.inlineSymbols != "" {
		m.symbolLines = append(m.symbolLines, found.inlineSymbols)
	}
}

func (m *codeMap) pathOf(written string) string {
	written = strings.TrimSpace(written)
	if m.exact {
		return unescape(written)
	}
	return strings.ReplaceAll(written, `\`, "/")
}

// fileOf returns the path of a file that the map lists, without a leading "./". It returns
// "" for text that cannot be a path.
func (m *codeMap) fileOf(written string) string {
	path := m.pathOf(written)
	if len(path) > longestPath {
		return ""
	}
	if m.exact || path == "./" {
		return path
	}
	return strings.TrimPrefix(path, "./")
}

// addFile returns the file's index. A merge may list a file twice.
func (m *codeMap) addFile(path string) int {
	index := m.add(sdk.Node{ID: path, Kind: sdk.KindFile, File: stored.Location(path)})
	m.fileCount = len(m.reply.Nodes)
	return index
}

func (m *codeMap) add(node sdk.Node) int {
	index, known := m.ids[node.ID]
	if !known {
		index = len(m.reply.Nodes)
		m.ids[node.ID] = index
		m.reply.Nodes = append(m.reply.Nodes, node)
	}
	return index
}

func (m *codeMap) startSymbols(item string, number int) {
	m.finishSymbols()
	if m.current < 0 {
		m.reportUnread(number)
		return
	}
	m.symbolLines = append(m.symbolLines, item)
	m.annotated = !m.exact && strings.Contains(item, "@")
	if m.cappedFiles == 0 {
		m.firstCapped = number
	}
}

func (m *codeMap) finishSymbols() {
	if len(m.symbolLines) == 0 {
		return
	}
	file := &m.reply.Nodes[m.current]
	list := listIn(strings.Join(m.symbolLines, " "))
	m.symbolLines = m.symbolLines[:0]
	m.annotated = false
	if m.exact {
		file.Symbols = parseNames(list)
		return
	}
	list, omitted := cutCap(list)
	file.Symbols = parseSymbols(list)
	if omitted > 0 {
		m.cappedFiles++
		file.Attributes = []sdk.Attribute{{Name: "symbols_omitted", Value: strconv.Itoa(omitted)}}
	}
}

// listIn returns what lies between the first bracket and the last.
func listIn(text string) string {
	_, list, _ := strings.Cut(text, "[")
	return strings.TrimSuffix(list, "]")
}

// readEdge takes a line without its outer brackets.
func (m *codeMap) readEdge(line string, number int) {
	from, rest, _ := strings.Cut(line, arrow)
	kind, to, hasKind := strings.Cut(rest, arrow)
	file := m.fileOf(from)
	switch {
	case file == "":
		m.reportUnread(number)
	case !hasKind:
		m.imports = append(m.imports, edgeLine{from: file, to: rest, line: number, grouped: true})
	case strings.EqualFold(kind, string(sdk.Imports)):
		m.imports = append(m.imports, edgeLine{from: file, to: to, line: number})
	case strings.EqualFold(kind, string(sdk.Inherits)) && strings.TrimSpace(to) != "":
		m.inherits = append(m.inherits, edgeLine{from: strings.TrimSpace(from), to: strings.TrimSpace(to), line: number})
	default:
		m.reportUnread(number)
	}
}

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}
