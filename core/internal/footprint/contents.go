package footprint

import (
	"cmp"
	"slices"
)

// Bounds on the text of source files that is compared with specs.
const (
	maxReadFiles = 2000
	maxReadBytes = 256 << 10
)

// contentTerms returns the words in each source file. In a large project it reads those that changed last.
func (p *project) contentTerms(read func(path string) string) [][]term {
	terms := make([][]term, p.sources)
	if read == nil {
		return terms
	}
	var count counter
	var words []wordID
	for _, f := range p.lastChanged(maxReadFiles) {
		if p.files[f].isStored {
			continue
		}
		words = p.words.appendWords(words[:0], read(p.files[f].path))
		count.add(words, 1)
		terms[f] = count.take()
		p.files[f].words = len(terms[f])
	}
	return terms
}

func (p *project) lastChanged(limit int) []fileID {
	files := make([]fileID, p.sources)
	for f := range files {
		files[f] = fileID(f)
	}
	age := func(f fileID) int {
		if commits := p.files[f].commits; len(commits) > 0 {
			return int(commits[0])
		}
		return len(p.commits)
	}
	slices.SortStableFunc(files, func(a, b fileID) int { return cmp.Compare(age(a), age(b)) })
	return files[:min(len(files), limit)]
}
