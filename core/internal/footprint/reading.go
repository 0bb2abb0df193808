package footprint

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/spectool/spectool/sdk"
)

// reading is what the text of some work says.
type reading struct {
	title, text []term
	// mentions is sorted by file.
	mentions []mention
	folders  []namedFolder
}

// mention is all the ways in which a text points at one file.
type mention struct {
	file     fileID
	declared bool
	// times counts the names that fit only this file, and maybe the shares of those that fit several.
	times, maybe float32
	// symbols sums the shares of the symbols that it has.
	symbols float32
	// listed says that it is named among the files to change, and spared that it is named only to be left alone.
	listed, spared bool
	// strongest is the best of the ways, which name and place are of.
	strongest way
	name      string
	place     place
}

type way uint8

const (
	bySharedSymbol way = iota + 1
	bySharedName
	bySymbol
	byName
	byField
)

func (m *mention) stated() bool { return m.declared || m.times > 0 && !m.spared }

type place struct {
	file string
	line int
}

type namedFolder struct {
	name  string
	files []fileID
	place place
}

func (r *reading) mention(f fileID) *mention {
	if at, found := slices.BinarySearchFunc(r.mentions, f, func(m mention, f fileID) int { return cmp.Compare(m.file, f) }); found {
		return &r.mentions[at]
	}
	return nil
}

// reader reads one piece of work after another.
type reader struct {
	*resolver
	title, text counter
	mentions    map[fileID]*mention
	// seen holds the symbols and folders that were met, which count once.
	seen    map[string]bool
	folders []namedFolder
}

// setting is what the words around a name say of it.
type setting struct{ lists, spares bool }

func (p *project) read(live []fileID) {
	for _, w := range p.work {
		for _, arc := range p.graph.Out(w.vertex) {
			if node := p.graph.Node(arc.To); arc.Edge.Kind == sdk.Mentions && node.Kind == sdk.KindFile {
				if f := p.intern(node.ID); !p.isSource(f) {
					live = append(live, f)
				}
			}
		}
	}
	slices.Sort(live)
	r := &reader{resolver: p.newResolver(slices.Compact(live)), mentions: map[fileID]*mention{}, seen: map[string]bool{}}
	for _, w := range p.work {
		w.reading = r.readWork(w)
		for _, one := range w.mentions {
			if w.spec == w && one.stated() {
				p.files[one.file].namedBy++
			}
		}
	}
}

func (r *reader) readWork(w *work) reading {
	const titleWeight = 4
	title := r.words.appendWords(nil, w.node.Title+" "+strings.Join(w.node.Tags, " "))
	r.title.add(title, 1)
	r.text.add(title, titleWeight)
	for _, part := range w.parts {
		for _, passage := range part.node.Body {
			r.readPassage(passage)
		}
		r.readPassage(sdk.Passage{Text: part.node.Title, File: part.node.File, Line: part.node.Line})
		r.readEdges(part)
	}
	found := reading{title: r.title.take(), text: r.text.take(), folders: r.folders}
	for _, one := range r.mentions {
		if _, isText := r.owners[r.files[one.file].path]; r.isSource(one.file) || !isText && r.owner(r.files[one.file].path) == nil {
			found.mentions = append(found.mentions, *one)
		}
	}
	slices.SortFunc(found.mentions, func(a, b mention) int { return cmp.Compare(a.file, b.file) })
	clear(r.mentions)
	clear(r.seen)
	r.folders = nil
	return found
}

// readEdges adds what the source found: declared files, links, and paths with spaces or brackets.
func (r *reader) readEdges(w *work) {
	for _, arc := range r.graph.Out(w.vertex) {
		if arc.Edge.Kind != sdk.Mentions {
			continue
		}
		node := r.graph.Node(arc.To)
		for _, edge := range r.graph.Written(arc) {
			at := place{edge.File, edge.Line}
			if node.Kind == sdk.KindFolder {
				r.noteFolder(node.ID+"/", r.below[node.ID], at)
				continue
			}
			f := r.intern(node.ID)
			if node.Kind == sdk.KindMissing {
				if files := r.filesNamed(node.ID); len(files) == 1 {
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
	at, section, inFence := place{passage.File, passage.Line}, settingOf(passage.Title), false
	for line := range strings.Lines(passage.Text) {
		switch trimmed := strings.TrimLeft(line, " \t"); {
		case strings.HasPrefix(trimmed, "```"):
			inFence = !inFence
		case !inFence && strings.HasPrefix(trimmed, "#"):
			section = settingOf(trimmed)
		}
		for start, token := range tokens(line) {
			found := r.meaning(token)
			r.text.add(found.words, 1)
			switch {
			case len(found.files) > 0:
				r.noteFiles(found, at, section, line[max(0, start-400):start])
			case len(found.folder) > 0:
				r.noteFolder(found.name, found.folder, at)
			case len(found.symbol) > 0 && (!found.isPlain || start > 0 && line[start-1] == '`'):
				r.noteSymbol(found, at)
			}
		}
		if !passage.Embedded {
			at.line++
		}
	}
}

// tokens yields each run of the characters that a path may have, and where it starts.
func tokens(line string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		start := 0
		for at, char := range line {
			if char < utf8.RuneSelf && inToken[char] || char >= utf8.RuneSelf && (unicode.IsLetter(char) || unicode.IsMark(char)) {
				continue
			}
			if at-start > 1 && !yield(start, line[start:at]) {
				return
			}
			_, size := utf8.DecodeRuneInString(line[at:])
			start = at + size
		}
		if len(line)-start > 1 {
			yield(start, line[start:])
		}
	}
}

var inToken = func() (table [utf8.RuneSelf]bool) {
	for char := range byte(utf8.RuneSelf) {
		table[char] = isLower(char|0x20) || isDigit(char) || strings.IndexByte(`._-/\@`, char) >= 0
	}
	return table
}()

func settingOf(text string) setting {
	text = strings.ToLower(text)
	has := func(phrases ...string) bool {
		return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
	}
	return setting{
		lists: has("files", "file:", "touches", "modif", "update", "extend", "edit "),
		spares: has("out of scope", "non-goal", "not touch", "n't touch", "not modify", "n't modify", "not change", "n't change",
			"not edit", "n't edit", "no changes to"),
	}
}

func (r *reader) noteFiles(found *meaning, at place, section setting, before string) {
	for _, f := range found.files {
		if len(found.files) > 1 {
			r.note(f, bySharedName, found.name, at).maybe += 1 / float32(len(found.files))
			continue
		}
		one, line := r.note(f, byName, found.name, at), settingOf(before)
		spares := section.spares || line.spares
		one.spared = spares && (one.times == 0 || one.spared)
		one.listed = one.listed || !spares && (section.lists || line.lists)
		one.times++
	}
}

func (r *reader) noteSymbol(found *meaning, at place) {
	if r.seen[found.name] {
		return
	}
	r.seen[found.name] = true
	how, weight := bySymbol, 1/float32(len(found.symbol))
	if found.isPlain {
		weight /= 4
	}
	if weight < 1 {
		how = bySharedSymbol
	}
	for _, f := range found.symbol {
		r.note(f, how, found.name, at).symbols += weight
	}
}

func (r *reader) noteFolder(name string, files []fileID, at place) {
	if name = strings.TrimSuffix(name, "/") + "/"; len(files) > 0 && !r.seen[name] {
		r.seen[name], r.folders = true, append(r.folders, namedFolder{name, files, at})
	}
}

func (r *reader) note(f fileID, how way, name string, at place) *mention {
	one := r.mentions[f]
	if one == nil {
		one = &mention{file: f}
		r.mentions[f] = one
	}
	if how > one.strongest {
		one.strongest, one.name, one.place = how, name, at
	}
	return one
}
