// Package meter runs a command under limits, and says how it ended and what it cost.
package meter

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"syscall"
	"time"

	"github.com/lratify/lratify/internal/process"
	"github.com/lratify/lratify/internal/usage"
)

// An Outcome is how a run ended.
type Outcome string

// The outcomes. [Run] cannot tell the first three apart, and gives Done for them all.
const (
	Done        Outcome = "done"
	NotVerified Outcome = "not verified"
	NoAnswer    Outcome = "no answer"
	NoStart     Outcome = "failed to start"
	OutOfTime   Outcome = "out of time"
	OutOfMemory Outcome = "out of memory"
	Crashed     Outcome = "crashed"
)

// A Cost counts a command's children too. Memory is the peak of the largest process.
type Cost struct {
	Wall   float64 `json:"wall_seconds"`
	CPU    float64 `json:"cpu_seconds"`
	Memory float64 `json:"peak_mib"`
}

// Then returns the cost of one command followed by another.
func (c Cost) Then(next Cost) Cost {
	return Cost{Wall: c.Wall + next.Wall, CPU: c.CPU + next.CPU, Memory: max(c.Memory, next.Memory)}
}

// A Reading is what became of a command.
type Reading struct {
	Outcome Outcome `json:"outcome"`
	Cost
	Detail string `json:"detail,omitempty"` // how it ended, and the last that it printed
}

// Limits bound a command with all its children.
type Limits struct {
	Time   time.Duration
	Memory int64 // resident, in MiB
}

// childFlag makes this program the parent of one command. A process's peak memory
// starts at its parent's, so that parent has to be fresh.
const childFlag = "-meter"

// Main must be called first by a program that uses [Run], which starts that program again.
// In such a copy it does not return.
func Main() {
	if len(os.Args) < 4 || os.Args[1] != childFlag {
		return
	}
	reading, err := read(os.Args[2], os.Args[3:])
	if err == nil {
		err = json.NewEncoder(os.Stdout).Encode(reading)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

// Run runs a command, and writes all that it prints to the file log. stdin may be nil.
// The error is only for a failure of the meter, or the end of the context.
func Run(ctx context.Context, args []string, stdin io.Reader, log string, limits Limits) (reading Reading, err error) {
	self, err := os.Executable()
	if err != nil {
		return reading, err
	}
	limited, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	command := process.Command(limited, append([]string{self, childFlag, log}, args...))
	command.Stdin, command.Stderr = stdin, os.Stderr
	printed, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		return reading, err
	}
	began := time.Now()
	go enforce(limited, command.Process.Pid, limits, stop)
	err = errors.Join(json.NewDecoder(printed).Decode(&reading), command.Wait())
	_ = command.Cancel() // for any children that it has left

	exceeded, isOver := errors.AsType[limitError](context.Cause(limited))
	switch {
	case ctx.Err() != nil:
		return reading, context.Cause(ctx)
	case isOver:
		return Reading{Outcome: Outcome(exceeded), Cost: Cost{Wall: time.Since(began).Seconds()}}, nil
	case reading.Outcome == "":
		return reading, fmt.Errorf("cannot time %s: %w", args[0], err)
	case reading.Memory > float64(limits.Memory): // it was over between two looks
		reading.Outcome = OutOfMemory
	}
	return reading, nil
}

// read runs a command as this process's child.
func read(log string, args []string) (reading Reading, err error) {
	out, err := os.Create(log)
	if err != nil {
		return reading, err
	}
	defer out.Close()
	command := exec.Command(args[0], args[1:]...)
	command.Stdin, command.Stdout, command.Stderr = os.Stdin, out, out
	began := time.Now()
	err = command.Run()
	reading.Wall = time.Since(began).Seconds()
	state := command.ProcessState
	if state == nil {
		return Reading{Outcome: NoStart, Detail: err.Error()}, nil
	}
	reading.CPU, reading.Memory = (state.UserTime() + state.SystemTime()).Seconds(), float64(usage.PeakMemoryOf(state))/(1<<20)
	last, err := tail(out)
	reading.Outcome = outcomeOf(state, last)
	reading.Detail = fmt.Sprintf("%v, after %q", state, last[max(0, len(last)-200):])
	return reading, err
}

// tail returns the end of a file. It is long enough to hold a runtime's last words with their stack traces.
func tail(file *os.File) ([]byte, error) {
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return nil, err
	}
	start := max(0, size-1<<16)
	return io.ReadAll(io.NewSectionReader(file, start, size-start))
}

// These are what programs say when they give up by themselves: the runtimes of C, C++, Go, Rust,
// Java, Python and CakeML, and drat-trim.
var (
	noMemory = regexp.MustCompile(`(?i)out.?of.?memory|cannot allocate memory|bad_alloc|memory allocation of \d+ bytes failed|MemoryError|space exhausted|MEMOUT`)
	noTime   = regexp.MustCompile(`(?m)^\r?s TIMEOUT`)
)

func outcomeOf(state *os.ProcessState, last []byte) Outcome {
	var signal syscall.Signal
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		signal = status.Signal()
	} else if code := state.ExitCode(); code > 128 && code < 128+32 { // as a shell reports its command's signal
		signal = syscall.Signal(code - 128)
	}
	switch code := state.ExitCode(); {
	case signal == syscall.SIGKILL: // a limit would have killed this process too, so it was the system
		return OutOfMemory
	case noMemory.Match(last):
		return OutOfMemory
	case noTime.Match(last):
		return OutOfTime
	case signal != 0:
		return Crashed
	case code == 126 || code == 127: // from a shell, or a loader that lacks a library
		return NoStart
	}
	return Done
}
