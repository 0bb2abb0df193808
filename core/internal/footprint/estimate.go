package footprint

import (
	"cmp"
	"math"
	"slices"

	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/tasktitle"
)

// estimate is one request's signals and score for each source file.
type estimate struct {
	*project
	queries
	corpus  *corpus
	request *request
	signals []signals
	causes  []causes
	scores  []float32
	// symbols has the declarations that match best, in the files that were read closely.
	symbols map[fileID][]Symbol
}

// The least scores of files for which there is more than a prediction. They are set by hand, since they follow from what the bases mean.
const (
	declaredScore  = 0.95
	committedScore = 0.9
	// namedScore is for a file that is not a source file, and so has no signals.
	namedScore = 0.5
)

// Tests and other source files are ranked apart, each kind against its own.
const kindCount = 2

func (p *project) kind(f fileID) int { return list.OneIf(p.isTest(f)) }

// newEstimate returns an estimate that can be run for any request of a corpus.
func (p *project) newEstimate(c *corpus) *estimate {
	return &estimate{
		project: p, corpus: c, symbols: map[fileID][]Symbol{},
		signals: make([]signals, p.sourceCount), causes: make([]causes, p.sourceCount), scores: make([]float32, p.sourceCount),
	}
}

// run replaces the estimate with that for a request. It reads no file.
func (e *estimate) run(r *request) {
	const seeds = 12
	e.request = r
	e.queries = e.corpus.queries[r]
	e.gather()
	e.weigh()
	e.spread(e.best(seeds, e.hasOwnEvidence))
	e.weigh()
}

// estimateClosely also looks at the declarations of the likeliest files, which would cost too much for many requests.
func (p *project) estimateClosely(r *request) *estimate {
	const filesOfEachKind = 25
	e := p.newEstimate(p.newCorpus(r))
	e.run(r)
	for kind := range kindCount {
		e.gatherDeclarations(e.best(filesOfEachKind, func(f fileID) bool { return e.kind(f) == kind && e.hasOwnEvidence(f) }))
	}
	e.weigh()
	return e
}

func (e *estimate) weigh() {
	for f := range e.signals {
		e.scores[f] = dot(e.signals[f][:], signalWeights[:])
	}
	e.toProbabilities(e.scores)
	// What is known comes first, in the order that the signals give.
	atLeast := func(f fileID, floor float32) { e.scores[f] = floor + (1-floor)*e.scores[f] }
	for _, one := range e.changedSources(e.request) {
		atLeast(one.file, committedScore*one.weight)
	}
	for _, one := range e.request.mentions {
		if e.isSource(one.file) && one.declared {
			atLeast(one.file, declaredScore)
		}
	}
}

func dot(values, weights []float32) (sum float32) {
	for i, value := range values {
		sum += value * weights[i]
	}
	return sum
}

// toProbabilities replaces each source file's log-odds. Work changes only so many files, so the
// odds of each are divided by a power of the sum of all of its kind, as [Competition] says.
func (p *project) toProbabilities(scores []float32) {
	const maxLogOdds = 40
	var totals [kindCount]float64
	for f, logOdds := range scores {
		scores[f] = exp(min(logOdds, maxLogOdds))
		totals[p.kind(fileID(f))] += float64(scores[f])
	}
	for kind, total := range totals {
		totals[kind] = math.Pow(total, Competition)
	}
	for f, odds := range scores {
		scores[f] = odds / (odds + float32(totals[p.kind(fileID(f))]))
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
	switch one := e.request.mention(f); {
	case one == nil:
	case one.declared:
		return declaredScore
	case one.isStated():
		score = namedScore
	case one.strongest == bySymbol:
		score = namedScore / 2
	}
	if one := e.request.change(f); one != nil {
		score = max(score, committedScore*one.weight)
	}
	return score
}

// hasOwnEvidence reports whether anything ties a file to this request rather than to any.
func (e *estimate) hasOwnEvidence(f fileID) bool {
	_, gain := e.strongestSignal(f)
	return gain > 0 || e.request.change(f) != nil || e.basis(f) != Predicted
}

// strongestSignal returns the request's own signal that explains most of a file's log-odds, and what its family adds to them.
// A likely file's own commits also vouch for it, which explains nothing, so they come last.
func (e *estimate) strongestSignal(f fileID) (strongest signal, gain float32) {
	var gains, families signals
	for which := firstOwnSignal; which < signalCount; which++ {
		gains[which] = e.signals[f][which] * signalWeights[which]
		families[which.family()] += gains[which]
	}
	for which := firstOwnSignal; which < signalCount; which++ {
		total := families[which.family()]
		isBetter := total > gain || total == gain && gains[which] > gains[strongest]
		if isBetter && (which != signalInCommitsWith || gain == 0) {
			strongest = which
			gain = total
		}
	}
	return strongest, gain
}

// best returns the source files that keep accepts, best first: at most limit, or with 0 all.
func (e *estimate) best(limit int, keep func(fileID) bool) []fileID {
	order := func(a, b fileID) int { return cmp.Or(cmp.Compare(e.scores[b], e.scores[a]), cmp.Compare(a, b)) }
	var files []fileID
	for f := range fileID(e.sourceCount) {
		switch {
		case limit > 0 && len(files) == limit && e.scores[f] <= e.scores[files[limit-1]], !keep(f):
		case limit == 0:
			files = append(files, f)
		default:
			at, _ := slices.BinarySearchFunc(files, f, order)
			files = list.First(slices.Insert(files, at, f), limit)
		}
	}
	slices.SortFunc(files, order)
	return files
}

func (e *estimate) isExcluded(f fileID) bool {
	one := e.request.mention(f)
	return one != nil && one.excluded
}

// isWorthListing predicts nothing for finished work whose commits are known, or for work that is only process.
func (e *estimate) isWorthListing(f fileID) bool {
	const minScore = 0.003
	if e.basis(f) != Predicted {
		return true
	}
	if e.request.work == nil {
		return !e.isExcluded(f) && e.hasOwnEvidence(f)
	}
	isKnown := e.request.isFinished() && len(e.changedSources(e.request)) > 0 || tasktitle.IsProcessTask(e.request.work.Node)
	return !isKnown && !e.isExcluded(f) && e.hasOwnEvidence(f) && e.scores[f] >= minScore
}

// listed returns at most limit of the files that keep accepts and that are worth listing, best first.
func (e *estimate) listed(limit int, keep func(fileID) bool) []File {
	files := list.Map(e.best(limit, func(f fileID) bool { return keep(f) && e.isWorthListing(f) }), e.describe)
	if e.request.work == nil {
		return files // A program may want all of a search's ranking.
	}
	return WithoutFaint(files)
}

// WithoutFaint leaves out the predictions with the least score, 0.01, where the first file is far likelier.
func WithoutFaint(files []File) []File {
	const clearLead = 0.25
	if len(files) == 0 || files[0].Score < clearLead {
		return files
	}
	return list.Filter(files, func(file File) bool { return file.Basis != Predicted || file.Score > rounded(0) })
}

func anyFile(fileID) bool { return true }

func (e *estimate) footprint(limit int) Footprint {
	return Footprint{Files: e.listed(limit, func(f fileID) bool { return !e.isTest(f) }), Tests: e.listed(limit, e.isTest)}
}

func (e *estimate) basis(f fileID) Basis {
	switch one := e.request.mention(f); {
	case one != nil && one.declared:
		return Declared
	case e.request.change(f) != nil && (one == nil || !one.isStated() || e.request.isFinished()):
		return Committed
	case one != nil && (one.isStated() || one.strongest == bySymbol):
		return Named
	}
	return Predicted
}
