package refine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/lratify/lratify/fast"
	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/forward"
	"github.com/lratify/lratify/internal/scan"
	"github.com/lratify/lratify/spec"
)

// A Decision is what a layer makes of a lemma.
type Decision uint8

// The decisions.
const (
	Refused Decision = iota
	ByRUP
	ByRAT // this and the next two say that it is not RUP
	ByPR
	BySR
)

func (d Decision) String() string { return [...]string{"refused", "RUP", "RAT", "PR", "SR"}[d] }

// Decide returns spec's decision.
func Decide(formula spec.Formula, lemma spec.Clause, witness spec.Witness) Decision {
	switch {
	case !spec.Redundant(formula, lemma, witness):
		return Refused
	case spec.RUP(formula, lemma):
		return ByRUP
	}
	return ByWitness(witness)
}

// ByWitness returns the decision for a lemma that holds by this witness, which for RAT is empty.
func ByWitness(witness spec.Witness) Decision {
	switch {
	case len(witness.Mappings) > 0:
		return BySR
	case len(witness.True) > 0:
		return ByPR
	}
	return ByRAT
}

// A Lockstep runs spec, the scanning engine and the fast engine side by side,
// each engine with a kernel of its own. After every step it compares their
// answers and live clauses, and checks the engines' invariants.
//
// An error from a method is a bug in a layer, after which the Lockstep is of no
// more use; a lemma that all refuse is no error. The exception is [ErrEnded].
// Literals must be well formed, with variables up to [flat.MaxVariable], and a
// witness must not set or map a variable twice.
type Lockstep struct {
	formula spec.Formula // the live clauses, by definition
	lemmas  int64
	refuted bool

	scan                 *scan.Engine
	fast                 *fast.Forward
	scanLayer, fastLayer layer
}

// A layer is an engine, and the kernel that takes its steps.
type layer struct {
	forward.Driver
	kernel   flat.Kernel
	last     format.Step // the number and position of the latest step
	decision Decision    // that it stands for
	refusal  error       // if the kernel has refused one
}

func (l *layer) take(step *format.Step) {
	l.last, l.refusal = format.Step{Number: step.Number, Position: step.Position}, cmp.Or(l.refusal, Apply(&l.kernel, step))
	if l.decision = ByRUP; step.Kind == format.AddSR {
		l.decision = ByWitness(WitnessToSpec(step.Witness))
	}
}

// Apply gives a step with hints to a kernel, and returns an error if that refuses it.
func Apply(kernel *flat.Kernel, step *format.Step) error {
	for _, slot := range step.Slots {
		kernel.Delete(slot)
	}
	outcome, culprit := flat.Accepted, flat.NoSlot
	switch {
	case step.Adds():
		outcome, culprit = Offer(kernel, step)
	case step.Kind == format.Input:
		outcome = kernel.Input(step.Slot, step.Clause)
	case step.Kind == format.Unsatisfiable:
		outcome, culprit = kernel.Implies(step.Clause, step.Hints)
	}
	if outcome != flat.Accepted {
		return fmt.Errorf("the kernel refuses %v with witness %v, hints %v, own hints %v and cases %v: %s",
			Literals(step.Clause), WitnessToSpec(step.Witness), step.Hints, step.Own, step.Cases, format.Describe(outcome, culprit))
	}
	return nil
}

// Offer gives a lemma to a kernel, again and again until that has made room for it.
func Offer(kernel *flat.Kernel, lemma *format.Step) (flat.Outcome, flat.Slot) {
	for {
		if outcome, culprit := kernel.Lemma(lemma.Slot, lemma.Clause, lemma.Witness, lemma.Hints, lemma.Own, lemma.Cases); outcome != flat.TooFar {
			return outcome, culprit
		}
	}
}

// ErrEnded says that the empty clause is live, so that there is no next step.
var ErrEnded = errors.New("the empty clause ends a proof")

// NewLockstep loads every layer with a formula that has no empty clause.
func NewLockstep(formula spec.Formula) (*Lockstep, error) {
	l := &Lockstep{formula: formula}
	if slices.ContainsFunc(formula, func(clause spec.Clause) bool { return len(clause) == 0 }) {
		return nil, ErrEnded
	}
	l.scan = scan.New(Load(&l.scanLayer.kernel, formula), l.scanLayer.take)
	l.fast = fast.NewForward(Load(&l.fastLayer.kernel, formula), fast.Rules{}, l.fastLayer.take)
	l.scanLayer.Engine, l.fastLayer.Engine = l.scan, l.fast
	return l, l.compare()
}

// Load gives a formula to a new kernel, and returns it as engines take it.
func Load(kernel *flat.Kernel, formula spec.Formula) format.Formula {
	clauses := make([][]flat.Lit, len(formula))
	for i, clause := range formula {
		if clauses[i] = format.Lits(clause); !kernel.Load(clauses[i]) {
			panic("refine: the kernel takes no more clauses")
		}
	}
	return format.FormulaOf(clauses...)
}

// StepOf returns a step as engines take it.
func StepOf(step spec.Step) *format.Step {
	if step.Delete {
		return &format.Step{Kind: format.Delete, Clause: format.Lits(step.Clause)}
	}
	lemma := &format.Step{Kind: format.Add, Clause: format.Lits(step.Clause)}
	for _, l := range format.Lits(step.Witness.True) {
		lemma.Witness = append(lemma.Witness, format.Mapping{From: l, To: format.True})
	}
	for _, m := range step.Witness.Mappings {
		pair := format.Lits(spec.Clause{m.From, m.To})
		lemma.Witness = append(lemma.Witness, format.Mapping{From: pair[0], To: pair[1]})
	}
	return lemma
}

// Formula returns the live clauses, which the caller must not change.
func (l *Lockstep) Formula() spec.Formula { return l.formula }

// Fast returns the state of the fast engine.
func (l *Lockstep) Fast() fast.Snapshot { return l.fast.Snapshot() }

// ObserveFast is [fast.Forward.Observe].
func (l *Lockstep) ObserveFast(clause []format.Lit) (visits []fast.Visit, conflict bool) {
	return l.fast.Observe(clause)
}

// Kernels returns the kernels of the scanning and the fast engine, to be read.
func (l *Lockstep) Kernels() (ofScan, ofFast *flat.Kernel) {
	return &l.scanLayer.kernel, &l.fastLayer.kernel
}

// Refuted reports whether the empty clause has been accepted.
func (l *Lockstep) Refuted() bool { return l.refuted }

// Add offers a lemma to every layer, with a witness that may be empty. If they
// refuse it, the live clauses stay as they were.
func (l *Lockstep) Add(lemma spec.Clause, witness spec.Witness) (Decision, error) {
	if l.refuted {
		return Refused, ErrEnded
	}
	l.lemmas++
	want := Decide(l.formula, lemma, witness)
	if err := cmp.Or(
		in("scan", l.offer(&l.scanLayer, lemma, witness, want)),
		in("fast", l.offer(&l.fastLayer, lemma, witness, want)),
	); err != nil {
		return want, err
	}
	switch {
	case want == Refused:
	case len(lemma) == 0:
		l.refuted = true
	default:
		l.formula = spec.Apply(l.formula, spec.Step{Clause: lemma})
	}
	return want, l.compare()
}

// Delete takes one copy of a clause, if there is any, from every layer.
func (l *Lockstep) Delete(clause spec.Clause) error {
	if l.refuted {
		return ErrEnded
	}
	l.formula = spec.Without(l.formula, clause)
	step := StepOf(spec.Step{Delete: true, Clause: clause})
	l.scanLayer.Apply(step)
	l.fastLayer.Apply(step)
	return l.compare()
}

// offer has an engine decide a lemma, and its kernel confirm the hints.
func (l *Lockstep) offer(to *layer, lemma spec.Clause, witness spec.Witness, want Decision) error {
	step := StepOf(spec.Step{Clause: lemma, Witness: witness})
	step.Position, step.Number = format.Position{Line: l.lemmas}, l.lemmas
	flaw := to.Add(step)
	got := Refused
	if to.last.Number == l.lemmas && to.last.Position == step.Position {
		got = to.decision
	}
	switch {
	case to.refusal != nil:
		return to.refusal
	case got != want || (flaw != nil) != (want == Refused):
		return fmt.Errorf("the decision is %v, with flaw %t; spec's is %v", got, flaw != nil, want)
	case flaw == nil:
		return nil
	case flaw.Lemma.Number != l.lemmas || !slices.Equal(Literals(flaw.Lemma.Clause), lemma) || !slices.Equal(flaw.Lemma.Witness, step.Witness):
		return fmt.Errorf("the flaw names lemma %d %v, with witness %v", flaw.Lemma.Number, Literals(flaw.Lemma.Clause), WitnessToSpec(flaw.Lemma.Witness))
	case len(lemma) > 0 && !ImageFails(l.formula, lemma, witness, Literals(flaw.Candidate)):
		return fmt.Errorf("the flaw blames %v, which is no failing candidate", Literals(flaw.Candidate))
	}
	return nil
}

// ImageFails reports whether a clause shows that a lemma is not redundant: it is live or is the lemma,
// and its image does not follow. There may be several, so layers need not name the same one.
func ImageFails(formula spec.Formula, lemma spec.Clause, witness spec.Witness, clause spec.Clause) bool {
	witness = spec.OrPivot(witness, lemma[0])
	same := func(other spec.Clause) bool { return sameSet(other, clause) }
	return !spec.Satisfied(clause, witness.True) && (same(lemma) || slices.ContainsFunc(formula, same)) &&
		!spec.RUP(formula, slices.Concat(lemma, spec.Image(clause, witness)))
}

// compare checks that each engine is in order, that it stands for what its
// kernel holds, and that this stands for spec's formula.
func (l *Lockstep) compare() error {
	if l.scanLayer.kernel.Refuted() != l.refuted || l.fastLayer.kernel.Refuted() != l.refuted {
		return fmt.Errorf("refuted: spec %t, scan %t, fast %t", l.refuted, l.scanLayer.kernel.Refuted(), l.fastLayer.kernel.Refuted())
	}
	scanState, fastState := l.scan.Snapshot(), l.fast.Snapshot()
	// The abstraction functions mean something only for states that are in order.
	if err := cmp.Or(in("scan", ScanInvariant(scanState)), in("fast", FastInvariant(fastState))); err != nil {
		return err
	}
	return cmp.Or(
		in("scan's kernel", SameSlots(KernelToFlat(&l.scanLayer.kernel), ScanToFlat(scanState))),
		in("fast's kernel", SameSlots(KernelToFlat(&l.fastLayer.kernel), FastToFlat(fastState))),
		in("scan", SameClauses(FlatToSpec(ScanToFlat(scanState)), l.formula)),
		in("fast", SameClauses(FastToSpec(fastState), l.formula)),
	)
}

// in names the layer that an error, if there is one, was found in.
func in(layer string, err error) error {
	if err != nil {
		return fmt.Errorf("%s: %w", layer, err)
	}
	return nil
}
