package footprint

// The weights are fitted to the replays that docs/footprints.md lists, by the method that it gives.

// weights turn evidence into the log-odds that a file changes. testWeights do so
// for a test, which is found more by its words and less by its history.
var weights = evidence{
	signalBias:          -4.99,
	signalOften:         0.1,
	signalJustNow:       0.06,
	signalNamed:         0.79,
	signalNamedOften:    0.15,
	signalNamedAmongFew: 0.62,
	signalListed:        0.41,
	signalMaybeNamed:    0.66,
	signalSymbols:       0.51,
	signalFolder:        0.51,
	signalTitleInPath:   0.69,
	signalTextInPath:    0.49,
	signalPathInText:    1.24,
	signalTextInSymbols: 0.84,
	signalTextInCommits: 0.1,
	signalTextInFile:    1.83,
	signalTitleInFile:   0.13,
	signalLikeCommits:   0.59,
	signalLikeSpecs:     1.28,
	signalLikeSpecsName: 0.49,
	signalRelatedWork:   0.82,
	signalCreatedWith:   0.2,
	signalChangesWith:   0.44,
	signalInCommitsWith: 1.49,
	signalImports:       0.49,
	signalTwin:          0.2,
	signalSameFolder:    0.66,
}

var testWeights = evidence{
	signalBias:          -5.38,
	signalLength:        0.03,
	signalOften:         0.1,
	signalNamed:         0.86,
	signalNamedOften:    0.24,
	signalNamedAmongFew: 0.65,
	signalListed:        0.91,
	signalMaybeNamed:    0.56,
	signalSymbols:       0.8,
	signalFolder:        0.51,
	signalTitleInPath:   0.4,
	signalTextInPath:    1.07,
	signalPathInText:    1.63,
	signalTextInSymbols: 0.96,
	signalTextInCommits: 0.4,
	signalTextInFile:    1.89,
	signalTitleInFile:   0.65,
	signalLikeCommits:   0.39,
	signalLikeSpecs:     0.45,
	signalLikeSpecsName: 0.61,
	signalRelatedWork:   0.33,
	signalCreatedWith:   0.2,
	signalChangesWith:   0.47,
	signalInCommitsWith: 1.38,
	signalImports:       0.58,
	signalTwin:          0.21,
	signalSameFolder:    0.77,
}

// rivalry is how far the sum of all files' odds lowers those of each, from 0 to 1.
const rivalry = 0.37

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
