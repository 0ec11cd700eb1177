package results

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot/plotter"
)

// A series is the points of one tool, or of one group of instances.
type series struct {
	name   string
	points plotter.XYs
}

// A shape is a way to draw series. Seconds are always on a logarithmic axis.
type shape int

const (
	cactus  shape = iota // lines over a count
	curves               // lines over a size
	scatter              // points about the diagonal, on equal axes
)

type chart struct {
	name, x, y string
	shape      shape
	series     []series
	failures   []series // of a scatter plot; +Inf stands for the side that failed
}

// charts returns the plots that have any time in them. A tool that has finished nothing stays in the legend.
func (r *Results) charts() (charts []chart) {
	solving := chart{name: "checking-against-solving", x: "solving, seconds", y: "lratify, seconds", shape: scatter}
	for _, c := range r.Contests {
		switch c.Kind {
		case Growing:
			charts = append(charts, c.growth())
		case Checking, Solving:
			charts = append(charts, c.cactus())
			for tool := 1; tool < len(c.Tools); tool++ {
				charts = append(charts, c.scatter(tool))
			}
			solving.series = append(solving.series, c.seriesOf(c.Title, 0, func(r Row) float64 { return r.SolveSeconds }))
		}
	}
	solving.series = slices.DeleteFunc(solving.series, func(s series) bool { return len(s.points) == 0 })
	return slices.DeleteFunc(append(charts, solving), func(c chart) bool {
		return math.IsInf(spanOf(slices.Concat(c.series, c.failures), func(p plotter.XY) float64 { return min(p.X, p.Y) }).low, 1)
	})
}

// seriesOf returns a tool's seconds, against x.
func (c Contest) seriesOf(name string, tool int, x func(Row) float64) series {
	s := series{name: name}
	for _, row := range c.Rows {
		if cell := row.Cells[tool]; cell.Done() && x(row) > 0 {
			s.points = append(s.points, plotter.XY{X: x(row), Y: cell.median(wall)})
		}
	}
	return s
}

func (c Contest) growth() chart {
	growth := chart{name: c.Name + "-growth", x: "proof, kB", y: "seconds", shape: curves}
	for i, tool := range c.Tools {
		growth.series = append(growth.series, c.seriesOf(tool.Name, i, func(r Row) float64 { return float64(r.Bytes) / 1e3 }))
	}
	return growth
}

// cactus shows how many instances each tool finishes, if it has so long for each.
func (c Contest) cactus() chart {
	plot := chart{name: c.Name + "-cactus", x: fmt.Sprintf("instances done, of %d", len(c.Rows)), y: "seconds for each", shape: cactus}
	for i, tool := range c.Tools {
		s := series{name: tool.Name}
		if tried := len(c.tried(i)); tried < len(c.Rows) {
			s.name += fmt.Sprintf(" (takes %d)", tried)
		}
		for done, seconds := range c.times(i) {
			s.points = append(s.points, plotter.XY{X: float64(done + 1), Y: seconds})
		}
		plot.series = append(plot.series, s)
	}
	return plot
}

// scatter has a point for each instance that both tools have tried.
func (c Contest) scatter(tool int) chart {
	plot := chart{name: c.Name + "-scatter-" + c.Tools[tool].Name, x: c.Tools[0].Name + ", seconds", y: c.Tools[tool].Name + ", seconds", shape: scatter}
	place := func(cell Cell) float64 {
		if cell.Done() {
			return cell.median(wall)
		}
		return math.Inf(1)
	}
	for _, row := range c.Rows {
		first, other := row.Cells[0], row.Cells[tool]
		point := plotter.XY{X: place(first), Y: place(other)}
		switch {
		case len(first.Runs) == 0 || len(other.Runs) == 0:
		case first.Done() && other.Done():
			plot.series = addPoint(plot.series, first.Last().Answer+row.Source, point) // a row has one or the other
		case first.Done():
			plot.failures = addPoint(plot.failures, string(other.Last().Outcome), point)
		case other.Done():
			plot.failures = addPoint(plot.failures, string(first.Last().Outcome), point)
		default:
			plot.failures = addPoint(plot.failures, "both failed", point)
		}
	}
	return plot
}

func addPoint(all []series, name string, point plotter.XY) []series {
	i := slices.IndexFunc(all, func(s series) bool { return s.name == name })
	if i < 0 {
		i, all = len(all), append(all, series{name: name})
	}
	all[i].points = append(all[i].points, point)
	return all
}
