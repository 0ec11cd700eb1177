package solve

// This file finds out which flags suit a program, whatever its file is called.

import (
	"context"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/lratify/lratify/format/dimacs"
	"github.com/lratify/lratify/internal/process"
)

// A tuned program is an outside solver whose flags are chosen by a trial run, before its
// first search.
type tuned struct {
	program // never changed, as its methods read it without the lock

	mu          sync.Mutex
	chosen      bool
	chosenFlags []string
}

func (t *tuned) Search(ctx context.Context, formula dimacs.Formula, path string) (bool, error) {
	return t.stream(ctx, formula, path, path)
}

func (t *tuned) stream(ctx context.Context, formula dimacs.Formula, proof, model string) (bool, error) {
	t.mu.Lock()
	if !t.chosen {
		t.chosenFlags = chooseFlags(ctx, t.path)
		t.chosen = ctx.Err() == nil
	}
	p := t.program
	p.flags = t.chosenFlags
	t.mu.Unlock()
	return p.stream(ctx, formula, proof, model)
}

// trialTime bounds the trials together. A program that takes longer gets no flags.
const trialTime = 3 * time.Second

var (
	cadicalBanner = regexp.MustCompile(`(?ms)^c CaDiCaL.*?^c Version (\S+)`)
	kissatBanner  = regexp.MustCompile(`(?m)^c Kissat`)
	writesLRAT    = regexp.MustCompile(`^([2-9]|[1-9]\d+)\.\d`) // CaDiCaL's version
)

// chooseFlags runs the program on a tiny formula, in the one way that any solver
// must take, and tells it by its banner. LRAT is several times quicker to check than DRAT.
func chooseFlags(ctx context.Context, path string) (flags []string) {
	ctx, cancel := context.WithTimeout(ctx, trialTime)
	defer cancel()
	var banner, version head
	plain := program{path: path, banner: &banner}
	works := refutesTrial(ctx, plain)
	switch cadical := cadicalBanner.FindSubmatch(banner); {
	case cadical != nil:
		version, flags = cadical[1], []string{"-q"}
	case kissatBanner.Match(banner):
		flags = []string{"-q"}
	case strings.Contains(strings.ToLower(plain.Name()), "cadical"):
		// A quiet build has no banner. The name is only a reason to ask.
		command := process.Command(ctx, []string{path, "--version"})
		command.Stdout = &version
		_ = process.Run(command) // it then gives no version
	}
	if writesLRAT.Match(version) {
		flags = []string{"-q", "--lrat"}
	}
	// A wrapper may show its solver's banner, and yet take only two arguments.
	if flags != nil && works && !refutesTrial(ctx, program{path: path, flags: flags}) {
		return nil
	}
	return flags
}

func refutesTrial(ctx context.Context, p program) bool {
	answer, err := Formula(ctx, p, dimacs.Formula{{1, 2}, {1, -2}, {-1, 2}, {-1, -2}}, Options{})
	if err == nil {
		answer.Close()
	}
	return err == nil
}

// A head keeps the start of what is written.
type head []byte

func (h *head) Write(p []byte) (int, error) {
	const most = 1 << 12
	*h = append(*h, p[:min(len(p), most-len(*h))]...)
	return len(p), nil
}
