package explain

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"html/template"
	"io"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/input"
	"github.com/lratify/lratify/proofs"
)

//go:embed page
var assets embed.FS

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

// A page is all that the template and the script are given.
type page struct {
	Formula   string   `json:"-"`
	Proof     string   `json:"-"`
	Verdict   string   `json:"-"`
	Notes     []string `json:"-"`
	Failing   int64    `json:"-"` // as Story.Failing
	Failure   string   `json:"-"` // names that lemma
	Rejection string   `json:"-"`
	Refuted   bool     `json:"-"` // so there is a trimmed proof

	selection
	Start    int64     `json:"start"`
	LeftOut  string    `json:"leftOut"` // says which lemmas are, if any
	Command  string    `json:"command"` // that tells this story
	Theorems []theorem `json:"theorems"`
}

// WritePage writes one HTML file that needs nothing else. It opens at the given
// lemma or, for 0, at the one that fails or else the first.
func (s *Story) WritePage(ctx context.Context, w io.Writer, start int64) error {
	p, err := s.newPage(ctx, start, pageCapacity)
	if err != nil {
		return err
	}
	for _, t := range theorems {
		if t.Why, t.Statement, err = proofs.Statement(t.File, t.Name); err != nil {
			return err
		}
		p.Theorems = append(p.Theorems, t)
	}
	layout := template.Must(template.ParseFS(assets, "page/page.html"))
	var script template.JS
	for _, name := range []string{"draw.js", "story.js", "layers.js", "witness.js", "layout.js", "graphs.js", "address.js", "page.js"} {
		text, _ := assets.ReadFile("page/" + name)
		script += template.JS(text)
	}
	style, _ := assets.ReadFile("page/page.css")
	return layout.Execute(w, struct {
		Data   *page
		Script template.JS
		Style  template.CSS
	}{p, script, template.CSS(style)})
}

func (s *Story) newPage(ctx context.Context, start int64, c capacity) (_ *page, err error) {
	p := &page{Formula: s.options.FormulaName, Proof: s.options.ProofName, Verdict: s.Result.Verdict.String(),
		Failing: s.Failing(), Refuted: s.refuted(), Start: cmp.Or(start, s.Failing(), 1), Command: s.command()}
	if s.rejection != nil {
		p.Failure, p.Rejection = fmt.Sprintf("Lemma %d fails.", p.Failing), s.rejection.Error()
		if s.rejection.Lemma == nil {
			p.Failure = "The proof stops short of the empty clause."
		}
	}
	if s.refuted() && s.options.Derivation { // as the s line has it
		p.Verdict = check.Derivation.String()
	}
	if p.selection, err = s.selectAround(ctx, p.Start, c); err != nil {
		return nil, err
	}
	if len(p.Lemmas) == 0 {
		p.Notes = append(p.Deletions, s.WhyNoLemma())
		return p, nil
	}
	if start > p.last() {
		return nil, noLemmaAfter(p.last())
	}
	p.Start = min(p.Start, p.last()) // the lemma that fails may be one that cannot be read
	var parts []string
	if p.first() > 1 {
		parts = append(parts, fmt.Sprint("before ", p.first()))
	}
	if p.More {
		parts = append(parts, fmt.Sprint("after ", p.last()))
	}
	if len(parts) > 0 {
		p.LeftOut = "This proof is too large for one page, which leaves out the lemmas " + strings.Join(parts, " and ") + "."
	}
	return p, nil
}

// command returns the line for a POSIX shell that tells this story.
func (s *Story) command() string {
	o := s.options
	line := []string{"lratify", "explain", asArgument(cmp.Or(o.FormulaName, "FORMULA")), asArgument(cmp.Or(o.ProofName, "PROOF"))}
	for _, flag := range []struct {
		text  string
		given bool
	}{
		{"--strict", o.Strict}, {"--derivation", o.Derivation}, {"--rup", o.RUPOnly},
		{"--lenient-header", o.LenientHeader}, {"--format=" + o.Format.String(), o.Format != check.Auto},
	} {
		if flag.given {
			line = append(line, flag.text)
		}
	}
	return shellquote.Join(line...)
}

// asArgument returns a path for the name of a file, which cannot be taken for a flag or a comment.
func asArgument(name string) string {
	switch {
	case name == input.Name("-"):
		return "-"
	case name[0] == '-' || name[0] == '#':
		return "./" + name
	}
	return name
}
