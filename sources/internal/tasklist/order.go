package tasklist

import (
	"slices"
)

// None stands for no task and no stage. Other vertices are the indexes of the
// tasks, and after those of the stages.
const None = -1

type stage struct {
	id, title, file string
	line            int
	done            bool
}

type linkKind uint8

const (
	stated linkKind = iota
	member
	implied
)

// link is an edge within a spec, from the vertex that waits.
type link struct {
	from, to, line int32
	kind           linkKind
}

func (s *Spec) isDone(vertex int) bool {
	if vertex < len(s.Tasks) {
		return s.Tasks[vertex].Done()
	}
	return s.stages[vertex-len(s.Tasks)].done
}

func (s *Spec) isOptional(vertex int) bool { return vertex < len(s.Tasks) && s.Tasks[vertex].Optional }

// AddStage adds a phase or a wave of some tasks or stages, and returns its vertex.
// With only optional members there is nothing to wait for, and it returns [None].
func (s *Spec) AddStage(name, title string, line int, members []int) int {
	vertex := len(s.Tasks) + len(s.stages)
	added := stage{id: s.Node.ID + "/" + name, title: title, line: line, done: true}
	before := len(s.links)
	for _, other := range members {
		if other != None && !s.isOptional(other) {
			s.links = append(s.links, link{from: int32(vertex), to: int32(other), line: int32(line), kind: member})
			added.done = added.done && s.isDone(other)
		}
	}
	if len(s.links) == before {
		return None
	}
	added.file = s.Tasks[0].File
	s.stages = append(s.stages, added)
	return vertex
}

func (s *Spec) follow(task, earlier int) {
	s.links = append(s.links, link{from: int32(task), to: int32(earlier), line: int32(s.Tasks[task].Line), kind: implied})
}

// Follow makes a task wait for a task or a stage, for a reason given at a line.
func (s *Spec) Follow(task, earlier, line int) {
	if earlier != None && earlier != task && !s.isOptional(earlier) {
		s.links = append(s.links, link{from: int32(task), to: int32(earlier), line: int32(line), kind: implied})
	}
}

// Step is some tasks, and the stage that stands for them all.
type Step struct {
	Tasks []int
	Stage int
}

// InSteps makes the tasks of each step wait for the step before. Where that is
// finished and an earlier one is not, they wait for the earlier one too.
func (s *Spec) InSteps(steps []Step) {
	previous := None
	unfinished := None
	for _, step := range steps {
		for _, task := range step.Tasks {
			if previous != None {
				s.follow(task, previous)
			}
			if unfinished != previous && unfinished != None && !s.isDone(task) {
				s.follow(task, unfinished)
			}
		}
		if step.Stage != None {
			if previous = step.Stage; !s.isDone(previous) {
				unfinished = previous
			}
		}
	}
}

// TrustStatedNeeds lets a task that states its dependencies start without waiting for the others above it.
func (s *Spec) TrustStatedNeeds() {
	for i := range s.Tasks {
		s.Tasks[i].Parallel = s.Tasks[i].Parallel || s.Tasks[i].statesNeeds
	}
}

// InSequence makes each task that is not parallel wait for all those above it.
func (s *Spec) InSequence(tasks []int) {
	// recent holds the last task that waited, and those since.
	recent := make([]int, 0, 8)
	unfinished := None
	for _, index := range tasks {
		task := &s.Tasks[index]
		if !task.Parallel {
			waitsFor := recent
			if task.Optional { // several may follow the same tasks, and must not cost an edge for each pair
				waitsFor = recent[max(0, len(recent)-1):]
			}
			for _, earlier := range waitsFor {
				s.follow(index, earlier)
			}
			if unfinished != None && !task.Done() && !slices.Contains(waitsFor, unfinished) {
				s.follow(index, unfinished)
			}
		}
		if task.Optional {
			continue
		}
		if !task.Parallel {
			recent = recent[:0]
		}
		recent = append(recent, index)
		if !task.Done() {
			unfinished = index
		}
	}
}
