package agenda

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/spectool/spectool/sdk"
)

// Reason gives the facts that rank the work, the most important first.
func (i *Item) Reason() string {
	return cmp.Or(strings.Join(i.Facts(), "; "), "nothing blocks it")
}

// Facts returns the clauses of [Item.Reason].
func (i *Item) Facts() []string {
	facts := i.stateFacts()
	switch {
	case i.statedChain > 0 && i.chainFrom == i.Vertex:
		facts = append(facts, fmt.Sprintf("a chain of %d waits on it", i.Chain))
	case i.spec != i && i.spec.Chain > 0:
		facts = append(facts, fmt.Sprintf("a chain of %d waits on its spec", i.spec.Chain))
	case i.spec == i && i.Chain > 0:
		facts = append(facts, fmt.Sprintf("a chain of %d waits on its umbrella %s", i.Chain, i.graph.ID(i.chainFrom)))
	}
	if i.Unblocks.Count > 0 {
		facts = append(facts, "unblocks "+strconv.Itoa(i.Unblocks.Count))
	}
	if priority := i.Priority(); priority != "" && i.urgencyFrom == i.Vertex {
		facts = append(facts, "priority "+priority)
	} else if priority != "" {
		facts = append(facts, "priority "+priority+" from "+i.graph.ID(i.urgencyFrom))
	}
	return facts
}

func (i *Item) stateFacts() (facts []string) {
	switch {
	case i.tier == forced:
		facts = append(facts, "started ahead of "+i.graph.ID(i.waivedDependency()))
	case i.tier == draft:
		facts = append(facts, "a draft")
	case i.tier == optional:
		facts = append(facts, "optional")
	case i.Action == Close:
	case i.Node().State == sdk.StateActive:
		facts = append(facts, "in progress")
	case i.tier == continuing && i.spec.isCurrent:
		facts = append(facts, "the current spec")
	case i.Action == Children:
	case i.tier == continuing && i.spec.Done > 0:
		facts = append(facts, "spec "+i.spec.Count())
	case i.tier == continuing:
		facts = append(facts, "spec in progress")
	}
	if lacks, found := strings.CutPrefix(i.Node().Status, "no-"); found && i.Total == 0 { // as in "no-tasks"
		facts = append(facts, "no "+lacks+" yet")
	}
	switch boxes := i.Node().Progress; {
	case i.Action == Close && i.ofParts && !i.Node().HasTasks && boxes.Done < boxes.Total && i.Node().Kind == sdk.KindSpec:
		return append(facts, i.Count(), fmt.Sprintf("%d of its own boxes unticked", boxes.Total-boxes.Done))
	case i.Action != Work || i.Done > 0:
		return append(facts, i.Count())
	}
	return facts
}
