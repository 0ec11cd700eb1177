package cdcl

import "math"

// An order is the VSIDS heap: the variable that was most active in recent conflicts comes
// first.
type order struct {
	heap      []int32
	places    []int32 // by variable: 1 + its index in the heap, or 0
	excluded  []bool  // by variable: it is not to be decided
	activity  []float64
	increment float64
}

func (o *order) add(v int32) {
	o.places, o.excluded, o.activity = append(o.places, 0), append(o.excluded, false), append(o.activity, 0)
	if o.increment = max(o.increment, 1); v > 0 {
		o.push(v)
	}
}

func (o *order) push(v int32) {
	if o.places[v] == 0 && !o.excluded[v] {
		o.heap = append(o.heap, v)
		o.siftUp(v, len(o.heap)-1)
	}
}

func (o *order) put(v int32, i int) { o.heap[i], o.places[v] = v, int32(i+1) }

func (o *order) siftUp(v int32, i int) {
	for ; i > 0 && o.activity[o.heap[(i-1)/2]] < o.activity[v]; i = (i - 1) / 2 {
		o.put(o.heap[(i-1)/2], i)
	}
	o.put(v, i)
}

func (o *order) pop() int32 {
	top, v, i := o.heap[0], o.heap[len(o.heap)-1], 0
	for size := len(o.heap) - 1; 2*i+1 < size; {
		child := 2*i + 1
		if child+1 < size && o.activity[o.heap[child+1]] > o.activity[o.heap[child]] {
			child++
		}
		if o.activity[o.heap[child]] <= o.activity[v] {
			break
		}
		o.put(o.heap[child], i)
		i = child
	}
	o.put(v, i)
	o.heap, o.places[top] = o.heap[:len(o.heap)-1], 0
	return top
}

func (o *order) bump(v int32) {
	if o.activity[v] += o.increment; o.places[v] != 0 {
		o.siftUp(v, int(o.places[v]-1))
	}
}

func (o *order) decay(stable bool) {
	const ceiling = 1e100
	factor := 0.9
	if stable {
		factor = 0.95
	}
	if o.increment /= factor; o.increment > ceiling {
		for v := range o.activity {
			o.activity[v] /= ceiling
		}
		o.increment /= ceiling
	}
}

// phases choose the value of a decision. That is the variable's saved phase or, in stable
// mode, its target phase: its value on the longest conflict-free trail.
type phases struct {
	saved, target []lit // by variable; 0 if it has none
	best          int   // the length of that trail
}

func (p *phases) pick(v int32, stable bool) lit {
	switch {
	case stable && p.target[v] != 0:
		return p.target[v]
	case p.saved[v] != 0:
		return p.saved[v]
	}
	return lit(2 * v).Not()
}

func (p *phases) updateTarget(trail []lit, stable bool) {
	if stable && len(trail) > p.best {
		p.best = len(trail)
		for _, l := range trail {
			p.target[l>>1] = l
		}
	}
}

// A schedule times restarts and clause database reductions. It alternates between two
// modes. Focused mode restarts whenever the glue of recent learnt clauses rises, which
// suits unsatisfiable formulas. Stable mode rarely restarts, which suits satisfiable ones.
type schedule struct {
	conflicts           int64
	stable              bool
	switches, modeStart int64
	recentGlue, glue    float64 // moving averages
	lastRestart         int64
	reductions          int64
	lastReduction       int64
}

// noteConflict updates the averages, and reports whether the mode has switched.
func (s *schedule) noteConflict(glue int) bool {
	s.conflicts++
	s.recentGlue += (float64(glue) - s.recentGlue) / float64(min(s.conflicts, 32))
	s.glue += (float64(glue) - s.glue) / float64(min(s.conflicts, 1<<14))
	length := 2000 * (1 + s.switches/2)
	if s.stable {
		length /= 2
	}
	if s.conflicts-s.modeStart < length {
		return false
	}
	s.stable, s.switches, s.modeStart = !s.stable, s.switches+1, s.conflicts
	return true
}

func (s *schedule) restartDue() bool {
	since := s.conflicts - s.lastRestart
	if s.stable && since < 512 || !s.stable && (since < 4 || s.recentGlue < 1.1*s.glue) {
		return false
	}
	s.lastRestart = s.conflicts
	return true
}

func (s *schedule) reduceDue() bool {
	if float64(s.conflicts-s.lastReduction) < 800*math.Sqrt(float64(s.reductions+1)) {
		return false
	}
	s.reductions, s.lastReduction = s.reductions+1, s.conflicts
	return true
}
