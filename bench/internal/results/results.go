// Package results holds what a benchmark has measured, and shows it as tables and plots.
package results

import (
	"errors"
	"fmt"
	"slices"

	"github.com/lratify/lratify/bench/internal/meter"
)

// Results is what results.json holds. Every table and plot is made from it alone.
type Results struct {
	Date     string    `json:"date"`
	Machine  Machine   `json:"machine"`
	Programs []Program `json:"programs"`
	Contests []Contest `json:"contests"`
}

// A Machine is where the tools ran.
type Machine struct {
	CPU    string `json:"cpu"`
	Cores  int    `json:"cores"`
	Memory int64  `json:"memory_mib"`
	System string `json:"system"`
	Go     string `json:"go"`
}

// A Program is a file that some tool runs. Not every one can tell its version.
type Program struct {
	Name    string `json:"name"`
	Version string `json:"version,omitempty"`
	SHA256  string `json:"sha256"`
}

// A Kind says how a contest is summed up.
type Kind string

// The kinds of contest.
const (
	Checking Kind = "checking" // tools race on proofs
	Solving  Kind = "solving"  // tools answer what they can in the time
	Command  Kind = "command"  // one command, on a small input and then on ten times as much
	Growing  Kind = "growing"  // each input is larger than the last
	Listing  Kind = "listing"  // its rows speak for themselves
)

// A Contest compares tools on the same instances. Ratios are to the first tool.
type Contest struct {
	Name        string  `json:"name"`
	Title       string  `json:"title"`
	Kind        Kind    `json:"kind"`
	TimeLimit   float64 `json:"time_limit_seconds"`
	MemoryLimit int64   `json:"memory_limit_mib"`
	Tools       []Tool  `json:"tools"`
	Rows        []Row   `json:"rows"`
}

// A Tool is a column of a contest. It is ours if it is lratify alone, in some mode.
type Tool struct {
	Name string `json:"name"`
	Ours bool   `json:"ours,omitempty"`
}

// A Row is an instance, with a cell for each tool.
type Row struct {
	Name         string           `json:"name"`
	Source       string           `json:"source,omitempty"` // what made the proof
	Task         string           `json:"task"`
	Bytes        int64            `json:"bytes"` // of the proof, or else of all inputs
	SolveSeconds float64          `json:"solve_seconds,omitempty"`
	Inputs       map[string]Input `json:"inputs"` // by placeholder
	Cells        []Cell           `json:"cells"`
}

func (r Row) String() string {
	if r.Source == "" {
		return r.Name
	}
	return r.Name + " (" + r.Source + ")"
}

// An Input is a file or a folder. The digest of a folder is that of what sha256sum prints for its files, in order.
type Input struct {
	Path   string `json:"path"`
	Bytes  int64  `json:"bytes"`
	SHA256 string `json:"sha256"`
}

// A Cell holds a tool's runs on an instance. It has none if the tool was not tried. A failed run is the last.
type Cell struct {
	Commands []string `json:"commands,omitempty"` // as a shell would take them
	Runs     []Run    `json:"runs,omitempty"`
}

// A Run is one pass through a tool's commands.
type Run struct {
	meter.Reading
	Answer  string             `json:"answer,omitempty"`
	Figures map[string]float64 `json:"figures,omitempty"`
}

// Last returns the run that decides the cell's outcome.
func (c Cell) Last() Run {
	if len(c.Runs) == 0 {
		return Run{}
	}
	return c.Runs[len(c.Runs)-1]
}

// Done reports whether the tool ran, and succeeded every time.
func (c Cell) Done() bool { return c.Last().Outcome == meter.Done }

// Faults lists what should not happen: tools that disagree, lratify failing at a proof or a command,
// and any mode of it crashing or rejecting a proof.
func (r *Results) Faults() (err error) {
	for _, c := range r.Contests {
		for _, row := range c.Rows {
			var answers []string
			for i, cell := range row.Cells {
				last := cell.Last()
				if last.Answer != "" && !slices.Contains(answers, last.Answer) {
					answers = append(answers, last.Answer)
				}
				unfinished := i == 0 && c.Kind != Solving && len(cell.Runs) > 0 && !cell.Done()
				if c.Tools[i].Ours && (unfinished || last.Outcome == meter.NotVerified || last.Outcome == meter.Crashed) {
					err = errors.Join(err, fmt.Errorf("%s: %s on %v: %s: %s", c.Name, c.Tools[i].Name, row, last.Outcome, last.Detail))
				}
			}
			if len(answers) > 1 {
				err = errors.Join(err, fmt.Errorf("%s: the tools disagree on %v: %q", c.Name, row, answers))
			}
		}
	}
	return err
}
