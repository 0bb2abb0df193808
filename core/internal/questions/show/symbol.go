package show

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/attribution"
	"github.com/spectool/spectool/core/internal/callers"
	"github.com/spectool/spectool/core/internal/footprint"
	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/lookup"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/safetext"
)

// declaration is a symbol and its file.
type declaration struct {
	file core.Vertex
	sdk.Symbol
}

type callerRow struct {
	// ID is the file.
	ID   string `json:"id"`
	Line int    `json:"line"`
	// Symbol is the declaration around the line, or empty at the top of the file.
	Symbol string `json:"symbol"`
}

// findSymbol makes a declaration the subject if the reference names one, as FILE:NAME or by a name that nothing else has.
// It takes the error of the search for other subjects, and returns the one that stands.
func (r *Result) findSymbol(ref string, otherErr error) error {
	if otherErr == nil && (r.Folder != "" || r.ID != r.graph.ID(r.Vertex) || r.graph.Node(r.Vertex).Kind != sdk.KindSymbol) {
		return nil
	}
	if otherErr != nil && query.ErrorOf(otherErr).Kind == query.Ambiguous && !strings.Contains(ref, ":") {
		return otherErr
	}
	ref = strings.TrimSuffix(strings.TrimSpace(ref), "()")
	colon := strings.LastIndexByte(ref, ':')
	name := ref[colon+1:]
	files := view.All(r.graph)
	if colon >= 0 {
		file, err := lookup.Find(r.session, r.graph, ref[:colon])
		if err != nil && query.ErrorOf(err).Kind == query.Ambiguous && otherErr != nil {
			return err
		}
		if err != nil || file.IsWork(r.graph) {
			return otherErr
		}
		files = file.Vertices
	}
	found := r.declarations(files, name)
	switch {
	case len(found) == 1:
		r.symbol = &found[0]
		r.Match = lookup.Match{ID: r.symbolID(found[0]), Vertex: found[0].file, Vertices: []core.Vertex{found[0].file}}
		return nil
	case len(found) > 1:
		choices := list.Map(list.First(found, shortList), func(one declaration) string {
			return fmt.Sprintf("\n  %s (line %d)", r.symbolID(one), one.Line)
		})
		return query.Errorf(query.Ambiguous, "%s is ambiguous. It matches %s:%s", ref, report.Count(len(found), "declaration"),
			strings.Join(choices, "")).Try("Give it as FILE:NAME, FILE:TYPE.NAME or FILE:LINE.")
	case colon >= 0 && otherErr != nil:
		return query.Errorf(query.NotFound, "%s has no declaration %s", ref[:colon], name).
			Try("List its declarations: " + r.session.Command("show", "ref="+ref[:colon]))
	default:
		return otherErr
	}
}

// declarations returns those of a name in some files. In one file, the name may be a line.
func (r *Result) declarations(files []core.Vertex, name string) []declaration {
	if line, err := strconv.Atoi(name); err == nil && len(files) == 1 {
		if around, ok := callers.Enclosing(r.graph.Node(files[0]), line); ok {
			return []declaration{{files[0], around}}
		}
	}
	var exact, methods []declaration
	for _, file := range files {
		for _, symbol := range r.graph.Node(file).Symbols {
			switch last := len(exact) - 1; {
			case callers.Name(symbol) != name:
				if symbol.Name == name {
					methods = append(methods, declaration{file, symbol})
				}
			case last >= 0 && exact[last].file == file && r.areAdjacent(exact[last], symbol):
				exact[last].EndLine = max(exact[last].EndLine, symbol.EndLine) // overloads, or a getter and its setter
			default:
				exact = append(exact, declaration{file, symbol})
			}
		}
	}
	// Within one file, a plain name means the function and not a method.
	if len(files) == 1 && exact != nil {
		return exact
	}
	return append(exact, methods...)
}

// areAdjacent reports whether no other declaration starts between two.
func (r *Result) areAdjacent(first declaration, second sdk.Symbol) bool {
	return !slices.ContainsFunc(r.graph.Node(first.file).Symbols, func(other sdk.Symbol) bool {
		return max(first.Line, first.EndLine) < other.Line && other.Line < second.Line
	})
}

func (r *Result) symbolID(one declaration) string {
	return r.graph.ID(one.file) + ":" + callers.Name(one.Symbol)
}

func (r *Result) describeSymbol(ctx context.Context) {
	symbol := *r.symbol
	file := r.graph.File(symbol.file)
	r.whole = Output{
		ID: r.ID, Kind: sdk.KindSymbol, Title: symbol.Kind,
		File: file, Line: symbol.Line, Attributes: sdk.Object{}, Notes: r.index.Notes(),
	}
	if r.graph.Node(symbol.file).Generated {
		r.whole.Reason = "a program writes it, so do not edit it"
	}
	if callers.ByNameAlone(file) {
		r.whole.Notes = append(slices.Clip(r.whole.Notes), "In this language, callers are matched by name alone.")
	}
	reader := r.session.Reader(r.session.Base)
	read := func(v core.Vertex) ([]byte, error) { return reader.Text(r.graph.File(v), sdk.LimitSourceFileBytes) }
	source := &sourceLines{field: &r.kept.Body, file: file}
	if text, err := read(symbol.file); err == nil {
		source.cut(text, symbol.Symbol)
	}
	r.cuttables = append(r.cuttables, source)

	found := callers.New(r.graph, read).Of(symbol.file, symbol.Symbol)
	slices.SortStableFunc(found, func(a, b callers.Caller) int {
		return list.LastIf(r.graph.Node(a.File).Test, r.graph.Node(b.File).Test)
	})
	var tests []string
	for _, caller := range found {
		r.drawn = append(r.drawn, caller.File)
		if r.graph.Node(caller.File).Test {
			tests = append(tests, r.graph.ID(caller.File))
		}
	}
	r.drawn = slices.Compact(r.drawn)
	rows := list.Map(found, func(caller callers.Caller) callerRow {
		return callerRow{ID: r.graph.ID(caller.File), Line: caller.Line, Symbol: safetext.Truncate(caller.Symbol, maxTitle)}
	})
	callerList := addList(r, &r.kept.Callers, rows, "callers", "")
	testList := addList(r, &r.kept.Tests, slices.Compact(tests), "tests", "")
	commits, specs := r.authors(ctx, symbol)
	specList := addList(r, &r.kept.Specs, specs, "specs", "").atMost(shortList)
	commitList := addList(r, &r.kept.Commits, commits, "commits", "").atMost(shortList)
	r.steps = []step{{source, 35}, {callerList, 35}, {testList, 10}, {specList, 10}, {commitList, 10}}
	for _, next := range r.steps {
		r.steps = append(r.steps, step{next.filler, 100})
	}
}

// authors returns the commits that last changed a declaration's lines, those with most lines first, and the specs that they were for.
// Without git there are none.
func (r *Result) authors(ctx context.Context, symbol declaration) (commits []commitRow, specs []specRow) {
	name := r.graph.Origin(symbol.file).Project
	history := r.index.Attribution.Project(name)
	at := slices.IndexFunc(r.session.Projects, func(project query.Project) bool { return project.Name == name })
	if history == nil || len(history.Commits) == 0 || at < 0 {
		return nil, nil
	}
	repository, err := git.Open(ctx, r.session.Projects[at].Root)
	if err != nil {
		return nil, nil
	}
	// Git knows nothing of a file that is new.
	byLine, _ := repository.Blame(ctx, r.graph.Node(symbol.file).File, symbol.Line, max(symbol.Line, symbol.EndLine))
	lines := map[string]int{}
	var ids []string
	for _, id := range byLine {
		if lines[id]++; lines[id] == 1 && id != "" {
			ids = append(ids, id)
		}
	}
	slices.SortStableFunc(ids, func(a, b string) int { return lines[b] - lines[a] })
	for _, id := range list.First(ids, shortList) {
		commit := attributed(ctx, repository, history, id)
		if commit == nil {
			continue
		}
		short := git.Short(id)
		subject := safetext.Truncate(commit.Subject, maxTitle)
		commits = append(commits, commitRow{ID: short, Date: commit.Time.Format(time.DateOnly), Subject: subject})
		for _, link := range commit.Links {
			row := specRow{workRow: r.workRow(link.Work.Spec.Vertex), Basis: footprint.Committed}
			row.Reason = fmt.Sprintf("its commit %s wrote %s", short, report.Count(lines[id], "line"))
			if link.Kind != attribution.Planned && !slices.ContainsFunc(specs, func(known specRow) bool { return known.ID == row.ID }) {
				specs = append(specs, row)
			}
		}
	}
	return commits, specs
}

// attributed returns a commit with its links to work. One that is older than the history that was read has none.
func attributed(ctx context.Context, repository *git.Repository, history *attribution.Project, id string) *attribution.Commit {
	if at := slices.IndexFunc(history.Commits, func(commit *attribution.Commit) bool { return commit.ID == id }); at >= 0 {
		return history.Commits[at]
	}
	if log, err := repository.Log(ctx, id, 1); err == nil && len(log) > 0 && log[0].ID == id {
		return &attribution.Commit{Commit: &log[0]}
	}
	return nil
}

// sourceLines is the text of a declaration, of which the budget keeps the first lines.
type sourceLines struct {
	lines []string
	kept  int
	// first is the number of the first line in the file.
	first int
	file  string
	field *string
}

// cut takes a declaration's lines from its file, with the comments and decorators right above them.
func (s *sourceLines) cut(text []byte, symbol sdk.Symbol) {
	all := slices.Collect(bytes.Lines(text))
	leadsIn := func(line []byte) bool {
		return slices.ContainsFunc([]string{"//", "/*", "*", "# ", "#[", "@"}, func(mark string) bool {
			return bytes.HasPrefix(bytes.TrimSpace(line), []byte(mark))
		})
	}
	end := min(max(symbol.Line, symbol.EndLine), len(all))
	start := max(min(symbol.Line-1, end), 0)
	for start > 0 && leadsIn(all[start-1]) {
		start--
	}
	s.first = start + 1
	s.lines = list.Map(all[start:end], func(line []byte) string { return string(line) })
}

func (s *sourceLines) reset() { s.kept = 0 }

func (s *sourceLines) take(room int) (took int) {
	for ; s.kept < len(s.lines); s.kept++ {
		encoded, _ := json.Marshal(s.lines[s.kept]) // A string can always be encoded.
		if took+len(encoded) > room {
			break
		}
		took += len(encoded)
	}
	return took
}

func (s *sourceLines) write(cuts *[]cutRow) {
	*s.field = strings.Join(s.lines[:s.kept], "")
	if left := len(s.lines) - s.kept; left > 0 {
		*cuts = append(*cuts, cutRow{What: report.Count(left, "line") + " of source", Where: report.Place(s.file, s.first+s.kept)})
	}
}

// symbolSections take the place of the text, for a declaration. Callers are listed by file, since one file often has many.
func symbolSections(kept Output) (source, called sdk.Section) {
	source.Title = "Source"
	for line := range strings.Lines(kept.Body) {
		line = strings.ReplaceAll(strings.TrimRight(line, " \t\n"), "\t", "    ")
		code := strings.TrimLeft(line, " ")
		source.Lines = append(source.Lines, sdk.Line{report.Plain(line[:len(line)-len(code)]), report.Code(code)})
	}
	called.Title = "Callers"
	var previous callerRow
	for _, row := range *kept.Callers {
		spans := sdk.Line{report.Plain(", " + strconv.Itoa(row.Line))}
		if row.ID != previous.ID {
			called.Items = append(called.Items, sdk.Item{Mark: "←"})
			spans = sdk.Line{report.Code(report.Place(row.ID, row.Line))}
		}
		if row.Symbol != "" && (row.ID != previous.ID || row.Symbol != previous.Symbol) {
			spans = append(spans, report.Muted(" in "+row.Symbol))
		}
		item := &called.Items[len(called.Items)-1]
		item.Text = append(item.Text, spans...)
		previous = row
	}
	if called.Items == nil && len(kept.Cut) == 0 {
		called.Lines = []sdk.Line{{report.Muted("None was found in the code that was scanned.")}}
	}
	return source, called
}
