package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/lratify/lratify/internal/process"
	"github.com/lratify/lratify/internal/usage"
)

// A cost is what a check took. Failure is set if it did not verify the proof.
type cost struct {
	Wall    float64 `json:"wall_seconds"`
	CPU     float64 `json:"cpu_seconds"`
	Memory  float64 `json:"peak_mib"`
	Failure string  `json:"failure,omitempty"`
	Detail  string  `json:"detail,omitempty"` // how it ended, and the last that it printed
}

// meterFlag makes this program run a command, and print its cost. A child's peak
// memory starts at its parent's, so the parent has to be a fresh process.
const meterFlag = "-meter"

var verified = regexp.MustCompile(`(?m)(^|\r)s (VERIFIED|VALID)`)

func timed(f func()) float64 {
	start := time.Now()
	f()
	return time.Since(start).Seconds()
}

func meter(args []string) error {
	command := exec.Command(args[0], args[1:]...)
	command.Stdin = os.Stdin
	var out []byte
	var err error
	c := cost{Wall: timed(func() { out, err = command.CombinedOutput() })}
	state := command.ProcessState
	if state == nil {
		return err
	}
	c.CPU, c.Memory = (state.UserTime() + state.SystemTime()).Seconds(), float64(usage.PeakMemoryOf(state))/(1<<20)
	if !verified.Match(out) {
		c.Failure, c.Detail = "not verified", fmt.Sprintf("%v, after %q", state, out[max(0, len(out)-200):])
	}
	return json.NewEncoder(os.Stdout).Encode(c)
}

func (s settings) once(ctx context.Context, c contender, j *job) (total cost, err error) {
	self, err := os.Executable()
	if err != nil {
		return total, err
	}
	out := j.formula + ".out"
	defer os.Remove(out)
	words := map[string]string{ours: s.lratify, "{cnf}": j.formula, "{proof}": j.proof, "{out}": out}
	for _, line := range c.commands {
		args := []string{self, meterFlag}
		for word := range strings.FieldsSeq(line) {
			args = append(args, cmp.Or(words[word], word))
		}
		limited, cancel := context.WithTimeout(ctx, s.limit)
		command := process.Command(limited, args)
		command.Stderr = os.Stderr
		printed, err := j.run(command)
		late := errors.Is(limited.Err(), context.DeadlineExceeded)
		cancel()
		var part cost
		switch {
		case late:
			return cost{Failure: "out of time"}, nil
		case err != nil || json.Unmarshal(printed, &part) != nil:
			return total, fmt.Errorf("cannot run %s: %w", args[2], err)
		case part.Failure != "":
			return part, nil
		}
		total = cost{Wall: total.Wall + part.Wall, CPU: total.CPU + part.CPU, Memory: max(total.Memory, part.Memory)}
	}
	return total, nil
}

// run returns a command's output. If the proof is a stream, it also finds out its size.
func (j *job) run(command *exec.Cmd) ([]byte, error) {
	if j.stream == nil {
		return command.Output()
	}
	stdin, err := command.StdinPipe()
	if err != nil {
		return nil, err
	}
	size := make(chan int64)
	go func() {
		counted := &counter{Writer: stdin}
		_ = errors.Join(j.stream(counted), stdin.Close()) // a proof that is cut short is not verified
		size <- counted.bytes
	}()
	out, err := command.Output()
	j.Bytes = <-size
	return out, err
}

type counter struct {
	io.Writer
	bytes int64
}

func (c *counter) Write(p []byte) (int, error) {
	c.bytes += int64(len(p))
	return c.Writer.Write(p)
}

// medians runs the contenders in turn, so that noise strikes them alike.
func (s settings) medians(ctx context.Context, contenders []contender, j *job) ([]cost, error) {
	samples, results := make([][]cost, len(contenders)), make([]cost, len(contenders))
	for range s.runs {
		for i, c := range contenders {
			if results[i].Failure != "" {
				continue
			}
			sample, err := s.once(ctx, c, j)
			if err != nil {
				return nil, err
			}
			samples[i], results[i] = append(samples[i], sample), sample
		}
	}
	for i := range results {
		if results[i].Failure == "" {
			results[i] = cost{Wall: median(samples[i], wall), CPU: median(samples[i], cpu), Memory: median(samples[i], memory)}
		}
	}
	return results, nil
}

func wall(c cost) float64   { return c.Wall }
func cpu(c cost) float64    { return c.CPU }
func memory(c cost) float64 { return c.Memory }

func median(samples []cost, of func(cost) float64) float64 {
	values := make([]float64, len(samples))
	for i, sample := range samples {
		values[i] = of(sample)
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}
