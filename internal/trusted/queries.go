package trusted

// This file gives the verdict Valid: that each answer which a user had from an incremental solver is right.

import (
	"cmp"
	"errors"
	"slices"

	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/table"
)

// A Fault is what is wrong with an answer.
type Fault uint8

// The faults.
const (
	OutOfTurn       Fault = iota // the user's next call is not the one that the method takes
	Refused                      // the kernel gives Outcome, and blames Culprit
	BothValues                   // a model has Literal and its negation
	AssumptionFalse              // a model lacks the assumption Literal
	InputFalse                   // a model makes no literal of Clause true, and gives those in Open no value
	NotAssumed                   // a core has Literal, which is no assumption
	CoreDiffers                  // Literal is in the user's core and not in the proof's, or the other way round
	NotFailed                    // the core has Literal, and the user was told that it did not fail
)

// A WrongAnswer says why an input or an answer is not confirmed.
type WrongAnswer struct {
	Fault        Fault
	Literal      int32
	Input        int // which one Clause is, counting from 1
	Clause, Open []int32
	Outcome      flat.Outcome
	Culprit      flat.Slot
	UsersModel   bool // the fault is in that, and not in the proof's
}

func (w *WrongAnswer) Error() string { return "the answer is not confirmed" }

var errNumbering = &format.InternalError{Message: "the kernel's literals do not stand for the user's"}

// Queries takes a user's calls in their order. It gives each input to the kernel, and lets an
// answer pass only once the kernel or spec has confirmed it. Untrusted code supplies the rest: the
// lemmas, by way of the [Kernel], and a model or hints for each answer.
//
// That code also numbers the variables for the kernel. This is safe, as long as each of the kernel's variables stands for
// just one of the user's. A solution of the user's clauses is then one of the kernel's too.
type Queries struct {
	Kernel *Kernel

	reader     *callReader // nil if the calls are given by Tell
	unanswered bool        // the calls have no statuses and no conclusions
	call       Call
	peeked     bool
	asked      bool // there has been a query

	names  []int32 // by variable of the kernel: the user's literal that it stands for, or 0
	inputs inputs

	assumptions []int32 // of the open query, as a set
	open        bool
	hasStatus   bool // the user's status for it has been taken
}

// Cubes reports whether the calls are a file of cubes, which has a query for each and no answers.
func (q *Queries) Cubes() bool { return q.reader != nil && q.unanswered }

// Tell gives the next input or query, if there is no file of them.
func (q *Queries) Tell(letter byte, literals []int32) error {
	if q.reader != nil {
		return &WrongAnswer{Fault: OutOfTurn}
	}
	q.call.Letter, q.call.Literals, q.peeked = letter, append(q.call.Literals[:0], literals...), true
	if err := checkLiterals(literals); err != nil {
		q.peeked = false
		return err
	}
	return nil
}

// checkLiterals refuses what a file of calls could not have.
func checkLiterals(literals []int32) error {
	for _, l := range literals {
		if l == 0 {
			return errors.New("0 is not a literal")
		}
		if l > flat.MaxVariable || l < -flat.MaxVariable {
			return &format.LimitError{What: "a variable is too large", Limit: flat.MaxVariable}
		}
	}
	return nil
}

// Peek copies the next call, and leaves it to be taken.
func (q *Queries) Peek(call *Call) error {
	err := q.peek()
	buffer := call.Literals[:0]
	*call = q.call
	call.Literals = append(buffer, q.call.Literals...)
	return err
}

func (q *Queries) peek() (err error) {
	switch {
	case q.peeked:
	case q.reader == nil:
		q.call.Letter = 0
	default:
		if err = q.reader.read(&q.call); err != nil {
			q.call.Letter = '?' // which nothing takes
		}
		if q.peeked = true; q.call.Letter == 0 && q.unanswered && !q.asked {
			q.call.Letter = 'q' // with no cube, the one query has no assumptions
		}
	}
	return err
}

// next fails unless the next call has one of the letters. The caller takes it by clearing peeked.
func (q *Queries) next(letters ...byte) error {
	err := q.peek()
	if err == nil && !slices.Contains(letters, q.call.Letter) {
		return &WrongAnswer{Fault: OutOfTurn}
	}
	return err
}

// bind notes that the kernel's literals stand for the user's, in the same order.
func (q *Queries) bind(lits []flat.Lit, literals []int32, sign int32) error {
	if len(lits) != len(literals) {
		return errNumbering
	}
	for i, l := range lits {
		table.Extend(&q.names, int(l>>1)+1)
		name := sign * literals[i] * int32(1-2*(l&1))
		if q.names[l>>1] = cmp.Or(q.names[l>>1], name); q.names[l>>1] != name {
			return errNumbering
		}
	}
	return nil
}

// Input takes the next call, an input, and puts it in a slot. The kernel has its literals as given.
func (q *Queries) Input(slot flat.Slot, lits []flat.Lit) error {
	if err := q.next('i'); err != nil {
		return err
	}
	if err := q.bind(lits, q.call.Literals, 1); err != nil {
		return err
	}
	outcome := flat.TooFar
	for outcome == flat.TooFar {
		outcome = q.Kernel.checker.Input(slot, lits)
	}
	if outcome != flat.Accepted {
		q.peeked = q.reader != nil // a program has the error, and goes on without the clause
		return &WrongAnswer{Fault: Refused, Outcome: outcome, Culprit: flat.NoSlot}
	}
	q.inputs.add(q.call.Literals)
	q.peeked = false
	return nil
}

// Ask takes the next call, a query.
func (q *Queries) Ask() error {
	if err := q.next('q'); err != nil || q.open {
		return cmp.Or(err, error(&WrongAnswer{Fault: OutOfTurn}))
	}
	q.assumptions, q.asked, q.open, q.peeked = format.Set(q.call.Literals), true, true, false
	return nil
}

// answer takes the user's status for the open query, and moves on to the conclusion, which has
// one of the letters. It returns the letter, or 0 if the user has no conclusion to confirm.
func (q *Queries) answer(status string, letters ...byte) (byte, error) {
	if !q.open || q.hasStatus {
		return 0, &WrongAnswer{Fault: OutOfTurn}
	}
	if q.unanswered {
		return 0, nil
	}
	if err := q.next('s'); err != nil || q.call.Status != status {
		return 0, cmp.Or(err, error(&WrongAnswer{Fault: OutOfTurn}))
	}
	if q.peeked, q.hasStatus = false, true; len(letters) == 0 {
		return 0, nil
	}
	if err := q.next(letters...); err != nil {
		return 0, err
	}
	return q.call.Letter, nil
}

// settle ends the open query, and takes the user's conclusion if there is one.
func (q *Queries) settle(letter byte) error {
	q.open, q.hasStatus, q.peeked = false, false, q.peeked && letter == 0
	return nil
}

// Unknown ends the open query, of which nothing is claimed.
func (q *Queries) Unknown() error {
	if _, err := q.answer("UNKNOWN"); err != nil {
		return err
	}
	return q.settle(0)
}

// Satisfiable confirms that the open query has a solution, by the proof's model. What the user
// was told must not contradict that, and a user's own model must be a solution too.
func (q *Queries) Satisfiable(model []int32) error {
	letter, err := q.answer("SATISFIABLE", 'm', 'v')
	if err := cmp.Or(err, checkLiterals(model)); err != nil {
		return err
	}
	models := [][]int32{model}
	if told := q.call.Literals; letter != 0 && !slices.Equal(told, model) {
		if models = append(models, slices.Concat(model, told)); letter == 'm' {
			models = append(models, told)
		}
	}
	for i, values := range models {
		if wrong := q.inputs.solve(values, q.assumptions); wrong != nil {
			wrong.UsersModel = i == 2
			return wrong
		}
	}
	return q.settle(letter)
}

// Unsatisfiable confirms that the open query has no solution, by a core: some of its assumptions. The kernel has
// their negations as the clause, which the hints must show to be RUP. What the user was told must agree with the core.
func (q *Queries) Unsatisfiable(core []int32, clause []flat.Lit, hints []flat.Slot) error {
	letter, err := q.answer("UNSATISFIABLE", 'u', 'f')
	if err := cmp.Or(err, q.bind(clause, core, -1)); err != nil {
		return err
	}
	var told []int32
	if core = format.Set(core); letter != 0 {
		told = format.Set(q.call.Literals)
	}
	has := func(set []int32, l int32) bool {
		_, found := slices.BinarySearch(set, l)
		return found
	}
	for _, l := range core {
		switch {
		case !has(q.assumptions, l):
			return &WrongAnswer{Fault: NotAssumed, Literal: l}
		case letter == 'u' && !has(told, l):
			return &WrongAnswer{Fault: CoreDiffers, Literal: l}
		case letter == 'f' && has(told, -l) && !has(told, l):
			return &WrongAnswer{Fault: NotFailed, Literal: l}
		}
	}
	for _, l := range told {
		if letter == 'u' && !has(core, l) {
			return &WrongAnswer{Fault: CoreDiffers, Literal: l}
		}
	}
	outcome, culprit := flat.TooFar, flat.NoSlot
	for outcome == flat.TooFar {
		outcome, culprit = q.Kernel.checker.Implies(clause, hints)
	}
	if outcome != flat.Accepted {
		return &WrongAnswer{Fault: Refused, Outcome: outcome, Culprit: culprit}
	}
	return q.settle(letter)
}

// Verdict returns Valid if every call has been taken and every query has ended, and otherwise Unknown.
func (q *Queries) Verdict() Verdict {
	if q.next(0) != nil || q.open {
		return Unknown
	}
	return Valid
}

// Refutation returns Verified if the kernel has refuted the inputs so far, and otherwise Unknown.
func (q *Queries) Refutation() Verdict {
	if outcome, _ := q.Kernel.checker.Implies(nil, nil); outcome != flat.Accepted {
		return Unknown
	}
	return Verified
}
