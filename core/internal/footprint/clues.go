package footprint

import (
	"math"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
)

// clue is one kind of evidence that a change is for a spec.
type clue uint8

const (
	// These are about the spec alone.
	clueFinished clue = iota
	clueActive
	clueUmbrella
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
	clueCovered
	clueExpected
	clueCount
)

type clues [clueCount]float32

func (c *clues) weigh(weights *clues) (sum float32) {
	for i := range c {
		sum += c[i] * weights[i]
	}
	return sum
}

func oneIf(condition bool) float32 {
	if condition {
		return 1
	}
	return 0
}

// lastActivity is the index of the newest commit that changed the work's text or was made for it.
func (w *work) lastActivity() int {
	last := math.MaxInt32
	if w.lastEdit >= 0 {
		last = w.lastEdit
	}
	if len(w.commits) > 0 {
		last = min(last, int(w.commits[0].commit))
	}
	return last
}

// wordsOf returns the words of some files' paths.
func (p *project) wordsOf(files []fileID) []term {
	var count counter
	for _, f := range files {
		if p.isSource(f) {
			count.addTerms(p.search.pathTerms[f])
		}
	}
	return count.take()
}

func (p *project) quickClues(w *work, files []fileID, likeness float32) (found clues) {
	found[clueFinished], found[clueActive] = oneIf(w.node.State.Finished()), oneIf(w.node.State == sdk.StateActive)
	found[clueUmbrella] = oneIf(w.hasChildSpecs)
	age := float64(w.lastActivity())
	found[clueEditedJustNow], found[clueEditedLately] = float32(math.Exp(-age/2)), float32(math.Exp(-age/15))
	found[clueEditedEver], found[clueWords] = float32(math.Exp(-age/150)), sqrt(likeness)
	var stated, hits float32
	for _, one := range w.mentions {
		_, isChanged := slices.BinarySearch(files, one.file)
		if p.isSource(one.file) && one.stated() {
			stated, hits = stated+1, hits+oneIf(isChanged)
		}
		if isChanged && (one.declared || (one.stated() || one.strongest == bySymbol) && !p.isCommonplace(one.file)) {
			found[clueStated] += 1 / sqrt(float32(max(1, p.files[one.file].namedBy)))
		}
	}
	found[clueStated], found[clueStatedShare], found[clueStatesOthers] = log1p(found[clueStated]), hits/(stated+1), log1p(stated-hits)
	for _, one := range w.changed {
		if _, isChanged := slices.BinarySearch(files, one.file); isChanged && p.isSource(one.file) {
			found[clueCommitted] += one.weight / sqrt(float32(max(1, len(p.files[one.file].commits))))
		}
	}
	found[clueCommitted] = log1p(found[clueCommitted])
	return found
}

// addClues compares the footprint with the changed files, and weighs all the clues.
func (e *estimate) addClues(c *candidate, files []fileID) {
	var count, lift, hits, expected float32
	for _, f := range files {
		if e.isSource(f) {
			count, lift, hits = count+1, lift+e.lift(f), hits+e.scores[f]
		}
	}
	for _, score := range e.scores {
		expected += score
	}
	if count > 0 {
		c.clues[clueLift], c.clues[clueCovered], c.clues[clueExpected] = lift/count*log1p(count), sqrt(hits/count), sqrt(hits/expected)
	}
	c.logOdds = c.clues.weigh(&clueWeights)
}

// lift is the logarithm of how much likelier this work is to change a file than work of which nothing is known.
func (e *estimate) lift(f fileID) float32 {
	const floor = 0.002
	if !e.isSource(f) {
		return 0
	}
	return float32(math.Log(float64((e.scores[f] + floor) / (e.usualScores[f] + floor))))
}

// isCommonplace reports whether a file is no source file, and is one that any work may name or add a line to.
func (p *project) isCommonplace(f fileID) bool {
	const fewSpecs, oneIn = 4, 10
	name, namedBy := strings.ToUpper(stem(p.files[f].path)), p.files[f].namedBy
	isCustomary := slices.Contains([]string{"CHANGELOG", "README", "AGENTS", "CLAUDE", "CONTRIBUTING"}, name) &&
		(name != "README" || path.Dir(p.files[f].path) == ".")
	return !p.isSource(f) && (isCustomary || namedBy > fewSpecs && namedBy*oneIn > p.specs)
}
