package tasklist

import (
	"path"
	"slices"
)

// dropFinished serves [sdk.ContentOpenTasks]. In a project under way most tasks are
// finished, and their nodes and edges would be most of the graph.
func dropFinished(specs []Spec) {
	// named holds the ids that an edge from outside the lists, or a diagnostic, may mean, by their spec.
	named := map[string][]string{}
	name := func(id string) {
		if spec := path.Dir(id); spec != "." {
			named[spec] = append(named[spec], id)
		}
	}
	for i := range specs {
		for _, edge := range specs[i].Edges {
			name(edge.From)
			name(edge.To)
		}
		for _, problem := range specs[i].Diagnostics {
			name(problem.Node)
		}
	}
	var places []int32
	for i := range specs {
		spec := &specs[i]
		places = spec.placeNeeded(places, named[spec.Node.ID])
		spec.keep(places)
	}
}

// placeNeeded gives the number that each vertex will have, or [None]. Needed is what is
// unfinished, what that waits for, and whatever a stated edge or a family of tasks holds.
func (s *Spec) placeNeeded(places []int32, named []string) []int32 {
	const needed = 1
	places = append(places[:0], make([]int32, len(s.Tasks)+len(s.stages))...)
	slices.Sort(named)
	isNamed := func(id string) bool {
		_, found := slices.BinarySearch(named, id)
		return found
	}
	for i := range s.Tasks {
		if task := &s.Tasks[i]; !task.Done() || task.Parent >= 0 || task.hasParts || isNamed(task.id) {
			places[i] = needed
		}
	}
	for i, stage := range s.stages {
		if !stage.done || isNamed(stage.id) {
			places[len(s.Tasks)+i] = needed
		}
	}
	for _, link := range s.links {
		if link.kind == stated || link.kind == implied && !s.isDone(int(link.from)) {
			places[link.from], places[link.to] = needed, needed
		}
	}
	count := int32(0)
	for vertex, mark := range places {
		places[vertex] = None
		if mark == needed {
			places[vertex], count = count, count+1
		}
	}
	return places
}

// keep moves each vertex to its place, and drops those that have none.
func (s *Spec) keep(places []int32) {
	tasks, stages, links := s.Tasks[:0], s.stages[:0], s.links[:0]
	for i := range s.Tasks {
		if task := &s.Tasks[i]; places[i] != None {
			if task.Parent >= 0 {
				task.Parent = int(places[task.Parent])
			}
			tasks = append(tasks, *task)
		}
	}
	for i, stage := range s.stages {
		if places[len(s.Tasks)+i] != None {
			stages = append(stages, stage)
		}
	}
	for _, link := range s.links {
		if link.from, link.to = places[link.from], places[link.to]; link.from != None && link.to != None {
			links = append(links, link)
		}
	}
	s.Tasks, s.stages, s.links = tasks, stages, links
}
