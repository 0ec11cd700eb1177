package main

import (
	"os/exec"
	"slices"
	"strings"
)

// A contender is one way to check a proof. In its commands {cnf}, {proof} and
// {out} stand for files. Each must print a line that starts with "s VERIFIED" or "s VALID".
type contender struct {
	name     string
	commands []string // run one after the other; their times add up
}

// A contest compares contenders at one task. Ratios are to the first.
type contest struct {
	name, title string
	proofs      kind // those that it takes
	contenders  []contender
}

func (c contest) takes(j job) bool { return j.kind == c.proofs }

const ours = "lratify"

var (
	byDefault = contender{ours, []string{"lratify check {cnf} {proof}"}}
	oneThread = contender{"--threads 1", []string{"lratify check --threads 1 {cnf} {proof}"}}
	strictly  = contender{"--strict", []string{"lratify check --strict {cnf} {proof}"}}
	dratTrim  = contender{"drat-trim", []string{"drat-trim {cnf} {proof} -i"}}
	gratgen   = contender{"gratgen -j 2", []string{"gratgen {cnf} {proof} -b -j 2 --no-progress-bar"}}
)

var contests = []contest{
	{"DRAT", "DRAT", kind{}, []contender{byDefault, oneThread, strictly, dratTrim, gratgen}},
	{"long", "Long DRAT", kind{Long: true}, []contender{byDefault, oneThread, dratTrim, gratgen}},
	{"trimming", "DRAT to checked LRAT", kind{}, []contender{
		{ours, []string{"lratify check --binary --lrat {out} {cnf} {proof}"}},
		{"drat-trim, cake_lpr", []string{"drat-trim {cnf} {proof} -i -C -L {out}", "cake_lpr {cnf} {out}"}},
	}},
	{"LRAT", "LRAT", kind{LRAT: true}, []contender{
		byDefault,
		oneThread,
		{"lrat-trim -S", []string{"lrat-trim -S {cnf} {proof}"}},
		{"lrat_isa", []string{"lrat_isa {cnf} {proof}"}},
		{"cake_lpr", []string{"cake_lpr {cnf} {proof}"}},
	}},
	{"text", "Text LRAT", kind{LRAT: true, Text: true}, []contender{
		byDefault,
		{"lrat-trim -S", []string{"lrat-trim -S {cnf} {proof}"}},
	}},
	{"witnesses", "PR and SR", kind{Witnesses: true}, []contender{
		byDefault,
		oneThread,
		{"dsr-trim, lsr-check", []string{"dsr-trim {cnf} {proof} {out}", "lsr-check {cnf} {out}"}},
		{"dpr-trim, cake_lpr", []string{"dpr-trim {cnf} {proof} -L {out}", "cake_lpr {cnf} {out}"}},
	}},
	{"hinted", "LPR and LSR", kind{LRAT: true, Witnesses: true}, []contender{
		byDefault,
		oneThread,
		{"lsr-check", []string{"lsr-check {cnf} {proof}"}},
	}},
	{"queries", "IDRUP", kind{Queries: true}, []contender{byDefault, oneThread, {"idrup-check", []string{"idrup-check {cnf} {proof}"}}}},
	{"queries", "LIDRUP", kind{LRAT: true, Queries: true}, []contender{byDefault, oneThread, {"lidrup-check", []string{"lidrup-check {cnf} {proof}"}}}},
}

// layers are the engines, for the picture of how they grow.
var layers = []contender{
	{"spec", []string{"lratify check --engine spec {cnf} {proof}"}},
	{"flat", []string{"lratify check --engine flat {cnf} {proof}"}},
	{"fast --strict", strictly.commands},
	{"fast", byDefault.commands},
}

// ours reports whether the contender is lratify, in some mode.
func (c contender) ours() bool { return strings.HasPrefix(c.commands[0], ours+" ") }

func (c contender) installed() bool {
	return c.ours() || !slices.ContainsFunc(c.commands, func(command string) bool {
		_, err := exec.LookPath(strings.Fields(command)[0])
		return err != nil
	})
}
