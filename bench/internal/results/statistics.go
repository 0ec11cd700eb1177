package results

import (
	"slices"

	"gonum.org/v1/gonum/stat"
)

// A sample is some measurements, in rising order.
type sample []float64

func (s sample) median() float64 { return (s[(len(s)-1)/2] + s[len(s)/2]) / 2 }
func (s sample) least() float64  { return s[0] }
func (s sample) most() float64   { return s[len(s)-1] }

func (s sample) geometricMean() float64 { return stat.GeometricMean(s, nil) }

// A measure is one side of a run's cost.
type measure func(Run) float64

func wall(r Run) float64   { return r.Wall }
func cpu(r Run) float64    { return r.CPU }
func memory(r Run) float64 { return r.Memory }

func (c Cell) sample(of measure) (s sample) {
	for _, run := range c.Runs {
		s = append(s, of(run))
	}
	slices.Sort(s)
	return s
}

func (c Cell) median(of measure) float64 { return c.sample(of).median() }

// ratios returns a tool's cost over the first tool's, on each instance where both succeed.
func (c Contest) ratios(tool int, of measure) (s sample) {
	for _, row := range c.Rows {
		if first, other := row.Cells[0], row.Cells[tool]; first.Done() && other.Done() && first.median(of) > 0 && other.median(of) > 0 {
			s = append(s, other.median(of)/first.median(of))
		}
	}
	slices.Sort(s)
	return s
}

// tried returns the cells in which a tool has run. It may take only some of a contest's formats.
func (c Contest) tried(tool int) (cells []Cell) {
	for _, row := range c.Rows {
		if cell := row.Cells[tool]; len(cell.Runs) > 0 {
			cells = append(cells, cell)
		}
	}
	return cells
}

// times returns a tool's seconds on the instances where it succeeds.
func (c Contest) times(tool int) (s sample) {
	for _, row := range c.Rows {
		if cell := row.Cells[tool]; cell.Done() {
			s = append(s, cell.median(wall))
		}
	}
	slices.Sort(s)
	return s
}

// fastestPeer returns the tool, other than ours, that is fastest on the last instance. If none succeeds there, it
// is the first of them. If there are none, it is -1.
func (c Contest) fastestPeer() int {
	best, cells := -1, c.Rows[len(c.Rows)-1].Cells
	for i, tool := range c.Tools {
		if !tool.Ours && (best < 0 || cells[i].Done() && (!cells[best].Done() || cells[i].median(wall) < cells[best].median(wall))) {
			best = i
		}
	}
	return best
}
