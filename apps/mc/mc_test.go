package mc_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/apps/mc"
	"github.com/lratify/lratify/apps/solve"
)

// A circuit is in AIGER's own numbers, so that the oracle shares no code with the product.
type circuit struct {
	inputs           int
	latches, gates   [][2]int // next and reset; operands
	bad, constraints []int
}

func randomCircuit(random *rand.Rand) (c circuit) {
	c.inputs = random.IntN(3)
	latches := 1 + random.IntN(5)
	size := 1 + c.inputs + latches
	for range 3 + random.IntN(12) {
		c.gates, size = append(c.gates, [2]int{2 + random.IntN(2*size-2), 2 + random.IntN(2*size-2)}), size+1
	}
	for i := range latches {
		own := 2 * (1 + c.inputs + i)
		resets := []int{0, 0, 0, 0, 1, own, random.IntN(own)} // the last may be an input, or an earlier latch
		c.latches = append(c.latches, [2]int{random.IntN(2 * size), resets[random.IntN(len(resets))]})
	}
	for range 1 + random.IntN(5)/4 {
		latch := func() int { return 2*(1+c.inputs+random.IntN(latches)) + random.IntN(4)/3 }
		c.gates = append(c.gates, [2]int{latch(), latch()}, [2]int{2 * size, []int{latch(), random.IntN(2 * size)}[random.IntN(2)]})
		c.bad, size = append(c.bad, 2*size+2), size+2
	}
	for range random.IntN(3) / 2 {
		c.constraints = append(c.constraints, 2*random.IntN(size)+1)
	}
	return c
}

func (c circuit) String() string {
	var text strings.Builder
	fmt.Fprintln(&text, "aag", c.inputs+len(c.latches)+len(c.gates), c.inputs, len(c.latches), 0, len(c.gates), len(c.bad), len(c.constraints))
	for i := range c.inputs {
		fmt.Fprintln(&text, 2*(i+1))
	}
	for i, latch := range c.latches {
		fmt.Fprintln(&text, 2*(c.inputs+i+1), latch[0], latch[1])
	}
	for _, l := range append(c.bad[:len(c.bad):len(c.bad)], c.constraints...) {
		fmt.Fprintln(&text, l)
	}
	for i, gate := range c.gates {
		fmt.Fprintln(&text, 2*(c.inputs+len(c.latches)+i+1), gate[0], gate[1])
	}
	return text.String()
}

// shortestBug searches the states breadth first. It returns -1 if there is no bug.
func (c circuit) shortestBug() int {
	frontier, seen := map[int]bool{}, map[int]bool{}
	for state := range 1 << len(c.latches) {
		frontier[state] = true
	}
	for depth := 0; len(frontier) > 0; depth++ {
		successors := map[int]bool{}
		for state := range frontier {
			for inputs := range 1 << c.inputs {
				values := (state<<c.inputs | inputs) << 1
				value := func(l int) int { return values>>(l/2)&1 ^ l&1 }
				for i, gate := range c.gates {
					values |= value(gate[0]) & value(gate[1]) << (1 + c.inputs + len(c.latches) + i)
				}
				allowed, next := true, 0
				for i, latch := range c.latches {
					allowed, next = allowed && (depth > 0 || state>>i&1 == value(latch[1])), next|value(latch[0])<<i
				}
				for _, l := range c.constraints {
					allowed = allowed && value(l) == 1
				}
				for _, l := range c.bad {
					if allowed && value(l) == 1 {
						return depth
					}
				}
				if allowed && !seen[next] {
					seen[next], successors[next] = true, true
				}
			}
		}
		frontier = successors
	}
	return -1
}

func TestEnginesAgreeWithExplicitSearch(t *testing.T) {
	random, seen := rand.New(rand.NewPCG(4, 4)), map[string]int{}
	for n := range 400 {
		c := randomCircuit(random)
		depth := c.shortestBug()
		for _, engine := range []mc.Engine{mc.BMC, mc.Induction, mc.Interpolation, mc.Reachability, mc.All} {
			frames := 0
			result, err := mc.Run(t.Context(), saved(t, c.String()), mc.Options{
				Engine: engine, Solver: solve.Builtin, Depth: 40, WantWitness: n%2 == 0, BinaryWitness: n%4 == 0, PlaceWitness: certify.Nowhere,
				PlaceTrace: func(trace []byte) bundle.Input {
					frames = strings.Count(string(trace), "\n") - 4
					return certify.Nowhere(trace)
				}})
			if err != nil {
				t.Fatalf("%s on\n%v: %v", engine, c, err)
			}
			result.Close()
			want := mc.Sat
			if depth < 0 && engine == mc.BMC {
				want = mc.Unknown
			} else if depth < 0 {
				want = mc.Unsat
			}
			if mc.VerdictOf(result.Case) != want || frames != depth+1 {
				t.Fatalf("%s on\n%v: %s with %d frames, want %s with %d", engine, c, mc.VerdictOf(result.Case), frames, want, depth+1)
			}
			seen[fmt.Sprint(engine, " ", result.Claim.Kind)]++
		}
		if depth > 1 {
			seen["deep"]++
		}
	}
	for _, kind := range []string{"deep", "bmc bounded", "bmc unsafe", "ind safe-by-induction", "ind safe-by-witness", "itp safe-by-witness", "pdr safe-by-induction", "pdr unsafe"} {
		if seen[kind] < 10 {
			t.Errorf("too few cases of %q in %v", kind, seen)
		}
	}
}

// In each, states that cannot be reached lead to a bug, and no clause of two latches rules them out.
func TestInductionBeyondOneStep(t *testing.T) {
	const (
		// Two bits and their exclusive or are registered, and compared two steps later.
		pipeline = "aag 16 2 5 0 9 1\n2\n4\n6 2\n8 4\n10 21\n12 33\n14 12\n14\n16 2 5\n18 3 4\n20 17 19\n22 6 9\n24 7 8\n26 23 25\n28 26 10\n30 27 11\n32 29 31\n"
		// The same comparison of three latches that never change counts only when an input says so.
		stuck = "aag 15 1 4 0 10 1\n2\n4 4 4\n6 6 6\n8 8 17\n10 30\n10\n12 4 7\n14 5 6\n16 13 15\n18 16 8\n20 17 9\n22 19 21\n24 23 2\n26 24 24\n28 26 26\n30 28 28\n"
	)
	for circuit, want := range map[string]string{pipeline: "safe-by-witness", stuck: "safe-by-induction"} {
		result, err := mc.Run(t.Context(), saved(t, circuit),
			mc.Options{Engine: mc.Induction, Solver: solve.Builtin, Depth: 10, WantWitness: true, PlaceWitness: certify.Nowhere})
		if err != nil {
			t.Fatal(err)
		}
		if result.Close(); mc.VerdictOf(result.Case) != mc.Unsat || string(result.Claim.Kind) != want || strings.HasPrefix(result.How, "0-") || strings.HasPrefix(result.How, "1-") {
			t.Errorf("%s by %s: %s", mc.VerdictOf(result.Case), result.Claim.Kind, result.How)
		}
	}
}

// saved returns the path of a file that holds the text.
func saved(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
