package footprint

import (
	"cmp"
	"math"
	"slices"
)

// estimate is one piece of work's evidence and score for each source file.
type estimate struct {
	*project
	work      *work
	evidence  []evidence
	witnesses []witnesses
	scores    []float32
	// inText is how much the work's text dwells on each word, from 0 to 1.
	inText []float32
}

// Scores that evidence has whatever the weights make of it.
const (
	declaredScore  = 0.95
	committedScore = 0.9
	// namedScore is for a file that is not a source file, and so has no other evidence.
	namedScore = 0.5
)

func (p *project) estimate(w *work) *estimate {
	e := p.newEstimate()
	e.run(w)
	return e
}

func (p *project) newEstimate() *estimate {
	return &estimate{
		project: p, evidence: make([]evidence, p.sources), witnesses: make([]witnesses, p.sources), scores: make([]float32, p.sources),
		inText: make([]float32, len(p.words.entries)),
	}
}

// run replaces the estimate with that for other work.
func (e *estimate) run(w *work) {
	const seeds = 12
	e.work = w
	e.gather()
	e.weigh()
	e.spread(e.best(seeds, func(f fileID) bool { return e.hasOwnEvidence(f) }))
	e.weigh()
}

func (e *estimate) weigh() {
	for f := range e.evidence {
		e.scores[f] = dot(&e.evidence[f], e.files[f].weights())
	}
	toChances(e.scores)
	for _, one := range e.work.changed {
		if e.isSource(one.file) {
			// What was changed comes first, in the order that the other evidence gives.
			floor := committedScore * one.weight
			e.scores[one.file] = floor + (1-floor)*e.scores[one.file]
		}
	}
	for _, one := range e.work.mentions {
		if e.isSource(one.file) && one.declared {
			e.scores[one.file] = declaredScore + (1-declaredScore)*e.scores[one.file]
		}
	}
}

func (f *file) weights() *evidence {
	if f.node.Test {
		return &testWeights
	}
	return &weights
}

func dot(a, b *evidence) (sum float32) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

// toChances replaces log-odds. Work changes only so many files, so each is less likely the more rivals it has.
func toChances(scores []float32) {
	const maxLogOdds = 40
	var total float64
	for f, logOdds := range scores {
		scores[f] = float32(math.Exp(float64(min(logOdds, maxLogOdds))))
		total += float64(scores[f])
	}
	rivals := float32(math.Pow(total, rivalry))
	for f, odds := range scores {
		scores[f] = odds / (odds + rivals)
	}
}

// score also answers for a file that is not a source file.
func (e *estimate) score(f fileID) float32 {
	if e.isSource(f) {
		return e.scores[f]
	}
	return e.statedScore(f)
}

// statedScore rests only on what the work's own text and commits say of a file.
func (e *estimate) statedScore(f fileID) float32 {
	var score float32
	if one := e.work.mention(f); one != nil && one.declared {
		return declaredScore
	} else if one != nil && one.stated() {
		score = namedScore
	} else if one != nil && one.strongest == bySymbol {
		score = namedScore / 2
	}
	if one := e.work.change(f); one != nil {
		score = max(score, committedScore*one.weight)
	}
	return score
}

// hasOwnEvidence reports whether anything ties a file to this work rather than to any.
func (e *estimate) hasOwnEvidence(f fileID) bool {
	_, gain := e.strongestSignal(f)
	return gain > 0 || e.work.change(f) != nil
}

// strongestSignal returns the work's own signal that adds most to a file's log-odds.
// A likely file's own commits also vouch for it, which explains nothing, so they come last.
func (e *estimate) strongestSignal(f fileID) (strongest signal, gain float32) {
	for which := firstOwnSignal; which < signalCount; which++ {
		if one := e.evidence[f][which] * e.files[f].weights()[which]; one > gain && (which != signalInCommitsWith || gain == 0) {
			strongest, gain = which, one
		}
	}
	return strongest, gain
}

// best returns at most limit of the files that keep accepts, best first. A limit of 0 is none.
func (e *estimate) best(limit int, keep func(fileID) bool) []fileID {
	order := func(a, b fileID) int { return cmp.Or(cmp.Compare(e.scores[b], e.scores[a]), cmp.Compare(a, b)) }
	var files []fileID
	for f := range fileID(e.sources) {
		switch {
		case limit > 0 && len(files) == limit && e.scores[f] <= e.scores[files[limit-1]], !keep(f):
		case limit == 0:
			files = append(files, f)
		default:
			at, _ := slices.BinarySearchFunc(files, f, order)
			files = slices.Insert(files, at, f)
			files = files[:min(len(files), limit)]
		}
	}
	slices.SortFunc(files, order)
	return files
}

// ranked returns the files that are worth listing. Nothing is predicted for
// finished work whose commits are known.
func (e *estimate) ranked(limit int) []fileID {
	const minScore, minUsualScore = 0.005, 0.03
	isKnown := e.work.node.State.Finished() && e.work.hasChangedSources(e.project)
	return e.best(limit, func(f fileID) bool {
		switch {
		case e.basis(f) != Predicted:
			return true
		case isKnown || e.evidence[f][signalSpared] > 0:
			return false
		case e.hasOwnEvidence(f):
			return e.scores[f] >= minScore
		}
		return e.scores[f] >= minUsualScore && len(e.files[f].commits) > 2
	})
}

func (e *estimate) basis(f fileID) Basis {
	switch one := e.work.mention(f); {
	case one != nil && one.declared:
		return Declared
	case e.work.change(f) != nil && (one == nil || !one.stated() || e.work.node.State.Finished()):
		return Committed
	case one != nil && (one.stated() || one.strongest == bySymbol):
		return Named
	}
	return Predicted
}
