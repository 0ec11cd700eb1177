//go:build provers

package translate

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/lratify/lratify/proofs/internal/translate/testdata/corners/flat"
	"github.com/lratify/lratify/proofs/internal/translate/testdata/corners/spec"
)

func TestFlatCornersAgree(t *testing.T) {
	t.Parallel()
	const runs = 160
	pkg := load(t, "testdata/corners/flat")
	methods := slices.Collect(reflect.TypeFor[*flat.Machine]().Methods())
	counts, least := tally{}, tally{"panic": runs / 6}
	// Whether Go panics here depends on the capacity.
	claims := []claim{{"Machine_cut Machine_zero 1", "Stuck"}}
	for seed := range uint64(runs) {
		r, tr := rand.New(rand.NewPCG(seed, 2)), newTrace(pkg, new(flat.Machine))
		tr.call("Grow", int8(2))
		tr.call("Fill", byte(1), []flat.Word{1, 2})
		tr.call("Renew", byte(1))
		tr.call("Copy", int8(seed), flat.Word(seed))
		tr.call("Double")
		for range 12 {
			method := pick(r, methods...)
			_, returned := tr.call(method.Name, arbitraryArgs(r, slices.Collect(method.Type.Ins())[1:])...)
			counts.note(method.Name, returned)
		}
		counts.note("panic", tr.panicked != "")
		claims = append(claims, tr.claims()...)
	}
	for _, method := range methods {
		least[method.Name] = 15
	}
	counts.want(t, least)
	coq.check(t, pkg, claims)
}

func TestSpecCornersAgree(t *testing.T) {
	t.Parallel()
	r := rand.New(rand.NewPCG(0, 3))
	var samples []sample
	for range 60 {
		for _, f := range []any{spec.Wrap, spec.Compare, spec.Join, spec.Rotate, spec.Drain, spec.Select, spec.Build} {
			samples = append(samples, evaluate(f, arbitraryArgs(r, slices.Collect(reflect.TypeOf(f).Ins()))...))
		}
	}
	checkInBothProvers(t, load(t, "testdata/corners/spec"), samples)
}

func arbitraryArgs(r *rand.Rand, params []reflect.Type) []any {
	return each(params, func(typ reflect.Type) any { return arbitrary(r, typ).Interface() })
}

// arbitrary returns a value of the type. Most integers are near 0 or a limit.
func arbitrary(r *rand.Rand, typ reflect.Type) reflect.Value {
	v := reflect.New(typ).Elem()
	switch typ.Kind() {
	case reflect.Bool:
		v.SetBool(r.IntN(2) == 0)
	case reflect.Slice:
		for range r.IntN(4) {
			v = reflect.Append(v, arbitrary(r, typ.Elem()))
		}
	case reflect.Struct:
		for _, field := range v.Fields() {
			field.Set(arbitrary(r, field.Type()))
		}
	default:
		least := int64(math.MinInt64) >> (64 - typ.Bits())
		v = reflect.ValueOf(pick(r, r.Int64N(4), r.Int64N(6)-2, least, least+r.Int64N(4)-2, int64(r.Uint64()))).Convert(typ)
	}
	return v
}
