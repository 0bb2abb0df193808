package engine

// These name the results of the built-in questions, for [query.Ask] and [query.ResultOf]
// outside core, where the questions' own packages cannot be imported.
