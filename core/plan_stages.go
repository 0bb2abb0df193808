package core

import "github.com/spectool/spectool/sdk"

// settleStages marks the stages that wait for anything, through other stages too.
func (p *Plan) settleStages() {
	var stages, queue []Vertex
	for v := range p.graph.Len() {
		if p.steps[v].isStage {
			p.steps[v].unfinished, stages = false, append(stages, v)
		}
	}
	open := func(stage Vertex) {
		if p.steps[stage].isStage && !p.steps[stage].unfinished {
			p.steps[stage].unfinished, queue = true, append(queue, stage)
		}
	}
	for _, stage := range stages {
		for _, arc := range p.graph.Out(stage) {
			if p.wouldBlock(arc) {
				open(stage)
			}
		}
		for _, arc := range p.graph.In(stage) {
			if arc.Edge.Role == sdk.RoleHierarchy && p.steps[arc.From].unfinished && !p.graph.Node(arc.From).Optional {
				open(stage)
			}
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, arc := range p.graph.In(queue[0]) {
			if p.wouldBlock(arc) {
				open(arc.From)
			}
		}
		for _, arc := range p.graph.Out(queue[0]) {
			if arc.Edge.Role == sdk.RoleHierarchy {
				open(arc.To)
			}
		}
	}
}

// overrule drops the implied orders that lie on a circle of waiting, either those
// of stages or the others, and reports whether there were any.
func (p *Plan) overrule(fromStages bool) bool {
	var found []*sdk.Edge
	for _, arc := range p.graph.out {
		if arc.Edge.Kind == sdk.Follows && p.steps[arc.From].isStage == fromStages && p.InCycle(arc) {
			found = append(found, arc.Edge)
		}
	}
	if len(found) > 0 && p.overruled == nil {
		p.overruled = map[*sdk.Edge]bool{}
	}
	for _, edge := range found {
		p.overruled[edge] = true
	}
	return len(found) > 0
}
