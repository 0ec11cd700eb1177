package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"time"

	"github.com/lratify/lratify/apps/solve"
	"github.com/lratify/lratify/bench/internal/results"
	"github.com/lratify/lratify/bench/internal/tools"
	"github.com/lratify/lratify/internal/family"
)

var proofContests = []contest{
	{"DRAT", "DRAT", results.Checking, 0, proofsIn("drat")},
	{"text-DRAT", "Text DRAT", results.Checking, 0, textProofs},
	{"trimming", "DRAT to checked LRAT", results.Checking, 0, proofsIn("drat").as("trim")},
	{"LRAT", "LRAT", results.Checking, 0, proofsIn("lrat")},
	{"text-LRAT", "Text LRAT", results.Checking, 0, proofsIn("text-lrat")},
	{"FRAT", "FRAT", results.Checking, 0, proofsIn("frat")},
	{"TraceCheck", "TraceCheck", results.Checking, 0, proofsIn("trace")},
	{"witnesses", "PR and SR", results.Checking, 0, proofsIn("dpr", "dsr")},
	{"hinted", "LPR and LSR", results.Checking, 0, proofsIn("lpr", "lsr")},
	{"IDRUP", "IDRUP", results.Checking, 0, proofsIn("idrup")},
	{"LIDRUP", "LIDRUP", results.Checking, 0, proofsIn("lidrup")},
	{"layers", "The layers", results.Growing, 5 * time.Second, growingProofs},
}

var longContests = []contest{
	{"long", "Long DRAT", results.Checking, 0, longProofs},
	{"span", "Counted work and its critical path", results.Listing, 0, longestProof},
}

// as gives a source's instances another task.
func (s source) as(task string) source {
	return func(b *benchmark) ([]instance, error) {
		instances, err := s(b)
		for i, in := range instances {
			instances[i] = in.with(task)
		}
		return instances, err
	}
}

// proofsIn is the source of the proofs in some formats, from the user's folder or else the built-in families.
func proofsIn(formats ...string) source {
	return func(b *benchmark) (proofs []instance, err error) {
		for _, format := range formats {
			first, err := b.firstHand(format)
			if err != nil {
				return nil, err
			}
			converted, err := b.secondHand(format)
			if err != nil {
				return nil, err
			}
			proofs = slices.Concat(proofs, first, converted)
		}
		return proofs, nil
	}
}

// textProofs adds copies of the binary DRAT proofs, if a user's checker could not be timed on them otherwise.
func textProofs(b *benchmark) ([]instance, error) {
	proofs, err := proofsIn("text-drat")(b)
	if err != nil || !slices.ContainsFunc(b.tools.Checkers, func(t tools.Tool) bool {
		return !t.Optional && slices.Contains(t.Takes, "text-drat") && !slices.Contains(t.Takes, "drat")
	}) {
		return proofs, err
	}
	binary, err := proofsIn("drat")(b)
	for _, in := range binary {
		path, err := b.unpack(given{in.files["proof"], filepath.Base(in.files["proof"]), ".txt"}, copyDRAT(false))
		if err != nil {
			return nil, err
		}
		proofs = append(proofs, in.with("text-drat", "proof", path))
	}
	return proofs, err
}

// firstHand returns the proofs in a format that come with a formula, or that solvers write for one that has none.
func (b *benchmark) firstHand(format string) (proofs []instance, err error) {
	list := b.families
	if b.formulas != "" {
		list = b.folder
	}
	proofs, unsolved, err := list(format)
	for _, formula := range unsolved {
		solved, err := b.solve(formula, format)
		if err != nil {
			return nil, err
		}
		proofs = append(proofs, solved...)
	}
	return proofs, err
}

// secondHand returns the proofs in a format that converters make from those of others.
func (b *benchmark) secondHand(format string) (proofs []instance, err error) {
	var from []string
	for _, converter := range b.usable(b.tools.Converters, func(t tools.Tool) bool { return t.Writes == format }) {
		from = append(from, converter.Takes...)
	}
	slices.Sort(from)
	for _, other := range slices.Compact(from) {
		originals, err := b.firstHand(other)
		if err != nil {
			return nil, err
		}
		for _, original := range originals {
			converted, err := b.convert(original, format)
			if err != nil {
				return nil, err
			}
			proofs = append(proofs, converted...)
		}
	}
	return proofs, nil
}

// A refutation makes a formula and its proof, of some size.
type refutation func(int32) (family.Formula, family.Proof)

// families returns the built-in proofs in a format, which need nothing installed, and formulas for the solvers.
func (b *benchmark) families(format string) (proofs, unsolved []instance, err error) {
	add := func(to *[]instance) func(instance, error) {
		return func(in instance, failure error) { *to, err = append(*to, in), errors.Join(err, failure) }
	}
	for _, known := range []struct {
		name, format string
		build        refutation
		size         int32
	}{
		{"pigeonhole", "drat", family.Pigeonhole, 25},
		{"wide", "drat", family.Wide, 2_000_000},
		{"pigeonhole-pr", "dpr", family.PigeonholePR, 40},
		{"pigeonhole-sr", "dsr", family.PigeonholeSR, 50},
	} {
		if known.format == format {
			add(&proofs)(b.generate(known.name, format, known.build, known.size))
		}
	}
	for _, hard := range []named{
		{"random-300", family.Random(300)},
		{"miter-8", family.Miter(8)},
		{"waerden-3-11-114", family.Waerden(3, 11, 114)}, // dense, so that the lanes are used
	} {
		add(&unsolved)(b.formula(hard))
		if format == "drat" || format == "lrat" {
			add(&proofs)(b.refute(hard, format))
		}
	}
	if format == "idrup" || format == "lidrup" {
		add(&proofs)(b.smallQueries(format, 10_000))
	}
	return proofs, unsolved, err
}

// A named formula is one of the built-in ones.
type named struct {
	name    string
	formula family.Formula
}

func (b *benchmark) formula(f named) (instance, error) {
	path, err := b.write(f.name+".cnf", f.formula.Write)
	return instance{name: f.name}.with("solve", "cnf", path), err
}

// generate writes a family's formula and proof. That is text unless the format is drat, as all checkers of witnesses read text.
func (b *benchmark) generate(name, format string, build refutation, size int32) (instance, error) {
	formula, proof := build(size)
	in, err := b.formula(named{fmt.Sprint(name, "-", size), formula})
	path, failure := b.write(in.name+"."+format, func(w io.Writer) error { return proof.Write(w, format == "drat") })
	return in.with(format, "proof", path), errors.Join(err, failure)
}

// refute has the built-in solver write a proof, as binary DRAT or LRAT.
func (b *benchmark) refute(f named, format string) (instance, error) {
	in, err := b.formula(f)
	path, failure := b.write(f.name+".built-in."+format, func(w io.Writer) error {
		model, err := solve.Unchecked(b.ctx, f.formula, w, format == "lrat")
		if model != nil {
			return fmt.Errorf("%s has a solution", f.name)
		}
		return err
	})
	in.source = "built-in"
	return in.with(format, "proof", path), errors.Join(err, failure)
}

func (b *benchmark) smallQueries(format string, queries int) (instance, error) {
	in := instance{name: fmt.Sprint("queries-", queries)}
	hinted := format == "lidrup"
	calls, err := b.write(in.name+".icnf", func(w io.Writer) error { return family.WriteQueries(w, io.Discard, queries, hinted) })
	proof, failure := b.write(in.name+"."+format, func(w io.Writer) error { return family.WriteQueries(io.Discard, w, queries, hinted) })
	return in.with(format, "cnf", calls, "proof", proof), errors.Join(err, failure)
}

// growingProofs are for the picture of how the layers grow.
func growingProofs(b *benchmark) (proofs []instance, err error) {
	for variables := int32(50); variables <= 275 && err == nil; variables += 25 {
		var proof instance
		proof, err = b.refute(named{fmt.Sprint("random-", variables), family.Random(variables)}, "drat")
		proof.source = ""
		proofs = append(proofs, proof.with("layer"))
	}
	return proofs, err
}

// longProofs take a solver on PATH a minute or two each.
func longProofs(b *benchmark) (proofs []instance, err error) {
	for _, f := range []named{
		{"chessboard-14", family.Chessboard(14)},
		{"waerden-5-5-178", family.Waerden(5, 5, 178)},
		{"waerden-3-12-135", family.Waerden(3, 12, 135)},
		{"commute-11", family.Commute(11)},
		{"random-350-1", family.HardRandom(350, 1)},
	} {
		formula, err := b.formula(f)
		if err != nil {
			return nil, err
		}
		solved, err := b.solve(formula, "drat")
		if err != nil {
			return nil, err
		}
		proofs = append(proofs, solved...)
	}
	if len(proofs) == 0 {
		return nil, errors.New("no solver on PATH (cadical, kissat) gave a long proof")
	}
	return proofs, nil
}

// longestProof is the last of the long proofs of commute-11.
func longestProof(b *benchmark) ([]instance, error) {
	proofs, err := longProofs(b)
	proofs = slices.DeleteFunc(proofs, func(in instance) bool { return in.name != "commute-11" })
	if len(proofs) == 0 {
		return nil, err
	}
	return []instance{proofs[len(proofs)-1].with("span")}, nil
}
