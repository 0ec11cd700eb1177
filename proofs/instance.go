package proofs

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lratify/lratify/check/trim"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/format/dimacs"
	"github.com/lratify/lratify/internal/words"
)

// The provers run the checkers over lists, in time that grows with the square of
// these sizes, or worse. At the limits that takes many minutes.
const (
	MaxCoqSlots     = 10_000 // clauses that are live at once, and at first all the formula's are
	MaxCoqVariable  = 10_000 // the largest, however few are used
	MaxCoqHints     = 200_000
	MaxACL2Clauses  = 5_000
	MaxACL2Lemmas   = 3_000
	coqListLength   = 500 // a longer list is written in parts, for the sake of Coq's stack
	acl2Interpreted = 200 // clauses and lemmas; more is worth compiling spec, which needs gcc
)

// tooLarge refuses a size above the limit. what has a %d for the size.
func tooLarge(what string, size, limit int) error {
	if size <= limit {
		return nil
	}
	return &format.LimitError{What: "too large to export: " + fmt.Sprintf(what, size), Limit: int64(limit)}
}

// sizes measures an instance before any of its text is built.
type sizes struct {
	clauses, variable int // the formula's count, and its largest
	kernelVariable    int // the largest, with those of the lemmas
	slots, hints      int
}

func largestVariable(clause []int32) int { return int(dimacs.Formula{clause}.Variables()) }

// split returns the literals that a witness makes true, and the source and target of each other mapping.
func split(witness format.Witness) (trues, pairs []format.Lit) {
	for _, m := range witness {
		if m.To == format.True {
			trues = append(trues, m.From)
		} else {
			pairs = append(pairs, m.From, m.To)
		}
	}
	return trues, pairs
}

// joinPairs writes each two literals by a layout, with a separator between the pairs.
func joinPairs(literals []int32, layout, separator string) string {
	var texts []string
	for pair := range slices.Chunk(literals, 2) {
		texts = append(texts, fmt.Sprintf(layout, pair[0], pair[1]))
	}
	return strings.Join(texts, separator)
}

func measure(proof *trim.Proof) (sizes, error) {
	var s sizes
	for original, err := range proof.Formula() {
		if err != nil {
			return s, err
		}
		s.clauses++
		s.variable = max(s.variable, largestVariable(proof.Numbers(nil, original.Clause)))
	}
	live := s.clauses
	s.slots, s.kernelVariable = live, s.variable
	for step, err := range proof.Steps() {
		if err != nil {
			return s, err
		}
		if live -= len(step.Slots); step.Adds() {
			live++
		}
		trues, pairs := split(step.Witness)
		named := proof.Numbers(nil, slices.Concat(step.Clause, trues, pairs))
		s.slots, s.kernelVariable = max(s.slots, live), max(s.kernelVariable, largestVariable(named))
		for range step.Cited {
			s.hints++
		}
	}
	return s, nil
}

// heading is an instance's first line, by which a reader can tell it from another.
func (s sizes) heading() string {
	return fmt.Sprintf("%s The formula's clauses: %d. Its largest variable: %d.", instanceMark, s.clauses, s.variable)
}

func coqList[T int32 | int](numbers []T) string { return "[" + words.Join(numbers, "; ") + "]" }

// coqCalls turns a trimmed proof into the kernel's calls. It uses slots again, as
// Coq's time grows with their number. It leaves no gap among slots, nor among new
// variables, so the kernel has room for each lemma at the first call.
type coqCalls struct {
	proof *trim.Proof
	calls []string
	slots map[format.Slot]int // by the slot that the trimmed proof has
	free  []int
	size  int // slots used

	own     int32           // the formula's largest variable
	renamed map[int32]int32 // the variables above that, numbered as they first appear
}

// rename returns the literals of a lemma or a witness as the instance has them.
func (c *coqCalls) rename(clause []format.Lit) []int32 {
	literals := c.proof.Numbers(nil, clause)
	for i, l := range literals {
		if variable := max(l, -l); variable > c.own {
			if c.renamed[variable] == 0 {
				c.renamed[variable] = c.own + int32(len(c.renamed)) + 1
			}
			literals[i] = l / variable * c.renamed[variable]
		}
	}
	return literals
}

func (c *coqCalls) cite(hints []format.Slot) []int {
	slots := make([]int, len(hints))
	for i, hint := range hints {
		slots[i] = c.slots[hint]
	}
	return slots
}

func (c *coqCalls) add(lemma *format.Step) {
	slot := c.size
	if last := len(c.free) - 1; last >= 0 {
		slot, c.free = c.free[last], c.free[:last]
	}
	c.size = max(c.size, slot+1)
	var cases []string
	for _, hints := range lemma.Cases {
		cases = append(cases, coqList(c.cite(hints)))
	}
	trues, pairs := split(lemma.Witness)
	c.calls = append(c.calls, fmt.Sprintf("Certify.add %d %s %s [%s] %s %s [%s]", slot,
		coqList(c.rename(lemma.Clause)), coqList(c.rename(trues)), joinPairs(c.rename(pairs), "(%d, %d)", "; "),
		coqList(c.cite(lemma.Hints)), coqList(c.cite(lemma.Own)), strings.Join(cases, "; ")))
	c.slots[lemma.Slot] = slot
}

func coqInstance(proof *trim.Proof) ([]byte, error) {
	s, err := measure(proof)
	if err := cmp.Or(err,
		tooLarge("variable %d", s.kernelVariable, MaxCoqVariable),
		tooLarge("%d live clauses", s.slots, MaxCoqSlots),
		tooLarge("%d hints", s.hints, MaxCoqHints)); err != nil {
		return nil, err
	}
	c := coqCalls{proof: proof, slots: map[format.Slot]int{}, own: int32(s.variable), renamed: map[int32]int32{}}
	var clauses []string
	for original, err := range proof.Formula() {
		if err != nil {
			return nil, err
		}
		clauses = append(clauses, coqList(proof.Export(original.Clause)))
		c.slots[format.Slot(c.size)], c.size = c.size, c.size+1
	}
	for step, err := range proof.Steps() {
		if err != nil {
			return nil, err
		}
		for _, slot := range c.cite(step.Slots) {
			c.calls, c.free = append(c.calls, fmt.Sprint("KDelete ", slot)), append(c.free, slot)
		}
		if step.Adds() {
			c.add(step)
		}
	}
	var out bytes.Buffer
	fmt.Fprintf(&out, "(* %s *)\n\nFrom Lratify Require Import Go Theorems.\n", s.heading())
	coqDefine(&out, "formula", "Spec.Formula", clauses)
	out.WriteString(`
Definition Formula_is_unsatisfiable := ~ exists_solution formula.

(* The statement is complete before any proof is loaded. *)
From Lratify Require Certify.
`)
	coqDefine(&out, "calls", "list kernel_call", c.calls)
	out.WriteString(`
Theorem formula_is_unsatisfiable : Formula_is_unsatisfiable.
Proof. refine (Certify.certify formula calls _). vm_cast_no_check (eq_refl true). Qed.

Print Assumptions formula_is_unsatisfiable.
`)
	return out.Bytes(), nil
}

func coqDefine(out *bytes.Buffer, name, typ string, items []string) {
	var parts []string
	for part := range slices.Chunk(items, coqListLength) {
		parts = append(parts, "[\n  "+strings.Join(part, ";\n  ")+"\n]")
	}
	fmt.Fprintf(out, "\nDefinition %s : %s := %s.\n", name, typ, strings.Join(parts, " ++ "))
}

func acl2List(literals []int32) string { return "(" + words.Join(literals, " ") + ")" }

// acl2Step writes a spec.Step as the list of its fields. ACL2 reads one that is left off the end as empty.
func acl2Step(proof *trim.Proof, step *format.Step) string {
	clause := acl2List(proof.Export(step.Clause))
	switch {
	case !step.Adds():
		return fmt.Sprintf("(t %s)", clause)
	case len(step.Witness) == 0:
		return fmt.Sprintf("(nil %s)", clause)
	}
	trues, pairs := split(step.Witness)
	return fmt.Sprintf("(nil %s (%s (%s)))", clause, acl2List(proof.Export(trues)), joinPairs(proof.Export(pairs), "(%d %d)", " "))
}

func acl2Instance(proof *trim.Proof) ([]byte, error) {
	s, err := measure(proof)
	if err := cmp.Or(err,
		tooLarge("%d needed lemmas", proof.Size, MaxACL2Lemmas),
		tooLarge("%d clauses", s.clauses, MaxACL2Clauses)); err != nil {
		return nil, err
	}
	var clauses, steps []string
	for original, err := range proof.Formula() {
		if err != nil {
			return nil, err
		}
		clauses = append(clauses, acl2List(proof.Export(original.Clause)))
	}
	for step, err := range proof.DRAT() {
		if err != nil {
			return nil, err
		}
		steps = append(steps, acl2Step(proof, step))
	}
	compile := ""
	if len(clauses)+proof.Size > acl2Interpreted {
		compile = "(comp t)\n"
	}
	return fmt.Appendf(nil, `; %s

(in-package "ACL2")
(include-book "theorems")
%s
(defconst *formula*
  '(%s))

; A step is whether it deletes, its clause, and any witness: the literals that
; it makes true, and the pairs that it maps.
(defconst *proof*
  '(%s))

(defthm formula-is-unsatisfiable
  (not (exists-solution *formula*))
  :hints (("Goal" :use (:instance main-theorem (f *formula*) (r *proof*))))
  :rule-classes nil)
`, s.heading(), compile, strings.Join(clauses, "\n    "), strings.Join(steps, "\n    ")), nil
}
