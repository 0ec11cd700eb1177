package results

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/lratify/lratify/bench/internal/meter"
)

// A table is text in rows, the first of which is the header.
type table struct {
	name, caption string
	rows          [][]string
}

func (t *table) add(cells ...string) { t.rows = append(t.rows, cells) }

const (
	none       = "–"
	spreadNote = "Seconds are the median of the runs, ± half their range."
)

// decimals is how many places show three digits of a number, down to thousandths.
func decimals(x float64) int {
	if x <= 0 {
		return 0
	}
	return min(3, max(0, 2-int(math.Floor(math.Log10(x)))))
}

func number(x float64) string { return strconv.FormatFloat(x, 'f', decimals(x), 64) }

// show returns how a cell has ended or, if that is well, what the function makes of it.
func (c Cell) show(done func(Cell) string) string {
	if c.Done() {
		return done(c)
	}
	return cmp.Or(string(c.Last().Outcome), none)
}

func seconds(c Cell) string { return number(c.median(wall)) }

func secondsWithSpread(c Cell) string {
	s := c.sample(wall)
	if len(s) == 1 {
		return number(s[0])
	}
	return fmt.Sprintf("%.*f ± %.[1]*[3]f", decimals(s.median()), s.median(), (s.most()-s.least())/2)
}

func peak(c Cell) string { return fmt.Sprintf("%.0f", c.median(memory)) }

func allCosts(c Cell) string {
	return fmt.Sprintf("%s / %s / %s", secondsWithSpread(c), number(c.median(cpu)), peak(c))
}

// figures lists the names of the numbers that a contest's tools have printed.
func (c Contest) figures() []string {
	names := map[string]float64{}
	for _, row := range c.Rows {
		for _, cell := range row.Cells {
			maps.Copy(names, cell.Last().Figures)
		}
	}
	return slices.Sorted(maps.Keys(names))
}

// grid has a row for each instance, and a column for each tool.
func (c Contest) grid(name, caption string, show func(Cell) string) table {
	t := table{name: name, caption: c.Title + ". " + caption}
	header := []string{"Input", "MB"}
	for _, tool := range c.Tools {
		header = append(header, tool.Name)
	}
	t.add(header...)
	for _, row := range c.Rows {
		cells := []string{row.String(), number(float64(row.Bytes) / 1e6)}
		for _, cell := range row.Cells {
			cells = append(cells, cell.show(show))
		}
		t.add(cells...)
	}
	return t
}

// tables returns the contest's times, its memory and its figures.
func (c Contest) tables() []table {
	tables := []table{c.grid(c.Name, spreadNote, secondsWithSpread), c.grid(c.Name+"-memory", "Peak memory, in MiB.", peak)}
	for _, name := range c.figures() {
		tables = append(tables, c.grid(c.Name+"-"+name, "The figure "+name+".", func(cell Cell) string {
			if value, ok := cell.Last().Figures[name]; ok {
				return strconv.FormatFloat(value, 'f', -1, 64)
			}
			return none
		}))
	}
	return tables
}

func (r *Results) ofKind(kind Kind) []Contest {
	return slices.DeleteFunc(slices.Clone(r.Contests), func(c Contest) bool { return c.Kind != kind })
}

// summary compares each checker with lratify.
func (r *Results) summary() table {
	t := table{name: "summary", caption: "Speed is the other's time over lratify's, and memory is lratify's peak over the other's. Both are geometric means."}
	t.add("Proofs", "Against", "Both verify", "Speed", "Least", "Most", "Memory")
	for _, c := range r.ofKind(Checking) {
		for i := 1; i < len(c.Tools); i++ {
			speed := c.ratios(i, wall)
			row := []string{c.Title, c.Tools[i].Name, fmt.Sprint(len(speed), " of ", len(c.tried(i))), none, none, none, none}
			if len(speed) > 0 {
				row[3], row[4], row[5] = digits(speed.geometricMean(), 3), digits(speed.least(), 3), digits(speed.most(), 3)
			}
			if room := c.ratios(i, memory); len(room) > 0 {
				row[6] = digits(1/room.geometricMean(), 3)
			}
			t.add(row...)
		}
	}
	return t
}

// commands has a row for each command, beside its fastest peer.
func (r *Results) commands() table {
	t := table{name: "commands", caption: "Seconds on a small input, and on ten times as much. Speed is the peer's time over lratify's. Growth is large over small."}
	t.add("Command", "Small", "Large", "Peer", "Speed, small", "Speed, large", "Growth of time", "Of memory", "Of the peer's time")
	for _, c := range r.ofKind(Command) {
		small, large := c.Rows[0].Cells, c.Rows[len(c.Rows)-1].Cells
		row := []string{c.Title, small[0].show(seconds), none, none, none, none, none, none, none}
		peer := c.fastestPeer()
		if peer >= 0 {
			row[3], row[4] = c.Tools[peer].Name, ratio(small[peer], small[0], wall)
		}
		if len(c.Rows) > 1 {
			row[2], row[6], row[7] = large[0].show(seconds), ratio(large[0], small[0], wall), ratio(large[0], small[0], memory)
			if peer >= 0 {
				row[5], row[8] = ratio(large[peer], large[0], wall), ratio(large[peer], small[peer], wall)
			}
		}
		t.add(row...)
	}
	return t
}

// ratio is the cost of one cell over another's, or why there is none.
func ratio(over, under Cell, of measure) string {
	if !under.Done() || under.median(of) == 0 {
		return none
	}
	return over.show(func(Cell) string {
		return digits(over.median(of)/under.median(of), 2)
	})
}

// digits shows so many digits of a ratio, however small it is.
func digits(x float64, n int) string {
	if x <= 0 {
		return "0"
	}
	return strconv.FormatFloat(x, 'f', max(0, n-1-int(math.Floor(math.Log10(x)))), 64)
}

// totals counts how each tool's runs have ended. A mean over successes alone would flatter a tool that fails on the hard inputs.
func (r *Results) totals() table {
	t := table{name: "totals", caption: "How the runs ended. PAR-2 is the mean of the seconds, where a failure counts as twice the time limit."}
	t.add("Inputs", "Tool", "Tried", "Done", "Out of time", "Out of memory", "Other failures", "PAR-2")
	for _, c := range slices.Concat(r.ofKind(Checking), r.ofKind(Solving)) {
		for i, tool := range c.Tools {
			ended, tried, sum := map[meter.Outcome]int{}, len(c.tried(i)), 0.0
			for _, cell := range c.tried(i) {
				if ended[cell.Last().Outcome]++; cell.Done() {
					sum += cell.median(wall)
				} else {
					sum += 2 * c.TimeLimit
				}
			}
			done, late, large := ended[meter.Done], ended[meter.OutOfTime], ended[meter.OutOfMemory]
			t.add(c.Title, tool.Name, fmt.Sprint(tried), fmt.Sprint(done), fmt.Sprint(late), fmt.Sprint(large), fmt.Sprint(tried-done-late-large), number(sum/float64(max(1, tried))))
		}
	}
	return t
}

// answers counts what each tool has solved.
func (r *Results) answers() table {
	t := table{name: "answers", caption: "What each tool answers within the limit. Speed is its time over lratify's where both answer, as a geometric mean."}
	t.add("Problems", "Limit, s", "Tool", "Answers", "Speed")
	for _, c := range r.ofKind(Solving) {
		for i, tool := range c.Tools {
			counts := map[string]int{}
			for _, row := range c.Rows {
				if cell := row.Cells[i]; cell.Done() {
					counts[cell.Last().Answer]++
				}
			}
			var answers []string
			for _, answer := range slices.Sorted(maps.Keys(counts)) {
				answers = append(answers, strings.TrimSpace(fmt.Sprint(counts[answer], " ", answer)))
			}
			speed := none
			if ratios := c.ratios(i, wall); i > 0 && len(ratios) > 0 {
				speed = digits(ratios.geometricMean(), 3)
			}
			t.add(fmt.Sprintf("%s (%d)", c.Title, len(c.Rows)), fmt.Sprint(c.TimeLimit), tool.Name, cmp.Or(strings.Join(answers, ", "), "none"), speed)
		}
	}
	return t
}

// setup says where and with what the figures were measured.
func (r *Results) setup() table {
	t, m := table{name: "setup", caption: "The machine and the programs."}, r.Machine
	t.add("What", "Version")
	t.add("Date", r.Date)
	t.add("Machine", fmt.Sprintf("%s, %d cores, %d GiB, %s, %s", m.CPU, m.Cores, m.Memory>>10, m.System, m.Go))
	for _, p := range r.Programs {
		if p.Version != "" {
			t.add(p.Name, p.Version)
		}
	}
	return t
}

// overviews are the tables that span contests. Those with no rows are left out.
func (r *Results) overviews() []table {
	return slices.DeleteFunc([]table{r.setup(), r.summary(), r.totals(), r.answers(), r.commands()}, func(t table) bool { return len(t.rows) == 1 })
}

func (r *Results) tables() []table {
	tables := r.overviews()
	for _, c := range r.Contests {
		tables = append(tables, c.tables()...)
	}
	return tables
}

// records has a line for each cell, in bare numbers.
func (r *Results) records() [][]string {
	records := [][]string{strings.Fields("contest instance source bytes tool outcome answer runs wall_median wall_min wall_max cpu_median cpu_min cpu_max mib_median mib_min mib_max")}
	for _, c := range r.Contests {
		for _, row := range c.Rows {
			for i, cell := range row.Cells {
				if len(cell.Runs) == 0 {
					continue
				}
				record := []string{c.Name, row.Name, row.Source, fmt.Sprint(row.Bytes), c.Tools[i].Name, string(cell.Last().Outcome), cell.Last().Answer, fmt.Sprint(len(cell.Runs))}
				for _, of := range []measure{wall, cpu, memory} {
					for _, x := range []func(sample) float64{sample.median, sample.least, sample.most} {
						if record = append(record, ""); cell.Done() {
							record[len(record)-1] = strconv.FormatFloat(x(cell.sample(of)), 'f', 4, 64)
						}
					}
				}
				records = append(records, record)
			}
		}
	}
	return records
}
