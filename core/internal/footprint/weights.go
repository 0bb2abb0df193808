package footprint

// weights turn evidence into the log-odds that a file changes. They are one
// logistic regression over the replays that docs/footprints.md lists.
var weights = evidence{
	signalBias: -3, signalProjectSize: -0.6, signalOften: 1, signalLately: 1, signalJustNow: 0.5, signalNamed: 2.5, signalNamedOften: 0.5,
	signalNamedAmongFew: 2, signalListed: 1, signalMaybeNamed: 2, signalSymbols: 1, signalFolder: 1, signalTitleInPath: 1, signalTextInPath: 1,
	signalTextInSymbols: 1, signalLikeCommits: 1.5, signalLikeSpecs: 1, signalChangesWith: 1, signalTwin: 1, signalImports: 1,
}

// clueWeights turn clues into the log-odds that a change is for a spec, against
// noSpecLogOdds that it is for none. shortlistWeights do without the footprint.
var (
	clueWeights = clues{
		clueFinished: -3, clueEditedJustNow: 1, clueEditedLately: 1, clueWords: 1, clueStated: 1, clueLift: 0.5, clueCovered: 1, clueExpected: 3,
	}
	shortlistWeights = clues{clueFinished: -3, clueEditedJustNow: 1, clueEditedLately: 1, clueWords: 3, clueStated: 2, clueCommitted: 1}
)

const noSpecLogOdds = 2
