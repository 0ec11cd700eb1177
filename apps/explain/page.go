package explain

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"html/template"
	"io"

	"github.com/lratify/lratify/proofs"
)

//go:embed page
var assets embed.FS

const (
	wholePage = 60 // lemmas; of a longer proof the page has only those
	around    = 10 // that are this near to the one that it opens at
	maxUnits  = 50_000
)

// A theorem is what the page quotes for a rule.
type theorem struct {
	Rule      string `json:"rule"`
	Words     string `json:"words"`
	File      string `json:"file"`
	Name      string `json:"name"`
	Why       string `json:"why"`
	Statement string `json:"statement"`
}

var theorems = []theorem{
	{Rule: "propagation", File: "SpecSound.v", Name: "assignUnits_sound", Words: "A solution that agrees with the assumptions also agrees with each literal that they force."},
	{Rule: "RUP", File: "SpecSound.v", Name: "RUP_sound", Words: "Every solution of the clauses makes a RUP lemma true."},
	{Rule: "RAT, PR and SR", File: "SpecSound.v", Name: "SR_sound", Words: "A solution that falsifies such a lemma is still one, and satisfies it, once the witness is applied. For RAT, that makes the pivot true."},
	{Rule: "deletion", File: "SpecSound.v", Name: "Without_incl", Words: "Deleting leaves only clauses that were there, so no solution is lost."},
	{Rule: "the empty clause", File: "Theorems.v", Name: "Main_theorem", Words: "A formula that has a refutation has no solution."},
	{Rule: "the kernel", File: "Theorems.v", Name: "Kernel_sound", Words: "Whatever hints it is given, a kernel that says refuted holds an unsatisfiable formula."},
}

// A page is all that the script is given.
type page struct {
	Formula  string    `json:"formula"`
	Proof    string    `json:"proof"`
	Verdict  string    `json:"verdict"`
	Notes    []string  `json:"notes"`
	Start    int64     `json:"start"`
	Lemmas   []*Lemma  `json:"lemmas"`
	Theorems []theorem `json:"theorems"`
}

// WritePage writes one HTML file that needs nothing else. It opens at the given
// lemma or, for 0, at the one that fails or else the first.
func (s *Story) WritePage(ctx context.Context, w io.Writer, start int64) error {
	p := page{Formula: s.options.FormulaName, Proof: s.options.ProofName, Verdict: s.Result.Verdict.String(), Start: cmp.Or(start, s.Failing(), 1)}
	if err := s.fill(ctx, &p); err != nil {
		return err
	}
	for _, t := range theorems {
		var err error
		if t.Why, t.Statement, err = proofs.Statement(t.File, t.Name); err != nil {
			return err
		}
		p.Theorems = append(p.Theorems, t)
	}
	layout := template.Must(template.ParseFS(assets, "page/page.html"))
	var script template.JS
	for _, name := range []string{"draw.js", "layers.js", "witness.js", "graphs.js", "page.js"} {
		text, _ := assets.ReadFile("page/" + name)
		script += template.JS(text)
	}
	style, _ := assets.ReadFile("page/page.css")
	return layout.Execute(w, struct {
		Data   page
		Script template.JS
		Style  template.CSS
	}{p, script, template.CSS(style)})
}

// fill gives the page its lemmas.
func (s *Story) fill(ctx context.Context, p *page) error {
	span, total := Span{1, wholePage + 1}, s.Result.Stats.Lemmas
	if total > wholePage || p.Start > wholePage {
		span = Span{max(1, p.Start-around), p.Start + min(around, All.Last-p.Start)}
	}
	units := 0
	for lemma, err := range s.Lemmas(ctx, span, true) {
		if err != nil {
			return err
		}
		for _, e := range lemma.Episodes {
			units += len(e.Units) + len(e.Assumed)
		}
		units += len(lemma.Witness)
		// Lemmas that are too long to fit together make way for the one that was asked for.
		if units > maxUnits && lemma.Number > p.Start {
			break
		} else if units > maxUnits {
			p.Lemmas, units = nil, 0
		}
		p.Lemmas = append(p.Lemmas, lemma)
	}
	if s.rejection != nil && s.Failing() == 0 {
		p.Notes = append(p.Notes, s.rejection.Error())
	}
	if len(p.Lemmas) == 0 {
		p.Notes = append(p.Notes, "There is no lemma to show.")
		return nil
	}
	first, last := p.Lemmas[0].Number, p.Lemmas[len(p.Lemmas)-1]
	if p.Start > last.Number {
		return fmt.Errorf("%w of that number: the last is %d", ErrNoLemma, last.Number)
	}
	if first > 1 || len(last.Literals) > 0 {
		p.Notes = append(p.Notes, fmt.Sprintf("This proof is large, so the page has only lemmas %d to %d. Use --step to see others.", first, last.Number))
	}
	return nil
}
