package digraph

import (
	"cmp"
	"container/heap"
	"slices"
)

// weighted is a graph whose adjacency arrays hold indexes of edges.
type weighted struct {
	edges             []Edge
	weights           []int
	leaving, arriving *Graph
}

// order ranks the vertices so that little weight points backwards: the greedy
// method of Eades, Lin and Smyth, then moves of single vertices.
func (w weighted) order() []int32 {
	const mostPasses = 4
	const mostEdgeVisits = 400_000
	sequence := w.greedySequence()
	for range min(mostPasses, mostEdgeVisits/max(len(w.edges), 1)) {
		if !w.sift(sequence) {
			break
		}
	}
	rank := make([]int32, len(sequence))
	for position, vertex := range sequence {
		rank[vertex] = int32(position)
	}
	return rank
}

func (w weighted) greedySequence() []int32 {
	count := w.leaving.Len()
	queue := &greedyQueue{out: make([]int, count), in: make([]int, count), place: make([]int, count)}
	for vertex := range count {
		for _, index := range w.leaving.Successors(vertex) {
			queue.out[vertex] += w.weights[index]
			queue.in[w.edges[index].To] += w.weights[index]
		}
		queue.place[vertex] = int(vertex)
		queue.vertices = append(queue.vertices, vertex)
	}
	heap.Init(queue)
	sequence := make([]int32, count)
	front := 0
	back := len(sequence) - 1
	for queue.Len() > 0 {
		vertex := queue.vertices[0]
		heap.Pop(queue)
		if queue.out[vertex] == 0 {
			sequence[back] = vertex
			back--
		} else {
			sequence[front] = vertex
			front++
		}
		for _, index := range w.leaving.Successors(vertex) {
			queue.reduce(queue.in, w.edges[index].To, w.weights[index])
		}
		for _, index := range w.arriving.Successors(vertex) {
			queue.reduce(queue.out, w.edges[index].From, w.weights[index])
		}
	}
	return sequence
}

// sift moves each vertex to its best place among its neighbours, and reports
// whether any moved.
func (w weighted) sift(sequence []int32) (moved bool) {
	type neighbour struct {
		position float64
		// costOfPassing is the backward weight gained by moving past it.
		costOfPassing int
	}
	position := make([]float64, len(sequence))
	for i, vertex := range sequence {
		position[vertex] = float64(i)
	}
	var around []neighbour
	for _, vertex := range sequence {
		around = around[:0]
		for _, index := range w.leaving.Successors(vertex) {
			around = append(around, neighbour{position[w.edges[index].To], w.weights[index]})
		}
		for _, index := range w.arriving.Successors(vertex) {
			around = append(around, neighbour{position[w.edges[index].From], -w.weights[index]})
		}
		slices.SortFunc(around, func(a, b neighbour) int { return cmp.Compare(a.position, b.position) })
		cost := 0
		current := 0
		best := 0
		bestPosition := -1.0
		for i, passed := range around {
			cost += passed.costOfPassing
			if passed.position < position[vertex] {
				current = cost
			}
			next := passed.position + 1
			if i+1 < len(around) {
				next = min(next, around[i+1].position)
			}
			if cost < best && next > passed.position {
				best = cost
				bestPosition = (passed.position + next) / 2
			}
		}
		if best < current {
			position[vertex] = bestPosition
			moved = true
		}
	}
	slices.SortFunc(sequence, func(a, b int32) int { return cmp.Or(cmp.Compare(position[a], position[b]), cmp.Compare(a, b)) })
	return moved
}

// greedyQueue yields sinks and sources first, then the vertex whose leaving
// weight most exceeds its arriving weight.
type greedyQueue struct {
	vertices []int32
	out, in  []int
	// place is each vertex's index in vertices, or -1 once it has left.
	place []int
}

func (q *greedyQueue) reduce(weights []int, vertex int32, by int) {
	if q.place[vertex] >= 0 {
		weights[vertex] -= by
		heap.Fix(q, q.place[vertex])
	}
}

func (q *greedyQueue) Len() int { return len(q.vertices) }

func (q *greedyQueue) Less(i, j int) bool {
	a := q.vertices[i]
	b := q.vertices[j]
	if q.isSourceOrSink(a) != q.isSourceOrSink(b) {
		return q.isSourceOrSink(a)
	}
	if q.excess(a) != q.excess(b) {
		return q.excess(a) > q.excess(b)
	}
	return a > b // on a tie, later ids may need earlier ones
}

func (q *greedyQueue) isSourceOrSink(vertex int32) bool {
	return q.out[vertex] == 0 || q.in[vertex] == 0
}

func (q *greedyQueue) excess(vertex int32) int { return q.out[vertex] - q.in[vertex] }

func (q *greedyQueue) Swap(i, j int) {
	q.vertices[i], q.vertices[j] = q.vertices[j], q.vertices[i]
	q.place[q.vertices[i]] = i
	q.place[q.vertices[j]] = j
}

func (q *greedyQueue) Push(any) { panic("a greedyQueue only shrinks") }

func (q *greedyQueue) Pop() any {
	last := len(q.vertices) - 1
	q.place[q.vertices[last]] = -1
	q.vertices = q.vertices[:last]
	return nil
}
