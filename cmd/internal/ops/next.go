package ops

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

// NextRequest asks what can start now.
type NextRequest struct{ Tasks bool }

type offer struct {
	vertex   core.Vertex
	node     *sdk.Node
	chain    int
	unblocks []core.Vertex
}

// Next lists the work that can start now, the most pressing first.
func (s *Session) Next(ctx context.Context, request NextRequest) (*Answer, error) {
	graph, err := s.Load(ctx, workNeed(request.Tasks))
	if err != nil {
		return nil, err
	}
	plan := graph.Plan()
	work := plan.Work(core.Nowhere)
	var offers []offer
	for _, v := range work {
		if plan.Readiness(v) == sdk.Ready {
			offers = append(offers, offer{vertex: v, node: graph.Node(v), chain: plan.ChainBehind(v), unblocks: plan.Unblocks(v)})
		}
	}
	slices.SortStableFunc(offers, morePressing)

	answer := s.answer("next", graph, about(setOf(graph, work)))
	answer.Document = func() sdk.Object {
		return sdk.Object{field("ready", table([]string{"id", "title", "reason"}, offers, func(one offer) []sdk.Value {
			return []sdk.Value{sdk.String(graph.ID(one.vertex)), sdk.String(one.node.Title), sdk.String(one.reason())}
		}))}
	}
	answer.Report = func() []sdk.Section { return nextReport(graph, offers, len(work)) }
	answer.Picture = func() sdk.Picture { return nextPicture(graph, offers) }
	return answer, nil
}

func morePressing(a, b offer) int {
	return cmp.Or(
		cmp.Compare(oneIf(b.node.State == sdk.StateActive), oneIf(a.node.State == sdk.StateActive)),
		cmp.Compare(b.chain, a.chain),
		cmp.Compare(len(b.unblocks), len(a.unblocks)),
		cmp.Compare(oneIf(a.node.Urgency == 0), oneIf(b.node.Urgency == 0)),
		cmp.Compare(a.node.Urgency, b.node.Urgency),
	)
}

func (o offer) reason() string {
	var reasons []string
	if o.node.State == sdk.StateActive {
		reasons = append(reasons, "in progress")
	}
	if o.chain > 0 {
		reasons = append(reasons, fmt.Sprintf("a chain of %d waits on it", o.chain))
	}
	if len(o.unblocks) > 0 {
		reasons = append(reasons, "unblocks "+strconv.Itoa(len(o.unblocks)))
	}
	if o.node.Priority != "" {
		reasons = append(reasons, "priority "+o.node.Priority)
	}
	return cmp.Or(strings.Join(reasons, "; "), "nothing blocks it")
}

func nextReport(graph *core.Graph, offers []offer, unfinished int) []sdk.Section {
	switch {
	case unfinished == 0:
		return []sdk.Section{sentence(plain("Nothing to start: no work is unfinished."))}
	case len(offers) == 0:
		return []sdk.Section{sentence(plain(fmt.Sprintf("Nothing can start now, of %d unfinished. ", unfinished)), code("spectool plan"), plain(" says why."))}
	}
	return []sdk.Section{{
		Title: fmt.Sprintf("Ready (%d of %d unfinished)", len(offers), unfinished), Columns: columns("Spec", "Title", "Why"),
		Rows: mapped(offers, func(one offer) []sdk.Span {
			return []sdk.Span{code(graph.ID(one.vertex)), plain(one.node.Title), plain(one.reason())}
		}),
	}}
}

func nextPicture(graph *core.Graph, offers []offer) sdk.Picture {
	drawing := newCanvas(graph, "Ready to start", mapped(offers, func(one offer) core.Vertex { return one.vertex }))
	drawing.Staged = true
	ready, unblocked := 0, 0
	for _, one := range offers {
		if ready == 0 {
			ready = drawing.addGroup("Ready", false)
		}
		drawing.node(one.vertex).Group = ready
		for _, v := range one.unblocks {
			if unblocked == 0 {
				unblocked = drawing.addGroup("Waiting for these", false)
			}
			drawing.node(v).Group = unblocked
		}
	}
	drawing.connect(func(arc core.Arc) bool { return core.Dependencies(arc) && graph.Plan().Readiness(arc.To) == sdk.Ready }, nil)
	return drawing.Picture
}
