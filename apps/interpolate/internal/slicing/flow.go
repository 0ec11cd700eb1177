package slicing

import "math"

const unbounded = math.MaxInt / 2

// A network finds a minimum cut by Dinic's algorithm.
type network struct {
	edges  []edge  // edge i^1 runs against edge i
	from   [][]int // by vertex
	levels []int   // by vertex: 1 + its distance from the source, or 0
	tried  []int   // by vertex: how many of its edges lead nowhere at these levels
}

type edge struct{ to, capacity int }

func (n *network) connect(from, to, capacity int) {
	n.from[from], n.from[to] = append(n.from[from], len(n.edges)), append(n.from[to], len(n.edges)+1)
	n.edges = append(n.edges, edge{to, capacity}, edge{from, 0})
}

// cut finds a minimum cut, by sending as much as it can from the source to the sink.
func (n *network) cut(source, sink int) {
	n.levels, n.tried = make([]int, len(n.from)), make([]int, len(n.from))
	for n.assignLevels(source); n.levels[sink] > 0; n.assignLevels(source) {
		clear(n.tried)
		for n.augment(source, sink, unbounded) > 0 {
		}
	}
}

// onSourceSide reports which side of that cut a vertex is on.
func (n *network) onSourceSide(vertex int) bool { return n.levels[vertex] > 0 }

func (n *network) assignLevels(source int) {
	clear(n.levels)
	n.levels[source] = 1
	for queue := []int{source}; len(queue) > 0; queue = queue[1:] {
		for _, i := range n.from[queue[0]] {
			if e := n.edges[i]; e.capacity > 0 && n.levels[e.to] == 0 {
				n.levels[e.to], queue = n.levels[queue[0]]+1, append(queue, e.to)
			}
		}
	}
}

// augment sends what it can, up to most, along one shortest path.
func (n *network) augment(vertex, sink, most int) int {
	if vertex == sink {
		return most
	}
	for ; n.tried[vertex] < len(n.from[vertex]); n.tried[vertex]++ {
		i := n.from[vertex][n.tried[vertex]]
		if e := n.edges[i]; e.capacity > 0 && n.levels[e.to] == n.levels[vertex]+1 {
			if sent := n.augment(e.to, sink, min(most, e.capacity)); sent > 0 {
				n.edges[i].capacity -= sent
				n.edges[i^1].capacity += sent
				return sent
			}
		}
	}
	return 0
}
