package slicing

import "math"

const unbounded = math.MaxInt / 2

// A network finds a minimum cut by Dinic's algorithm.
type network struct {
	pages  [][]pipe // so that growing never copies more than a page
	from   [][]int  // by vertex: its edges. Edge 2i runs along pipe i, and edge 2i+1 against it.
	levels []int    // by vertex: 1 + its distance from the source, or 0
	tried  []int    // by vertex: how many of its edges lead nowhere at these levels
}

const pageSize = 1 << 12

// A pipe is two edges. Each has the vertex that it leads to, and the capacity that it has left.
type pipe struct {
	to       [2]int32
	capacity [2]int
}

func (n *network) connect(from, to, capacity int) {
	if len(n.pages) == 0 {
		n.pages = append(n.pages, nil)
	} else if len(n.pages[len(n.pages)-1]) == pageSize {
		n.pages = append(n.pages, make([]pipe, 0, pageSize))
	}
	last := len(n.pages) - 1
	edge := 2 * (last*pageSize + len(n.pages[last]))
	n.from[from], n.from[to] = append(n.from[from], edge), append(n.from[to], edge+1)
	n.pages[last] = append(n.pages[last], pipe{[2]int32{int32(to), int32(from)}, [2]int{capacity, 0}})
}

func (n *network) edge(i int) (to int, capacity *int) {
	p := &n.pages[i/2/pageSize][i/2%pageSize]
	return int(p.to[i&1]), &p.capacity[i&1]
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
			if to, capacity := n.edge(i); *capacity > 0 && n.levels[to] == 0 {
				n.levels[to], queue = n.levels[queue[0]]+1, append(queue, to)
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
		if to, capacity := n.edge(i); *capacity > 0 && n.levels[to] == n.levels[vertex]+1 {
			if sent := n.augment(to, sink, min(most, *capacity)); sent > 0 {
				_, back := n.edge(i ^ 1)
				*capacity -= sent
				*back += sent
				return sent
			}
		}
	}
	return 0
}
