package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/lratify/lratify/bench/internal/meter"
	"github.com/lratify/lratify/bench/internal/results"
	"github.com/lratify/lratify/bench/internal/tools"
	"github.com/lratify/lratify/internal/output"
)

// write makes an input, once in a benchmark, and returns its path.
func (b *benchmark) write(name string, write func(io.Writer) error) (string, error) {
	path := b.input(name)
	if b.written[path] {
		return path, nil
	}
	b.written[path] = true
	return path, errors.Join(b.ctx.Err(), output.Create(path, write))
}

// claim returns the path for what a maker writes. Two makers never share one, though their names may come out alike.
func (b *benchmark) claim(name, maker string) string {
	for {
		if owner, taken := b.makers[strings.ToLower(name)]; !taken || owner == maker {
			b.makers[strings.ToLower(name)] = maker
			return b.input(name)
		}
		name = "_" + name
	}
}

// A receipt says how a program made the input that it lies beside.
type receipt struct {
	Key    string      `json:"key"`
	SHA256 string      `json:"sha256"`
	Run    results.Run `json:"run"`
}

// produce has a tool write an input, at the path that stands for a placeholder. What an earlier
// benchmark made in the very same way is used again, as a solver may take hours.
func (b *benchmark) produce(tool tools.Tool, in instance, placeholder, name string) (path string, cell results.Cell, err error) {
	path = b.claim(name, fmt.Sprint(tool.Name, in.files))
	in.words = maps.Collect(maps.All(in.words))
	in.words[placeholder] = path
	j, err := b.job(tool, in, b.limitsOr(0))
	if err != nil {
		return path, cell, err
	}
	cell = j.cell()
	var kept receipt
	if text, err := os.ReadFile(path + ".made"); err == nil && json.Unmarshal(text, &kept) == nil && kept.Key == j.key {
		if input, err := b.digest(path); err == nil && input.SHA256 == kept.SHA256 {
			cell.Runs = []results.Run{kept.Run}
			return path, cell, nil
		}
	}
	// Only a failure goes in the journal, so that the next benchmark tries again.
	if failed := b.journal.noted(j.key); len(failed) > 0 {
		cell.Runs = failed
		return path, cell, nil
	}
	delete(b.digests, path)
	if err := os.RemoveAll(path); err != nil {
		return path, cell, err
	}
	log.Printf("making %s", path)
	run, err := b.measure(j)
	if err != nil {
		return path, cell, err
	}
	input, missing := b.digest(path)
	if missing != nil && run.Outcome == meter.Done {
		run.Outcome, run.Detail = meter.NoAnswer, missing.Error()
	}
	if cell.Runs = []results.Run{run}; !cell.Done() {
		log.Printf("%s on %s: %s %s", tool.Name, in.name, run.Outcome, run.Detail)
		_, err = b.journal.recall(j.key, 0, func() (results.Run, error) { return run, os.RemoveAll(path) })
		return path, cell, err
	}
	return path, cell, output.Create(path+".made", func(w io.Writer) error { return json.NewEncoder(w).Encode(receipt{j.key, input.SHA256, run}) })
}

// An attempt is a solver's run on a formula.
type attempt struct {
	formula results.Row
	solver  string
	cell    results.Cell
}

// solve returns the proofs in a format that the solvers write for a formula.
func (b *benchmark) solve(formula instance, format string) (proofs []instance, err error) {
	for _, solver := range b.usable(b.tools.Solvers, func(t tools.Tool) bool { return t.Writes == format }) {
		path, cell, err := b.produce(solver, formula, "proof", fmt.Sprint(formula.name, ".", results.Slug(solver.Name), ".", format))
		if err != nil {
			return nil, err
		}
		row, err := b.row(formula)
		if err != nil {
			return nil, err
		}
		if b.solved = append(b.solved, attempt{row, solver.Name, cell}); cell.Done() {
			proof := formula.with(format, "proof", path)
			proof.source, proof.solveSeconds = solver.Name, cell.Last().Wall
			proofs = append(proofs, proof)
		}
	}
	return proofs, nil
}

// convert returns the proofs in a format that the converters make from another proof.
func (b *benchmark) convert(from instance, format string) (proofs []instance, err error) {
	for _, converter := range b.usable(b.tools.Converters, func(t tools.Tool) bool { return t.Writes == format && slices.Contains(t.Takes, from.task) }) {
		path, cell, err := b.produce(converter, from, "out", fmt.Sprint(from.name, ".", results.Slug(from.source+" "+converter.Name), ".", format))
		if err != nil {
			return nil, err
		}
		if cell.Done() {
			proof := from.with(format, "proof", path)
			proof.source, proof.solveSeconds = strings.TrimPrefix(from.source+", "+converter.Name, ", "), 0
			proofs = append(proofs, proof)
		}
	}
	return proofs, nil
}

// solving shows the solvers' attempts as a contest.
func (b *benchmark) solving() results.Contest {
	limits := b.limitsOr(0)
	c := results.Contest{Name: "solving", Title: "Writing the proofs", Kind: results.Listing, TimeLimit: limits.Time.Seconds(), MemoryLimit: limits.Memory}
	for _, a := range b.solved {
		if !slices.Contains(c.Tools, results.Tool{Name: a.solver}) {
			c.Tools = append(c.Tools, results.Tool{Name: a.solver})
		}
	}
	for _, a := range b.solved {
		i := slices.IndexFunc(c.Rows, func(r results.Row) bool { return r.Name == a.formula.Name })
		if i < 0 {
			a.formula.Cells = make([]results.Cell, len(c.Tools))
			i, c.Rows = len(c.Rows), append(c.Rows, a.formula)
		}
		c.Rows[i].Cells[slices.Index(c.Tools, results.Tool{Name: a.solver})] = a.cell
	}
	return c
}
