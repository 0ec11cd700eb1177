package results

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/recorder"

	"github.com/lratify/lratify/bench/internal/meter"
)

func took(seconds ...float64) (c Cell) {
	for _, s := range seconds {
		c.Runs = append(c.Runs, Run{Reading: meter.Reading{Outcome: meter.Done, Cost: meter.Cost{Wall: s, Memory: 10 + s}}})
	}
	return c
}

func failed(outcome meter.Outcome) Cell {
	return Cell{Runs: []Run{{Reading: meter.Reading{Outcome: outcome, Cost: meter.Cost{Wall: 1}}}}}
}

func example() *Results {
	tools := []Tool{{"ours", true}, {"slow", false}, {"a|b", false}}
	return &Results{Contests: []Contest{
		{Name: "race", Title: "Race", Kind: Checking, TimeLimit: 100, Tools: tools, Rows: []Row{
			{Name: "x", Cells: []Cell{took(9, 1, 0.5), took(2), failed(meter.OutOfMemory)}},
			{Name: "y", Cells: []Cell{took(2, 4), took(24), {}}},
			{Name: "z", Cells: []Cell{failed(meter.NotVerified), took(100), took(1)}},
		}},
		{Name: "do", Title: "Do", Kind: Command, Tools: tools, Rows: []Row{
			{Cells: []Cell{took(1), took(2), took(4)}},
			{Cells: []Cell{took(12), took(60), took(36)}},
		}},
	}}
}

func TestTables(t *testing.T) {
	r := example()
	for table, rows := range map[string][]string{
		r.summary().markdown():               {"| Race | slow | 2 of 3 | 4.00 | 2.00 | 8.00 | 0.592 |", `| Race | a\|b | 0 of 2 | – | – | – | – |`},
		r.Contests[0].tables()[0].markdown(): {"| x | 0 | 1.00 ± 4.25 | 2.00 | out of memory |", "| y | 0 | 3.00 ± 1.00 | 24.0 | – |", "| z | 0 | not verified | 100 |"},
		r.totals().markdown():                {"| Race | ours | 3 | 2 | 0 | 0 | 1 | 68.0 |", `| Race | a\|b | 2 | 1 | 0 | 1 | 0 | 100 |`},
		ratio(took(0.004), took(1), wall):    {"0.0040"},
		r.commands().markdown():              {`| Do | 1.00 | 12.0 | a\|b | 4.0 | 3.0 | 12 | 2.0 | 9.0 |`},
	} {
		for _, row := range rows {
			if !strings.Contains(table, row) {
				t.Errorf("no row %s in\n%s", row, table)
			}
		}
	}
}

func TestFaults(t *testing.T) {
	r := example()
	r.Contests[1].Rows[0].Cells[0].Runs[0].Answer, r.Contests[1].Rows[0].Cells[2].Runs[0].Answer = "sat", "unsat"
	if err := r.Faults(); err == nil || !strings.Contains(err.Error(), "ours on z: not verified") || !strings.Contains(err.Error(), "disagree") {
		t.Errorf("the faults are %v", err)
	}
	r.Contests[0].Tools[2].Ours = true
	if r.Contests[0].Rows[2].Cells[2] = failed(meter.NotVerified); !strings.Contains(r.Faults().Error(), "a|b on z") || strings.Contains(r.Faults().Error(), "a|b on x") {
		t.Errorf("with a second mode of ours, the faults are %v", r.Faults())
	}
}

func TestTicks(t *testing.T) {
	labels := func(low, high float64) (text string) {
		padded := span{low, high}.padded()
		for _, tick := range logTicks(padded.low, padded.high) {
			text += strings.TrimLeft(tick.Label+" ", " ")
		}
		return text
	}
	if wide, narrow := labels(0.004, 150), labels(0.03, 0.03); wide != "0.01 0.1 1 10 100 " || narrow != "0.02 0.05 " {
		t.Errorf("the labels are %q and %q", wide, narrow)
	}
	if ticks := countTicks(0, 37); len(ticks) != 8 || ticks[7].Label != "35" {
		t.Errorf("the ticks are %v", ticks)
	}
}

func TestSaveRemovesOnlyItsOwnFiles(t *testing.T) {
	dir, r := t.TempDir(), example()
	stale, users := filepath.Join(dir, "plots", "race-cactus.svg"), filepath.Join(dir, "plots", "mine.svg")
	if err := r.Save(t.Context(), dir); err != nil {
		t.Fatal(err)
	}
	if err := os.Link(stale, users); err != nil {
		t.Fatal(err)
	}
	r.Contests = r.Contests[1:]
	if err := r.Save(t.Context(), dir); err != nil {
		t.Fatal(err)
	}
	if left, _ := filepath.Glob(filepath.Join(dir, "plots", "*")); len(left) != 1 || left[0] != users {
		t.Errorf("the plots are %v", left)
	}
	if previous, err := Load(filepath.Join(dir, "previous.json")); err != nil || len(previous.Contests) != 2 {
		t.Errorf("the previous results are %v, %v", previous, err)
	}
}

func TestPage(t *testing.T) {
	path := filepath.Join(t.TempDir(), "page.md")
	fill := func(text string) (string, int, error) {
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		files, err := example().Page(path)
		var page strings.Builder
		if err == nil {
			err = files[0].Write(&page)
		}
		return page.String(), len(files), err
	}
	got, files, err := fill("a\n<!-- table: summary -->\n| old |\n\n| kept |\n![](plots/race-cactus.svg)\n")
	if want := "a\n<!-- table: summary -->\n" + example().summary().markdown() + "\n| kept |\n![](plots/race-cactus.svg)\n"; err != nil || got != want || files != 3 {
		t.Errorf("%v, %d files:\n%s", err, files, got)
	}
	if err := example().SavePage(t.Context(), path); err != nil {
		t.Errorf("with no folder of plots yet: %v", err)
	}
	if _, _, err := fill("<!-- table: other -->\n![](plots/other.svg)"); err == nil || !strings.Contains(err.Error(), "other, plots/other.svg") {
		t.Errorf("the error is %v", err)
	}
}

func TestLaTeXIsASCII(t *testing.T) {
	if got, want := toLaTeX("Gödel_λω 中\x7f 1 ± 2"), `G\"{o}del\_$\lambda$$\omega$ \texttt{U+4E2D}\texttt{U+007F} 1 $\pm$ 2`; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestPlotsShowFailures(t *testing.T) {
	r := example()
	race := &r.Contests[0]
	race.Rows[2].Cells[2] = failed(meter.OutOfTime)
	for i, wants := range map[int][]string{0: {">a|b (takes 2)<", ",Times,serif;"}, 2: {">failed<", ">out of memory<", ">both failed<"}} {
		var svg strings.Builder
		err := r.charts()[i].write(&svg, "svg")
		for _, want := range wants {
			if err != nil || !strings.Contains(svg.String(), want) {
				t.Errorf("%s lacks %s: %v", r.charts()[i].name, want, err)
			}
		}
	}
	if race.Rows = race.Rows[2:]; len(r.charts()) != 2 {
		t.Errorf("a scatter plot with no time in it is drawn: %v", r.charts())
	}
}

func TestOtherLettersAreOutlined(t *testing.T) {
	page := &recordedPage{}
	for _, text := range []string{"plain", "ö λ"} {
		outlining{page}.FillString(font.DefaultCache.Lookup(plot.DefaultFont, 10), vg.Point{}, text)
	}
	if got := fmt.Sprintf("%T %T %d", page.Actions[0], page.Actions[1], len(page.Actions)); got != "*recorder.FillString *recorder.Fill 3" {
		t.Errorf("the actions are %s", got)
	}
}

type recordedPage struct {
	recorder.Canvas
	io.WriterTo
}

func (*recordedPage) Size() (x, y vg.Length) { return 1, 1 }
