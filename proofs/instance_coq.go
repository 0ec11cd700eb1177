package proofs

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/lratify/lratify/check/trim"
	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/trusted"
)

// The limits on a Coq instance. docs/export.md has the measurements behind them.
const (
	// The formula takes time and memory in proportion to these.
	MaxCoqSlots    = 1_000_000  // one for each of its clauses
	MaxCoqBytes    = 16_000_000 // of the file, and of its text if it is compressed
	MaxCoqVariable = flat.MaxVariable

	// The proof takes time in proportion to these, and memory in proportion to its bytes.
	MaxCoqHints      = 10_000_000
	MaxCoqProofBytes = 32_000_000     // as the instance has it
	MaxCoqVisits     = 10_000_000_000 // a lemma that is not RUP visits every live literal
)

const (
	coqStringSize = 4_000   // bytes; a much longer string overflows Coq's stack
	coqPartSize   = 100_000 // bytes in one definition, which Coq reads at once
)

// ReadForCoq reads all of a formula's file, for [ExportFile], unless it is too large.
func ReadForCoq(file io.Reader) ([]byte, error) {
	contents, err := io.ReadAll(io.LimitReader(file, MaxCoqBytes))
	if err != nil {
		return nil, err
	}
	rest, err := io.Copy(io.Discard, file)
	return contents, cmp.Or(err, tooLarge("a formula of %d bytes", len(contents)+int(rest), MaxCoqBytes))
}

// coqInstance returns Instance.v. With no file, it speaks of the formula as the proof writes it.
func coqInstance(proof *trim.Proof, file []byte) ([]byte, error) {
	s, err := measure(proof)
	if err := cmp.Or(err,
		tooLarge("%d clauses", s.clauses, MaxCoqSlots),
		tooLarge("%d hints", s.hints, MaxCoqHints),
		tooLarge("%d literals to visit for lemmas that are not RUP", s.visits, MaxCoqVisits)); err != nil {
		return nil, err
	}
	if file == nil {
		var written bytes.Buffer
		if err := proof.WriteFormula(&written); err != nil {
			return nil, err
		}
		file = written.Bytes()
	}
	text, err := ReadForCoq(trusted.Unpack(bytes.NewReader(file)))
	if err != nil {
		return nil, err
	}
	parts, err := coqParts(proof, s.clauses)
	if err != nil {
		return nil, err
	}
	var steps [][]string
	for _, part := range parts {
		steps = append(steps, coqStrings(part))
	}
	pieces := slices.Collect(slices.Chunk(coqStrings(text), coqPartSize/coqStringSize))
	fileDefinitions, fileNames := coqLists("pieces", "list piece", "piece", pieces)
	proofDefinitions, proofNames := coqLists("part", "part", "proof", steps)
	return fmt.Appendf(nil, coqLayout, s.heading(), digests(file, text), fileDefinitions, fileNames, proofDefinitions, proofNames), nil
}

const coqLayout = `(* %s

%s

   Coq does not check a digest. To have it confirm that the bytes below are those of your file:

       make same-file <formula.cnf *)

From Coq Require Import Strings.Byte.
From Lratify Require Import Go Theorems.

(* A string is held eight bytes to a term, which Coq reads several times faster than a list. *)
Inductive piece := Empty | One (a : byte) (rest : piece) | Eight (a b c d e f g h : byte) (rest : piece).

Fixpoint piece_of bytes :=
  match bytes with
  | a :: b :: c :: d :: e :: f :: g :: h :: rest => Eight a b c d e f g h (piece_of rest)
  | a :: rest => One a (piece_of rest)
  | [] => Empty
  end.

Fixpoint bytes_of piece :=
  match piece with
  | Eight a b c d e f g h rest => a :: b :: c :: d :: e :: f :: g :: h :: bytes_of rest
  | One a rest => a :: bytes_of rest
  | Empty => []
  end.

Declare Scope piece_scope.
Delimit Scope piece_scope with piece.
String Notation piece piece_of bytes_of : piece_scope.

%s
Definition file : list Z := map (fun b => Z.of_N (Byte.to_N b)) (flat_map bytes_of (concat [%s])).

Definition Formula_is_unsatisfiable :=
  exists variables clauses f, dimacs file variables clauses f /\ ~ exists_solution f.

(* The statement is complete before any proof is loaded. *)
From Lratify Require CertifyFile.
Import Evaluator.

%s
Theorem formula_is_unsatisfiable : Lratify.Instance.Formula_is_unsatisfiable.
Proof. refine (CertifyFile.certify_file Lratify.Instance.file [%s] _). vm_cast_no_check (eq_refl true). Qed.

Print Assumptions formula_is_unsatisfiable.
`

// digests names the file, and also the text that it holds if that is other bytes.
func digests(file, text []byte) string {
	lines := fmt.Sprintf("   SHA-256 of the formula's file: %x", sha256.Sum256(file))
	if !bytes.Equal(file, text) {
		lines += fmt.Sprintf("\n   SHA-256 of its text: %x\n", sha256.Sum256(text)) +
			"   The theorem speaks of the text: the file decompressed, and in UTF-8 with no byte order mark."
	}
	return lines
}

// coqLists defines each list of strings under a numbered name, with a type and a notation scope.
func coqLists(prefix, typ, scope string, lists [][]string) (definitions, names string) {
	var text strings.Builder
	var defined []string
	for i, list := range lists {
		defined = append(defined, fmt.Sprint(prefix, i))
		fmt.Fprintf(&text, "Definition %s : %s := [\n%s]%%%s.\n", defined[i], typ, strings.Join(list, ";\n"), scope)
	}
	return text.String(), strings.Join(defined, "; ")
}

// coqStrings writes bytes as strings, each of which ends a line if it can.
// Coq takes every byte of a string as it stands, except that a quotation mark is doubled.
func coqStrings(text []byte) []string {
	var pieces []string
	for len(text) > 0 {
		size := min(len(text), coqStringSize)
		size = cmp.Or(bytes.LastIndexByte(text[:size], '\n')+1, size)
		pieces = append(pieces, `"`+strings.ReplaceAll(string(text[:size]), `"`, `""`)+`"`)
		text = text[size:]
	}
	return pieces
}

// coqParts writes the proof in the text that Evaluator.v reads, cut between steps.
func coqParts(proof *trim.Proof, clauses int) (parts [][]byte, err error) {
	w := stepWriter{proof: proof, slots: map[format.Slot]int{}, size: clauses}
	for slot := range clauses {
		w.slots[format.Slot(slot)] = slot
	}
	for step, err := range proof.Steps() {
		if err != nil {
			return nil, err
		}
		w.freed = append(w.freed, w.cite(step.Slots)...)
		if step.Adds() {
			w.add(step)
		}
		if len(w.text) >= coqPartSize {
			parts, w.text = append(parts, w.text), nil
		}
	}
	parts = append(parts, w.text)
	size := 0
	for _, part := range parts {
		size += len(part)
	}
	return parts, tooLarge("a proof of %d bytes", size, MaxCoqProofBytes)
}

// A stepWriter writes steps for Evaluator.v. It uses slots again, as a smaller number has fewer digits.
type stepWriter struct {
	proof *trim.Proof
	text  []byte
	slots map[format.Slot]int // by the slot that the trimmed proof has
	size  int                 // slots used
	freed []int               // since the last lemma
	free  []int               // before that
}

func (w *stepWriter) add(lemma *format.Step) {
	w.free = append(w.free, w.freed...)
	slot := w.size
	if last := len(w.free) - 1; last >= 0 {
		slot, w.free = w.free[last], w.free[:last]
	}
	w.size = max(w.size, slot+1)
	witness := lemma.Witness
	if lemma.Kind == format.AddSR && len(witness) == 0 {
		witness = format.Witness{{From: lemma.Clause[0], To: format.True}}
	}
	var pairs []format.Lit
	for _, m := range witness {
		pairs = append(pairs, m.From, m.To)
	}
	w.text = append(w.text, '!')
	w.lists(w.freed, []int{slot}, w.literals(lemma.Clause), w.cite(lemma.Hints), w.literals(pairs), w.cite(lemma.Own))
	for _, hints := range lemma.Cases {
		w.lists(w.cite(hints))
	}
	w.slots[lemma.Slot], w.freed = slot, nil
}

// lists writes each number in base 32, lowest digit first.
func (w *stepWriter) lists(lists ...[]int) {
	for _, numbers := range lists {
		w.text = append(w.text, ',')
		for _, n := range numbers {
			w.text = append(w.text, '0'+byte(n%32))
			for n /= 32; n > 0; n /= 32 {
				w.text = append(w.text, 'P'+byte(n%32))
			}
		}
	}
}

func (w *stepWriter) cite(hints []format.Slot) []int {
	slots := make([]int, len(hints))
	for i, hint := range hints {
		slots[i] = w.slots[hint]
	}
	return slots
}

// literals numbers literals and constants as the kernel does, with the formula's variables as its file has them.
func (w *stepWriter) literals(literals []format.Lit) []int {
	numbers := make([]int, len(literals))
	for i, l := range literals {
		if l > format.True {
			l = flat.LitOf(w.proof.Numbers(nil, literals[i:i+1])[0])
		}
		numbers[i] = int(l)
	}
	return numbers
}
