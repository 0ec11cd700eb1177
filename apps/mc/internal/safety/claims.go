package safety

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/apps/internal/circuit/aiger"
	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/apps/solve"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/format/dimacs"
	"github.com/lratify/lratify/internal/words"
)

// MaxDepth bounds how far a claim may unroll a circuit.
const MaxDepth = 1 << 20

// kind returns a kind of claim whose first subject is a model.
func kind(name bundle.Kind, roles []string, meaning func(*aiger.Circuit, []bundle.Input, map[string]string) (certify.Meaning, error)) certify.Kind {
	return certify.Kind{Name: name, Roles: append([]string{"circuit"}, roles...), Parameters: []string{selected}, Meaning: func(subjects []bundle.Input, parameters map[string]string) (certify.Meaning, error) {
		model, err := bundle.Parse(subjects[0], ReadModel)
		if err != nil {
			return certify.Meaning{}, err
		}
		only, err := selectionOf(model, parameters)
		if err != nil {
			return certify.Meaning{}, err
		}
		m, err := meaning(only.Of(model), subjects, parameters)
		if only != nil {
			m.Says += ", for the property b" + words.Join(only, " and b") + " alone"
		}
		m.Trusted = []string{"the AIGER reader, the encoder and the simulator (apps/internal/circuit, apps/mc)"}
		return m, err
	}}
}

// ReadModel is [aiger.Read], but refuses a circuit that would be safe only for want of a property.
func ReadModel(name string, r io.Reader) (*aiger.Circuit, error) {
	model, err := aiger.Read(name, r)
	if err == nil && len(model.Properties()) == 0 {
		return nil, &format.InputError{File: name, Cause: errors.New("the circuit has no bad signal and no output, so there is nothing to check")}
	}
	return model, err
}

// These parameters are "true" or absent. Either way a claim is sound; they say which
// formulas its proofs refute.
const (
	// OnCone says that the obligations leave out what lies beyond a circuit's [Cone].
	OnCone = "cone"

	// namedMapping says that a name may come before the "=" in a witness's symbol.
	namedMapping = "namedMapping"
)

func coneIfAsked(model *aiger.Circuit, parameters map[string]string) *aiger.Circuit {
	if parameters[OnCone] == "true" {
		return ConeOf(model).Circuit
	}
	return model
}

// obligation says that the literals which build returns cannot all be true.
func obligation(name, says string, build func(*aig.Graph) []aig.Lit) certify.Obligation {
	return certify.Obligation{Name: name, Says: says, Formula: func() dimacs.Formula {
		g := aig.New(0)
		return g.Formula(build(g)...)
	}}
}

func noBug(model *aiger.Circuit, name string, depth int) certify.Obligation {
	return obligation(name, fmt.Sprint("there is no bug to depth ", depth), func(g *aig.Graph) []aig.Lit {
		first := FirstFrame(model, g)
		return []aig.Lit{first.InReset(model.Latches), first.BugWithin(depth)}
	})
}

// Unsafe claims that each counterexample in a file sets a bad signal.
var Unsafe = kind("unsafe", []string{"counterexample"}, func(model *aiger.Circuit, subjects []bundle.Input, _ map[string]string) (certify.Meaning, error) {
	traces, err := bundle.Parse(subjects[1], model.ReadTraces)
	return certify.Meaning{
		Says:    fmt.Sprintf("%s is unsafe, as %s shows", subjects[0].Name(), subjects[1].Name()),
		Rule:    bundle.Evaluation,
		Confirm: func(ctx context.Context, _ io.Reader, _ bundle.Reading) error { return replayAll(ctx, model, traces) },
	}, err
})

// Bounded claims that there is no bug to the parameter "depth".
var Bounded = kind("bounded", nil, func(model *aiger.Circuit, subjects []bundle.Input, parameters map[string]string) (certify.Meaning, error) {
	depth, err := strconv.Atoi(parameters["depth"])
	if err != nil || depth < 0 || depth > MaxDepth {
		return certify.Meaning{}, errors.New("the depth is missing or out of range")
	}
	return certify.Meaning{Says: fmt.Sprintf("%s has no bug to depth %d", subjects[0].Name(), depth),
		Obligations: []certify.Obligation{noBug(coneIfAsked(model, parameters), "unrolling", depth)}}, nil
}).Taking("depth", OnCone)

// An Induction is an argument that a circuit is safe.
type Induction struct {
	K        int     `json:"k"`
	Distinct bool    `json:"distinct,omitempty"` // the step is only for paths that repeat no state
	Lemmas   []Lemma `json:"lemmas,omitempty"`
}

// Parameters returns the argument as [Inductive] takes it.
func (in Induction) Parameters() map[string]string {
	text, _ := json.Marshal(in) // numbers cannot fail
	return map[string]string{"induction": string(text)}
}

// Inductive claims that a circuit is safe by k-induction. To see why that is sound, take a
// shortest path to a bad state. It repeats no state after its first. By the base case it
// is longer than k, so its last k steps would be a counterexample to the induction step.
var Inductive = kind("safe-by-induction", nil, func(model *aiger.Circuit, subjects []bundle.Input, parameters map[string]string) (certify.Meaning, error) {
	var in Induction
	model = coneIfAsked(model, parameters)
	noLatch := func(n int32) bool { return n == 0 || int(n) > len(model.Latches) || int(n) < -len(model.Latches) }
	if bundle.UnmarshalExact([]byte(parameters["induction"]), &in) != nil || in.K < 0 || in.K > MaxDepth || slices.ContainsFunc(slices.Concat(in.Lemmas...), noLatch) {
		return certify.Meaning{}, errors.New("the induction is malformed")
	}
	var parts []certify.Obligation
	if len(in.Lemmas) > 0 {
		parts = append(parts,
			obligation("lemmas, base", "the lemmas hold at the start", func(g *aig.Graph) []aig.Lit {
				first := FirstFrame(model, g)
				return []aig.Lit{first.InReset(model.Latches), first.Allowed(), first.Holds(in.Lemmas...).Not()}
			}),
			obligation("lemmas, step", "a step keeps them true", func(g *aig.Graph) []aig.Lit {
				now := AnyFrame(model, g)
				next := now.Next()
				return []aig.Lit{now.Holds(in.Lemmas...), now.Allowed(), next.Allowed(), next.Holds(in.Lemmas...).Not()}
			}))
	}
	says := fmt.Sprintf("no bug ends a good path of length %d", in.K)
	if in.Distinct {
		says += " that repeats no state"
	}
	if len(in.Lemmas) > 0 {
		says += ", if the lemmas hold on it"
	}
	step := obligation("step", says, func(g *aig.Graph) (all []aig.Lit) {
		path := []Frame{AnyFrame(model, g)}
		for range in.K {
			path = append(path, path[len(path)-1].Next())
		}
		for i, frame := range path {
			all = append(all, frame.Allowed(), frame.Holds(in.Lemmas...))
			for j := 0; in.Distinct && j < i; j++ {
				all = append(all, frame.SameState(path[j]).Not())
			}
			if i < in.K {
				all = append(all, frame.Bad().Not())
			}
		}
		return append(all, path[in.K].Bad())
	})
	return certify.Meaning{Says: fmt.Sprintf("%s is safe, by %d-induction", subjects[0].Name(), in.K),
		Obligations: append(parts, noBug(model, "base", in.K), step)}, nil
}).Taking("induction", OnCone)

// Witnessed claims that a witness circuit shows a circuit to be safe.
var Witnessed = kind("safe-by-witness", []string{"witness"}, func(model *aiger.Circuit, subjects []bundle.Input, parameters map[string]string) (certify.Meaning, error) {
	w, err := readWitness(model, subjects[1], parameters[namedMapping] == "true")
	if err != nil {
		return certify.Meaning{}, err
	}
	return certify.Meaning{Says: fmt.Sprintf("%s is safe, as %s shows", subjects[0].Name(), subjects[1].Name()), Obligations: w.obligations(parameters[OnCone] == "true")}, nil
}).Taking(OnCone, namedMapping)

// Kinds lists the claims about circuits.
var Kinds = []certify.Kind{Unsafe, Bounded, Inductive, Witnessed}

// Check establishes what a witness circuit or a file of counterexamples says of the
// model. Close the Case once its records are written.
func Check(ctx context.Context, solver solve.Solver, model, file bundle.Input, isCircuit bool, only Selection) (*certify.Case, error) {
	if isCircuit {
		return Witnessed.Establish(ctx, solver, only.Parameters(map[string]string{namedMapping: "true", OnCone: "true"}), model, file)
	}
	return Unsafe.Establish(ctx, solver, only.Parameters(nil), model, file)
}
