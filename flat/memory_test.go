package flat

import (
	"math"
	"reflect"
	"testing"
)

// footprint returns the bytes of all the kernel's slices, spare capacity included.
func footprint(k *Kernel) int { return bytesIn(reflect.ValueOf(k).Elem()) }

func bytesIn(v reflect.Value) (total int) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			total += bytesIn(v.Field(i))
		}
	case reflect.Slice:
		total = v.Cap() * int(v.Type().Elem().Size())
		if v.Type() == reflect.TypeFor[[]assignment]() { // no other items have slices
			for i := range v.Len() {
				total += bytesIn(v.Index(i))
			}
		}
	}
	return total
}

// allowance is the footprint that calls may lead to. A call that has a clause weighs
// stride more than the literals of the clause and its witness, and the others weigh nothing.
func allowance(weight, largestLoaded, workers int) int {
	return 64*MaxWorkers + (96+8*workers)*(weight+largestLoaded)
}

func TestFarArgumentsTakeLittleMemory(t *testing.T) {
	const calls = 100
	for name, call := range map[string]func(*Kernel){
		"slot of a lemma":             func(k *Kernel) { k.Lemma(NoSlot-1, lits(2), nil, nil, nil, nil) },
		"variable of a lemma":         func(k *Kernel) { k.Lemma(1, []Lit{math.MaxInt32}, nil, nil, nil, nil) },
		"variable that is mapped":     func(k *Kernel) { k.Lemma(1, lits(2), witness{{math.MaxInt32, True}}, nil, nil, nil) },
		"variable that is an image":   func(k *Kernel) { k.Lemma(1, lits(2), witness{{LitOf(2), math.MaxInt32}}, nil, nil, nil) },
		"candidate":                   func(k *Kernel) { k.Lemma(1, lits(2), nil, nil, nil, [][]Slot{{NoSlot - 1}}) },
		"slot of a staged lemma":      func(k *Kernel) { k.Stage(NoSlot-1, lits(2)) },
		"variable of a staged lemma":  func(k *Kernel) { k.Stage(1, []Lit{math.MaxInt32}) },
		"slot of an input":            func(k *Kernel) { k.Input(NoSlot-1, lits(2)) },
		"variable of an input":        func(k *Kernel) { k.Input(1, []Lit{math.MaxInt32}) },
		"variable of a core":          func(k *Kernel) { k.Implies([]Lit{math.MaxInt32}, nil) },
		"variable that may be barred": func(k *Kernel) { k.IsBarred(math.MaxInt32) },
		"hint":                        func(k *Kernel) { k.Lemma(1, lits(2), nil, []Slot{NoSlot - 1}, nil, nil) },
		"deleted slot":                func(k *Kernel) { k.Delete(NoSlot - 1) },
	} {
		k := kernelOf(lits(1))
		k.Lemma(1, lits(-1), nil, nil, nil, nil) // from now on it counts occurrences
		for i := range calls {
			if call(k); footprint(k) > allowance((i+3)*(stride+1), 1, 0) {
				t.Fatalf("%s: %d bytes after %d calls", name, footprint(k), i+1)
			}
		}
	}
}

// A slot or a variable is too far only if it is more than a stride past the last.
func TestEachCallGoesOneStride(t *testing.T) {
	for _, c := range []struct {
		slot     Slot
		variable int32
		calls    int
	}{
		{stride, 1, 1}, {stride + 1, 1, 2}, {10 * stride, 1, 10},
		{1, 1 + (stride + 1), 1}, {1, 2 + (stride + 1), 2}, {1, 1 + 10*(stride+1), 10},
	} {
		k := kernelOf(lits(1))
		for call := 1; call <= c.calls; call++ {
			want := TooFar
			if call == c.calls {
				want = Accepted
			}
			if got, _ := k.Lemma(c.slot, lits(c.variable), nil, []Slot{0}, nil, nil); got != want {
				t.Errorf("slot %d, variable %d: call %d has outcome %d, want %d", c.slot, c.variable, call, got, want)
			}
		}
	}
}

func TestStreamTakesConstantMemory(t *testing.T) {
	const slots = 50
	long := upTo(30)
	for name, add := range map[string]func(*Kernel, Slot) bool{
		"one by one": func(k *Kernel, slot Slot) bool {
			outcome, _ := k.Lemma(slot, long, nil, []Slot{0}, nil, nil)
			return outcome == Accepted
		},
		"by a witness": func(k *Kernel, slot Slot) bool {
			outcome, _ := k.Lemma(slot, long, trues(2, 3), nil, nil, nil)
			return outcome == Accepted
		},
		"as inputs and cores": func(k *Kernel, slot Slot) bool {
			taken := k.Input(slot, long)
			outcome, _ := k.Implies(long, []Slot{slot})
			return taken == Accepted && outcome == Accepted
		},
		"in batches": func(k *Kernel, slot Slot) bool {
			k.Delete(slot)
			k.Stage(slot, long)
			k.Confirm(0, 0, []Slot{0})
			return k.Commit() == 1
		},
	} {
		k, early := kernelOf(lits(1)), 0
		for i := range 200 * slots {
			if !add(k, Slot(1+i%slots)) {
				t.Fatalf("%s: lemma %d was refused", name, i)
			}
			if i == 10*slots {
				early = footprint(k)
			}
		}
		if footprint(k) != early {
			t.Errorf("%s: %d bytes grew to %d", name, early, footprint(k))
		}
	}
}

// A variable has two stamps. From the first lemma that is not RUP, it also has two counts, an image and a bar.
func TestSkippedVariablesTakeFewBytes(t *testing.T) {
	const variables, slack = 1 << 20, 1 << 16
	k := kernelOf(lits(1, variables))
	for _, c := range []struct {
		lemma []Lit
		hints []Slot
		bytes int
	}{{lits(1, variables), []Slot{0}, 2 * 2}, {lits(2), nil, 2*2 + 2*8 + 4 + 1}} {
		if outcome, _ := k.Lemma(1, c.lemma, nil, c.hints, nil, nil); outcome != Accepted {
			t.Fatalf("%v: outcome %d", c.lemma, outcome)
		}
		if got := footprint(k); got > c.bytes*variables+slack {
			t.Errorf("after %v: %d bytes, want %d for each of %d variables", c.lemma, got, c.bytes, variables)
		}
	}
}
