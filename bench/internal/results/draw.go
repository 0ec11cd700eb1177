package results

import (
	"cmp"
	"image/color"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	_ "gonum.org/v1/plot/vg/vgpdf" // for draw.NewFormattedCanvas
	_ "gonum.org/v1/plot/vg/vgsvg"
)

// These colours, Okabe and Ito's, stay apart for the colour-blind. The glyphs keep series apart in print, and the hollow ones, which hide no others, come first.
var (
	palette = []color.RGBA{{0, 114, 178, 255}, {213, 94, 0, 255}, {0, 158, 115, 255}, {204, 121, 167, 255}, {230, 159, 0, 255}, {86, 180, 233, 255}, {0, 0, 0, 255}}
	glyphs  = []draw.GlyphDrawer{draw.RingGlyph{}, draw.CrossGlyph{}, draw.TriangleGlyph{}, draw.PlusGlyph{}, draw.SquareGlyph{}, draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}}
)

// write draws the chart in a format such as "svg" or "pdf", to suit one column of a paper. It has no title, as its caption is the author's.
func (c chart) write(w io.Writer, format string) error {
	p := plot.New()
	p.X.Label.Text, p.Y.Label.Text = c.x, c.y
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = color.Gray{Y: 225}, color.Gray{Y: 225}
	p.Add(grid)
	all := slices.Concat(c.series, c.failures)
	x, y := spanOf(all, func(p plotter.XY) float64 { return p.X }), spanOf(all, func(p plotter.XY) float64 { return p.Y })
	if c.shape == scatter {
		x = span{min(x.low, y.low), max(x.high, y.high)}
		y = x
	}
	count := x.high
	x, y = x.padded(), y.padded()
	edge := x.beyond(0.15) // where failures are drawn, clear of the last label
	var ticks plot.Ticker = plot.TickerFunc(logTicks)
	if len(c.failures) > 0 {
		// The scale ends before the edge, so that a failure cannot be read as a time.
		ticks = plot.ConstantTicks(append(logTicks(x.low, x.high), plot.Tick{Value: edge, Label: "failed"}))
		x.high = x.beyond(0.2)
		y = x
		dashed := draw.LineStyle{Color: color.Gray{Y: 120}, Width: 0.5, Dashes: []vg.Length{3, 3}}
		p.Add(&plotter.Line{XYs: plotter.XYs{{X: x.low, Y: edge}, {X: edge, Y: edge}, {X: edge, Y: x.low}}, LineStyle: dashed})
	}
	if c.shape == scatter {
		p.Add(&plotter.Line{XYs: plotter.XYs{{X: x.low, Y: x.low}, {X: x.high, Y: x.high}}, LineStyle: draw.LineStyle{Color: color.Gray{Y: 120}, Width: 0.5}})
	}
	legend := plot.NewLegend()
	legend.Top, legend.Left, legend.TextStyle.Font.Size, legend.Padding = true, true, 10, 3
	for i, s := range all {
		placed := slices.Clone(s.points)
		for j, point := range placed {
			if i >= len(c.series) {
				placed[j] = plotter.XY{X: min(point.X, edge), Y: min(point.Y, edge)}
			}
		}
		line, points, err := plotter.NewLinePoints(placed)
		if err != nil {
			return err
		}
		line.Color = palette[i%len(palette)]
		points.GlyphStyle = draw.GlyphStyle{Color: line.Color, Shape: glyphs[i%len(glyphs)], Radius: 2.5}
		if p.Add(points); c.shape != scatter && len(placed) > 1 {
			p.Add(line)
		}
		legend.Add(cmp.Or(s.name, "both done"), points)
	}
	y.setLogarithmic(&p.Y, ticks)
	if c.shape == cactus {
		p.X.Min, p.X.Max, p.X.Tick.Marker = 0, count+0.5, plot.TickerFunc(countTicks)
	} else {
		x.setLogarithmic(&p.X, ticks)
	}

	// The legend stands beside the plot, where it can hide no point.
	const side, margin = 9 * vg.Centimeter, 2 * vg.Millimeter
	legendWidth := legend.Rectangle(draw.Canvas{}).Size().X
	if format == "svg" {
		legendWidth *= 1.3 // an SVG is shown in the reader's fonts, which may be wider
	}
	page, err := draw.NewFormattedCanvas(side+legendWidth+3*margin, side, format)
	if err != nil {
		return err
	}
	if format == "pdf" {
		page = outlining{page}
	}
	whole := draw.New(page)
	whole.FillPolygon(color.White, []vg.Point{whole.Min, {X: whole.Max.X}, whole.Max, {Y: whole.Max.Y}})
	p.Draw(draw.Crop(whole, margin, -legendWidth-2*margin, margin, -margin))
	legend.Draw(draw.Crop(whole, side+2*margin, 0, 0, -margin))
	var file strings.Builder
	if _, err := page.WriteTo(&file); err != nil {
		return err
	}
	text := file.String()
	if format == "svg" {
		text = strings.ReplaceAll(text, "font-family:Liberation Serif", "font-family:Liberation Serif,Times New Roman,Times,serif") // these have the same widths
	}
	_, err = io.WriteString(w, text)
	return err
}

// A span is the range of an axis.
type span struct{ low, high float64 }

func spanOf(all []series, coordinate func(plotter.XY) float64) span {
	s := span{math.Inf(1), 0}
	for _, series := range all {
		for _, point := range series.points {
			if x := coordinate(point); !math.IsInf(x, 1) {
				s = span{min(s.low, x), max(s.high, x)}
			}
		}
	}
	return s
}

// padded is wide enough to hold two labelled ticks, and to keep points off the axes.
func (s span) padded() span {
	margin := max(1.3, math.Sqrt(6*s.low/s.high))
	return span{s.low / margin, s.high * margin}
}

// beyond returns the place that is past the end by a part of the span's length, on a logarithmic axis.
func (s span) beyond(part float64) float64 { return s.high * math.Pow(s.high/s.low, part) }

func (s span) setLogarithmic(axis *plot.Axis, ticks plot.Ticker) {
	axis.Min, axis.Max, axis.Scale, axis.Tick.Marker = s.low, s.high, plot.LogScale{}, ticks
}

// logTicks labels powers of ten in plain decimals and, on a short axis, their doubles and fivefolds too.
func logTicks(low, high float64) (ticks []plot.Tick) {
	for power := int(math.Floor(math.Log10(low))); math.Pow10(power) <= high; power++ {
		for digit := 1; digit <= 9; digit++ {
			tick := plot.Tick{Value: float64(digit) * math.Pow10(power)}
			if digit == 1 || (digit == 2 || digit == 5) && high < 300*low {
				tick.Label = strconv.FormatFloat(tick.Value, 'f', max(0, -power), 64)
			}
			if low <= tick.Value && tick.Value <= high {
				ticks = append(ticks, tick)
			}
		}
	}
	return ticks
}

// countTicks labels up to ten round whole numbers.
func countTicks(_, high float64) (ticks []plot.Tick) {
	step := 1
	for i := 0; float64(10*step) < high; i++ {
		step = step * []int{4, 5, 4}[i%3] / 2 // 2, 5, 10, 20 and so on
	}
	for n := 0; float64(n) <= high; n += step {
		ticks = append(ticks, plot.Tick{Value: float64(n), Label: strconv.Itoa(n)})
	}
	return ticks
}
