package scan

// Groups tracks the brackets around the token that a scanner is at, with what
// the scanner knows of each.
type Groups[State any] struct {
	// Current is the state inside the innermost bracket, or of the whole file.
	Current State
	outer   []outerGroup[State]
	// next is the first token that At has not passed.
	next int
}

type outerGroup[State any] struct {
	state   State
	resumes int
}

// Enter starts a group that lasts until the token at end.
func (g *Groups[State]) Enter(state State, end int) {
	g.outer = append(g.outer, outerGroup[State]{g.Current, end})
	g.Current = state
}

// Reach leaves each group that ends at or before a token.
func (g *Groups[State]) Reach(index int) {
	for last := len(g.outer) - 1; last >= 0 && g.outer[last].resumes <= index; last-- {
		g.Current = g.outer[last].state
		g.outer = g.outer[:last]
	}
}

// At stands in for Enter and Reach in a scanner that needs few of the groups. It returns the state around a token,
// and calls opened only for the brackets that enclose it. Calls must come in the order of the file.
func (g *Groups[State]) At(text *Text, index int, opened func(outer State, bracket int) State) State {
	for g.Reach(index); g.next < index; g.next++ {
		if end := text.Partner(g.next); end > index {
			g.Enter(opened(g.Current, g.next), end)
		} else {
			g.next = max(g.next, end)
		}
	}
	return g.Current
}

// Depth counts the groups that are open.
func (g *Groups[State]) Depth() int { return len(g.outer) }
