// Package tools reads the descriptions of checkers, solvers and converters. The built-in ones, in
// tools.toml, have the same form as a user's.
package tools

import (
	_ "embed"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/kballard/go-shellquote"
)

//go:embed tools.toml
var builtIn string

// Formats are the kinds of proof that a solver may write.
var Formats = []string{"drat", "text-drat", "lrat", "text-lrat", "frat", "trace", "dpr", "dsr", "lpr", "lsr"}

// A Set holds tools, in the order of their descriptions.
type Set struct {
	Checkers   []Tool `toml:"checker"`   // these are timed
	Solvers    []Tool `toml:"solver"`    // these write a {proof} of a {cnf}
	Converters []Tool `toml:"converter"` // these write an {out} from a {proof}
}

// A Tool is one way to do some tasks.
type Tool struct {
	Name   string   `toml:"name"`
	Takes  []string `toml:"takes"`  // the formats of proofs, or other tasks
	Writes string   `toml:"writes"` // what a solver or a converter makes
	Run    Script   `toml:"run"`

	// Accepts matches a line that the last command prints if it has succeeded. If it has
	// named groups, the name of the one that matches is the answer, such as sat.
	Accepts *regexp.Regexp `toml:"accepts"`

	// Exits, if set, lists the statuses with which the last command may exit. Accepts then has no default.
	Exits []int `toml:"exits"`

	// Figures has a named group for each number to take from what the last command prints.
	Figures *regexp.Regexp `toml:"figures"`

	Version Script   `toml:"version"` // prints the version of its program, on the first line
	Needs   []string `toml:"needs"`   // programs or scripts that the commands use, beside their first words

	// Optional is set for the built-in tools. One whose programs are missing is left out.
	Optional bool `toml:"-"`
}

// A Script is a command to a line. Words are quoted as for a shell, but no shell is run.
type Script [][]string

// UnmarshalText splits the text into commands and words.
func (s *Script) UnmarshalText(text []byte) error {
	for line := range strings.Lines(string(text)) {
		words, err := shellquote.Split(strings.TrimSpace(line))
		if err != nil {
			return err
		}
		if i := slices.IndexFunc(words, isShellOperator); i >= 0 {
			return fmt.Errorf(`no shell is run, so %s would be an argument; write sh -c '… "$0" "$1"' {cnf} {proof}`, words[i])
		}
		if len(words) > 0 {
			*s = append(*s, words)
		}
	}
	return nil
}

func isShellOperator(word string) bool {
	return slices.Contains([]string{"|", "<", ">", "&&", "||", ";", "2>&1"}, word)
}

// Programs lists what must be installed for the tool to run.
func (t Tool) Programs() []string {
	programs := slices.Clone(t.Needs)
	for _, command := range t.Run {
		programs = append(programs, command[0])
	}
	slices.Sort(programs)
	return slices.Compact(programs)
}

// Ours reports whether the tool is lratify alone, as a command or through its Go API.
func (t Tool) Ours() bool {
	return t.Optional && !slices.ContainsFunc(t.Programs(), func(p string) bool { return p != "{lratify}" && p != "{api}" })
}

var placeholder = regexp.MustCompile(`\{[a-z]+\}`)

// Fill returns the commands with values for their placeholders, such as "cnf" for {cnf}.
// A value never splits a word, and is not looked at again.
func (s Script) Fill(values map[string]string) (filled Script, err error) {
	for _, command := range s {
		words := slices.Clone(command)
		for i, word := range words {
			words[i] = placeholder.ReplaceAllStringFunc(word, func(name string) string {
				value, ok := values[strings.Trim(name, "{}")]
				if !ok {
					err = fmt.Errorf("%s is none of {%s}", name, strings.Join(slices.Sorted(maps.Keys(values)), "}, {"))
				}
				return value
			})
		}
		filled = append(filled, words)
	}
	return filled, err
}

// BuiltIn returns the tools that need no description from a user.
func BuiltIn() Set {
	set, err := parse(builtIn, true)
	if err != nil {
		panic(err)
	}
	return set
}

// Add adds the tools that a user's file describes. One with the name of an earlier tool takes its place for the same task.
func (s *Set) Add(text string) error {
	added, err := parse(text, false)
	if err != nil {
		return err
	}
	tasks := s.tasks()
	for _, t := range slices.Concat(added.Checkers, added.Converters) {
		for _, task := range t.Takes {
			if !slices.Contains(tasks, task) {
				return fmt.Errorf("%s takes %q, which is none of %s", t.Name, task, strings.Join(tasks, ", "))
			}
		}
	}
	for _, t := range slices.Concat(added.Solvers, added.Converters) {
		if !slices.Contains(Formats, t.Writes) {
			return fmt.Errorf("%s writes %q, which is none of %s", t.Name, t.Writes, strings.Join(Formats, ", "))
		}
	}
	s.Checkers, s.Solvers, s.Converters = merge(s.Checkers, added.Checkers), merge(s.Solvers, added.Solvers), merge(s.Converters, added.Converters)
	return nil
}

func (s *Set) tasks() (tasks []string) {
	for _, t := range s.Checkers {
		tasks = append(tasks, t.Takes...)
	}
	slices.Sort(tasks)
	return slices.Compact(tasks)
}

// merge keeps the order of the tools, as the first for a task is the one that the others are compared with.
func merge(all, added []Tool) []Tool {
	for _, t := range added {
		var merged []Tool
		rest, placed := t, false
		for _, old := range all {
			if !t.replaces(old) {
				merged = append(merged, old)
				continue
			}
			part, kept := t, without(old.Takes, t.Takes)
			part.Takes, rest.Takes = without(old.Takes, kept), without(rest.Takes, old.Takes)
			merged, placed = append(merged, part), true
			if old.Takes = kept; len(kept) > 0 {
				merged = append(merged, old)
			}
		}
		if all = merged; !placed || len(rest.Takes) > 0 {
			all = append(all, rest)
		}
	}
	return all
}

// replaces reports whether the tools have one name and, unless they are solvers, a task in common.
func (t Tool) replaces(old Tool) bool {
	return t.Name == old.Name && (len(old.Takes) == 0 || len(without(old.Takes, t.Takes)) < len(old.Takes))
}

func without(tasks, others []string) []string {
	return slices.DeleteFunc(slices.Clone(tasks), func(task string) bool { return slices.Contains(others, task) })
}

// scripts lists the arguments that are programs themselves, as in python3 mine.py or taskset 1 ./mine.
func (s Script) scripts() (scripts []string) {
	for _, command := range s {
		for _, word := range command[1:] {
			info, err := os.Stat(word)
			if err == nil && info.Mode().IsRegular() && (info.Mode()&0o111 != 0 || slices.Contains([]string{".py", ".sh", ".pl", ".rb", ".js", ".jar"}, filepath.Ext(word))) {
				scripts = append(scripts, word)
			}
		}
	}
	return scripts
}

var (
	verified = regexp.MustCompile(`^s VERIFIED\b`) // not s VALID, which lsr-check says of a proof that refutes nothing
	refuted  = regexp.MustCompile(`^s UNSATISFIABLE\b`)
)

func parse(text string, optional bool) (set Set, err error) {
	meta, err := toml.Decode(text, &set)
	if err != nil {
		return set, err
	}
	if unknown := meta.Undecoded(); len(unknown) > 0 {
		return set, fmt.Errorf("there is no key %s", unknown[0])
	}
	for _, kind := range []struct {
		name    string
		tools   []Tool
		accepts *regexp.Regexp
	}{{"checker", set.Checkers, verified}, {"solver", set.Solvers, refuted}, {"converter", set.Converters, verified}} {
		for i := range kind.tools {
			t := &kind.tools[i]
			if t.Optional = optional; t.Accepts == nil && t.Exits == nil {
				t.Accepts = kind.accepts
			}
			if !optional {
				t.Needs = append(t.Needs, t.Run.scripts()...)
			}
			switch {
			case t.Name == "":
				err = errors.Join(err, fmt.Errorf("%s %d has no name", kind.name, i+1))
			case slices.ContainsFunc(kind.tools[:i], t.replaces):
				err = errors.Join(err, fmt.Errorf("two %ss have the name %s", kind.name, t.Name))
			case len(t.Run) == 0:
				err = errors.Join(err, fmt.Errorf("%s has nothing to run", t.Name))
			case len(t.Version) > 1:
				err = errors.Join(err, fmt.Errorf("%s has several commands for its version", t.Name))
			case len(t.Takes) == 0 && kind.name != "solver":
				err = errors.Join(err, fmt.Errorf(`%s takes nothing; write for example takes = ["drat"]`, t.Name))
			}
		}
	}
	return set, err
}
