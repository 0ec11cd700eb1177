package spec_test

import (
	"fmt"
	"math"
	"reflect"
	"testing"

	"github.com/lratify/lratify/spec"
)

var example = spec.Formula{
	{1, 2, -3}, {-1, -2, 3}, {2, 3, -4}, {-2, -3, 4},
	{1, 3, 4}, {-1, -3, -4}, {1, -2, -4}, {-1, 2, 4},
}

func add(literals ...spec.Literal) spec.Step { return spec.Step{Clause: literals} }
func del(literals ...spec.Literal) spec.Step { return spec.Step{Delete: true, Clause: literals} }

func ExampleRefutation() {
	formula := spec.Formula{{1, 2}, {1, -2}, {-1, 2}, {-1, -2}}
	fmt.Println(spec.Refutation(formula, spec.Proof{{Clause: spec.Clause{1}}, {Clause: spec.Clause{}}}))
	fmt.Println(spec.Refutation(formula, spec.Proof{{Clause: spec.Clause{}}}))
	// Output:
	// true
	// false
}

func TestRefutation(t *testing.T) {
	for _, c := range []struct {
		name    string
		formula spec.Formula
		proof   spec.Proof
		want    bool
	}{
		{"RUP", example, spec.Proof{add(-1, 2), add(-1), add(2), add()}, true},
		{"RAT", example, spec.Proof{add(-1), add(2), add()}, true},
		{"deletions", example, spec.Proof{add(-1), del(3, -2, -1), del(7), add(2), add()}, true},
		{"needed clause deleted", example, spec.Proof{add(-1), del(4, 3, 1), add(2), add()}, false},
		{"no empty clause", example, spec.Proof{add(-1), add(2)}, false},
		{"early empty clause", example, spec.Proof{add(), add(-1), add(2), add()}, false},
		{"steps after the empty clause", example, spec.Proof{add(-1), add(2), add(), add(0)}, true},
		{"deleting the empty clause adds nothing", example, spec.Proof{del()}, false},
		{"empty clause in the formula", spec.Formula{{1}, {}}, nil, true},
		{"unit as RAT candidate", spec.Formula{{1}}, spec.Proof{add(-1), add()}, false},
		{"lemma as RAT candidate", spec.Formula{{1}}, spec.Proof{add(2), add(-2), add()}, false},
		{"0 is its own negation", spec.Formula{{1}}, spec.Proof{add(0), add()}, false},
		{"so is the least int32", spec.Formula{{1}}, spec.Proof{add(math.MinInt32), add()}, false},
		{"repeated literal is a unit", spec.Formula{{1, 1}, {-1, -1}}, spec.Proof{add()}, true},
		{"tautology is no unit", spec.Formula{{1, -1}, {-1, 2}, {-1, -2}}, spec.Proof{add()}, false},
	} {
		if got := spec.Refutation(c.formula, c.proof); got != c.want {
			t.Errorf("%s: got %v", c.name, got)
		}
	}
}

func TestOnlyTheFirstLiteralIsAPivot(t *testing.T) {
	formula := spec.Formula{{-1, 3}}
	if spec.Redundant(formula, spec.Clause{1, 2}, spec.Witness{}) || !spec.Redundant(formula, spec.Clause{2, 1}, spec.Witness{}) {
		t.Error("want (1 2) refused and (2 1) allowed")
	}
}

func TestPropagateNeedsARoundForEachClause(t *testing.T) {
	got := spec.Propagate(spec.Formula{{-3, 4}, {-2, 3}, {-1, 2}, {1}}, nil)
	if want := (spec.Assignment{1, 2, 3, 4}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestWithoutRemovesOneCopy(t *testing.T) {
	got := spec.Without(spec.Formula{{1}, {1, 2, 3}, {1, 2}, {2, 1}}, spec.Clause{2, 1, 2})
	if want := (spec.Formula{{1}, {1, 2, 3}, {2, 1}}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSolution(t *testing.T) {
	formula := spec.Formula{{1, 2}, {-1, 3}}
	for _, c := range []struct {
		assignment spec.Assignment
		want       bool
	}{{spec.Assignment{1, 3}, true}, {spec.Assignment{1}, false}, {spec.Assignment{1, -1}, false}} {
		if got := spec.Solution(formula, c.assignment); got != c.want {
			t.Errorf("%v: got %v", c.assignment, got)
		}
	}
}
