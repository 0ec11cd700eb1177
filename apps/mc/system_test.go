package mc_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"flag"
	"fmt"
	"io"
	"iter"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/apps/mc"
	"github.com/lratify/lratify/internal/needs"
)

var scale = flag.Int("scale", 1, "try so many `times` more random systems")

// depthLimit is how far the engines unroll a random system.
const depthLimit = 6

// randomGraphs yields systems, each with the path of its file.
func randomGraphs(t *testing.T, random *rand.Rand, count int) iter.Seq2[graph, string] {
	return func(yield func(graph, string) bool) {
		for range count * *scale {
			if g := explore(randomSystem(random)); !yield(g, saved(t, g.text)) {
				return
			}
		}
	}
}

// requireCases fails a test whose random cases have too few of some kind.
func requireCases(t *testing.T, seen map[string]int, kinds ...string) {
	t.Helper()
	t.Log(seen)
	for _, kind := range kinds {
		if seen[kind] < 3 {
			t.Errorf("too few cases of %q", kind)
		}
	}
}

// An answer is a result, with the text of its counterexample or witness.
type answer struct {
	mc.Result
	verdict mc.Verdict
	file    string
}

func search(t *testing.T, path string, options mc.Options) (a answer, err error) {
	keep := func(text []byte) bundle.Input { a.file = string(text); return certify.Nowhere(text) }
	options.Depth, options.PlaceTrace, options.PlaceInvariant = depthLimit, keep, keep
	a.Result, err = mc.Run(t.Context(), path, options)
	a.verdict = mc.VerdictOf(a.Case)
	return a, err
}

// judge fails unless an answer agrees with the oracle. An induction may leave a safe system open.
func (g graph) judge(t *testing.T, engine mc.Engine, a answer) {
	t.Helper()
	var right bool
	switch a.verdict {
	case mc.Safe:
		right = g.bug == nil && engine != mc.BMC
	case mc.Unsafe:
		right = g.bug != nil && max(0, strings.Count(a.file, "\n(clause ")-2) == g.depth() && a.How == fmt.Sprint("a bug at depth ", g.depth())
	case mc.Unknown:
		right = (g.bug == nil || g.depth() > depthLimit) && a.Claim.Kind == "system-bounded"
	}
	if !right {
		t.Fatalf("%s says %s (%s) of\n%s%s\nbut the shortest counterexample is %v", engine, a.verdict, a.How, g.text, a.file, g.bug)
	}
}

// refuses reports whether an error is the rightful refusal of a system with bit-vectors.
func (g graph) refuses(engine mc.Engine, err error) bool {
	_, misuse := errors.AsType[mc.Misuse](err)
	return misuse && engine == mc.Interpolation && strings.Contains(g.text, "BitVec")
}

// accepts reports whether a witness or a counterexample is found valid.
func (g graph) accepts(t *testing.T, path, text string, options mc.Options) (mc.Result, bool) {
	t.Helper()
	result, err := mc.Check(t.Context(), path, saved(t, text), options)
	if err != nil && !errors.Is(err, certify.ErrFalse) {
		t.Fatalf("%s%s\n%v", g.text, text, err)
	}
	return result, err == nil
}

func TestEnginesAgreeWithExplicitSearchOfSystems(t *testing.T) {
	seen := map[string]int{}
	for g, path := range randomGraphs(t, rand.New(rand.NewPCG(21, 1)), 100) {
		for _, engine := range []mc.Engine{mc.BMC, mc.Induction, mc.Interpolation, mc.All} {
			a, err := search(t, path, mc.Options{Engine: engine})
			if g.refuses(engine, err) {
				continue
			} else if err != nil {
				t.Fatalf("%s on\n%s%v", engine, g.text, err)
			}
			g.judge(t, engine, a)
			seen[fmt.Sprint(engine, " ", a.verdict)]++
			if a.verdict == mc.Safe && !strings.HasPrefix(a.file, "(set-info :k 1)") {
				seen["k above 1"]++
			}
		}
		if g.depth() > 2 {
			seen["deep"]++
		}
	}
	requireCases(t, seen, "bmc unknown", "bmc unsafe", "ind safe", "ind unsafe", "itp safe", "itp unsafe", "all safe", "all unsafe", "k above 1", "deep")
}

func TestLemmasAreNeverTakenOnTrust(t *testing.T) {
	random, seen := rand.New(rand.NewPCG(21, 2)), map[string]int{}
	for g, path := range randomGraphs(t, random, 100) {
		set, k := g.nearlyReachable(random), 1+random.IntN(3)
		lemmas := g.witnessText(set, k)
		engine := mc.Induction
		if !strings.Contains(g.text, "BitVec") && k == 2 {
			engine = mc.Interpolation
		}
		a, err := search(t, path, mc.Options{Engine: engine, Lemmas: saved(t, lemmas)})
		refused, enough := errors.Is(err, certify.ErrFalse), g.isWitness(set, k)
		switch {
		case err != nil && !refused, !refused && !g.reachable.within(set), enough && engine == mc.Induction && a.verdict != mc.Safe, refused && set.within(g.reachable) && g.reachable.within(set):
			t.Fatalf("%s%s%s: %v", g.text, lemmas, a.verdict, err)
		case refused:
			seen["refused"]++
		default:
			g.judge(t, engine, a)
			seen[string(a.verdict)]++
		}
	}
	requireCases(t, seen, "refused", "safe", "unsafe")
}

func TestWitnessesHoldExactlyWhenTheOracleSaysSo(t *testing.T) {
	random, seen := rand.New(rand.NewPCG(21, 3)), map[string]int{}
	for g, path := range randomGraphs(t, random, 100) {
		set := g.nearlyReachable(random)
		for k := 1; k <= 3; k++ {
			text, want := g.witnessText(set, k), g.isWitness(set, k)
			if result, valid := g.accepts(t, path, text, mc.Options{}); valid != want || valid && (g.bug != nil || mc.VerdictOf(result.Case) != mc.Safe) {
				t.Fatalf("%s%svalid is %v, and the oracle says %v", g.text, text, valid, want)
			}
			seen[fmt.Sprint(k, " ", want)]++
			if want && !g.isWitness(set, 1) {
				seen["needs its k"]++
			}
		}
	}
	requireCases(t, seen, "1 true", "1 false", "3 true", "3 false", "needs its k")
}

func TestTracesHoldExactlyWhenTheOracleSaysSo(t *testing.T) {
	random, seen := rand.New(rand.NewPCG(21, 4)), map[string]int{}
	for g, path := range randomGraphs(t, random, 80) {
		if g.bug == nil {
			continue
		}
		i := random.IntN(len(g.bug))
		with := func(others ...firing) []firing { return slices.Concat(g.bug[:i], others, g.bug[i+1:]) }
		alike := slices.DeleteFunc(slices.Clone(g.firings), func(f firing) bool { return f.from != g.bug[i].from || f.to != g.bug[i].to })
		for _, trace := range [][]firing{g.bug, g.bug[:i], g.bug[i:], with(), with(g.bug[i], g.bug[i]), with(pick(random, g.firings...)), with(pick(random, alike...))} {
			text, want := g.traceText(trace), isCounterexample(trace)
			if result, valid := g.accepts(t, path, text, mc.Options{}); valid != want || valid && mc.VerdictOf(result.Case) != mc.Unsafe {
				t.Fatalf("%s%s\nvalid is %v, and the oracle says %v", g.text, text, valid, want)
			}
			seen[fmt.Sprint(want)]++
		}
	}
	requireCases(t, seen, "true", "false")
}

// Replay builds the obligations anew, in any order, and so must number their atoms as the search's certificates do.
func TestCertificatesHoldOnlyOfTrueClaims(t *testing.T) {
	random, seen := rand.New(rand.NewPCG(21, 10)), map[string]int{}
	safe := mc.Kinds[slices.IndexFunc(mc.Kinds, func(k certify.Kind) bool { return k.Name == "system-safe" })]
	for g, path := range randomGraphs(t, random, 40) {
		var certificates [][]byte
		k := 1 + random.IntN(3)
		if _, valid := g.accepts(t, path, g.witnessText(g.reachable, k), mc.Options{PlaceCertificate: func(text []byte) bundle.Input {
			certificates = append(certificates, text)
			return certify.Nowhere(text)
		}}); !valid {
			continue
		}
		replays := func(set states) bool {
			claim, err := safe.Meaning([]bundle.Input{certify.Nowhere([]byte(g.text)), certify.Nowhere([]byte(g.witnessText(set, k)))}, nil)
			for i, o := range slices.Backward(claim.Obligations) {
				err = errors.Join(err, o.Refuted(t.Context(), bytes.NewReader(certificates[i])))
			}
			return err == nil
		}
		other := g.nearlyReachable(random)
		wrong := !g.isWitness(other, k)
		if !replays(g.reachable) || wrong && replays(other) {
			t.Fatalf("%sthe certificates for\n%sfail, or pass for\n%s", g.text, g.witnessText(g.reachable, k), g.witnessText(other, k))
		}
		seen[fmt.Sprint("wrong: ", wrong)]++
	}
	requireCases(t, seen, "wrong: true")
}

// askZ3 returns what z3 prints for each script.
func askZ3(t *testing.T, scripts []string, flags ...string) []string {
	command := exec.CommandContext(t.Context(), needs.Program(t, "z3"), append(flags, "-in")...)
	command.Stdin = strings.NewReader(strings.Join(scripts, "(echo \"next\")\n(reset)\n(set-option :global-declarations false)\n")) // z3 keeps its options
	out, err := command.Output()                                                                                                    // it exits with 1 after any (error ...), which the caller sees
	answers := strings.Split(string(out), "next\n")
	if len(answers) != len(scripts) {
		t.Fatalf("%d answers to %d scripts: %v", len(answers), len(scripts), err)
	}
	return answers
}

func TestZ3RefutesEveryObligation(t *testing.T) {
	needs.Program(t, "z3")
	random, seen := rand.New(rand.NewPCG(21, 5)), map[string]int{}
	var scripts []string
	for g, path := range randomGraphs(t, random, 30) {
		engine, k := pick(random, mc.BMC, mc.Induction, mc.Induction), 1+random.IntN(3)
		a, err := search(t, path, mc.Options{Engine: engine, WantObligations: true})
		if err != nil || (a.Obligations == nil) != (a.verdict == mc.Unsafe) {
			t.Fatalf("%s%s: %v", g.text, a.verdict, err)
		}
		if g.bug == nil {
			checked, _ := g.accepts(t, path, g.witnessText(g.reachable, k), mc.Options{WantObligations: true})
			scripts = append(scripts, string(a.Obligations), string(checked.Obligations))
			seen[string(a.verdict)]++
			seen[fmt.Sprint("k above 1: ", k > 1)]++
		}
	}
	for i, out := range askZ3(t, scripts) {
		if queries := strings.Count(scripts[i], "(check-sat)"); queries == 0 || out != strings.Repeat("unsat\n", queries) {
			t.Fatalf("%sz3 says\n%s", scripts[i], out)
		}
	}
	requireCases(t, seen, "safe", "unknown", "k above 1: true", "k above 1: false")
}

func TestZ3sInvariantsAreAccepted(t *testing.T) {
	needs.Program(t, "z3")
	var safe []graph
	var scripts []string
	for g := range randomGraphs(t, rand.New(rand.NewPCG(21, 6)), 40) {
		if g.bug == nil && !strings.Contains(g.text, "BitVec") {
			safe, scripts = append(safe, g), append(scripts, g.text+"(get-model)\n")
		}
	}
	seen := map[string]int{}
	// These transformations would put quantifiers into the invariant. The model also repeats each named assertion.
	for i, out := range askZ3(t, scripts, "rlimit=200000", "-t:2000", "fp.xform.inline_linear=false", "fp.xform.inline_eager=false", "fp.xform.slice=false") {
		if !strings.HasPrefix(out, "sat\n") || strings.Contains(out, "exists") {
			continue
		}
		if _, valid := safe[i].accepts(t, saved(t, safe[i].text), out, mc.Options{}); !valid {
			t.Errorf("%s%sis refused", safe[i].text, out)
		}
		seen["invariant"]++
	}
	requireCases(t, seen, "invariant")
}

func TestSystemsAreToldByContentInAnyEncoding(t *testing.T) {
	const system = "\n ; a comment\n(declare-fun P (Int) Bool) ; another\n(assert (P 7))\n(assert (not (P 7)))\n"
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	if _, err := io.WriteString(packer, system); err != nil || packer.Close() != nil {
		t.Fatal("cannot compress")
	}
	for name, text := range map[string]string{"gzip": packed.String(), "CRLF": strings.ReplaceAll(system, "\n", "\r\n"), "CR": strings.ReplaceAll(system, "\n", "\r"),
		"byte order mark": "\uFEFF" + system, "far from the start": strings.Repeat(" ", 1<<17) + system} {
		if a, err := search(t, saved(t, text), mc.Options{Engine: mc.All}); err != nil || a.verdict != mc.Unsafe {
			t.Errorf("%s: %s, %v", name, a.verdict, err)
		}
	}
}

// A name that one assertion gives must outlive the query for that assertion.
func TestZ3ReadsNamesInObligations(t *testing.T) {
	a, err := search(t, saved(t, `(declare-fun P (Int) Bool) (assert (P (! 7 :named start)))
		(assert (forall ((x Int)) (=> (P x) (= x start))))`), mc.Options{Engine: mc.Induction, WantObligations: true})
	if out := askZ3(t, []string{string(a.Obligations)}); err != nil || out[0] != "unsat\nunsat\n" {
		t.Errorf("%s%s%v", a.Obligations, out, err)
	}
}
