// Package meter runs a command under limits, and says how it ended and what it cost.
package meter

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/lratify/lratify/internal/process"
)

// An Outcome is how a run ended.
type Outcome string

// The outcomes. [Meter.Run] cannot tell the first three apart, and gives Done for them all.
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
	Status int    `json:"exit_status"`      // -1 if it did not exit by itself
	Detail string `json:"detail,omitempty"` // how it ended, and the last that it printed

	// Complaint is the limit that its last words speak of, if any. That explains a failure, but is no sign of one.
	Complaint Outcome `json:"complaint,omitempty"`
}

// Limits bound a command with all its children.
type Limits struct {
	Time   time.Duration
	Memory int64 // resident, in MiB
}

// A Meter is the path of the program that is built from bench/parent.
type Meter string

// Run runs a command, and writes all that it prints to the file log. stdin may be nil.
// The error is only for a failure of the meter, or the end of the context.
func (m Meter) Run(ctx context.Context, args []string, stdin io.Reader, log string, limits Limits) (reading Reading, err error) {
	limited, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	command := process.Command(limited, append([]string{string(m), log}, args...))
	killGroup := command.Cancel
	stopGently(command)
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
	_ = killGroup() // for any children that it has left

	exceeded, isOver := errors.AsType[limitError](context.Cause(limited))
	switch {
	case ctx.Err() != nil:
		return reading, context.Cause(ctx)
	case isOver:
		return Reading{Outcome: Outcome(exceeded), Status: -1, Cost: Cost{Wall: time.Since(began).Seconds()}}, nil
	case reading.Outcome == "":
		return reading, fmt.Errorf("cannot time %s: %w", args[0], err)
	case reading.Memory > float64(limits.Memory): // it was over between two looks
		reading.Outcome = OutOfMemory
	}
	return reading, nil
}
