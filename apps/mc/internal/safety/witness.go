package safety

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/apps/internal/circuit/aiger"
	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/format"
)

// A witness is a circuit that can follow every run of the model, and whose property
// is inductive (Yu, Biere and Heljanko, "Progress in certifying hardware model
// checking results"). The reader has seen to it that its resets have no cycle.
type witness struct {
	model, own             *aiger.Circuit
	mapping                []pair
	modelMapped, ownMapped []bool // by node
	named                  bool   // a symbol such as "name = 2" maps a signal, as "= 2" does
}

// A pair of the mapping identifies an input or latch of the witness with one of the model.
type pair struct{ own, model aig.Lit }

func readWitness(model *aiger.Circuit, file bundle.Input, named bool) (*witness, error) {
	own, err := bundle.Parse(file, aiger.Read)
	if err != nil {
		return nil, err
	}
	w := &witness{model: model, own: own, named: named}
	if err := w.findMapping(); err != nil {
		return nil, &format.InputError{File: file.Name(), Cause: err}
	}
	return w, nil
}

func signal(c *aiger.Circuit, whose string, number uint32) (aig.Lit, error) {
	l, found := c.Signal(number)
	if !found {
		return 0, fmt.Errorf("the mapping names %d, which is no input or latch of the %s; mappings to gates are not supported", number, whose)
	}
	return l, nil
}

// findMapping goes by a MAPPING comment, or else by symbols such as "= 2", or else by order.
func (w *witness) findMapping() error {
	find := w.mappingInSymbols
	if w.own.Mapping != nil {
		find = w.mappingInComment
	}
	if err := find(); err != nil {
		return err
	}
	// The mapping must be one to one. Otherwise it would force two independent signals to be
	// equal.
	w.ownMapped, w.modelMapped = make([]bool, w.own.Nodes()), make([]bool, w.model.Nodes())
	for _, t := range w.mapping {
		if w.ownMapped[t.own.Node()] || w.modelMapped[t.model.Node()] {
			return errors.New("the mapping names a signal twice")
		}
		w.ownMapped[t.own.Node()], w.modelMapped[t.model.Node()] = true, true
	}
	return nil
}

func (w *witness) mappingInComment() error {
	lines := w.own.Mapping
	var count int
	if _, err := fmt.Sscanf(lines[0], "MAPPING %d", &count); err != nil || count < 0 || count >= len(lines) {
		return errors.New("the MAPPING comment has no count, or too few lines")
	}
	for _, line := range lines[1 : 1+count] {
		var a, b uint32
		if _, err := fmt.Sscanf(strings.TrimSpace(line), "%d %d", &a, &b); err != nil {
			return fmt.Errorf("%.30q is no line of a mapping", line)
		}
		own, ownErr := signal(w.own, "witness", a)
		model, modelErr := signal(w.model, "model", b)
		if err := errors.Join(ownErr, modelErr); err != nil {
			return err
		}
		w.mapping = append(w.mapping, pair{own, model})
	}
	return nil
}

func (w *witness) mappingInSymbols() error {
	var inOrder []pair
	for _, kind := range []struct {
		letter     string
		own, model []aig.Lit
	}{{"i", w.own.Inputs, w.model.Inputs}, {"l", w.own.State(), w.model.State()}} {
		for i, own := range kind.own {
			if i < len(kind.model) {
				inOrder = append(inOrder, pair{own, kind.model[i]})
			}
			name, after, maps := strings.Cut(w.own.Symbols[kind.letter+strconv.Itoa(i)], "=")
			if !maps || name != "" && !w.named {
				continue
			}
			var number uint32
			if _, err := fmt.Sscanf(strings.TrimSpace(after), "%d", &number); err != nil {
				continue
			}
			model, err := signal(w.model, "model", number)
			if err != nil {
				return fmt.Errorf("the symbol %s%d: %w", kind.letter, i, err)
			}
			w.mapping = append(w.mapping, pair{own, model})
		}
	}
	if w.mapping == nil {
		w.mapping = inOrder
	}
	return nil
}

// frames returns the model and the witness at one moment.
func (w *witness) frames(g *aig.Graph) (model, own Frame) {
	model, own = AnyFrame(w.model, g), AnyFrame(w.own, g)
	for _, t := range w.mapping {
		own.Bind(t.own, model.Of(t.model))
	}
	return model, own
}

func mappedLatches(c *aiger.Circuit, mapped []bool) []aiger.Latch {
	return slices.DeleteFunc(slices.Clone(c.Latches), func(latch aiger.Latch) bool { return !mapped[latch.Now.Node()] })
}

// dropCopies removes each pair of mapped latches that lie beyond both cones and have the very
// same reset and next state. Such a pair can neither break an obligation nor help one.
func (w *witness) dropCopies(modelCone, ownCone Cone) {
	model, own := w.frames(aig.New(0))
	for _, t := range w.mapping {
		m, modelIsLatch := w.model.LatchAt(t.model.Node())
		o, ownIsLatch := w.own.LatchAt(t.own.Node())
		if modelIsLatch && ownIsLatch && !modelCone.has[m.Now.Node()] && !ownCone.has[o.Now.Node()] &&
			model.Of(m.Now) == own.Of(o.Now) && model.Of(m.Reset) == own.Of(o.Reset) && model.Of(m.Next) == own.Of(o.Next) {
			w.modelMapped[m.Now.Node()], w.ownMapped[o.Now.Node()] = false, false
		}
	}
}

// compactObligation is [obligation], but spends no variable on a mapped signal that the
// formula does not use.
func compactObligation(name, says string, build func(*aig.Graph) []aig.Lit) certify.Obligation {
	return obligation(name, says, func(g *aig.Graph) []aig.Lit {
		sparse := aig.New(0)
		return Frame{Copy: sparse.CopyTo(g)}.Each(build(sparse))
	})
}

func (w *witness) obligations(onCone bool) []certify.Obligation {
	obligation, alone := obligation, w.own
	if onCone {
		cone := ConeOf(w.own)
		w.dropCopies(ConeOf(w.model), cone)
		obligation, alone = compactObligation, cone.Circuit
	}
	modelMapped, ownMapped := mappedLatches(w.model, w.modelMapped), mappedLatches(w.own, w.ownMapped)
	return []certify.Obligation{
		obligation("reset", "the witness can start wherever the model does", func(g *aig.Graph) []aig.Lit {
			model, own := w.frames(g)
			return []aig.Lit{model.InReset(modelMapped), model.Allowed(), g.And(own.InReset(ownMapped), own.Allowed()).Not()}
		}),
		obligation("transition", "the witness follows each step of the model", func(g *aig.Graph) []aig.Lit {
			model, own := w.frames(g)
			modelNext, ownNext := w.frames(g)
			return []aig.Lit{model.StepsTo(modelNext, modelMapped), model.Allowed(), modelNext.Allowed(), own.Allowed(),
				g.And(own.StepsTo(ownNext, ownMapped), ownNext.Allowed()).Not()}
		}),
		obligation("safety", "the witness's property implies the model's", func(g *aig.Graph) []aig.Lit {
			model, own := w.frames(g)
			return []aig.Lit{model.Allowed(), own.Allowed(), own.Bad().Not(), model.Bad()}
		}),
		obligation("base", "the witness's property holds at its start", func(g *aig.Graph) []aig.Lit {
			own := FirstFrame(alone, g)
			return []aig.Lit{own.InReset(alone.Latches), own.Allowed(), own.Bad()}
		}),
		obligation("inductive", "a step of the witness keeps its property", func(g *aig.Graph) []aig.Lit {
			own := AnyFrame(alone, g)
			next := own.Next()
			return []aig.Lit{own.Allowed(), next.Allowed(), own.Bad().Not(), next.Bad()}
		}),
	}
}
