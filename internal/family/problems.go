package family

import (
	"bufio"
	"fmt"
	"io"
)

// This file writes problems for the tools that stand on the checker. Each is a job in proportion to its size.

func buffered(w io.Writer, write func(out io.Writer)) error {
	out := bufio.NewWriter(w)
	write(out)
	return out.Flush()
}

// WriteSchedules writes an unsatisfiable SMT-LIB script: on one of so many machines, four jobs fit in less time than they take together.
func WriteSchedules(w io.Writer, machines int) error {
	const jobs = 4
	return buffered(w, func(out io.Writer) {
		fmt.Fprintln(out, "(set-logic QF_LRA)")
		for m := range machines {
			fmt.Fprintf(out, "(declare-const fits%d Bool)\n", m)
			for j := range jobs {
				fmt.Fprintf(out, "(declare-const t%d_%d Real)\n(assert (=> fits%[1]d (<= 0 t%[1]d_%d %d)))\n", m, j, jobs*(jobs+1)/2-j-2)
				for k := range j {
					fmt.Fprintf(out, "(assert (=> fits%d (or (<= (+ t%[1]d_%[2]d %[3]d) t%[1]d_%[4]d) (<= (+ t%[1]d_%[4]d %[5]d) t%[1]d_%[2]d))))\n", m, j, j+1, k, k+1)
				}
			}
		}
		fmt.Fprint(out, "(assert (or")
		for m := range machines {
			fmt.Fprint(out, " fits", m)
		}
		fmt.Fprintln(out, "))\n(check-sat)")
	})
}

// WriteDiamonds writes an unsatisfiable SMT-LIB script: after so many branches, each of which adds more to j than to i, j is the smaller.
func WriteDiamonds(w io.Writer, branches int) error {
	return buffered(w, func(out io.Writer) {
		fmt.Fprintln(out, "(set-logic QF_LIA)\n(declare-const i0 Int) (declare-const j0 Int)\n(assert (= i0 j0 0))")
		for n := 1; n <= branches; n++ {
			fmt.Fprintf(out, "(declare-const c%d Bool) (declare-const i%[1]d Int) (declare-const j%[1]d Int)\n", n)
			fmt.Fprintf(out, "(assert (ite c%d (and (= i%[1]d (+ i%[2]d 1)) (= j%[1]d (+ j%[2]d 2))) (and (= i%[1]d i%[2]d) (= j%[1]d (+ j%[2]d 1)))))\n", n, n-1)
		}
		fmt.Fprintf(out, "(assert (< j%d i%[1]d))\n(check-sat)\n", branches)
	})
}

// WritePath writes an SMT-LIB script that asks for an interpolant in the middle of a path of so many statements.
// They move an amount from one variable to another, and the path ends by assuming that the sum has changed.
func WritePath(w io.Writer, statements int) error {
	return buffered(w, func(out io.Writer) {
		fmt.Fprintln(out, "(set-logic QF_LRA)")
		for i := range statements + 1 {
			fmt.Fprintf(out, "(declare-const x%d Real) (declare-const y%[1]d Real)\n", i)
		}
		fmt.Fprint(out, "(assert (! (and (= (+ x0 y0) 0)")
		for i := range statements {
			if i == statements/2 {
				fmt.Fprint(out, ") :named before))\n(assert (! (and")
			}
			fmt.Fprintf(out, "\n (= x%d (+ x%d %d)) (= y%[1]d (- y%[2]d %[3]d))", i+1, i, 1+i%7)
		}
		fmt.Fprintf(out, " (> (+ x%d y%[1]d) 0)) :named after))\n(check-sat)\n(get-interpolants before after)\n", statements)
	})
}

// WriteChain writes a TPTP problem with a chain of so many implications. Unless it is plain, its halves are marked as left and right.
func WriteChain(w io.Writer, links int, plain bool) error {
	return buffered(w, func(out io.Writer) {
		mark := func(directive string) {
			if !plain {
				fmt.Fprintf(out, "vampire(%s_formula).\n", directive)
			}
		}
		mark("left")
		fmt.Fprintln(out, "fof(start, axiom, ![X]: p0(X)).")
		for i := range links {
			if i == links/2 {
				mark("end")
				mark("right")
			}
			fmt.Fprintf(out, "fof(link%d, axiom, ![X]: (p%[1]d(f(X)) => p%d(X))).\n", i, i+1)
		}
		fmt.Fprintf(out, "fof(goal, conjecture, p%d(c)).\n", links)
		mark("end")
	})
}

// WriteClimb writes Horn clauses whose bad state is so many steps away. Each step adds 1 or 2.
func WriteClimb(w io.Writer, steps int) error {
	_, err := fmt.Fprintf(w, `(set-logic HORN)
(declare-fun at (Int) Bool)
(assert (at 0))
(assert (forall ((x Int) (y Int)) (=> (and (at x) (<= (+ x 1) y (+ x 2))) (at y))))
(assert (forall ((x Int)) (=> (at x) (< x %d))))
(check-sat)
`, 2*steps)
	return err
}

// WriteConjectures writes so many true conjectures about short lists, for check-thm or, if plain, for ACL2.
func WriteConjectures(w io.Writer, count int, plain bool) error {
	form := "check-thm"
	if plain {
		form = "thm"
	}
	return buffered(w, func(out io.Writer) {
		for i := range count {
			fmt.Fprintf(out, "(%s (implies (and (< (len x) 5) (< (len y) 5))\n  (equal (+ %d (len (append x y))) (+ (len y) %[2]d (len x)))))\n", form, i)
		}
	})
}
