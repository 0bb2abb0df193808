package review

import (
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/attribution"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/selection"
	"github.com/spectool/spectool/core/internal/sourcefile"
	"github.com/spectool/spectool/core/internal/textindex"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/lazy"
)

// edit is a changed source file.
type edit struct {
	vertex core.Vertex
	node   *sdk.Node
	// text is its added and removed lines, and words the identifiers in them.
	text  string
	words map[string]bool
	// novel are the compound identifiers that it has only in those lines, and the declarations that those lines change.
	novel map[string]bool
}

// pathPattern matches what may be the name or the path of a file.
var pathPattern = lazy.Regexp(`[\w@.\-\[\]/]+\.\w+`)

// wordsIn returns the identifiers of a text that have at least three characters.
func wordsIn(text string) map[string]bool {
	endsWord := func(char rune) bool {
		return char != '_' && !unicode.IsLetter(char) && !unicode.IsDigit(char) || char > unicode.MaxASCII
	}
	words := map[string]bool{}
	for word := range strings.FieldsFuncSeq(text, endsWord) {
		if word = strings.TrimLeft(word, "0123456789"); len(word) >= 3 {
			words[word] = true
		}
	}
	return words
}

func setOf(items []string) map[string]bool {
	set := make(map[string]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}

func (c *codebase) newEdit(file string) *edit {
	patch := c.Patches[file]
	e := &edit{vertex: c.files[file], node: c.Graph.Node(c.files[file]), text: patch.Text(), novel: map[string]bool{}}
	e.words = wordsIn(e.text)
	kept := strings.Split(c.Text(file), "\n")
	for _, line := range patch.Added {
		if line.Number <= len(kept) {
			kept[line.Number-1] = ""
		}
	}
	old := wordsIn(strings.Join(kept, "\n"))
	for word := range e.words {
		if !old[word] && textindex.IsCompound(word) {
			e.novel[word] = true
		}
	}
	for _, symbol := range ChangedSymbols(e.node, patch) {
		if textindex.IsCompound(symbol.Name) {
			e.novel[symbol.Name] = true
		}
	}
	return e
}

// unexplained starts from the files that the specs give a reason to change, and spreads to those that change with them.
func (c *codebase) unexplained() (findings []Finding) {
	plan := c.newPlan()
	var explained, rest []*edit
	for _, file := range slices.Sorted(maps.Keys(c.Patches)) {
		if v, isScanned := c.files[file]; !isScanned || c.Graph.Node(v).Generated {
			continue
		}
		if e := c.newEdit(file); plan.explains(e) {
			explained = append(explained, e)
		} else {
			rest = append(rest, e)
		}
	}
	for next := 0; next < len(explained); next++ {
		rest = slices.DeleteFunc(rest, func(e *edit) bool {
			follows := c.changesWith(e, explained[next])
			if follows {
				explained = append(explained, e)
			}
			return follows
		})
	}
	for _, e := range rest {
		findings = append(findings, Finding{c.Graph.ID(e.vertex), "the spec names neither the file nor anything in its changed lines"})
	}
	return findings
}

// plan is what the specs of a change say about the code.
type plan struct {
	// files are those that the specs name, and folders the small folders that they name.
	files map[string]bool
	// identifiers are the compound ones in their text.
	identifiers []string
	// subject has the stems of their titles, and topics those of their tasks' titles and criteria too.
	subject, topics map[string]bool
	ids             func(text string) bool
}

func (c *codebase) newPlan() *plan {
	const maxMatches = 12 // A name that fits more files, or a larger folder, says little of each.
	p := &plan{files: map[string]bool{}}
	var text, subject, topics strings.Builder
	name := func(written string) {
		if files := c.filesAt(written); len(files) <= maxMatches {
			maps.Copy(p.files, setOf(files))
		}
	}
	for _, spec := range c.Specs {
		text.WriteString(allText(spec) + "\n")
		subject.WriteString(spec.Node.ID + " " + spec.Node.Title + "\n")
		for _, item := range itemsOf(c.Graph, spec.Vertex) {
			topics.WriteString(item.Title + "\n")
		}
		for _, part := range spec.Parts {
			for _, arc := range list.Filter(c.Graph.Out(part.Vertex), view.IsMention) {
				name(c.Graph.Node(arc.To).ID)
			}
		}
	}
	for written := range setOf(pathPattern().FindAllString(text.String(), -1)) {
		if sourcefile.IsCode(written) {
			name(strings.TrimLeft(written, "./["))
		}
	}
	words := wordsIn(text.String())
	p.identifiers = list.Filter(slices.Collect(maps.Keys(words)), textindex.IsCompound)
	p.subject = setOf(textindex.Stems(subject.String()))
	p.topics = setOf(textindex.Stems(subject.String() + topics.String()))
	p.ids = func(text string) bool {
		return slices.ContainsFunc(c.project.Named(text), func(w *attribution.Work) bool { return slices.Contains(c.Specs, w.Spec) })
	}
	return p
}

// explains reports whether the specs name a file or what changed in it, or whether its name or its changed lines are about their subject.
func (p *plan) explains(e *edit) bool {
	if p.files[e.node.ID] || slices.ContainsFunc(p.identifiers, func(name string) bool { return e.novel[name] }) || p.ids(e.text) {
		return true
	}
	base, _, _ := strings.Cut(path.Base(e.node.ID), ".")
	name := slices.DeleteFunc(textindex.Stems(base), func(word string) bool { return word == "test" })
	if len(name) > 0 && (countIn(p.subject, name) == len(name) || len(name) > 1 && countIn(p.topics, name) == len(name)) {
		return true
	}
	return countIn(p.subject, slices.Collect(maps.Keys(setOf(textindex.Stems(e.text))))) >= min(2, max(len(p.subject), 1))
}

func countIn(set map[string]bool, words []string) int {
	return len(list.Filter(words, func(word string) bool { return set[word] }))
}

// changesWith reports whether an edit is likely to follow from one that is explained.
func (c *codebase) changesWith(e, explained *edit) bool {
	// Among so few files, the dependency alone is reason enough.
	const fewNeighbours = 6
	if (e.node.Test || explained.node.Test) && sourcefile.Subject(e.node.ID) == sourcefile.Subject(explained.node.ID) {
		return true
	}
	for word := range e.novel {
		if explained.novel[word] {
			return true
		}
	}
	follow := selection.Dependencies(c.Graph)
	needs := func(from, to *edit) bool {
		return slices.ContainsFunc(c.Graph.Out(from.vertex), func(arc core.Arc) bool { return arc.To == to.vertex && follow(arc) })
	}
	usesSymbol := func(from, to *edit) bool {
		return slices.ContainsFunc(to.node.Symbols, func(symbol sdk.Symbol) bool { return from.words[symbol.Name] })
	}
	if needs(e, explained) && (usesSymbol(e, explained) || len(list.Filter(c.Graph.In(explained.vertex), follow)) <= fewNeighbours) {
		return true
	}
	return needs(explained, e) && slices.ContainsFunc(ChangedSymbols(e.node, c.Patches[e.node.ID]), func(symbol sdk.Symbol) bool {
		return explained.words[symbol.Name]
	})
}
