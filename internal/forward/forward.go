// Package forward takes a proof with no hints through an engine, a step at a time.
package forward

import "github.com/lratify/lratify/format"

// An Engine finds hints. It is made from a formula that has no empty clause, and a
// [format.Sink]. It holds the live clauses in the same slots as a kernel that was
// loaded with that formula, and gives the sink the steps that keep the kernel so.
type Engine interface {
	// Add makes a lemma live if it is redundant. Otherwise it returns the flaw.
	Add(lemma *format.Step) *format.Flaw

	// Find returns the slot of a copy of the clause, or NoSlot.
	Find(clause []format.Lit) format.Slot

	// Delete deletes the clause in a slot that Find could return.
	Delete(slot format.Slot)

	// Assume makes a clause live in the slot that NextSlot returns. It checks
	// nothing, and gives the sink no step.
	Assume(clause []format.Lit)
	NextSlot() format.Slot

	// Live yields the live clauses.
	Live(yield func([]format.Lit) bool)
}

// A Driver applies steps to an engine, and remembers enough to explain a failure.
type Driver struct {
	Engine

	// Deleting, if set, is shown each deletion first, with the slot that it names.
	// That is NoSlot if the clause is absent.
	Deleting func(*format.Step, format.Slot)

	deleted recent
}

// Apply takes a step of the kind Add or Delete. If a lemma fails, the live clauses stay as they were.
func (d *Driver) Apply(step *format.Step) *format.Failure {
	if step.Kind == format.Add {
		if flaw := d.Add(step); flaw != nil {
			return d.Fail(flaw)
		}
		return nil
	}
	d.DeleteAt(step, step.Locate(d.Find))
	return nil
}

// DeleteAt carries out a deletion whose clause is in the given slot, or is absent.
func (d *Driver) DeleteAt(step *format.Step, slot format.Slot) {
	if d.Deleting != nil {
		d.Deleting(step, slot)
	}
	if slot != format.NoSlot {
		d.deleted.add(step.Clause, step.Position)
		d.Delete(slot)
	}
}

// Conclude adds the empty clause, for a proof that leaves it out, and reports whether it is RUP.
func (d *Driver) Conclude() bool { return d.Add(&format.Step{}) == nil }

// Fail returns a failure, which is valid until the next step.
func (d *Driver) Fail(cause error) *format.Failure {
	return &format.Failure{Cause: cause, Live: d.Live, Deleted: d.deleted.all}
}
