package agenda

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

// Reason gives the facts that rank the work, the most important first.
func (i *Item) Reason() string {
	return cmp.Or(strings.Join(i.Facts(), "; "), "nothing blocks it")
}

// Facts returns the clauses of [Item.Reason].
func (i *Item) Facts() []string {
	if i.Action.IsFromEvidence() {
		return []string{i.evidenceFact()}
	}
	facts := i.stateFacts()
	if i.finding.Reason != "" {
		facts = append(facts, i.finding.Reason)
	} else if i.tier == own {
		facts = append(facts, "this branch is for its spec")
	}
	facts = append(facts, i.waitingFacts()...)
	if priority := i.Priority(); priority != "" && i.urgencyFrom == i.Vertex {
		facts = append(facts, "priority "+priority)
	} else if priority != "" {
		facts = append(facts, "priority "+priority+" from "+i.graph.ID(i.urgencyFrom))
	}
	return facts
}

func (i *Item) evidenceFact() string {
	if i.EvidenceFrom == i {
		return i.finding.Reason
	}
	return "as " + i.EvidenceFrom.ID() + ": " + i.EvidenceFrom.finding.Reason
}

// waitingFacts names what the work unblocks. A chain is mentioned only if it reaches further than that.
func (i *Item) waitingFacts() (facts []string) {
	switch unblocks := i.Unblocks; {
	case unblocks.Count == 1:
		facts = append(facts, "unblocks "+i.shortID(unblocks.Listed[0]))
	case unblocks.Count > 1:
		facts = append(facts, fmt.Sprintf("unblocks %s and %d more", i.shortID(unblocks.Listed[0]), unblocks.Count-1))
	}
	switch {
	case i.statedChain > 0 && i.chainFrom == i.Vertex:
		if i.Chain > 1 {
			facts = append(facts, fmt.Sprintf("%d phases wait for it", i.Chain))
		}
	case i.spec != i && i.spec.Chain > 0:
		facts = append(facts, "other work waits for its spec")
	case i.spec == i && i.Chain > 0:
		facts = append(facts, "other work waits for its umbrella "+i.graph.ID(i.chainFrom))
	}
	return facts
}

// shortID leaves out the spec's id before that of another of its tasks. A bare number would read as a count.
func (i *Item) shortID(other core.Vertex) string {
	id := strings.TrimPrefix(i.graph.ID(other), i.spec.ID()+"/")
	if strings.Trim(id, "0123456789.") == "" {
		return string(i.graph.Node(other).Kind) + " " + id
	}
	return id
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
		facts = append(facts, "its tool marks it as current")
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
