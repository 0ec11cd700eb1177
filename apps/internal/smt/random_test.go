package smt_test

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"io"
	"maps"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lratify/lratify/apps/internal/smt"
	"github.com/lratify/lratify/apps/internal/smt/sexpr"
	"github.com/lratify/lratify/apps/solve"
	"github.com/lratify/lratify/internal/needs"
)

var (
	scripts   = flag.Int("scripts", 400, "how many random scripts to try")
	firstSeed = flag.Int("seed", 0, "the seed of the first random script")
	patience  = flag.Duration("patience", time.Minute, "how long a random script may run before it is reported as stuck")
)

// run answers a script, and returns the responses.
func run(ctx context.Context, script io.Reader, options smt.Options) (responses []string, result smt.Result, err error) {
	options.Respond = func(response string) error {
		responses = append(responses, response)
		return nil
	}
	result, err = smt.Run(ctx, "script", script, options)
	return responses, result, err
}

// checkFile checks a certificate or a model for a query of a script.
func checkFile(script string, query int, file string) (smt.Status, error) {
	result, err := smt.Check(context.Background(), smt.File{Name: "script", Reader: strings.NewReader(script)},
		query, smt.File{Name: "file", Reader: strings.NewReader(file)})
	return result.Last, err
}

// An answer is what a client learns of a query.
type answer struct {
	status              smt.Status
	model, values, core string
}

// A client sends a script one command at a time, and after each query asks what its answer allows.
type client struct {
	*script
	sent      int
	pending   bytes.Buffer
	responses []string
}

func (c *client) Read(p []byte) (int, error) {
	if c.pending.Len() == 0 && c.sent <= len(c.commands) {
		if i := slices.IndexFunc(c.queries, func(q query) bool { return q.command == c.sent-1 }); i >= 0 {
			switch smt.Status(c.responses[len(c.responses)-1]) {
			case smt.Sat:
				c.pending.WriteString("(get-model)" + list("get-value", list(c.queries[i].probes...)))
			case smt.Unsat:
				c.pending.WriteString("(get-unsat-core)")
			}
		}
		if c.sent < len(c.commands) {
			c.pending.WriteString(c.commands[c.sent])
		}
		c.sent++
	}
	return c.pending.Read(p)
}

// converse answers a random script. It returns no answers if it has reported a failure, as it does for unknown.
func converse(t *testing.T, s *script, options smt.Options) (answers []answer, _ smt.Result) {
	ctx, cancel := context.WithTimeout(t.Context(), *patience)
	defer cancel()
	c, remarks := &client{script: s}, ""
	if s.seed/len(logics)%2 == 0 { // a core is found in another way if it has not been asked for beforehand
		c.pending.WriteString("(set-option :produce-unsat-cores true)")
	}
	options.Remark = func(remark string) { remarks += remark }
	options.Respond = func(response string) error {
		c.responses = append(c.responses, response)
		return nil
	}
	result, err := smt.Run(ctx, "script", c, options)
	if err != nil || result.Models+result.Proofs != len(s.queries) {
		t.Errorf("seed %d has no answer: %v %s\n%v", s.seed, err, remarks, s)
		return nil, smt.Result{}
	}
	for rest := c.responses; len(rest) > 0; {
		if smt.Status(rest[0]) == smt.Sat {
			answers, rest = append(answers, answer{status: smt.Sat, model: rest[1], values: rest[2]}), rest[3:]
		} else {
			answers, rest = append(answers, answer{status: smt.Unsat, core: rest[1]}), rest[2:]
		}
	}
	return answers, result
}

func parse(t testing.TB, text string) (expressions []sexpr.Expr) {
	t.Helper()
	for r := sexpr.NewReader("text", strings.NewReader(text)); ; {
		e, err := r.Next()
		if err == io.EOF {
			return expressions
		} else if err != nil {
			t.Fatalf("%v\n%s", err, text)
		}
		expressions = append(expressions, e)
	}
}

// within returns the query with only those named assertions that a core lists.
func (q query) within(t *testing.T, core string) *query {
	names := parse(t, core)[0].Items
	q.assertions = slices.DeleteFunc(slices.Clone(q.assertions), func(a assertion) bool {
		return a.name != "" && !slices.ContainsFunc(names, func(name sexpr.Expr) bool { return name.String() == a.name })
	})
	return &q
}

// A tally counts answers by logic.
type tally map[string]map[smt.Status]int

func (c tally) add(logic string, status smt.Status) {
	if c[logic] == nil {
		c[logic] = map[smt.Status]int{}
	}
	c[logic][status]++
}

// report fails if the scripts of a logic have nearly all one answer, as they would then test little.
func (c tally) report(t *testing.T) {
	for _, logic := range slices.Sorted(maps.Keys(c)) {
		sat, unsat := c[logic][smt.Sat], c[logic][smt.Unsat]
		t.Logf("%-8s %6d sat %6d unsat", logic, sat, unsat)
		if sat+unsat >= 50 && 4*min(sat, unsat) < sat+unsat {
			t.Errorf("%s has %d sat and %d unsat", logic, sat, unsat)
		}
	}
}

// With certificates each query starts afresh, and without them the search keeps what it has learnt.
func TestRandomScriptsAgreeWithTheirCertificates(t *testing.T) {
	counts := tally{}
	for seed := *firstSeed; seed < *firstSeed+*scripts; seed++ {
		s := generate(seed)
		answers, _ := converse(t, s, smt.Options{})
		options := smt.Options{Certify: true}
		if seed/len(logics)%3 == 0 { // bit-vectors then take the way that an installed SAT solver's answers take
			options.SAT, options.Always = solve.Builtin, true
		}
		_, result := converse(t, s, options)
		if len(result.Certificates) != len(answers) {
			t.Errorf("seed %d: %d certificates for %d answers", seed, len(result.Certificates), len(answers))
			continue
		}
		for i, a := range answers {
			counts.add(s.logic, a.status)
			if status, err := checkFile(s.String(), i+1, string(result.Certificates[i].Text)); status != a.status {
				t.Errorf("query %d is %s, but its certificate shows %q: %v\n%v", i+1, a.status, status, err, s)
			}
			if a.status == smt.Sat {
				if status, err := checkFile(s.queries[i].alone(s.logic), 0, a.model); status != smt.Sat {
					t.Errorf("query %d: the model fails: %v\n%v%s", i+1, err, s, a.model)
				}
			} else if _, result, err := run(t.Context(), strings.NewReader(s.queries[i].within(t, a.core).alone(s.logic)), smt.Options{}); result.Last != smt.Unsat {
				t.Errorf("query %d: the core %s is %q: %v\n%v", i+1, a.core, result.Last, err, s)
			}
		}
	}
	counts.report(t)
}

// A batch is the input of one z3 process, with what to make of each of its responses.
type batch struct {
	input     strings.Builder
	judges    []func(response *sexpr.Expr)
	ends      []end // of the scripts
	undecided int   // questions on which z3 gave up
}

// An end says how much input, and how many judges, there are after a script.
type end struct{ seed, input, judges int }

// overflows defines the predicates of SMT-LIB 2.7 that z3 4.8 lacks, for one width. Their names get a prefix, as later versions have them.
const overflows = `(define-fun our-bvnego ((a V)) Bool (and (bvslt a Z) (bvslt (bvneg a) Z)))
(define-fun our-bvuaddo ((a V) (b V)) Bool (bvult (bvadd a b) a))
(define-fun our-bvusubo ((a V) (b V)) Bool (bvugt (bvsub a b) a))
(define-fun our-bvsaddo ((a V) (b V)) Bool (xor (bvslt b Z) (bvslt (bvadd a b) a)))
(define-fun our-bvssubo ((a V) (b V)) Bool (xor (bvslt b Z) (bvsgt (bvsub a b) a)))
(define-fun our-bvsdivo ((a V) (b V)) Bool (and (our-bvnego a) (= b (bvnot Z))))
(define-fun our-bvumulo ((a V) (b V)) Bool (and (distinct a Z) (distinct b (bvudiv (bvmul a b) a))))
(define-fun our-bvsmulo ((a V) (b V)) Bool (and (distinct a Z) (or (our-bvsdivo b a) (distinct b (bvsdiv (bvmul a b) a)))))
`

var overflow = regexp.MustCompile(`\((bvnego|bv[us](add|sub|mul|div)o) `)

// scoped sends the commands of a function in a scope of their own. That is several times faster than a reset.
func (b *batch) scoped(s *script, send func()) {
	b.input.WriteString("(push 1)\n")
	if s.width > 0 {
		b.input.WriteString(strings.NewReplacer("V", bitVector(s.width), "Z", fmt.Sprintf("(_ bv0 %d)", s.width)).Replace(overflows))
	}
	send()
	b.input.WriteString("(pop 1)\n")
}

func (b *batch) send(commands ...string) {
	b.input.WriteString(overflow.ReplaceAllString(lines(commands...), "(our-$1 "))
}

// expect says what z3 must answer to the query that has just been sent.
func (b *batch) expect(t *testing.T, s *script, what string, status smt.Status) {
	b.judges = append(b.judges, func(response *sexpr.Expr) {
		if response.Is("unknown") {
			b.undecided++
			t.Logf("seed %d: z3 gives up on %s", s.seed, what)
		} else if !response.Is(string(status)) {
			t.Errorf("%s should be %s, but z3 says %v\n%v", what, status, response, s)
		}
	})
}

// askScript sends the script itself. Each of z3's models must pass our check.
func (b *batch) askScript(t *testing.T, s *script, answers []answer) {
	from, level := 1, 0 // after set-logic, with which z3 would refuse some terms
	for i, q := range s.queries {
		b.send(s.commands[from : q.command+1]...)
		from = q.command + 1
		b.expect(t, s, fmt.Sprint("query ", i+1), answers[i].status)
		if answers[i].status == smt.Unsat {
			continue
		}
		b.send("(get-model)")
		b.judges = append(b.judges, func(model *sexpr.Expr) {
			if model.Opens("error") { // the answer before it has been reported
				return
			}
			if status, err := checkFile(s.String(), i+1, model.String()); status != smt.Sat {
				t.Errorf("query %d: z3's model fails: %v\n%v%v", i+1, err, s, model)
			}
		})
	}
	for _, command := range s.commands {
		var count int
		if _, err := fmt.Sscanf(command, "(push %d)", &count); err == nil {
			level += count
		} else if _, err := fmt.Sscanf(command, "(pop %d)", &count); err == nil {
			level -= count
		}
	}
	b.send(fmt.Sprintf("(pop %d)", level))
}

var element = regexp.MustCompile(`\(as @(U_\d+) U\)`)

// askModel puts our model in the place of the declarations. The assertions, and our values, must then be true.
func (b *batch) askModel(t *testing.T, q *query, a answer) {
	elements := map[string]bool{"U_0": true, "U_1": true}
	for _, match := range element.FindAllStringSubmatch(a.model+a.values, -1) {
		elements[match[1]] = true
	}
	b.send("(declare-sort U 0)")
	names := slices.Sorted(maps.Keys(elements))
	for _, name := range names {
		b.send(list("declare-const", name, "U"))
	}
	b.send(list("assert", list("distinct", strings.Join(names, " "))))
	for _, definition := range parse(t, element.ReplaceAllString(a.model, "$1"))[0].Items {
		b.send(definition.String())
	}
	b.send(q.definitions...)
	b.send(q.asserts()...)
	for i, pair := range parse(t, element.ReplaceAllString(a.values, "$1"))[0].Items {
		b.send(list("assert", list("=", q.probes[i], pair.Items[1].String())))
	}
}

func (b *batch) add(t *testing.T, s *script, answers []answer) {
	b.scoped(s, func() { b.askScript(t, s, answers) })
	for i, a := range answers {
		b.scoped(s, func() {
			if q := &s.queries[i]; a.status == smt.Sat {
				b.askModel(t, q, a)
			} else {
				b.send(slices.Concat(q.declarations, q.definitions, q.within(t, a.core).asserts())...)
			}
			b.send("(check-sat)")
			b.expect(t, s, fmt.Sprintf("query %d with our %s%s%s", i+1, a.model, a.values, a.core), a.status)
		})
	}
	b.ends = append(b.ends, end{s.seed, b.input.Len(), len(b.judges)})
}

// judge runs z3. On rare scripts that ignores its limit for a query, so it has limits
// for the whole run too, and is started again after the script at which one stopped it.
func (b *batch) judge(t *testing.T, z3 string) {
	for start := (end{}); start.judges < len(b.judges); {
		command := exec.CommandContext(t.Context(), z3, "-in", "-memory:1000", fmt.Sprint("-t:", patience.Milliseconds()), fmt.Sprint("-T:", 1+int(4*patience.Seconds())))
		command.Stdin = strings.NewReader(b.input.String()[start.input:])
		output, _ := command.Output() // it exits with 1 after any error response, which a judge then sees
		responses := slices.DeleteFunc(parse(t, string(output)), func(e sexpr.Expr) bool {
			return e.Is("timeout") || e.Opens("error") && strings.Contains(e.String(), "memory")
		})
		reached := start.judges + len(responses)
		if reached > len(b.judges) {
			t.Fatalf("z3 gave too many responses: %s", regexp.MustCompile(`\(error .*\n`).FindAll(output, 5))
		}
		for i := range responses {
			b.judges[start.judges+i](&responses[i])
		}
		if reached == len(b.judges) {
			return
		}
		start = b.ends[slices.IndexFunc(b.ends, func(e end) bool { return e.judges > reached })]
		b.undecided += start.judges - reached
		t.Logf("seed %d: z3 has stopped", start.seed)
	}
}

func TestRandomScriptsAgreeWithZ3(t *testing.T) {
	const batchSize = 200
	z3, counts, undecided := needs.Program(t, "z3"), tally{}, 0
	for first, end := *firstSeed, *firstSeed+*scripts; first < end; first += batchSize {
		var b batch
		for seed := first; seed < min(first+batchSize, end); seed++ {
			s := generate(seed)
			answers, _ := converse(t, s, smt.Options{})
			for _, a := range answers {
				counts.add(s.logic, a.status)
			}
			if answers != nil {
				b.add(t, s, answers)
			}
		}
		b.judge(t, z3)
		undecided += b.undecided
	}
	counts.report(t)
	if t.Logf("z3 gave up on %d questions", undecided); 100*undecided > *scripts {
		t.Error("that is too many for a comparison")
	}
}
