package main

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/lratify/lratify/check"
)

const (
	barDelay = 300 * time.Millisecond // a check that is quicker shows no bar
	barPace  = 100 * time.Millisecond
	barWidth = 25
)

// A bar shows the progress of a check on one line of a terminal. The libraries for this
// bring in net/http, which would cost every check 3 MiB.
type bar struct {
	terminal io.Writer
	sizes    map[check.Phase]int64 // in bytes; 0 if unknown
	due      time.Time
	shown    int // the length of the line
}

func newBar(terminal io.Writer, formulaSize, proofSize int64) *bar {
	return &bar{
		terminal: terminal,
		sizes:    map[check.Phase]int64{check.ReadingFormula: formulaSize, check.ReadingProof: proofSize},
		due:      time.Now().Add(barDelay),
	}
}

func (b *bar) update(p check.Progress) {
	now := time.Now()
	if now.Before(b.due) {
		return
	}
	b.due = now.Add(barPace)
	if total := max(b.sizes[p.Phase], p.Total); total > 0 {
		percent := int(100 * min(p.Done, total) / total)
		b.show(fmt.Sprintf("%v %3d%% |%-*s|", p.Phase, percent, barWidth, strings.Repeat("#", percent*barWidth/100)))
	} else {
		b.show(fmt.Sprintf("%v %.1f MB", p.Phase, float64(p.Done)/1e6))
	}
}

func (b *bar) clear() {
	if b.shown > 0 {
		b.show("")
	}
}

// show writes over the line. It ignores a failed write: the bar is only a courtesy.
func (b *bar) show(line string) {
	fmt.Fprintf(b.terminal, "\r%-*s\r", b.shown, line)
	b.shown = len(line)
}
