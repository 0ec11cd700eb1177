package refine_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/lratify/lratify/fast"
	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/scan"
	"github.com/lratify/lratify/refine"
	"github.com/lratify/lratify/spec"
)

// Citing the fact 2 puts a unit clause in the kernel that spec never sees.
func ExampleLockstep() {
	layers, _ := refine.NewLockstep(spec.Formula{{1}, {-1, 2}, {-2, 3, 4}})
	fmt.Println(layers.Add(spec.Clause{3, 4}, spec.Witness{}))
	fmt.Println(refine.FlatToSpec(refine.FastToFlat(layers.Fast()))[3:], len(refine.FastToSpec(layers.Fast())))
	fmt.Println(layers.Add(spec.Clause{-1}, spec.Witness{}))
	fmt.Println(layers.Delete(spec.Clause{1}), layers.Fast().Facts)
	fmt.Println(layers.Add(spec.Clause{-1}, spec.Witness{}))
	// Output:
	// RUP <nil>
	// [[2] [3 4]] 4
	// refused <nil>
	// <nil> []
	// RAT <nil>
}

// The formula is symmetric in 1 and 2, so a solution may as well prefer 2.
func ExampleLockstep_witness() {
	layers, _ := refine.NewLockstep(spec.Formula{{1, 2}, {-1, -2}})
	fmt.Println(layers.Add(spec.Clause{-1, 2}, spec.Witness{}))
	fmt.Println(layers.Add(spec.Clause{-1, 2}, spec.Witness{Mappings: []spec.Mapping{{From: 1, To: 2}, {From: 2, To: 1}}}))
	// Output:
	// refused <nil>
	// SR <nil>
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got error %v, want one with %q", err, text)
	}
}

// An invariant that held of every state would let the other tests pass for nothing.
func TestFastInvariantNoticesDamage(t *testing.T) {
	lit := func(l spec.Literal) flat.Lit { return format.Lits(spec.Clause{l})[0] }
	for want, damage := range map[string]func(*fast.Snapshot){
		"still assigned":      func(s *fast.Snapshot) { s.Leftover = []flat.Lit{lit(3)} },
		"repeats 3":           func(s *fast.Snapshot) { s.Clauses[2] = append(s.Clauses[2], lit(3)) },
		"stray watch on 9":    func(s *fast.Snapshot) { s.Watches[0].Literal = lit(9) },
		"times on its first":  func(s *fast.Snapshot) { s.Watches = s.Watches[1:] },
		"the blocker 9":       func(s *fast.Snapshot) { s.Watches[0].Blocker = lit(9) },
		"not at the front":    func(s *fast.Snapshot) { s.Facts[1].Reason = 0 },
		"no older fact":       func(s *fast.Snapshot) { s.Facts[1].Order = s.Facts[0].Order },
		"not a false clause":  func(s *fast.Snapshot) { s.Conflict = 2 },
		"was not propagated":  func(s *fast.Snapshot) { s.Facts = s.Facts[:1] },
		"is cited as":         func(s *fast.Snapshot) { s.Facts[1].Unit = 0 },
		"or free 2 times":     func(s *fast.Snapshot) { s.Free = []flat.Slot{s.Facts[1].Unit} },
		"or free 0 times":     func(s *fast.Snapshot) { s.Facts[1].Unit = flat.NoSlot },
		"the index lists":     func(s *fast.Snapshot) { s.Index.Entries = s.Index.Entries[1:] },
		"the index counts":    func(s *fast.Snapshot) { s.Index.Count++ },
		"finds no slot":       func(s *fast.Snapshot) { s.Index.Found[0] = flat.NoSlot },
		"listed under":        func(s *fast.Snapshot) { s.Unlisted = nil },
		"the arena holds":     func(s *fast.Snapshot) { s.Arena.Live[0] = flat.NoSlot },
		"dead words, counted": func(s *fast.Snapshot) { s.Arena.Garbage++ },
		"has a false watch": func(s *fast.Snapshot) {
			s.Clauses = append(s.Clauses, []flat.Lit{lit(-1), lit(5), lit(2)})
			slot := flat.Slot(len(s.Clauses) - 1)
			s.Unlisted, s.Arena.Live = append(s.Unlisted, slot), append(s.Arena.Live, slot)
			s.Watches = append(s.Watches,
				fast.Watch{Clause: slot, Literal: lit(-1), Blocker: lit(2)}, fast.Watch{Clause: slot, Literal: lit(5), Blocker: lit(2)})
		},
	} {
		layers, err := refine.NewLockstep(spec.Formula{{1}, {-1, 2}, {-2, 3, 4}})
		if err == nil {
			_, err = layers.Add(spec.Clause{3, 4}, spec.Witness{})
		}
		if err != nil {
			t.Fatal(err)
		}
		state := layers.Fast()
		damage(&state)
		wantError(t, refine.FastInvariant(state), want)
		if err := refine.FastInvariant(layers.Fast()); err != nil {
			t.Errorf("%s: damage to a snapshot reached the engine: %v", want, err)
		}
	}
}

func TestComparisonsNoticeDifferences(t *testing.T) {
	var refuted flat.Kernel
	refuted.Load(nil)
	wantError(t, refine.KernelInvariant(spec.Formula{{1}}, &refuted), "[1] solves the formula")
	wantError(t, refine.SpecInvariant(spec.Formula{{1}}, spec.Formula{{1}, {-1}}), "nothing solves")
	wantError(t, refine.ScanInvariant(scan.Snapshot{Assigned: []flat.Lit{2}}), "still assigned")
	wantError(t, refine.ScanInvariant(scan.Snapshot{Clauses: [][]flat.Lit{nil}}), "0 times")
	wantError(t, refine.ScanInvariant(scan.Snapshot{Free: []flat.Slot{0}}), "does not exist")
	wantError(t, refine.SameSlots(refine.Flat{{2}}, refine.Flat{{2}, {5}}), "slot 1 holds [], not [-2]")
	wantError(t, refine.SameClauses(spec.Formula{{1, 2}, {2, 1}}, spec.Formula{{1, 2}}), "[1 2] is live")
	wantError(t, refine.SameClauses(spec.Formula{{2}}, spec.Formula{{2}, {1}}), "[1] is missing")
}

func TestOnlyAFailingImageMayBeBlamed(t *testing.T) {
	formula, lemma := spec.Formula{{1, 3}, {2, 3}, {1, 4}, {-1, 5}, {5, 6}}, spec.Clause{7}
	witness := spec.Witness{True: spec.Assignment{5}, Mappings: swap(1, 2)}
	blamed := filter(append(formula, lemma, spec.Clause{1, 6}), func(c spec.Clause) bool { return refine.ImageFails(formula, lemma, witness, c) })
	if err := refine.SameClauses(blamed, spec.Formula{{1, 4}, lemma}); err != nil {
		t.Error(err)
	}
}

func TestEmptyClauseEndsLockstep(t *testing.T) {
	layers, err := refine.NewLockstep(spec.Formula{{1}, {-1}})
	if err == nil {
		_, err = layers.Add(nil, spec.Witness{})
	}
	if err != nil {
		t.Fatal(err)
	}
	_, loading := refine.NewLockstep(spec.Formula{{}})
	_, adding := layers.Add(spec.Clause{1}, spec.Witness{})
	_, _, propagating := layers.Propagate(nil)
	for i, err := range []error{loading, adding, propagating, layers.Delete(spec.Clause{1})} {
		if !errors.Is(err, refine.ErrEnded) {
			t.Errorf("call %d: got %v, want ErrEnded", i, err)
		}
	}
}
