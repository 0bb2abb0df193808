package footprint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/sourcefile"
	"github.com/spectool/spectool/core/internal/textindex"
	"github.com/spectool/spectool/sdk"
)

// signal is one kind of evidence that a request will change a source file. Most have values from 0 to 1.
type signal uint8

const (
	// These do not depend on the request's text.
	signalBias signal = iota
	signalTest
	signalFreeText
	signalLength
	// These come from the names in the text.
	signalNamed
	signalNamedAmongFew
	signalListed
	signalInTrace
	signalMaybeNamed
	signalSymbols
	// These compare its words with the file's, by BM25.
	signalTitleInPath
	signalTextInPath
	signalPathInText
	signalTitleInSymbols
	signalTextInSymbols
	signalTitleInFile
	signalTextInFile
	signalTitleInDeclaration
	signalTextInDeclaration
	signalPairs
	signalPhrases
	// These come from other work and commits.
	signalSimilarCommits
	signalSimilarSpecs
	signalRelatedWork
	// These spread from the files that the signals above make likely.
	signalChangesWith
	signalInCommitsWith
	signalImports
	signalNamesake
	signalCount

	firstOwnSignal = signalNamed
)

// family returns one signal for all those that say much the same, and so share a weight among them.
func (s signal) family() signal {
	switch {
	case signalTitleInPath <= s && s <= signalPathInText:
		return signalTextInPath
	case signalTitleInSymbols <= s && s <= signalPhrases:
		return signalTextInFile
	}
	return s
}

// signals holds a number for each signal: a file's values, or the model's weights.
type signals [signalCount]float32

// causes holds, for each signal, the index of the term, commit, work or file that gave most of it.
type causes [signalCount]int32

// logScale maps a share from 0 to 1 onto the same range, so that small shares are told apart. 0.01 gives 0.15.
func logScale(share float32) float32 {
	const scale = 100
	return log1p(scale*share) / log1p(scale)
}

// gather fills in the signals that need no ranking of the files yet.
func (e *estimate) gather() {
	for f := range e.signals {
		e.signals[f] = signals{}
		copy(e.signals[f][:], e.corpus.priors[f][:])
		e.signals[f][signalFreeText] = oneIf(e.request.work == nil)
	}
	e.gatherMentions()
	e.gatherWords(signalTitleInPath, e.corpus.paths, e.title)
	e.gatherWords(signalTextInPath, e.corpus.paths, e.text)
	e.gatherWords(signalTitleInSymbols, e.corpus.symbols, e.title)
	e.gatherWords(signalTextInSymbols, e.corpus.symbols, e.text)
	e.gatherWords(signalTitleInFile, e.corpus.contents, e.title)
	e.gatherWords(signalTextInFile, e.corpus.contents, e.text)
	for f := range e.signals {
		// The whole file stands in for its best declaration, until that is looked for.
		e.raise(fileID(f), signalTitleInDeclaration, e.signals[f][signalTitleInFile], e.causes[f][signalTitleInFile])
		e.raise(fileID(f), signalTextInDeclaration, e.signals[f][signalTextInFile], e.causes[f][signalTextInFile])
	}
	e.gatherPathInText()
	e.voteCommits(signalSimilarCommits, e.similarCommits())
	e.gatherSimilarSpecs()
	e.gatherRelatedWork()
}

// raise keeps the greatest of a signal's values.
func (e *estimate) raise(f fileID, which signal, value float32, cause int32) {
	if value > e.signals[f][which] {
		e.signals[f][which] = value
		e.causes[f][which] = cause
	}
}

// vote sums a signal's values, which come strongest first.
func (e *estimate) vote(f fileID, which signal, value float32, cause int32) {
	if e.signals[f][which] == 0 {
		e.causes[f][which] = cause
	}
	e.signals[f][which] += value
}

// scaleVotes turns each file's votes into its share of all, on the log scale.
func (e *estimate) scaleVotes(which signal, voters []neighbor) {
	total := float32(0.25) // A few faint voters do not add up to certainty.
	for _, one := range voters {
		total += one.weight
	}
	for f := range e.signals {
		if votes := e.signals[f][which]; votes > 0 {
			e.signals[f][which] = logScale(votes / total)
		}
	}
}

func (e *estimate) gatherMentions() {
	var named float32
	for _, one := range e.request.mentions {
		named += oneIf(e.isSource(one.file) && one.isStated())
	}
	for _, one := range e.request.mentions {
		if !e.isSource(one.file) {
			break
		}
		found := &e.signals[one.file]
		found[signalMaybeNamed] = log1p(one.ambiguous)
		found[signalSymbols] = log1p(one.symbols)
		found[signalListed] = oneIf(one.listed || one.declared)
		if one.isStated() {
			found[signalNamed] = 1
			found[signalNamedAmongFew] = 1 / sqrt(named)
		}
		if one.depth > 0 {
			found[signalInTrace] = 1 / float32(one.depth)
		}
	}
}

// relative compares a BM25 score with the best. The square sets the few good matches
// apart from the many that share a common word, and the slack keeps a poor best poor.
func relative(score, best float32) float32 {
	const slack = 0.01
	ratio := score / (best + slack)
	return ratio * ratio
}

// gatherWords compares a test with the best test, and another file with the best of those.
func (e *estimate) gatherWords(which signal, index *textindex.Index, query textindex.Query) {
	matches := index.Search(query)
	var best [kindCount]float32
	for f, match := range matches {
		best[e.kind(fileID(f))] = max(best[e.kind(fileID(f))], match.Score)
	}
	for f, match := range matches {
		e.raise(fileID(f), which, relative(match.Score, best[e.kind(fileID(f))]), match.Term)
	}
}

// gatherPathInText finds how much of each file's name the text dwells on.
func (e *estimate) gatherPathInText() {
	const fewTimes = 2
	counts := map[string]float32{}
	for _, term := range e.whole {
		counts[term.Stem] = term.Weight * term.Weight
	}
	for f := range e.signals {
		if e.signals[f][signalTextInPath] == 0 {
			continue
		}
		name := sourcefile.Name(e.files[f].path)
		stems := slices.DeleteFunc(textindex.Stems(name), func(stem string) bool { return strings.HasPrefix(stem, "test") })
		for _, stem := range stems {
			e.vote(fileID(f), signalPathInText, counts[stem]/(counts[stem]+fewTimes)/float32(len(stems)), e.causes[f][signalTextInPath])
		}
	}
}

// neighbor is a commit or a piece of work, by its index, and how much its vote counts.
type neighbor struct {
	index  int32
	weight float32
}

// nearest returns at most count of the greatest weights that are not 0, greatest first.
func nearest(weights []float32, count int) []neighbor {
	var found []neighbor
	for i, weight := range weights {
		if weight > 0 {
			found = append(found, neighbor{int32(i), weight})
		}
	}
	slices.SortStableFunc(found, func(a, b neighbor) int { return cmp.Compare(b.weight, a.weight) })
	return found[:min(len(found), count)]
}

// similarities gives each document that keep accepts a weight from 0 to 1, which falls fast below the best match.
func similarities(matches []textindex.Match, keep func(int) bool) []float32 {
	var best float32
	for i, match := range matches {
		if keep(i) {
			best = max(best, match.Score)
		}
	}
	weights := make([]float32, len(matches))
	for i, match := range matches {
		if keep(i) {
			weights[i] = relative(match.Score, best) * sqrt(relative(match.Score, best))
		}
	}
	return weights
}

// recency halves the vote of a commit that is 50 commits old.
func recency(age int) float32 { return 1 / (1 + float32(age)/50) }

func (e *estimate) similarCommits() []float32 {
	weights := similarities(e.corpus.commits.Search(e.text), func(int) bool { return true })
	for age := range weights {
		weights[age] *= recency(age)
	}
	return weights
}

// voteCommits has the heaviest commits vote for their files.
func (e *estimate) voteCommits(which signal, weights []float32) {
	const voters = 30
	commits := nearest(weights, voters)
	for _, one := range commits {
		c := &e.commits[one.index]
		for _, f := range c.sources {
			e.vote(f, which, one.weight*c.weight, one.index)
		}
	}
	e.scaleVotes(which, commits)
}

// isOwnWork reports whether other work is the request's own, its spec, or one of its tasks.
func (e *estimate) isOwnWork(other *request) bool {
	own := e.request.work
	return own != nil && (other.work == own || other.work == own.Spec || other.work.Spec == own)
}

func (e *estimate) gatherSimilarSpecs() {
	const voters = 30
	matches := e.corpus.work.Search(e.text)
	weights := similarities(matches, func(i int) bool { return !e.isOwnWork(e.work[i]) && len(e.changedSources(e.work[i])) > 0 })
	for i := range weights {
		if weights[i] > 0 {
			weights[i] *= recency(e.work[i].work.Links[0].Commit.Age)
		}
	}
	specs := nearest(weights, voters)
	for _, one := range specs {
		e.voteChanges(e.work[one.index], signalSimilarSpecs, one.weight)
	}
	e.scaleVotes(signalSimilarSpecs, specs)
}

// voteChanges has other work vote for the files that its commits changed.
func (e *estimate) voteChanges(other *request, which signal, weight float32) {
	changes := e.changedSources(other)
	for _, one := range changes {
		e.vote(one.file, which, weight*min(one.weight, dilution(len(changes), usualFilesOfWork)), int32(other.work.Vertex))
	}
}

// gatherRelatedWork looks at what the work's parent, siblings, dependencies and links have changed.
func (e *estimate) gatherRelatedWork() {
	const maxRelated = 30
	own := e.request.work
	if own == nil {
		return
	}
	var related []*request
	add := func(v core.Vertex) {
		other := e.byVertex[v]
		if other != nil && other.work != own && other.work.Spec != own && len(other.changes) > 0 && len(related) < maxRelated &&
			!slices.Contains(related, other) {
			related = append(related, other)
		}
	}
	for _, arc := range e.graph.Out(own.Vertex) {
		add(arc.To)
		if arc.Edge.Role == sdk.RoleHierarchy {
			for _, sibling := range e.graph.In(arc.To) {
				add(sibling.From)
			}
		}
	}
	for _, arc := range e.graph.In(own.Vertex) {
		add(arc.From)
	}
	for _, other := range related {
		e.voteChanges(other, signalRelatedWork, 1/float32(len(related)))
	}
}

// spread adds the signals that the likeliest files lend to others.
func (e *estimate) spread(seeds []fileID) {
	commits := make([]float32, len(e.commits))
	together := make([]float32, e.sourceCount)
	for _, seed := range seeds {
		source := &e.files[seed]
		chance := e.scores[seed]
		// A commit that changed several likely files, which seldom change, is most like the work to come.
		idf := textindex.IDF(len(source.commits), len(e.commits))
		for _, c := range source.commits {
			commits[c] += chance * idf / sqrt(float32(len(e.commits[c].sources)))
		}
		e.spreadCoChanges(seed, together)
		for _, f := range source.neighbors {
			e.raise(f, signalImports, sqrt(chance/sqrt(float32(len(source.neighbors)))), int32(seed))
		}
		for _, f := range source.namesakes {
			if f != seed {
				e.raise(f, signalNamesake, sqrt(chance), int32(seed))
			}
		}
	}
	for c := range commits {
		commits[c] *= commits[c]
	}
	e.voteCommits(signalInCommitsWith, commits)
}

// spreadCoChanges finds the share of a seed's last commits that each file is in. It leaves together all zero, as it finds it.
func (e *estimate) spreadCoChanges(seed fileID, together []float32) {
	const maxCommits = 60
	commits := e.files[seed].commits
	commits = commits[:min(len(commits), maxCommits)]
	total := float32(2) // One commit in common is no habit.
	for _, c := range commits {
		total += e.commits[c].weight
		for _, f := range e.commits[c].sources {
			together[f] += e.commits[c].weight
		}
	}
	for _, c := range commits {
		for _, f := range e.commits[c].sources {
			if f != seed {
				e.raise(f, signalChangesWith, sqrt(e.scores[seed]*together[f]/total), int32(seed))
			}
			together[f] = 0
		}
	}
}
