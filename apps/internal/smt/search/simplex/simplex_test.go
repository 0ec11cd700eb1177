package simplex_test

import (
	"math/rand/v2"
	"testing"

	"github.com/lratify/lratify/apps/internal/smt/search/rational"
	"github.com/lratify/lratify/apps/internal/smt/search/simplex"
	"github.com/lratify/lratify/flat"
)

// A system is a solver, beside a plain list of what it has been told.
type system struct {
	simplex.Solver
	forms  []simplex.Form // by variable, over the unknowns
	bounds []bound        // by reason
}

type bound struct {
	variable simplex.Var
	side     simplex.Side
	value    simplex.Value
	mark     int // from before it
}

func newSystem(unknowns int, integer bool) *system {
	s := new(system)
	for range unknowns {
		s.forms = append(s.forms, simplex.Form{{Var: s.NewUnknown(integer), Coefficient: rational.Int(1)}})
	}
	return s
}

func (s *system) addSlack(coefficients ...int64) simplex.Var {
	var form simplex.Form
	for x, c := range coefficients {
		form = simplex.AddMultiple(nil, form, rational.Int(c), s.forms[x])
	}
	s.forms = append(s.forms, form)
	return s.NewSlack(form)
}

func (s *system) assert(x simplex.Var, side simplex.Side, value simplex.Value) bool {
	s.bounds = append(s.bounds, bound{x, side, value, s.Mark()})
	return !s.Tightens(x, side, &value) || s.Assert(x, side, &value, flat.Lit(len(s.bounds)-1))
}

func (s *system) undo(kept int) {
	s.Undo(s.bounds[kept].mark)
	s.bounds = s.bounds[:kept]
}

func times(factor rational.Rat, v simplex.Value) simplex.Value {
	return simplex.Value{Real: factor.Mul(v.Real), Delta: factor.Mul(v.Delta)}
}

func (s *system) evaluate(form simplex.Form) (sum simplex.Value) {
	for _, m := range form {
		sum = sum.Add(times(m.Coefficient, *s.Value(m.Var)))
	}
	return sum
}

// confirmValues puts a number for δ, and tries each bound.
func (s *system) confirmValues(t *testing.T) {
	t.Helper()
	delta := s.Concrete()
	for _, b := range s.bounds {
		excess := s.evaluate(s.forms[b.variable]).Sub(b.value)
		if delta.Sign() <= 0 || excess.Real.Add(excess.Delta.Mul(delta)).Sign() == b.side.Sign() {
			t.Fatalf("%v passes its bound %v", s.forms[b.variable], b)
		}
	}
}

// confirmConflict adds up the premises, which must say that 0 is at most a negative number.
func (s *system) confirmConflict(t *testing.T) {
	t.Helper()
	var left simplex.Form
	var right simplex.Value
	for _, p := range s.Conflict {
		b := s.bounds[p.Reason]
		if p.Coefficient.Sign() != b.side.Sign() {
			t.Fatalf("%v has the coefficient %v", b, p.Coefficient)
		}
		left, right = simplex.AddMultiple(nil, left, p.Coefficient, s.forms[b.variable]), right.Add(times(p.Coefficient, b.value))
	}
	if len(left) > 0 || right.Cmp(new(simplex.Value)) >= 0 {
		t.Fatalf("the premises add up to %v ≤ %v", left, right)
	}
}

func whole(n int64) simplex.Value { return simplex.Value{Real: rational.Int(n)} }

// The bounds are all on unknowns and their differences.
func TestImpliedBoundsFollowFromTheirCauses(t *testing.T) {
	random, implied := rand.New(rand.NewPCG(3, 4)), 0
	for range 200 {
		s := newSystem(5, false)
		for range 8 {
			coefficients, first := make([]int64, 5), random.IntN(4)
			coefficients[first], coefficients[first+1+random.IntN(4-first)] = 1, -1
			s.addSlack(coefficients...)
		}
		for range 40 {
			if !s.assert(simplex.Var(random.IntN(len(s.forms))), simplex.Side(random.IntN(2)), whole(random.Int64N(21)-10)) || !s.Check(t.Context()) {
				s.undo(random.IntN(len(s.bounds)))
				continue
			}
			s.Propagate(func(x simplex.Var, side simplex.Side, value *simplex.Value, cause simplex.Cause) {
				implied++
				s.bounds = append(s.bounds, bound{variable: x, side: side.Other(), value: value.Add(whole(int64(side.Sign())))})
				s.Explain(cause, flat.Lit(len(s.bounds)-1), side.Other())
				s.confirmConflict(t)
				s.bounds = s.bounds[:len(s.bounds)-1]
			})
		}
	}
	if implied < 1000 {
		t.Errorf("only %d bounds are implied", implied)
	}
}

// With u = 7x - 3y + z and v = 5y - 11z, the bounds are a small triangle in u and v that has no integer
// point. No unknown is bounded, so branching on those would never end.
func TestDirectionsBeginWithTheBoundedOnes(t *testing.T) {
	s := newSystem(3, true)
	for _, b := range []struct{ u, v, most int64 }{{-3, 1, -1}, {1, -3, -1}, {1, 2, 2}} {
		s.assert(s.addSlack(7*b.u, -3*b.u+5*b.v, b.u-11*b.v), simplex.Upper, whole(b.most))
	}
	if !s.Check(t.Context()) {
		t.Fatal("the triangle is empty")
	}
	line := []int64{4, 11, 5} // along which u and v stay the same
	for i, form := range s.Reduce(0).Directions {
		var slope rational.Rat
		for _, m := range form {
			slope = slope.Add(m.Coefficient.Mul(rational.Int(line[m.Var])))
		}
		if slope.Abs() != rational.Int(int64(i/2)) {
			t.Errorf("direction %d is %v", i, form)
		}
	}
	if _, found := s.SplitFirst(s.Reduce(0).Directions[:2]); !found {
		t.Error("no bounded direction is fractional")
	}
}

// The region is a slab with one integer value across, and is otherwise a wide cone.
func TestRoundInLeavesTheEdgeOfACone(t *testing.T) {
	s := newSystem(3, true)
	slab := s.addSlack(7, -3, 5)
	s.assert(slab, simplex.Lower, whole(1))
	s.assert(slab, simplex.Upper, whole(1))
	s.assert(s.addSlack(11, 13, 0), simplex.Lower, whole(5))
	s.assert(s.addSlack(0, 17, -19), simplex.Upper, whole(-3))
	if !s.Check(t.Context()) || len(s.Fractional()) == 0 {
		t.Fatal("there is no fractional vertex")
	}
	if !s.RoundIn(s.Reduce(0)) || len(s.Fractional()) > 0 {
		t.Fatal("no integer point is found")
	}
	s.confirmValues(t)
}

func TestEachAnswerHoldsAsBoundsComeAndGo(t *testing.T) {
	random, conflicts, pivots := rand.New(rand.NewPCG(1, 2)), 0, int64(0)
	for range 200 {
		unknowns := 1 + random.IntN(6)
		s := newSystem(unknowns, false)
		for range 80 {
			if random.IntN(6) == 0 {
				coefficients := make([]int64, unknowns)
				for i := range coefficients {
					coefficients[i] = random.Int64N(7) - 3
				}
				s.addSlack(coefficients...)
			}
			side, value := simplex.Side(random.IntN(2)), whole(random.Int64N(21)-10)
			value.Delta = rational.Int(int64(-side.Sign() * random.IntN(2)))
			if s.assert(simplex.Var(random.IntN(len(s.forms))), side, value) && s.Check(t.Context()) {
				s.confirmValues(t)
				continue
			}
			conflicts++
			s.confirmConflict(t)
			s.undo(random.IntN(len(s.bounds)))
		}
		pivots += s.Pivots
	}
	if conflicts < 1000 || pivots < 1000 {
		t.Errorf("only %d conflicts and %d pivots", conflicts, pivots)
	}
}
