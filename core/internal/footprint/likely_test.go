package footprint

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/sdk"
)

func shop() *world {
	w := newWorld("src/cart.ts", "src/invoice.ts", "src/login.ts", "src/old.ts", "src/quiet.ts")
	w.spec("s-1", sdk.StateOpen, "Discounts", "Change cart.ts, and add a line to CHANGELOG.md.")
	w.spec("s-2", sdk.StateOpen, "Print an invoice", "")
	w.spec("s-3", sdk.StateOpen, "Sessions", "")
	w.spec("s-4", sdk.StateDone, "Earlier work", "")
	w.declare("s-3", "src/login.ts")
	w.commit("s-4: done", "src/old.ts", "CHANGELOG.md")
	return w
}

func matches(x *Index, all []Match) string {
	var rows []string
	for _, match := range all {
		rows = append(rows, x.graph.ID(match.Work)+" "+string(match.Basis))
	}
	return strings.Join(rows, ", ")
}

func TestLikely(t *testing.T) {
	x := shop().index()
	for file, likely := range map[string]string{
		"src/cart.ts": "s-1 named", "src/invoice.ts": "s-2 predicted", "src/login.ts": "s-3 declared", "src/old.ts": "s-4 committed",
		"src/quiet.ts": "", "CHANGELOG.md": "", "never/heard.of": "",
	} {
		want(t, file, matches(x, x.Likely([]Change{{Project: "p", Files: []string{file}}}, anySpec)), likely)
	}
}

func TestWhatAChangeSaysComesFirst(t *testing.T) {
	x := shop().index()
	change := Change{
		Project: "p", Files: []string{"src/cart.ts", specFile("s-4")}, Edits: []Edit{{vertex(t, x, "s-4"), specFile("s-4")}},
		Commits: []git.Commit{{ID: "abc", Subject: "Start on s-2"}},
	}
	want(t, "likely", matches(x, x.Likely([]Change{change}, anySpec)), "s-4 edited, s-2 committed, s-1 named")
}

func TestABranchNamesItsSpec(t *testing.T) {
	x := shop().index()
	change := Change{Project: "p", Files: []string{"src/quiet.ts"}, Branch: "origin/s-2-print"}
	want(t, "likely", matches(x, x.Likely([]Change{change}, anySpec)), "s-2 committed")
}

func TestLikelyIsShort(t *testing.T) {
	w := newWorld("src/cart.ts")
	for i := range 2 * maxCandidates {
		w.spec(fmt.Sprint("s-", i), sdk.StateOpen, "Work", "")
		w.declare(fmt.Sprint("s-", i), "src/cart.ts")
	}
	want(t, "rows", len(w.index().Likely([]Change{{Project: "p", Files: []string{"src/cart.ts"}}}, anySpec)), maxLikely)
}

func TestSpecsOfAFile(t *testing.T) {
	w := shop()
	w.commit("s-4: more", "src/cart.ts")
	x := w.index()
	want(t, "specs", matches(x, x.SpecsOf(vertex(t, x, "src/cart.ts"))), "s-1 named, s-4 committed")
}
