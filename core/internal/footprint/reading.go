package footprint

import (
	"bytes"
	"cmp"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/spectool/spectool/core/internal/attribution"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/textindex"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

// request is a text that asks for a change, and the files that it points at.
type request struct {
	// work is nil for a text that is no spec or task.
	work  *attribution.Work
	title string
	// text includes the title.
	text []textindex.Field
	// mentions and changes are sorted by file.
	mentions []mention
	changes  []change
}

// titleWeight is how many times a word of the title counts.
const titleWeight = 4

func newRequest(title string) *request {
	return &request{title: title, text: []textindex.Field{{Text: title, Weight: titleWeight}}}
}

// passagesOf returns the text of some work and of its tasks.
func passagesOf(w *attribution.Work) []sdk.Passage {
	var passages []sdk.Passage
	for _, part := range w.Parts {
		passages = append(passages, part.Node.Body...)
		passages = append(passages, sdk.Passage{Text: part.Node.Title, File: part.Node.File, Line: part.Node.Line})
	}
	return passages
}

func (r *request) isFinished() bool { return r.work != nil && r.work.Node.State.Finished() }

func (r *request) mention(f fileID) *mention {
	if at, found := slices.BinarySearchFunc(r.mentions, f, func(m mention, f fileID) int { return cmp.Compare(m.file, f) }); found {
		return &r.mentions[at]
	}
	return nil
}

func (r *request) change(f fileID) *change {
	if at, found := slices.BinarySearchFunc(r.changes, f, compareChange); found {
		return &r.changes[at]
	}
	return nil
}

// mention is all the ways in which a text points at one file.
type mention struct {
	file     fileID
	declared bool
	// times counts the names that fit only this file. In ambiguous, a name that fits n files adds 1/n.
	times, ambiguous float32
	// In symbols, each name that the file and n-1 others declare adds 1/n. An ordinary word adds a quarter of that.
	symbols float32
	// listed says that it is named among the files to change, and excluded that it is named only to be left alone.
	listed, excluded bool
	// depth is 1 for the file of a stack trace's innermost frame, 2 for the next file, and 0 for a file in no trace.
	depth int
	// strongest is the best of the ways. It is written as name, at place.
	strongest way
	name      string
	place     place
}

// way is how a text points at a file. A greater one is surer.
type way uint8

const (
	byGuess way = iota + 1
	bySharedSymbol
	bySharedName
	bySymbol
	byName
	byField
)

func (m *mention) isStated() bool { return m.declared || m.times > 0 && !m.excluded }

type place struct {
	file string
	line int
}

// reader reads one request after another. It does not change the project, so that several can work at once.
type reader struct {
	*project
	meanings map[string]*meaning

	// The rest is about the current request.
	mentions map[fileID]*mention
	// seen holds the symbols that were met, which count once.
	seen map[string]bool
	// frames and pythonFrames have the files of stack traces as written. Python alone writes the innermost last.
	frames, pythonFrames []fileID
	// newPaths are the files that the project has no number for. Theirs follow the project's own.
	newPaths   []string
	newNumbers map[string]fileID
}

// reading is the mentions of one request, with the reader's numbers for new files.
type reading struct {
	mentions []mention
	newPaths []string
	// firstNew is the number of the first of those.
	firstNew fileID
}

func newReader(p *project) *reader {
	return &reader{
		project: p, meanings: map[string]*meaning{}, mentions: map[fileID]*mention{}, seen: map[string]bool{}, newNumbers: map[string]fileID{},
	}
}

func (r *reader) numberOf(path string) fileID {
	if f, known := r.byPath[path]; known {
		return f
	}
	if _, known := r.newNumbers[path]; !known {
		r.newNumbers[path] = fileID(len(r.files) + len(r.newPaths))
		r.newPaths = append(r.newPaths, path)
	}
	return r.newNumbers[path]
}

func (r *reader) readWork(w *attribution.Work) reading {
	for _, passage := range passagesOf(w) {
		r.readPassage(passage)
	}
	for _, part := range w.Parts {
		r.readEdges(part)
	}
	return r.take()
}

// readText takes the first line for the title.
func (r *reader) readText(text string) *request {
	title, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	found := newRequest(title)
	found.text = append(found.text, textindex.Field{Text: text, Weight: 1})
	r.readPassage(sdk.Passage{Text: text, Line: 1})
	found.mentions = r.adopt(r.take())
	return found
}

// take returns the mentions so far, and starts afresh.
func (r *reader) take() reading {
	depth := 0
	slices.Reverse(r.pythonFrames)
	for _, f := range slices.Concat(r.pythonFrames, r.frames) {
		if one := r.mentions[f]; one.depth == 0 {
			depth++
			one.depth = depth
		}
	}
	found := reading{newPaths: r.newPaths, firstNew: fileID(len(r.files))}
	for _, one := range r.mentions {
		found.mentions = append(found.mentions, *one)
	}
	r.newPaths = nil
	r.frames = nil
	r.pythonFrames = nil
	clear(r.mentions)
	clear(r.seen)
	clear(r.newNumbers)
	return found
}

// adopt adds a reading's new files, such as those that do not exist yet. It returns the mentions by file, without the text of specs.
func (p *project) adopt(read reading) (mentions []mention) {
	numbers := list.Map(read.newPaths, p.intern)
	for _, one := range read.mentions {
		if one.file >= read.firstNew {
			one.file = numbers[one.file-read.firstNew]
		}
		if p.isSource(one.file) || len(p.history.Owners(p.files[one.file].path)) == 0 {
			mentions = append(mentions, one)
		}
	}
	slices.SortFunc(mentions, func(a, b mention) int { return cmp.Compare(a.file, b.file) })
	return mentions
}

// readEdges adds what the source found: declared files, links, and paths with spaces or brackets.
func (r *reader) readEdges(w *attribution.Work) {
	for _, arc := range r.graph.Out(w.Vertex) {
		node := r.graph.Node(arc.To)
		if arc.Edge.Kind != sdk.Mentions || node.Kind == sdk.KindFolder {
			continue
		}
		for _, edge := range r.graph.Written(arc) {
			at := place{edge.File, edge.Line}
			f := r.numberOf(node.ID)
			if node.Kind == sdk.KindMissing {
				if files := r.names.filesNamed(node.ID); len(files) == 1 {
					f = files[0]
				}
			}
			if edge.Marks.Any(sdk.MarkDeclared) {
				r.note(f, byField, node.ID, at).declared = true
			} else if one := r.note(f, byName, node.ID, at); one.times == 0 {
				one.times = 1
			}
		}
	}
}

func (r *reader) readPassage(passage sdk.Passage) {
	at := place{passage.File, passage.Line}
	section := intentOf(passage.Title)
	for line := range textfile.MarkdownLines([]byte(passage.Text)) {
		if line.Heading > 0 {
			section = intentOf(line.Title())
		}
		for start, token := range tokens(line.Text) {
			before := line.Text[:start]
			after := line.Text[start+len(token):]
			isCode := line.Fenced || bytes.HasSuffix(before, []byte("`")) || bytes.HasPrefix(after, []byte("("))
			if isCode || !isOrdinaryWord(token) {
				found := r.meaning(token)
				r.notePath(found, at, section, before, after)
				r.noteSymbols(found, isCode, at)
			}
		}
		if !passage.Embedded {
			at.line++
		}
	}
}

// isOrdinaryWord saves looking up most of a text.
func isOrdinaryWord(token []byte) bool {
	for _, char := range token[1:] {
		if !isLower(char) {
			return false
		}
	}
	return !bytes.HasSuffix(token, []byte("file"))
}

// notePath takes the text on either side of the token.
func (r *reader) notePath(found *meaning, at place, section intent, before, after []byte) {
	switch {
	case len(found.files) > 1:
		for _, f := range found.files {
			r.note(f, bySharedName, found.name, at).ambiguous += 1 / float32(len(found.files))
		}
	case len(found.files) == 1:
		r.noteFile(found.files[0], found.name, at, section, before)
		if isPythonFrame(after) {
			r.pythonFrames = append(r.pythonFrames, found.files[0])
		} else if isFrame(before, after) {
			r.frames = append(r.frames, found.files[0])
		}
	case found.isOtherFile:
		r.noteFile(r.numberOf(found.name), found.name, at, section, before)
	case found.isGuess && !bytes.HasPrefix(after, []byte("(")): // not a call such as response.json()
		r.note(r.numberOf(found.name), byGuess, found.name, at)
	}
}

func (r *reader) meaning(token []byte) *meaning {
	found := r.meanings[string(token)]
	if found == nil {
		found = r.names.resolve(string(token))
		r.meanings[string(token)] = found
	}
	return found
}

// isPythonFrame takes what follows a path, as in `File "a.py", line 3` or IPython's `a.py in f(x)` and `a.py:3, in f`.
func isPythonFrame(after []byte) bool {
	after = bytes.TrimLeft(after, ":0123456789")
	return bytes.HasPrefix(after, []byte(`", line `)) || bytes.HasPrefix(after, []byte(", in ")) || bytes.HasPrefix(after, []byte(" in ")) &&
		bytes.HasSuffix(after, []byte(")"))
}

// isFrame takes what is around a path, as in JavaScript's or Java's "at f (a.ts:3)", or a line of Go's that starts with a tab.
func isFrame(before, after []byte) bool {
	hasLine := len(after) > 1 && after[0] == ':' && unicode.IsDigit(rune(after[1]))
	return hasLine && (string(before) == "\t" || bytes.HasPrefix(bytes.TrimSpace(before), []byte("at")))
}

// tokens yields each run of the characters that a path may have, and where it starts.
func tokens(line []byte) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		start := 0
		for at := 0; at <= len(line); {
			char, size := utf8.DecodeRune(line[at:])
			if char < utf8.RuneSelf && inToken[char] || char >= utf8.RuneSelf && (unicode.IsLetter(char) || unicode.IsMark(char)) {
				at += size
				continue
			}
			if at-start > 2 && !yield(start, line[start:at]) {
				return
			}
			at += max(size, 1)
			start = at
		}
	}
}

var inToken = func() (table [utf8.RuneSelf]bool) {
	for char := range rune(utf8.RuneSelf) {
		table[char] = unicode.IsLetter(char) || unicode.IsDigit(char) || strings.ContainsRune(`._-/\@`, char)
	}
	return table
}()

// intent is what a heading, or the words before a name, say is to be done with a file.
type intent struct{ changes, leavesAlone bool }

func intentOf(text string) intent {
	text = strings.ToLower(text)
	has := func(phrases ...string) bool {
		return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
	}
	return intent{
		changes: has("files", "file:", "touches", "modif", "update", "extend", "edit "),
		leavesAlone: has("out of scope", "non-goal", "not touch", "n't touch", "not modify", "n't modify", "not change", "n't change",
			"not edit", "n't edit", "no changes to"),
	}
}

func (r *reader) noteFile(f fileID, name string, at place, section intent, before []byte) {
	const nearBytes = 400
	line := intentOf(string(before[max(0, len(before)-nearBytes):]))
	leavesAlone := section.leavesAlone || line.leavesAlone
	one := r.note(f, byName, name, at)
	one.excluded = leavesAlone && (one.times == 0 || one.excluded)
	one.listed = one.listed || !leavesAlone && (section.changes || line.changes)
	one.times++
}

// noteSymbols counts a symbol that is also an ordinary word only where it is written as code.
func (r *reader) noteSymbols(found *meaning, isCode bool, at place) {
	for _, symbol := range found.symbols {
		isPlain := !textindex.IsCompound(symbol.name)
		if isPlain && !isCode && !found.isDotted || r.seen[symbol.name] {
			continue
		}
		r.seen[symbol.name] = true
		share := 1 / float32(len(symbol.files))
		if isPlain {
			share /= 4
		}
		how := bySymbol
		if share < 1 {
			how = bySharedSymbol
		}
		for _, f := range symbol.files {
			r.note(f, how, symbol.name, at).symbols += share
		}
	}
}

func (r *reader) note(f fileID, how way, name string, at place) *mention {
	one := r.mentions[f]
	if one == nil {
		one = &mention{file: f}
		r.mentions[f] = one
	}
	if how > one.strongest {
		one.strongest = how
		one.name = name
		one.place = at
	}
	return one
}
