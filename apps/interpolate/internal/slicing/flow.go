package slicing

import "math"

const unbounded = math.MaxInt32

// A network finds a minimum cut by Dinic's algorithm. A proof gives it several edges
// for each hint, so they are small, and those from one vertex lie side by side.
type network struct {
	from   [][]edge // by vertex
	levels []int32  // by vertex: 1 + its distance from the source, or 0
	tried  []int32  // by vertex: how many of its edges lead nowhere at these levels
}

type edge struct {
	to       int32
	back     int32 // the place of the opposite edge among those from that vertex
	capacity int32 // what is left of it
}

// newNetwork calls describe twice: to count the edges, and then to make them.
func newNetwork(vertices int, describe func(connect func(from, to, capacity int))) *network {
	degrees := make([]int32, vertices)
	describe(func(from, to, _ int) { degrees[from]++; degrees[to]++ })
	n := &network{from: make([][]edge, vertices), levels: make([]int32, vertices), tried: make([]int32, vertices)}
	for vertex, degree := range degrees {
		n.from[vertex] = make([]edge, 0, degree)
	}
	describe(func(from, to, capacity int) {
		n.from[from] = append(n.from[from], edge{int32(to), int32(len(n.from[to])), int32(capacity)})
		n.from[to] = append(n.from[to], edge{int32(from), int32(len(n.from[from]) - 1), 0})
	})
	return n
}

// cut finds a minimum cut, by sending as much as it can from the source to the sink.
func (n *network) cut(source, sink int32) {
	for n.assignLevels(source); n.levels[sink] > 0; n.assignLevels(source) {
		clear(n.tried)
		for n.augment(source, sink, unbounded) > 0 {
		}
	}
}

// onSourceSide reports which side of that cut a vertex is on.
func (n *network) onSourceSide(vertex int) bool { return n.levels[vertex] > 0 }

func (n *network) assignLevels(source int32) {
	clear(n.levels)
	n.levels[source] = 1
	for queue := []int32{source}; len(queue) > 0; queue = queue[1:] {
		for _, e := range n.from[queue[0]] {
			if e.capacity > 0 && n.levels[e.to] == 0 {
				n.levels[e.to], queue = n.levels[queue[0]]+1, append(queue, e.to)
			}
		}
	}
}

// augment sends what it can, up to most, along one shortest path.
func (n *network) augment(vertex, sink, most int32) int32 {
	if vertex == sink {
		return most
	}
	for edges := n.from[vertex]; int(n.tried[vertex]) < len(edges); n.tried[vertex]++ {
		if e := &edges[n.tried[vertex]]; e.capacity > 0 && n.levels[e.to] == n.levels[vertex]+1 {
			if sent := n.augment(e.to, sink, min(most, e.capacity)); sent > 0 {
				e.capacity -= sent
				n.from[e.to][e.back].capacity += sent
				return sent
			}
		}
	}
	return 0
}
