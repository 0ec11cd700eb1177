// Command parent runs a command for the benchmark, and prints how it ended and what it cost, as JSON.
// A process's peak memory starts at its parent's, so that has to be a small, fresh program.
//
//	parent LOG COMMAND...
package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"syscall"
	"time"

	"github.com/lratify/lratify/bench/internal/meter"
	"github.com/lratify/lratify/internal/usage"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 3 {
		log.Fatal("usage: parent LOG COMMAND...")
	}
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	if err := adoptOrphans(); err != nil {
		log.Fatal(err)
	}
	reading, err := read(ctx, os.Args[1], os.Args[2:])
	killOrphans()
	if ctx.Err() != nil {
		os.Exit(1) // it was stopped, so there is nothing to report
	}
	if err == nil {
		err = json.NewEncoder(os.Stdout).Encode(reading)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// read runs a command as this process's child.
func read(ctx context.Context, printed string, args []string) (reading meter.Reading, err error) {
	out, err := os.Create(printed)
	if err != nil {
		return reading, err
	}
	defer out.Close()
	command := exec.CommandContext(ctx, args[0], args[1:]...)
	command.Stdin, command.Stdout, command.Stderr = os.Stdin, out, out
	began := time.Now()
	err = command.Run()
	reading.Wall = time.Since(began).Seconds()
	state := command.ProcessState
	if state == nil {
		return meter.Reading{Outcome: meter.NoStart, Status: -1, Detail: err.Error()}, nil
	}
	reading.CPU, reading.Memory = (state.UserTime() + state.SystemTime()).Seconds(), float64(usage.PeakMemoryOf(state))/(1<<20)
	last, err := tail(out)
	reading.Complaint = complaintIn(last, args[1:])
	reading.Outcome, reading.Status = outcomeOf(state, reading.Complaint), state.ExitCode()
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
	noMemory = regexp.MustCompile(`(?i)out.?of.?memory|cannot allocate memory|bad_alloc|memory allocation (of \d+ bytes failed|error)|MemoryError|space exhausted|MEMOUT`)
	noTime   = regexp.MustCompile(`(?m)^\r?s TIMEOUT`)
)

// complaintIn passes over the command's files, as tools echo their paths, which may hold any words.
func complaintIn(last []byte, args []string) meter.Outcome {
	for _, arg := range args {
		if _, err := os.Stat(arg); err == nil && filepath.Base(arg) != arg {
			last = bytes.ReplaceAll(last, []byte(arg), nil)
		}
	}
	switch {
	case noMemory.Match(last):
		return meter.OutOfMemory
	case noTime.Match(last):
		return meter.OutOfTime
	}
	return ""
}

func outcomeOf(state *os.ProcessState, complaint meter.Outcome) meter.Outcome {
	var signal syscall.Signal
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		signal = status.Signal()
	} else if code := state.ExitCode(); code > 128 && code < 128+32 { // as a shell reports its command's signal
		signal = syscall.Signal(code - 128)
	}
	switch code := state.ExitCode(); {
	case signal == syscall.SIGKILL: // at a limit nothing is reported, so it was the system
		return meter.OutOfMemory
	case signal != 0:
		return cmp.Or(complaint, meter.Crashed)
	case code == 126 || code == 127: // from a shell, or a loader that lacks a library
		return meter.NoStart
	}
	return meter.Done
}
