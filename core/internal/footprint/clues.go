package footprint

import (
	"math"
	"slices"

	"github.com/spectool/spectool/sdk"
)

// clue is one kind of evidence that a change is for a spec.
type clue uint8

const (
	// clueNoSpec is 1 only for the alternative that the change has no spec.
	clueNoSpec clue = iota
	// These are about the spec alone.
	clueFinished
	clueActive
	clueEditedJustNow
	clueEditedLately
	clueEditedEver
	// These compare its text and commits with the changed files.
	clueWords
	clueStated
	clueStatedShare
	clueStatesOthers
	clueCommitted
	// These compare its footprint with them.
	clueLift
	clueExpected
	clueCount
)

// clues holds a number for each clue: a spec's values, or the model's weights.
type clues [clueCount]float32

func (c *clues) logOdds() float32 { return dot(c[:], clueWeights[:]) }

// lastActivity is the age of the newest commit that was made for the work, or that changed its text and not that of all specs.
func (r *request) lastActivity() int {
	last := math.MaxInt32
	for _, c := range r.work.Edits {
		if !c.IsSweepOfSpecs() {
			last = c.Age
			break
		}
	}
	if len(r.work.Links) > 0 {
		last = min(last, r.work.Links[0].Commit.Age)
	}
	return last
}

// quickClues finds the clues that need no footprint. It takes the changed files, sorted, and the BM25 score of the spec for their paths.
func (p *project) quickClues(r *request, files []fileID, similarity float32) (found clues) {
	found[clueFinished] = oneIf(r.isFinished())
	found[clueActive] = oneIf(r.work.Node.State == sdk.StateActive)
	age := float32(r.lastActivity())
	found[clueEditedJustNow] = exp(-age / 2)
	found[clueEditedLately] = exp(-age / 15)
	found[clueEditedEver] = exp(-age / 150)
	found[clueWords] = sqrt(similarity)

	var stated, statedAndChanged float32
	for _, one := range r.mentions {
		_, isChanged := slices.BinarySearch(files, one.file)
		if p.isSource(one.file) && one.isStated() {
			stated++
			statedAndChanged += oneIf(isChanged)
		}
		if isChanged && (one.declared || (one.isStated() || one.strongest == bySymbol) && !p.isCommonplace(one.file)) {
			found[clueStated] += 1 / sqrt(float32(max(1, p.files[one.file].namedBy)))
		}
	}
	found[clueStated] = log1p(found[clueStated])
	found[clueStatedShare] = statedAndChanged / (stated + 1)
	found[clueStatesOthers] = log1p(stated - statedAndChanged)

	for _, one := range p.changedSources(r) {
		if _, isChanged := slices.BinarySearch(files, one.file); isChanged {
			found[clueCommitted] += one.weight / sqrt(float32(max(1, len(p.files[one.file].commits))))
		}
	}
	found[clueCommitted] = log1p(found[clueCommitted])
	return found
}

// comparison is the estimate of a spec's footprint, set against a change.
type comparison struct {
	*estimate
	// changed is sorted.
	changed []fileID
	// baseline has the score of each source file for work of which nothing is known.
	baseline []float32
}

func (p *project) newComparison(c *corpus, changed []fileID) *comparison {
	baseline := make([]float32, p.sourceCount)
	for f := range baseline {
		baseline[f] = dot(c.priors[f][:], signalWeights[:])
	}
	p.toProbabilities(baseline)
	return &comparison{p.newEstimate(c), changed, baseline}
}

func (c *comparison) addClues(found *clues) {
	var count, lift, hits, expected float32
	for _, f := range c.changed {
		if c.isSource(f) {
			count++
			lift += c.lift(f)
			hits += c.scores[f]
		}
	}
	for _, score := range c.scores {
		expected += score
	}
	if count > 0 {
		found[clueLift] = lift / count * log1p(count)
		found[clueExpected] = sqrt(hits / expected)
	}
}

// lift is the logarithm of how much likelier this work is to change a file than work of which nothing is known.
func (c *comparison) lift(f fileID) float32 {
	const floor = 0.002
	if !c.isSource(f) {
		return 0
	}
	return float32(math.Log(float64((c.scores[f] + floor) / (c.baseline[f] + floor))))
}
