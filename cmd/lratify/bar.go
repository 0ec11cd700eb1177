package main

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/lratify/lratify/check"
)

const (
	barDelay = 300 * time.Millisecond // a check that is quicker shows no bar
	barPace  = 100 * time.Millisecond
)

// A bar shows the progress of a check on standard error.
type bar struct {
	sizes map[check.Phase]int64
	due   time.Time
	phase check.Phase
	shown *progressbar.ProgressBar
}

func newBar(formulaSize, proofSize int64) *bar {
	return &bar{
		sizes: map[check.Phase]int64{check.ReadingFormula: formulaSize, check.ReadingProof: proofSize},
		due:   time.Now().Add(barDelay),
	}
}

// update ignores failed writes: the bar is only a courtesy.
func (b *bar) update(p check.Progress) {
	now := time.Now()
	if now.Before(b.due) && (b.shown == nil || p.Phase == b.phase) {
		return
	}
	b.due = now.Add(barPace)
	if b.shown == nil || p.Phase != b.phase {
		b.clear()
		size, inBytes := b.sizes[p.Phase]
		total := max(size, p.Total)
		if total == 0 {
			total = -1 // a spinner
		}
		b.phase, b.shown = p.Phase, progressbar.NewOptions64(total,
			progressbar.OptionSetWriter(os.Stderr),
			progressbar.OptionSetDescription(p.Phase.String()),
			progressbar.OptionShowBytes(inBytes),
			progressbar.OptionSetWidth(25),
			progressbar.OptionSetPredictTime(false),
			progressbar.OptionSetSpinnerChangeInterval(0),
			progressbar.OptionSetRenderBlankState(true),
			progressbar.OptionClearOnFinish())
	}
	_ = b.shown.Set64(p.Done)
}

func (b *bar) clear() {
	if b.shown != nil {
		_ = b.shown.Clear()
	}
}
