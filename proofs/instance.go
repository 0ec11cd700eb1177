package proofs

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/lratify/lratify/check/trim"
	"github.com/lratify/lratify/format"
)

// The provers run the checkers over lists, in time that grows with the square of
// these sizes, or worse. At the limits that takes many minutes.
const (
	MaxCoqSlots     = 10_000 // clauses that are live at once
	MaxCoqVariable  = 10_000
	MaxCoqHints     = 200_000
	MaxACL2Clauses  = 5_000
	MaxACL2Lemmas   = 3_000
	coqListLength   = 500 // a longer list is written in parts, for the sake of Coq's stack
	acl2Interpreted = 200 // clauses and lemmas; more is worth compiling spec, which needs gcc
)

func tooLarge(what string, size, limit int) error {
	if size <= limit {
		return nil
	}
	return &format.LimitError{What: "too large to export: " + what, Limit: int64(limit)}
}

// join writes numbers, with the separator between them.
func join[T int32 | int](numbers []T, separator string) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(numbers), "[]"), " ", separator)
}

func coqList[T int32 | int](numbers []T) string { return "[" + join(numbers, "; ") + "]" }

// coqCalls turns a trimmed proof into the kernel's calls.
type coqCalls struct {
	calls []string
	slots map[trim.ID]int
	free  []int
	size  int // slots used
	hints int
}

func (c *coqCalls) delete(id trim.ID) {
	c.calls, c.free = append(c.calls, fmt.Sprint("KDelete ", c.slots[id])), append(c.free, c.slots[id])
	delete(c.slots, id)
}

func (c *coqCalls) cite(ids []trim.ID) []int {
	slots := make([]int, len(ids))
	for i, id := range ids {
		slots[i] = c.slots[id]
	}
	c.hints += len(ids)
	return slots
}

func (c *coqCalls) add(lemma *trim.Lemma) {
	slot := c.size
	if last := len(c.free) - 1; last >= 0 {
		slot, c.free = c.free[last], c.free[:last]
	}
	c.size = max(c.size, slot+1)
	var cases [][]int
	for _, hints := range lemma.Cases {
		cases = append(cases, c.cite(hints))
	}
	slices.SortFunc(cases, slices.Compare)
	var texts []string
	for _, hints := range cases {
		texts = append(texts, coqList(hints))
	}
	// The proof's own variables keep the kernel's small numbers.
	c.calls = append(c.calls, fmt.Sprintf("add %d %s %s [%s]", slot,
		coqList(format.Numbers(nil, lemma.Clause)), coqList(c.cite(lemma.Hints)), strings.Join(texts, "; ")))
	c.slots[lemma.ID] = slot
	for _, id := range lemma.Expired {
		c.delete(id)
	}
}

func (c *coqCalls) check(clause []format.Lit) error {
	if len(clause) > 0 && slices.Max(clause)>>1 > MaxCoqVariable {
		return tooLarge("a variable", int(slices.Max(clause)>>1), MaxCoqVariable)
	}
	if c.size > MaxCoqSlots {
		return tooLarge("live clauses", c.size, MaxCoqSlots)
	}
	return tooLarge("hints", c.hints, MaxCoqHints)
}

func coqInstance(proof *trim.Proof) ([]byte, error) {
	c := coqCalls{slots: map[trim.ID]int{}}
	var clauses []string
	for original, err := range proof.Formula() {
		if err != nil {
			return nil, err
		}
		clauses = append(clauses, coqList(proof.Export(original.Clause)))
		c.slots[original.ID] = c.size
		if c.size++; !original.Needed {
			c.delete(original.ID)
		}
		if err := c.check(original.Clause); err != nil {
			return nil, err
		}
	}
	for lemma, err := range proof.Lemmas() {
		if err != nil {
			return nil, err
		}
		c.add(lemma)
		if err := c.check(lemma.Clause); err != nil {
			return nil, err
		}
	}
	var out bytes.Buffer
	fmt.Fprintf(&out, "(* %s *)\n\nFrom Lratify Require Import Go Spec Theorems Certify.\n", instanceMark)
	coqDefine(&out, "formula", "Formula", clauses)
	coqDefine(&out, "calls", "list kernel_call", c.calls)
	out.WriteString(`
Theorem formula_is_unsatisfiable : ~ exists_solution formula.
Proof. apply (certify formula calls). vm_cast_no_check (eq_refl true). Qed.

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

func acl2Instance(proof *trim.Proof) ([]byte, error) {
	if err := tooLarge("lemmas", proof.Size, MaxACL2Lemmas); err != nil {
		return nil, err
	}
	var clauses, steps []string
	for original, err := range proof.Formula() {
		if err == nil {
			err = tooLarge("clauses", int(original.ID), MaxACL2Clauses)
		}
		if err != nil {
			return nil, err
		}
		clauses = append(clauses, "("+join(proof.Export(original.Clause), " ")+")")
	}
	for step, err := range proof.DRAT() {
		if err != nil {
			return nil, err
		}
		deletes := "nil"
		if step.Delete {
			deletes = "t"
		}
		steps = append(steps, fmt.Sprintf("(%s (%s))", deletes, join(proof.Export(step.Clause), " ")))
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

; A step is whether it deletes, and its clause.
(defconst *proof*
  '(%s))

(defthm formula-is-unsatisfiable
  (not (exists-solution *formula*))
  :hints (("Goal" :use (:instance main-theorem (f *formula*) (r *proof*))))
  :rule-classes nil)
`, instanceMark, compile, strings.Join(clauses, "\n    "), strings.Join(steps, "\n    ")), nil
}
