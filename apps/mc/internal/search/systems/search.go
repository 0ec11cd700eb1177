// Package systems searches a system of Horn clauses for a bug, or for a proof that it has none. What it
// finds is the text of a file, and counts only once package horn has checked that.
//
// Trust: none.
package systems

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/mc/internal/engine"
	"github.com/lratify/lratify/apps/mc/internal/horn"
	"github.com/lratify/lratify/internal/words"
)

// Options tune [Run].
type Options struct {
	Engine engine.Name
	Depth  int
	Lemmas *bundle.Input // the user's, or nil
}

// A Finding is a counterexample or a witness. If it has neither, the engines ran out of depth.
type Finding struct {
	Trace, Witness []byte
	How            string
}

// Answers reports whether there is either.
func (f Finding) Answers() bool { return f.Trace != nil || f.Witness != nil }

// A Report says how far a search has come, even if it has ended with an error.
type Report struct {
	Searched int      // the depth to which there is no bug, or -1
	Obstacle []string // the last counterexample to induction, in words
}

type searcher struct {
	Options
	file     bundle.Input
	lemmas   bundle.Input // a witness of what has been proved already
	progress engine.Progress

	guessOnce sync.Once
	guesses   bundle.Input // a witness of the lemmas that have been guessed and proved

	mu       sync.Mutex
	obstacle []string
	guessing bool // the obstacle is that of the engine which guesses lemmas, and so is the better one
}

// headStart is how long the induction with guessed lemmas runs alone. On a large system guessing can
// take much longer than a proof that needs none.
const headStart = 500 * time.Millisecond

// Run first proves any lemmas of the user's. If it cannot, the error matches [certify.ErrFalse].
func Run(ctx context.Context, file bundle.Input, options Options) (found Finding, _ Report, err error) {
	s := &searcher{Options: options, file: file}
	if s.Lemmas != nil {
		s.lemmas.Data, err = s.proveLemmas(ctx)
	}
	var engines []func(context.Context) (Finding, error)
	runs := func(name engine.Name) bool { return s.Engine == name || s.Engine == engine.All }
	if runs(engine.BMC) {
		engines = append(engines, s.bounded)
	}
	if runs(engine.Interpolation) {
		engines = append(engines, s.interpolate)
	}
	if runs(engine.Induction) {
		guessed := make(chan struct{})
		engines = append(engines, func(ctx context.Context) (Finding, error) {
			defer close(guessed)
			return s.induct(ctx, true)
		}, func(ctx context.Context) (Finding, error) {
			select {
			case <-guessed:
				return Finding{}, nil
			case <-time.After(headStart):
				return s.induct(ctx, false)
			}
		})
	}
	if err == nil {
		found, err = engine.Race(ctx, engines...)
	}
	return found, Report{Searched: s.progress.Depth(), Obstacle: s.obstacle}, err
}

// open reads the system anew, since terms are for one goroutine. It returns what has been proved of it.
func (s *searcher) open() (*horn.System, horn.Witness, error) {
	system, err := bundle.Parse(s.file, horn.Read)
	if err != nil || s.lemmas.Data == nil {
		return system, horn.Witness{K: 1}, err
	}
	lemmas, err := bundle.Parse(s.lemmas, system.ReadWitness)
	return system, lemmas, err
}

// openWithGuesses is open with the lemmas that can be guessed too, and their number. Only the first engine to ask makes them.
func (s *searcher) openWithGuesses(ctx context.Context) (*horn.System, horn.Witness, int, error) {
	system, lemmas, err := s.open()
	if err != nil {
		return nil, lemmas, 0, err
	}
	s.guessOnce.Do(func() {
		s.guesses.Data = system.WitnessText(1, guess(ctx, system, lemmas.Invariant, conjunctsOf(system, propertyOf(system).good)))
	})
	guesses, err := bundle.Parse(s.guesses, system.ReadWitness)
	lemmas.Invariant = conjoin(system, lemmas.Invariant, guesses.Invariant)
	return system, lemmas, len(conjunctsOf(system, guesses.Invariant)), err
}

func (s *searcher) bounded(ctx context.Context) (Finding, error) {
	system, _, err := s.open()
	if err != nil {
		return Finding{}, err
	}
	base := &path{System: system}
	bug, err := (&engine.Unrolling{Path: base, Progress: &s.progress}).Reach(ctx, s.Depth)
	if err != nil || !bug {
		return Finding{}, err
	}
	return base.finding(), nil
}

func (p *path) finding() Finding {
	trace := p.trace()
	return Finding{Trace: p.TraceText(trace), How: fmt.Sprint("a bug at depth ", trace.Depth())}
}

func (s *searcher) induct(ctx context.Context, guessing bool) (_ Finding, err error) {
	var system *horn.System
	var given horn.Witness
	var guessed int
	if guessing {
		system, given, guessed, err = s.openWithGuesses(ctx)
	} else {
		system, given, err = s.open()
	}
	if err != nil {
		return Finding{}, err
	}
	property, lemmas := propertyOf(system), given.Invariant
	base := &path{System: system}
	step := &path{System: system, anywhere: true, lemmas: lemmas, good: property.good}
	step.failed = func() { s.noteObstacle(step, guessing) }
	unrolling := &engine.Unrolling{Path: base, Progress: &s.progress}
	outcome, k, err := engine.Induct(ctx, unrolling, step, s.Depth, s.Engine == engine.All)
	if err == nil && outcome == engine.Proved {
		var bug bool
		if bug, err = unrolling.Reach(ctx, k+property.lookahead); bug {
			outcome = engine.Bug
		}
	}
	switch {
	case err != nil || outcome == engine.Open:
		return Finding{}, err
	case outcome == engine.Bug:
		return base.finding(), nil
	case k > 0 && !property.exact: // the queries are then ruled out only after a step
		k = max(k, 2)
	}
	k = max(k, given.K)
	how := fmt.Sprintf("%d-induction, with %s guessed", k, words.Count(guessed, "lemma"))
	return Finding{Witness: system.WitnessText(k, conjoin(system, lemmas, property.good)), How: how}, nil
}

func (s *searcher) noteObstacle(step *path, guessing bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if guessing || !s.guessing {
		s.guessing = guessing
		s.obstacle = append([]string{fmt.Sprintf("%d-induction fails on this path, which need not be reachable:", len(step.frames)-1)}, step.describe()...)
	}
}
