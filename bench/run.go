package main

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/kballard/go-shellquote"

	"github.com/lratify/lratify/bench/internal/meter"
	"github.com/lratify/lratify/bench/internal/results"
	"github.com/lratify/lratify/bench/internal/tools"
	"github.com/lratify/lratify/internal/process"
)

// An instance is the input for one run of any tool that takes its task.
type instance struct {
	name, source, task string
	files              map[string]string // paths, by placeholder
	words              map[string]string // the other placeholders
	solveSeconds       float64

	stream      func(io.Writer) error // if set, it writes the proof to standard input
	streamBytes int64
}

// with returns the instance for another task, and with other files, given as pairs of a placeholder and a path.
func (in instance) with(task string, files ...string) instance {
	in.task, in.files = task, maps.Clone(in.files)
	if in.files == nil {
		in.files = map[string]string{}
	}
	for pair := range slices.Chunk(files, 2) {
		in.files[pair[0]] = pair[1]
	}
	return in
}

// row describes the instance, with no cells as yet.
func (b *benchmark) row(in instance) (row results.Row, err error) {
	row = results.Row{Name: in.name, Source: in.source, Task: in.task, Bytes: in.streamBytes, SolveSeconds: in.solveSeconds, Inputs: map[string]results.Input{}}
	for placeholder, path := range in.files {
		if row.Inputs[placeholder], err = b.digest(path); err != nil {
			return row, err
		}
		row.Bytes += row.Inputs[placeholder].Bytes
	}
	if proof, ok := row.Inputs["proof"]; ok {
		row.Bytes = proof.Bytes
	}
	return row, nil
}

// A job is a tool on an instance.
type job struct {
	tool     tools.Tool
	commands tools.Script
	stream   func(io.Writer) error
	limits   meter.Limits
	key      string // a digest of the commands, the programs, the inputs, the limits and the machine
}

func (b *benchmark) job(tool tools.Tool, in instance, limits meter.Limits) (job, error) {
	values := b.placeholders()
	maps.Copy(values, in.files)
	maps.Copy(values, in.words)
	commands, err := tool.Run.Fill(values)
	if err != nil {
		return job{}, fmt.Errorf("%s, for the task %s: %w", tool.Name, in.task, err)
	}
	row, err := b.row(in)
	key := sha256.New()
	fmt.Fprintf(key, "%q %v %v %v %v %v", commands, tool.Accepts, tool.Figures, row, limits, b.machine)
	fmt.Fprint(key, row.Inputs, row.Bytes)
	for _, status := range tool.Exits {
		fmt.Fprintln(key, status)
	}
	for _, word := range tool.Programs() {
		fmt.Fprint(key, b.program(word))
	}
	return job{tool, commands, in.stream, limits, fmt.Sprintf("%x", key.Sum(nil))}, err
}

func (j job) cell() (cell results.Cell) {
	for _, command := range j.commands {
		cell.Commands = append(cell.Commands, shellquote.Join(command...))
	}
	return cell
}

// measure runs a job's commands in turn. The time limit is for them all.
func (b *benchmark) measure(j job) (run results.Run, err error) {
	if err := errors.Join(os.RemoveAll(b.scratch()), os.Mkdir(b.scratch(), 0o777)); err != nil {
		return run, err
	}
	defer os.RemoveAll(b.scratch())
	ctx, remove, err := process.WithScratch(b.ctx) // a tool that is stopped cannot remove its temporary files
	if err != nil {
		return run, err
	}
	defer remove()
	log := filepath.Join(b.scratch(), "printed")
	for _, command := range j.commands {
		limits := j.limits
		limits.Time -= time.Duration(run.Wall * float64(time.Second))
		reading, err := b.read(ctx, command, j.stream, log, limits)
		reading.Cost, reading.Complaint = run.Then(reading.Cost), cmp.Or(run.Complaint, reading.Complaint)
		if run.Reading = reading; err != nil || reading.Outcome != meter.Done {
			return run, err
		}
	}
	printed, err := os.Open(log)
	if err != nil {
		return run, err
	}
	defer printed.Close()
	report, err := j.tool.Read(printed, run.Status)
	switch {
	case report.Accepted:
		run.Detail, run.Complaint, run.Answer, run.Figures = "", "", report.Answer, report.Figures
	case run.Complaint != "":
		run.Outcome = run.Complaint
	case j.tool.Answers() || j.tool.Writes != "":
		run.Outcome = meter.NoAnswer
	default:
		run.Outcome = meter.NotVerified
	}
	return run, err
}

// read runs one command, on a stream if there is one.
func (b *benchmark) read(ctx context.Context, command []string, stream func(io.Writer) error, log string, limits meter.Limits) (meter.Reading, error) {
	if stream == nil {
		return b.meter().Run(ctx, command, nil, log, limits)
	}
	stdin, out, err := os.Pipe()
	if err != nil {
		return meter.Reading{}, err
	}
	defer stdin.Close()
	go func() { _ = errors.Join(stream(out), out.Close()) }() // a proof that is cut short is not verified
	return b.meter().Run(ctx, command, stdin, log, limits)
}
