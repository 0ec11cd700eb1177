package smt

// This file answers a script's commands.

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/lratify/lratify/apps/internal/smt/search"
	"github.com/lratify/lratify/apps/internal/smt/sexpr"
	"github.com/lratify/lratify/apps/internal/smt/smtlib"
)

// A Status is the answer to a query.
type Status string

// The statuses.
const (
	Sat     Status = "sat"
	Unsat   Status = "unsat"
	Unknown Status = "unknown"
)

// Options say how a script is run.
type Options struct {
	// Respond is given each response, with no line break at its end. An error from it ends the run.
	Respond func(response string) error

	// Remark, if set, is told why an answer is unknown, or an option unsupported.
	Remark func(remark string)

	// SAT and Always are as for a [Solver].
	SAT    search.SATSolver
	Always bool

	// Certify asks for Result.Certificates. OneQuery makes a second query an error.
	Certify, OneQuery bool
}

// A Result says what a run has established.
type Result struct {
	Last   Status // "" if there was no query
	Models int    // that were evaluated
	Proofs int    // that were checked

	Lemmas int   // of the theories, in those proofs
	Steps  int64 // that the kernel has checked

	Certificates []Certificate
}

// A Certificate is the file that [Check] takes for an answer. For sat it is a model.
type Certificate struct {
	Query  int // counting from 1
	Status Status
	Text   []byte
}

// Trusted names what an answer rests on, beyond the kernel.
func Trusted(status Status) string {
	if status == Sat {
		return "the SMT-LIB reader and the evaluator"
	}
	return "the SMT-LIB reader, the skeleton with its bit-blaster, and the rules farkas, congruence and trichotomy"
}

type session struct {
	Options
	Result
	script  *smtlib.Script
	solver  Solver
	queries int

	printSuccess, produceCores, silent bool

	// These are of the last query, until the assertions change.
	query  smtlib.Command
	answer *Answer
	names  []string // by assumption; nil if the named assertions were not assumptions
}

// Run answers a script, command by command, up to its end or its exit. It stops at the first fault in
// the script, which is a [*format.InputError], and when the context ends.
func Run(ctx context.Context, name string, file io.Reader, options Options) (Result, error) {
	s := session{Options: options, script: smtlib.NewScript(name, file)}
	s.solver = Solver{Terms: s.script.Terms, SAT: s.SAT, Always: s.Always}
	for {
		command, err := s.script.Next()
		if err == io.EOF {
			return s.Result, nil
		}
		var response string
		if err == nil {
			response, err = s.respond(ctx, command)
		}
		if ctx.Err() != nil {
			err = context.Cause(ctx)
		}
		if response == "" && s.printSuccess {
			response = "success"
		}
		if err == nil && response != "" && !s.silent {
			err = s.Respond(response)
		}
		if err != nil || command.Name == "exit" {
			return s.Result, err
		}
	}
}

func (s *session) remark(text string, args ...any) {
	if s.Remark != nil {
		s.Remark(fmt.Sprintf(text, args...))
	}
}

// respond returns "" for a command that has no response of its own.
func (s *session) respond(ctx context.Context, c smtlib.Command) (string, error) {
	switch c.Name {
	case "check-sat", "check-sat-assuming":
		err := s.checkSat(ctx, c)
		return string(s.Last), err
	case "get-model", "get-value":
		if s.answer == nil || !s.answer.Satisfiable {
			return "", c.Errorf(s.script.File, "there is no model, as %s does not follow the answer sat", c.Name)
		}
		return s.showModel(c), nil
	case "get-unsat-core":
		if s.answer == nil || s.answer.Satisfiable {
			return "", c.Errorf(s.script.File, "there is no core, as %s does not follow the answer unsat", c.Name)
		}
		return s.showCore(ctx)
	case "set-option":
		return s.setOption(&c.Items[1], &c.Items[2])
	case "echo":
		return c.Items[1].String(), nil
	case "assert", "push", "pop":
		s.answer = nil
	}
	return "", nil
}

func (s *session) setOption(name, value *sexpr.Expr) (string, error) {
	var flag *bool
	switch name.Text {
	case ":print-success":
		flag = &s.printSuccess
	case ":produce-unsat-cores":
		flag = &s.produceCores
	case ":global-declarations", ":produce-models", ":incremental": // the script has the first, and the others are always on
		flag = new(bool)
	case ":random-seed", ":verbosity", ":diagnostic-output-channel": // they bear on no response
		return "", nil
	}
	switch {
	case name.Is(":regular-output-channel") && (value.Text == "stdout" || value.Text == "/dev/null"): // a script writes no file
		s.silent = value.Text != "stdout"
	case flag == nil:
		s.remark("the option %s is not supported", name.Brief())
		return "unsupported", nil
	case !value.Is("true") && !value.Is("false"):
		return "", value.Errorf(s.script.File, "%s takes true or false", name.Text)
	default:
		*flag = value.Is("true")
	}
	return "", nil
}

func (s *session) checkSat(ctx context.Context, c smtlib.Command) (err error) {
	if s.queries++; s.OneQuery && s.queries > 1 {
		return c.Errorf(s.script.File, "this is a second query, and a certificate is for a script of one")
	}
	s.query, s.names, s.Last = c, nil, Unknown
	if s.Certify {
		s.answer, err = s.solver.Solve(ctx, Query{Facts: s.script.Formulas(c), Certificate: true})
	} else {
		s.answer, err = s.solve(ctx, s.produceCores)
	}
	if err == nil && s.Certify {
		err = s.certify(ctx)
	}
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case err != nil:
		s.answer = nil
		s.remark("%v", err)
	case s.answer.Satisfiable:
		s.Last, s.Models = Sat, s.Models+1
	default:
		s.Last, s.Proofs, s.Lemmas, s.Steps = Unsat, s.Proofs+1, s.Lemmas+s.answer.Lemmas, s.Steps+s.answer.Steps
	}
	return nil
}

// solve asks the last query. An assertion that can be popped is an assumption, so that what is learnt
// outlasts it. So is a named one, if a core is wanted.
func (s *session) solve(ctx context.Context, wantCore bool) (*Answer, error) {
	var q Query
	names := []string{}
	for _, a := range s.script.Assertions {
		if isNamed := wantCore && a.Name != ""; isNamed || a.Level > 0 {
			q.Assumptions, names, q.Core = append(q.Assumptions, a.Term), append(names, a.Name), q.Core || isNamed
		} else {
			q.Facts = append(q.Facts, a.Term)
		}
	}
	if q.Assumptions = append(q.Assumptions, s.query.Terms...); wantCore {
		s.names = names
	}
	return s.solver.Solve(ctx, q)
}

// certify keeps the answer's certificate, once that has been read back and checked as a file would be.
func (s *session) certify(ctx context.Context) error {
	c := Certificate{Query: s.queries, Status: Unsat, Text: s.answer.Certificate}
	if s.answer.Satisfiable {
		c.Status, c.Text = Sat, []byte("sat\n"+smtlib.ModelText(s.script.Terms, s.script.Functions(), s.answer.Tables)+"\n")
	} else if _, err := checkQuery(ctx, s.script, s.query, "its certificate", strings.NewReader(string(c.Text))); err != nil {
		return &SearchError{"unsat", err}
	}
	s.Certificates = append(s.Certificates, c)
	return nil
}

func (s *session) showModel(c smtlib.Command) string {
	terms := s.script.Terms
	if c.Name == "get-model" {
		return smtlib.ModelText(terms, s.script.Functions(), s.answer.Tables)
	}
	pairs := make([]string, len(c.Terms))
	for i, t := range c.Terms {
		pairs[i] = fmt.Sprintf("(%v %s)", &c.Items[1].Items[i], smtlib.ValueText(terms, terms.Sort(t), s.answer.Model.Value(t)))
	}
	return "(" + strings.Join(pairs, "\n ") + ")"
}

// showCore lists named assertions that have no model together with the other assertions and the assumptions.
func (s *session) showCore(ctx context.Context) (_ string, err error) {
	if s.names == nil {
		if s.answer, err = s.solve(ctx, true); err == nil && s.answer.Satisfiable {
			err = errors.New("internal error: a query has both a refutation and a model")
		}
		if err != nil {
			return "", err
		}
	}
	var core []string
	for _, i := range slices.Sorted(slices.Values(s.answer.Core)) {
		if i < len(s.names) && s.names[i] != "" {
			core = append(core, s.names[i])
		}
	}
	return "(" + strings.Join(core, " ") + ")", nil
}
