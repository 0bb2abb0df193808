package footprint

import (
	"cmp"
	"math"
	"path"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

// signal is one kind of evidence that some work will change a source file.
type signal uint8

const (
	// These are the same for all work.
	signalBias signal = iota
	signalLength
	signalOften
	signalJustNow
	// These come from the work's own text.
	signalNamed
	signalNamedOften
	signalNamedAmongFew
	signalListed
	signalSpared
	signalMaybeNamed
	signalSymbols
	signalFolder
	signalTitleInPath
	signalTextInPath
	signalPathInText
	signalTextInSymbols
	signalTextInCommits
	signalTextInFile
	signalTitleInFile
	// These come from other work and commits.
	signalLikeCommits
	signalLikeSpecs
	signalLikeSpecsName
	signalRelatedWork
	signalCreatedWith
	// These spread from the files that the signals above make likely.
	signalChangesWith
	signalInCommitsWith
	signalImports
	signalTwin
	signalSameFolder
	signalCount

	firstOwnSignal = signalNamed
)

type evidence [signalCount]float32

// witnesses holds, for each signal, the word, commit, work or file that gave most of it.
type witnesses [signalCount]int32

func (p *project) addUsualEvidence() {
	// Age is counted in commits that changed source files, since projects differ so much in pace.
	spans := [...]float64{200, 5}
	decays, totals, age := make([][len(spans)]float32, len(p.commits)), [len(spans)]float32{1, 1}, 0.0
	for i := range p.commits {
		if c := &p.commits[i]; len(c.sources) > 0 && c.weight() > 0 {
			for s, span := range spans {
				decays[i][s] = c.weight() * float32(math.Exp(-age/span))
				totals[s] += decays[i][s]
			}
			age++
		}
	}
	length, meanLength := func(source *file) float32 { return log1p(float32(source.words) / 100) }, float32(0)
	for f := range p.sources {
		meanLength += length(&p.files[f]) / float32(p.sources)
	}
	p.usualScores = make([]float32, p.sources)
	for f := range p.sources {
		source := &p.files[f]
		usual := &source.usual
		usual[signalBias] = 1
		usual[signalLength] = length(source) - meanLength
		for s, which := range [...]signal{signalOften, signalJustNow} {
			var sum float32
			for _, c := range source.commits {
				sum += decays[c][s]
			}
			usual[which] = softened(sum / totals[s])
		}
		p.usualScores[f] = dot(usual, source.weights())
	}
	toChances(p.usualScores)
}

// softened turns a share into something like its logarithm, from 0 to 1.
func softened(share float32) float32 {
	const scale = 100
	if share == 0 {
		return 0
	}
	return log1p(scale*share) / 4.615
}

// gather fills in all the evidence but that which spreads from file to file.
func (e *estimate) gather() {
	for f := range e.evidence {
		e.evidence[f] = e.files[f].usual
	}
	e.gatherMentions()
	title, text := e.search.work.query(e.work.title), e.search.work.query(e.work.text)
	e.gatherWords(signalTitleInPath, &e.search.paths, title)
	e.gatherWords(signalTextInPath, &e.search.paths, text)
	e.gatherWords(signalTextInSymbols, &e.search.symbols, text)
	e.gatherWords(signalTextInCommits, &e.search.subjects, text)
	e.gatherWords(signalTextInFile, &e.search.contents, squared(text))
	e.gatherWords(signalTitleInFile, &e.search.contents, squared(title))
	e.gatherPathInText()
	e.gatherLikeCommits(text)
	e.gatherLikeSpecs(text)
	e.gatherRelatedWork()
	for _, one := range e.work.commits {
		for _, f := range e.commits[one.commit].sources {
			e.raise(f, signalCreatedWith, e.commits[one.commit].weight(), one.commit)
		}
	}
}

// raise keeps the greatest of a signal's values.
func (e *estimate) raise(f fileID, which signal, value float32, witness int32) {
	if value > e.evidence[f][which] {
		e.evidence[f][which], e.witnesses[f][which] = value, witness
	}
}

// vote sums a signal's values, which come strongest first.
func (e *estimate) vote(f fileID, which signal, value float32, witness int32) {
	if e.evidence[f][which] == 0 {
		e.witnesses[f][which] = witness
	}
	e.evidence[f][which] += value
}

func (e *estimate) soften(which signal, total float32) {
	for f := range e.evidence {
		e.evidence[f][which] = softened(e.evidence[f][which] / total)
	}
}

func (e *estimate) gatherMentions() {
	var named float32
	for _, one := range e.work.mentions {
		if e.isSource(one.file) && one.stated() {
			named++
		}
	}
	for _, one := range e.work.mentions {
		if !e.isSource(one.file) {
			break
		}
		found := &e.evidence[one.file]
		found[signalMaybeNamed], found[signalSymbols] = log1p(one.maybe), log1p(one.symbols)
		if one.stated() {
			found[signalNamed], found[signalNamedOften], found[signalNamedAmongFew] = 1, log1p(max(0, one.times-1)), 1/sqrt(named)
		} else if one.spared {
			found[signalSpared] = 1
		}
		if one.listed || one.declared {
			found[signalListed] = 1
		}
	}
	for i, folder := range e.work.folders {
		for _, f := range folder.files {
			e.raise(f, signalFolder, 1/sqrt(float32(len(folder.files))), int32(i))
		}
	}
}

// gatherWords scales by the best match, but a poor best stays poor.
func (e *estimate) gatherWords(which signal, index *textIndex, query []term) {
	matches, best := index.matches(query), float32(0)
	for _, m := range matches {
		best = max(best, m.likeness)
	}
	for f, m := range matches {
		e.evidence[f][which], e.witnesses[f][which] = m.likeness/(best+0.05), int32(m.word)
	}
}

// gatherPathInText finds how much of each path the text dwells on.
func (e *estimate) gatherPathInText() {
	const fewTimes = 2
	clear(e.inText)
	for _, one := range e.work.text {
		e.inText[one.word] = one.weight / (one.weight + fewTimes)
	}
	for f := range e.evidence {
		var best float32
		for _, one := range e.files[f].pathShares {
			gain := one.weight * e.inText[one.word]
			e.evidence[f][signalPathInText] += gain
			if gain > best {
				best, e.witnesses[f][signalPathInText] = gain, int32(one.word)
			}
		}
	}
}

type neighbor struct {
	document int32
	weight   float32
}

// nearest returns the documents that are most alike, and the sum of their weights with some doubt added.
func nearest(matches []match, count int, usable func(int) bool) ([]neighbor, float32) {
	const least, doubt = 0.03, 0.02
	var found []neighbor
	for i, m := range matches {
		if m.likeness > least && usable(i) {
			found = append(found, neighbor{int32(i), m.likeness * m.likeness})
		}
	}
	slices.SortFunc(found, func(a, b neighbor) int {
		return cmp.Or(cmp.Compare(b.weight, a.weight), cmp.Compare(a.document, b.document))
	})
	found, total := found[:min(len(found), count)], float32(doubt)
	for _, one := range found {
		total += one.weight
	}
	return found, total
}

// gatherLikeCommits trusts a commit less, the older it is.
func (e *estimate) gatherLikeCommits(query []term) {
	matches := e.search.commits.matches(query)
	for i := range matches {
		matches[i].likeness /= sqrt(1 + float32(i)/30)
	}
	e.voteCommits(signalLikeCommits, matches)
}

func (e *estimate) voteCommits(which signal, matches []match) {
	commits, total := nearest(matches, 30, func(int) bool { return true })
	for _, one := range commits {
		c := &e.commits[one.document]
		for _, f := range c.sources {
			e.vote(f, which, one.weight*c.weight(), one.document)
		}
	}
	e.soften(which, total)
}

func (e *estimate) gatherLikeSpecs(query []term) {
	matches := e.search.work.matches(query)
	specs, total := nearest(matches, 15, func(i int) bool {
		other := e.project.work[i]
		return other.spec == other && other != e.work.spec && len(other.mentions) > 0 && e.isSource(other.mentions[0].file)
	})
	for _, one := range specs {
		other := e.project.work[one.document]
		for _, named := range other.mentions {
			if e.isSource(named.file) && named.stated() {
				e.vote(named.file, signalLikeSpecsName, one.weight, int32(other.vertex))
			}
		}
	}
	e.soften(signalLikeSpecsName, total)
	for i, other := range e.project.work {
		if other == e.work || other == e.work.spec || other.spec == e.work || !other.hasChangedSources(e.project) {
			matches[i].likeness = 0
		} else {
			matches[i].likeness *= 2 / sqrt(1+float32(other.commits[0].commit)/60)
		}
	}
	specs, total = nearest(matches, 60, func(int) bool { return true })
	for _, one := range specs {
		e.voteChanged(e.project.work[one.document], signalLikeSpecs, one.weight)
	}
	e.soften(signalLikeSpecs, total)
}

func (e *estimate) voteChanged(other *work, which signal, weight float32) {
	sources, _ := slices.BinarySearchFunc(other.changed, fileID(e.sources), func(s share, f fileID) int { return cmp.Compare(s.file, f) })
	for _, one := range other.changed[:sources] {
		e.vote(one.file, which, weight*min(one.weight, sqrt(12/float32(sources))), int32(other.vertex))
	}
}

// gatherRelatedWork looks at what the work's parent, siblings, dependencies and links have changed.
func (e *estimate) gatherRelatedWork() {
	const maxRelated = 30
	var related []*work
	add := func(v core.Vertex) {
		other := e.byVertex[v]
		if other != nil && other != e.work && other.spec != e.work && len(other.changed) > 0 && len(related) < maxRelated &&
			!slices.Contains(related, other) {
			related = append(related, other)
		}
	}
	for _, arc := range e.graph.Out(e.work.vertex) {
		add(arc.To)
		if arc.Edge.Role == sdk.RoleHierarchy {
			for _, sibling := range e.graph.In(arc.To) {
				add(sibling.From)
			}
		}
	}
	for _, arc := range e.graph.In(e.work.vertex) {
		add(arc.From)
	}
	for _, other := range related {
		e.voteChanged(other, signalRelatedWork, 1/float32(len(related)))
	}
}

// spread adds the evidence that the likeliest files lend to others.
func (e *estimate) spread(seeds []fileID) {
	const maxCommits = 60
	together, shared := make([]float32, e.sources), make([]match, len(e.commits))
	for _, seed := range seeds {
		source, chance := &e.files[seed], e.scores[seed]
		telling := chance * rarity(len(source.commits), len(e.commits)) / 3
		for _, c := range source.commits {
			shared[c].likeness += telling / sqrt(float32(len(e.commits[c].sources)))
		}
		commits := source.commits[:min(len(source.commits), maxCommits)]
		total := float32(2)
		for _, c := range commits {
			total += e.commits[c].weight()
			for _, f := range e.commits[c].sources {
				together[f] += e.commits[c].weight()
			}
		}
		for _, c := range commits {
			for _, f := range e.commits[c].sources {
				if f != seed {
					e.raise(f, signalChangesWith, sqrt(chance*together[f]/total), int32(seed))
				}
				together[f] = 0
			}
		}
		for _, f := range source.neighbors {
			e.raise(f, signalImports, sqrt(chance/sqrt(float32(len(source.neighbors)))), int32(seed))
		}
		for _, f := range source.twins {
			e.raise(f, signalTwin, sqrt(chance), int32(seed))
		}
		beside := e.folders[path.Dir(source.path)]
		for _, f := range beside {
			if f != seed {
				e.vote(f, signalSameFolder, chance/sqrt(float32(len(beside))), int32(seed))
			}
		}
	}
	e.voteCommits(signalInCommitsWith, shared)
}
