package footprint

// The weights are fitted to the replays that docs/footprints.md lists, by the method that it gives.

// weights turn evidence into the log-odds that a file changes. testWeights do so
// for a test, which is found more by its words and less by its history.
var weights = evidence{
	signalBias:              -5.02,
	signalLength:            0.48,
	signalOften:             0.1,
	signalLately:            0.09,
	signalJustNow:           0.48,
	signalNamed:             1.01,
	signalNamedOften:        0.14,
	signalNamedAmongFew:     1,
	signalListed:            0.41,
	signalMaybeNamed:        0.96,
	signalSymbols:           0.5,
	signalFolder:            0.5,
	signalTitleInPath:       1.09,
	signalTextInPath:        1.03,
	signalTextInSymbols:     0.82,
	signalTextInCommits:     0.1,
	signalTextInFile:        1.78,
	signalTitleInFile:       0.51,
	signalLikeCommits:       0.82,
	signalLikeRecentCommits: 0.6,
	signalLikeSpecs:         1.49,
	signalLikeSpecsName:     0.61,
	signalRelatedWork:       0.82,
	signalCreatedWith:       0.2,
	signalChangesWith:       1.09,
	signalImports:           0.64,
	signalTwin:              0.15,
	signalSameFolder:        0.92,
}

var testWeights = evidence{
	signalBias:              -5.32,
	signalLength:            0.7,
	signalOften:             0.1,
	signalJustNow:           0.06,
	signalNamed:             1.09,
	signalNamedOften:        0.32,
	signalNamedAmongFew:     0.76,
	signalListed:            0.99,
	signalMaybeNamed:        0.8,
	signalSymbols:           0.84,
	signalFolder:            0.5,
	signalTitleInPath:       0.69,
	signalTextInPath:        1.61,
	signalTextInSymbols:     0.84,
	signalTextInCommits:     0.39,
	signalTextInFile:        2.36,
	signalTitleInFile:       0.66,
	signalLikeCommits:       0.7,
	signalLikeRecentCommits: 0.6,
	signalLikeSpecs:         0.54,
	signalLikeSpecsName:     0.74,
	signalRelatedWork:       0.26,
	signalCreatedWith:       0.2,
	signalChangesWith:       1.4,
	signalImports:           0.8,
	signalTwin:              0.32,
	signalSameFolder:        0.53,
}

// rivalry is how far the sum of all files' odds lowers those of each, from 0 to 1.
const rivalry = 0.38

// clueWeights turn clues into the log-odds that a change is for a spec.
var clueWeights = clues{
	clueFinished:      -4.01,
	clueActive:        0.5,
	clueUmbrella:      -0.77,
	clueEditedJustNow: 1.14,
	clueEditedLately:  2.14,
	clueEditedEver:    0.92,
	clueWords:         3.01,
	clueStated:        0.5,
	clueStatedShare:   0.23,
	clueStatesOthers:  -0.42,
	clueCommitted:     1,
	clueLift:          0.51,
	clueExpected:      2.28,
}

// noSpecLogOdds is, on the same scale, that it is for none.
const noSpecLogOdds = 5.90

// shortlistWeights do without the clues that need a footprint.
var shortlistWeights = clues{
	clueFinished:      -3.34,
	clueActive:        0.5,
	clueUmbrella:      -0.6,
	clueEditedJustNow: 1.35,
	clueEditedLately:  2.16,
	clueEditedEver:    1.04,
	clueWords:         5.88,
	clueStated:        1.34,
	clueStatedShare:   1.34,
	clueStatesOthers:  -0.56,
	clueCommitted:     1,
}
