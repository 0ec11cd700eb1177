package main

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"text/tabwriter"
)

// A table holds the results of a contest.
type table struct {
	Title      string   `json:"title"`
	Contenders []string `json:"contenders"`
	Rows       []row    `json:"rows"`

	// Ratios are geometric means of each contender's cost over the first's, on
	// the proofs that both verify.
	Ratios []cost `json:"ratios"`
}

type row struct {
	job
	Costs []cost `json:"costs"` // by contender
}

func newTable(title string, contenders []contender) *table {
	t := &table{Title: title}
	for _, c := range contenders {
		t.Contenders = append(t.Contenders, c.name)
	}
	return t
}

func (t *table) summarize() {
	for i := range t.Contenders {
		t.Ratios = append(t.Ratios, cost{Wall: t.ratio(i, wall), CPU: t.ratio(i, cpu), Memory: t.ratio(i, memory)})
	}
}

// comparable returns the rows that both the first contender and the given one verify.
func (t *table) comparable(contender int) []row {
	return slices.DeleteFunc(slices.Clone(t.Rows), func(r row) bool { return r.Costs[0].Failure != "" || r.Costs[contender].Failure != "" })
}

// ratio is 0 if there is nothing to compare.
func (t *table) ratio(contender int, of func(cost) float64) float64 {
	sum, count := 0.0, 0.0
	for _, r := range t.comparable(contender) {
		if first, other := of(r.Costs[0]), of(r.Costs[contender]); first > 0 && other > 0 {
			sum, count = sum+math.Log(other/first), count+1
		}
	}
	if count == 0 {
		return 0
	}
	return math.Exp(sum / count)
}

func (t *table) print(w io.Writer) error {
	fmt.Fprintf(w, "\n%s: wall seconds / CPU seconds / peak MiB\n", t.Title)
	out := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(out, "proof\tMB\tsolving\t%s\t\n", strings.Join(t.Contenders, "\t"))
	for _, r := range t.Rows {
		solving := "-"
		if r.SolveSeconds > 0 {
			solving = fmt.Sprintf("%.2f", r.SolveSeconds)
		}
		fmt.Fprintf(out, "%v\t%.1f\t%s\t", r.job, float64(r.Bytes)/1e6, solving)
		for _, c := range r.Costs {
			if c.Failure != "" {
				fmt.Fprintf(out, "%s\t", c.Failure)
			} else {
				fmt.Fprintf(out, "%.2f / %.2f / %.0f\t", c.Wall, c.CPU, c.Memory)
			}
		}
		fmt.Fprintln(out)
	}
	fmt.Fprintf(out, "over %s, geometric mean\t\t\t", t.Contenders[0])
	for i, ratio := range t.Ratios {
		switch both := len(t.comparable(i)); both {
		case 0:
			fmt.Fprint(out, "-\t")
		case len(t.Rows):
			fmt.Fprintf(out, "%.2f / %.2f / %.2f\t", ratio.Wall, ratio.CPU, ratio.Memory)
		default:
			fmt.Fprintf(out, "%.2f / %.2f / %.2f, on %d\t", ratio.Wall, ratio.CPU, ratio.Memory, both)
		}
	}
	fmt.Fprintln(out)
	return out.Flush()
}
