// Command bench times lratify beside the other tools on PATH, and its layers beside each other.
// It prints tables, and writes them as JSON, CSV, LaTeX and plots. See docs/benchmark.md.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"syscall"

	"github.com/lratify/lratify/bench/internal/meter"
	"github.com/lratify/lratify/bench/internal/results"
	"github.com/lratify/lratify/bench/internal/tools"
	"github.com/lratify/lratify/internal/output"
	"github.com/lratify/lratify/internal/trusted"
)

type settings struct {
	lratify  string // the program to time
	helpers  string // the folder with the programs of bench/api and bench/parent
	tools    tools.Set
	formulas string
	out      string
	runs     int // 0 for the default
	limits   meter.Limits

	long, commands bool
	scale          float64
	only, skip     *regexp.Regexp // nil for no choice

	from, page, profile string
}

func main() {
	log.SetFlags(0)
	s, err := parse(os.Args[1:])
	if err != nil {
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if err := s.run(ctx, os.Stdout); err != nil {
		log.Fatal("bench: ", cmp.Or(context.Cause(ctx), err))
	}
}

// parse prints any error too.
func parse(args []string) (settings, error) {
	s, flags := settings{tools: tools.BuiltIn()}, flag.NewFlagSet("bench", flag.ContinueOnError)
	expression := func(to **regexp.Regexp) func(string) error {
		return func(text string) (err error) {
			*to, err = regexp.Compile(text)
			return err
		}
	}
	flags.StringVar(&s.lratify, "lratify", "bin/lratify", "the `program` to time")
	flags.StringVar(&s.helpers, "helpers", "bin/bench-helpers", "the `folder` in which bench/api and bench/parent are built")
	flags.Func("tools", "a TOML `file` that describes more checkers or solvers; may be repeated", s.addTools)
	flags.StringVar(&s.formulas, "formulas", "", "a `folder` of formulas, proofs and problems, in place of the built-in families")
	flags.StringVar(&s.out, "o", "bin/bench", "the `folder` for the inputs and the results")
	flags.IntVar(&s.runs, "runs", 0, fmt.Sprintf("run each tool `N` times (default %d, or once if that takes over %v)", defaultRuns, longRun))
	flags.DurationVar(&s.limits.Time, "timeout", 0, fmt.Sprintf("how long one run may take (default %v for a proof, and seconds for a problem)", defaultLimit))
	flags.Int64Var(&s.limits.Memory, "memory", 0, "how many `MiB` one run may take (default nine tenths of the machine's)")
	flags.BoolVar(&s.long, "long", false, "add long proofs of five built-in formulas, made by the solvers on PATH")
	flags.BoolVar(&s.commands, "commands", false, "time every command on a small input and a large one, and nothing else")
	flags.Float64Var(&s.scale, "scale", 0, "time hard shapes, many queries and cubes, and streams of this many `gigabytes`, and nothing else")
	flags.Func("only", "hold just the contests, of any part, whose names match this `expression`", expression(&s.only))
	flags.Func("skip", "leave out the contests and tools whose names match this `expression`", expression(&s.skip))
	flags.StringVar(&s.page, "page", "", "hold every contest, and then fill in the tables and plots of this Markdown `file`")
	flags.StringVar(&s.from, "from", "", "measure nothing, but take the results from this JSON `file`")
	flags.StringVar(&s.profile, "profile", "", "compare nothing, but write a CPU profile of the checks to this `file`")
	err := flags.Parse(args)
	if err == nil && (flags.NArg() > 0 || s.runs < 0 || s.limits.Time < 0 || s.limits.Memory < 0 || s.scale < 0) {
		err = errors.New("bench takes only flags, and no negative numbers")
		fmt.Fprintln(flags.Output(), err)
	}
	return s, err
}

func (s *settings) addTools(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	text, err := io.ReadAll(trusted.Unpack(file))
	if err != nil {
		return err
	}
	return s.tools.Add(string(text))
}

func (s settings) api() string { return filepath.Join(s.helpers, "api") }

func (s settings) meter() meter.Meter { return meter.Meter(filepath.Join(s.helpers, "parent")) }

func (s settings) skips(name string) bool { return s.skip != nil && s.skip.MatchString(name) }

func (s settings) run(ctx context.Context, w io.Writer) error {
	if err := os.MkdirAll(s.out, 0o777); err != nil {
		return err
	}
	unlock, err := lock(s.out)
	if err != nil {
		return err
	}
	defer unlock()
	if s.from != "" {
		r, err := results.Load(s.from)
		if err != nil {
			return err
		}
		return s.publish(ctx, r, w)
	}
	b, err := open(ctx, s)
	if err != nil {
		return err
	}
	defer b.journal.close()
	if s.profile != "" {
		return output.Create(s.profile, b.writeProfile)
	}
	r, err := b.holdAll(w)
	if err == nil {
		err = s.publish(ctx, r, w)
	}
	if err != nil {
		return err
	}
	return errors.Join(b.journal.finish(ctx), r.Faults())
}

func (s settings) publish(ctx context.Context, r *results.Results, w io.Writer) error {
	if err := errors.Join(r.Save(ctx, s.out), r.Print(w)); err != nil {
		return err
	}
	fmt.Fprintf(w, "\nJSON, tables and plots: %s\n", s.out)
	if s.page == "" {
		return nil
	}
	return r.SavePage(ctx, s.page)
}
