package family

import (
	"bufio"
	"fmt"
	"io"
)

// chainLength is the length of the chain of implications that [WriteQueries] asks about.
const chainLength = 200

// WriteQueries writes a user's interactions of any number of small queries over the same clauses, and their proof as text
// IDRUP or LIDRUP. Every fourth is satisfiable. Each of the others has a lemma, which is weakened, restored and deleted.
func WriteQueries(interactions, proof io.Writer, queries int, hinted bool) error {
	user, solver := bufio.NewWriter(interactions), bufio.NewWriter(proof) // Flush has any error
	both := io.MultiWriter(user, solver)
	either := func(plain, withIDs string) string {
		if hinted {
			return withIDs
		}
		return plain
	}
	fmt.Fprintln(user, "p icnf")
	fmt.Fprintln(solver, either("p idrup", "p lidrup"))
	model := ""
	for x := 1; x <= chainLength; x++ {
		fmt.Fprintln(user, "i", -x, x+1, 0)
		fmt.Fprintln(solver, either("i", fmt.Sprint("i ", x)), -x, x+1, 0)
		model += fmt.Sprint(x+1, " ")
	}
	for n := range queries {
		x, id := 2+n*37%(chainLength-3), chainLength+1+n
		if n%4 == 3 {
			fmt.Fprintf(both, "q %d 0\ns SATISFIABLE\n", x)
			fmt.Fprintf(user, "v %d 0\n", x+1)
			fmt.Fprintf(solver, "m %s0\n", model)
			continue
		}
		lemma, core := fmt.Sprint(-x, x+2, 0), fmt.Sprint(x, -x-3, 0)
		name := either(lemma, fmt.Sprint(id, 0))
		fmt.Fprintln(both, "q", core)
		fmt.Fprintln(solver, "l", either(lemma, fmt.Sprintf("%d %s %d %d 0", id, lemma, x, x+1)))
		fmt.Fprintf(solver, "w %s\nr %[1]s\n", name)
		fmt.Fprintln(both, "s UNSATISFIABLE")
		fmt.Fprintln(user, "u", core)
		fmt.Fprintln(solver, "u", either(core, fmt.Sprintf("%s %d %d 0", core, id, x+2)))
		fmt.Fprintln(solver, "d", name)
	}
	if err := user.Flush(); err != nil {
		return err
	}
	return solver.Flush()
}
