package footprint

import (
	"cmp"
	"path"
	"slices"
)

// Bounds on the text of source files that is compared with specs.
const (
	maxReadFiles = 2000
	maxReadBytes = 256 << 10
)

// codeTerms are the words of the code and its history, in a vocabulary of their own.
type codeTerms struct {
	words vocabulary
	// commits has a document for each; the others one for each source file.
	commits, paths, symbols, subjects, contents [][]term
}

// newCodeTerms reads, of a large project's files, those that changed last.
func newCodeTerms(sources []file, commits []commit, read func(path string) string) *codeTerms {
	const maxBody = 400
	perFile := func() [][]term { return make([][]term, len(sources)) }
	t := &codeTerms{newVocabulary(), make([][]term, len(commits)), perFile(), perFile(), perFile(), perFile()}
	var count counter
	var words []wordID
	add := func(text string, weight float32) {
		words = t.words.appendWords(words[:0], text)
		count.add(words, weight)
	}
	subjectWords := make([][]wordID, len(commits))
	for i := range commits {
		if c := &commits[i]; len(c.sources) > 0 && c.weight() > 0 {
			add(c.Body[:min(len(c.Body), maxBody)], 1)
			add(c.Subject, 4)
			t.commits[i], subjectWords[i] = count.take(), slices.Clone(words)
		}
	}
	for f := range sources {
		source := &sources[f]
		add(path.Dir(source.path), 1)
		add(stem(source.path), 4)
		t.paths[f] = count.take()
		for _, symbol := range source.node.Symbols {
			add(symbol.Name, 1)
		}
		t.symbols[f] = count.take()
		for _, c := range source.commits {
			count.add(subjectWords[c], commits[c].weight())
		}
		t.subjects[f] = count.take()
	}
	for _, f := range lastChanged(sources, maxReadFiles) {
		if read != nil && !sources[f].isStored {
			add(read(sources[f].path), 1)
			t.contents[f] = count.take()
		}
	}
	return t
}

func lastChanged(sources []file, limit int) []fileID {
	files := make([]fileID, len(sources))
	for f := range files {
		files[f] = fileID(f)
	}
	age := func(f fileID) uint32 {
		if commits := sources[f].commits; len(commits) > 0 {
			return uint32(commits[0])
		}
		return ^uint32(0)
	}
	slices.SortStableFunc(files, func(a, b fileID) int { return cmp.Compare(age(a), age(b)) })
	return files[:min(len(files), limit)]
}

type searchIndexes struct {
	// work and commits have a document for each; the others one for each source file.
	work, commits, paths, symbols, subjects, contents textIndex
	pathTerms                                         [][]term
}

func (p *project) buildSearch(code *codeTerms) {
	ids := p.words.adopt(&code.words)
	index := func(documents [][]term) textIndex {
		for _, terms := range documents {
			for i := range terms {
				terms[i].word = ids[terms[i].word]
			}
		}
		return newTextIndex(documents, len(p.words.entries))
	}
	texts := make([][]term, len(p.work))
	for i, w := range p.work {
		texts[i] = w.text
	}
	contents := ahead(func() textIndex { return index(code.contents).flattened() })
	p.search = searchIndexes{
		newTextIndex(texts, len(p.words.entries)), index(code.commits), index(code.paths), index(code.symbols), index(code.subjects),
		contents(), code.paths,
	}
	for f := range p.sources {
		p.files[f].pathShares, p.files[f].words = p.pathShares(code.paths[f]), len(code.contents[f])
	}
}

// pathShares gives each single word of a path its share of what tells the path from others.
func (p *project) pathShares(terms []term) (shares []term) {
	var total float32
	for _, one := range terms {
		if !p.words.entries[one.word].isWholeName {
			one.weight *= rarity(len(p.search.paths.having(one.word)), p.sources)
			shares, total = append(shares, one), total+one.weight
		}
	}
	for i := range shares {
		shares[i].weight /= total
	}
	return shares
}
