package main

import (
	"errors"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/plotutil"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A series is the points of one contender.
type series struct {
	name   string
	points plotter.XYs
}

// A chart has two logarithmic axes.
type chart struct {
	title, x, y string
	lines       bool // join the points; or else show the diagonal
	legendOnTop bool
	series      []series
}

// seriesOf returns a contender's wall times, against x.
func (t *table) seriesOf(contender int, x func(row) float64) series {
	s := series{name: t.Contenders[contender]}
	if strings.HasPrefix(s.name, "-") {
		s.name = ours + " " + s.name
	}
	for _, r := range t.Rows {
		if c := r.Costs[contender]; c.Failure == "" && x(r) > 0 {
			s.points = append(s.points, plotter.XY{X: x(r), Y: c.Wall})
		}
	}
	return s
}

func (r *results) plot(dir string) (err error) {
	for _, name := range []string{"drat", "long-drat", "drat-to-checked-lrat", "lrat", "text-lrat", "pr-and-sr", "lpr-and-lsr", "idrup", "lidrup", "layers", "solving"} {
		_ = os.Remove(filepath.Join(dir, name+".png")) // an earlier run's, if there is one
	}
	solving := chart{title: "Checking against solving", x: "seconds to solve", y: "seconds for lratify to check", legendOnTop: true}
	for _, t := range r.Contests {
		against := chart{title: t.Title + ": above the line is slower than lratify", x: "lratify, seconds", y: "seconds"}
		for i := 1; i < len(t.Contenders); i++ {
			against.series = append(against.series, t.seriesOf(i, func(r row) float64 { return r.Costs[0].Wall }))
		}
		err = errors.Join(err, against.save(dir, strings.ToLower(strings.ReplaceAll(t.Title, " ", "-"))))
		s := t.seriesOf(0, func(r row) float64 { return r.SolveSeconds })
		s.name = t.Title
		solving.series = append(solving.series, s)
	}
	if r.Growth != nil {
		growth := chart{title: "The layers, as proofs grow", x: "proof, kB", y: "seconds", lines: true, legendOnTop: true}
		for i := range r.Growth.Contenders {
			growth.series = append(growth.series, r.Growth.seriesOf(i, func(r row) float64 { return float64(r.Bytes) / 1e3 }))
		}
		err = errors.Join(err, growth.save(dir, "layers"))
	}
	return errors.Join(err, solving.save(dir, "solving"))
}

// save writes nothing if the chart has no points.
func (c chart) save(dir, name string) error {
	c.series = slices.DeleteFunc(c.series, func(s series) bool { return len(s.points) == 0 })
	if len(c.series) == 0 {
		return nil
	}
	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = c.title, c.x, c.y
	for i, s := range c.series {
		line, points, err := plotter.NewLinePoints(s.points)
		if err != nil {
			return err
		}
		line.Color, points.Color, points.Shape, points.Radius = plotutil.DarkColors[i], plotutil.DarkColors[i], plotutil.Shape(i), 3
		if p.Add(points); c.lines {
			p.Add(line)
		}
		p.Legend.Add(s.name, points)
	}
	if !c.lines {
		low, high := min(p.X.Min, p.Y.Min), max(p.X.Max, p.Y.Max)
		p.Add(&plotter.Line{XYs: plotter.XYs{{X: low, Y: low}, {X: high, Y: high}}, LineStyle: draw.LineStyle{Color: color.Gray{Y: 150}, Width: 1}})
	}
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Scale, axis.Tick.Marker, axis.Min, axis.Max = plot.LogScale{}, plot.LogTicks{Prec: -1}, axis.Min/1.3, axis.Max*1.3
	}
	p.Legend.Top, p.Legend.Left = c.legendOnTop, c.legendOnTop
	return p.Save(14*vg.Centimeter, 10*vg.Centimeter, filepath.Join(dir, name+".png"))
}
