package explain_test

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/lratify/lratify/apps/explain"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/needs"
)

// hostileName would run, were it taken for markup.
const hostileName = `</script><img src=x onerror="console.error(1)">&amp;.drat`

// A tab has a page open in headless Chromium.
type tab struct {
	*testing.T
	ctx context.Context
}

// open shows a proof among the examples. The test fails if the console gets any message.
func open(t *testing.T, formulaName, proofName string) tab {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(needs.Program(t, "chromium")),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true), chromedp.WSURLReadTimeout(time.Minute))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	formula, _ := os.ReadFile("../../examples/" + formulaName)
	proof, _ := os.ReadFile("../../examples/" + proofName)
	var page bytes.Buffer
	story, err := explain.Open(t.Context(), formula, bytes.NewReader(proof), check.Options{FormulaName: formulaName, ProofName: hostileName, Threads: 1})
	if err == nil {
		err = story.WritePage(t.Context(), &page, 0)
	}
	path := filepath.Join(t.TempDir(), "page.html")
	if err == nil {
		err = os.WriteFile(path, page.Bytes(), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}

	ctx, stopClock := context.WithTimeout(context.Background(), 2*time.Minute)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	b, console := tab{t, ctx}, chromedp.Console(ctx)
	t.Cleanup(func() {
		defer stopClock()
		defer stopBrowser()
		defer closeTab()
		b.value(`console.log("the end"), ""`)
		for message, err := range console {
			if err != nil || message.Text != "the end" {
				t.Errorf("the console has %+v: %v", message, err)
			}
			break
		}
	})
	b.do(chromedp.Navigate("file://" + filepath.ToSlash(path)))
	return b
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

func (b tab) value(expression string) string {
	b.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String(("+expression+"))"))
	if err != nil {
		b.Fatal(err)
	}
	return value
}

// shows looks for the text in the elements that the selector finds, taken together.
func (b tab) shows(selector, text string) {
	b.Helper()
	if got := b.value(`[...document.querySelectorAll("` + selector + `")].map((e) => e.textContent).join("|")`); !strings.Contains(got, text) {
		b.Errorf("%s has %q, not %q", selector, got, text)
	}
}

func TestPageOfAValidProof(t *testing.T) {
	b := open(t, "example.cnf", "rat-deletions.drat")
	b.shows("h1", hostileName)
	b.shows("#story .now", "make 1 true")
	b.do(chromedp.Click(chromedp.CSS("#forward")))
	b.shows("#story .now", "So it is not RUP. Try RAT on the pivot -1")
	b.do(chromedp.KeyEvent(kb.ArrowRight), chromedp.KeyEvent(kb.ArrowRight))
	b.shows("#story .now", "Clause 6 (-1 -3 -4) forces -4.")
	b.shows("#layer-spec .reason", "clause 6")
	b.shows("#layer-flat .reason", "[5] clause 6")
	b.shows("#implications g.now", "-4clause 6")
	b.shows("#theorems .now", "Lemma SR_sound")
	b.shows("#layer-flat .state", "trail: 1 -2 3 -4|hints: [5]")
	b.shows("#layer-flat .values tr", "index23456789|is true10011001")
	b.shows("#layer-fast .state", "trail: 1 -2 3 4")
	b.shows("#layer-fast .reason", "[7] clause 8")
	b.do(chromedp.Click(chromedp.CSS("#back")))
	b.shows("#story .now", "The resolvent with clause 1 (1 2 -3) is (-1 2 -3)")
	for range 8 {
		b.do(chromedp.KeyEvent(kb.ArrowRight))
	}
	b.shows("#heading", "✓ RAT")
	b.shows(".work", "Clauses read: 86 ✗ conflict|Clauses read: 30 ✗ conflict|Clauses read: 11 ✗ conflict") // the tutorial's answer
	b.shows("#theorems .now", "Kernel_sound")

	b.do(chromedp.KeyEvent(kb.ArrowRight, chromedp.KeyModifiers(kb.ModifierShift)))
	b.shows("#heading", "Lemma 2 (2)")
	b.shows("#story", "Line 2: delete clause 2 (-1 -2 3).")
	b.shows("#layer-flat", "[1] free")
	b.do(chromedp.KeyEvent(kb.ArrowRight))
	b.shows("#story .now", "Lemma 1 (-1) forces -1.")
	b.shows("#layer-fast .work", "Clauses read: 0") // it knew that
	b.do(chromedp.Click(chromedp.CSS("#previous-lemma")))
	steps := 0
	for ; b.value(`document.getElementById("forward").disabled`) == "false" && steps < 100; steps++ {
		b.do(chromedp.KeyEvent(kb.ArrowRight))
	}
	b.shows("#heading", "Lemma 3 (empty), at line 8: ✓ RUP")
	b.shows("#agreement", "The abstraction functions agree")
	b.shows("#dependencies g", "1: (-1)|2: (2)|3: (empty)")

	b.do(chromedp.EmulateViewport(360, 700))
	if steps < 15 || b.value("document.documentElement.scrollWidth <= 360") != "true" {
		t.Errorf("it took %d steps, and is %s wide on a phone", steps, b.value("document.documentElement.scrollWidth"))
	}
}

func TestPageOfAWitness(t *testing.T) {
	b := open(t, "pigeons.cnf", "pigeons.dsr")
	b.shows("#witness code", "-14 ↦ true|54 ↦ true|11 ↦ 51|51 ↦ 11")
	b.shows("#images th", "The witness makes 3 images true:|21 images are clauses already:")
	b.shows("#images td", "the lemma itself|(-14)|↦ true")
	b.shows("#images td", "clause 35|(-43 -53)|↦ (-43 -13)|is clause 28") // which the words leave out
	b.do(chromedp.Click(chromedp.CSS("#images button")))
	b.shows("#images .now td", "clause 1|(11 12 13 14)|↦ (51 52 53)")
	b.shows("#story", "swaps 11 with 51")
	b.shows("#story .now", "The image of clause 1 (11 12 13 14) is (51 52 53)")
	b.shows("#theorems .now", "Lemma SR_sound")
	b.do(chromedp.KeyEvent(kb.ArrowRight))
	b.shows("#layer-flat .reason", "[4] clause 5")
	b.shows("#layer-spec .state", "14 -51 -52 -53 54")
	for range 4 {
		b.do(chromedp.KeyEvent(kb.ArrowRight))
	}
	b.shows("#heading", "✓ SR")
	b.shows(".work", "✗ conflict")
	b.do(chromedp.EmulateViewport(360, 700))
	if b.value("document.documentElement.scrollWidth <= 360") != "true" {
		t.Errorf("it is %s wide on a phone", b.value("document.documentElement.scrollWidth"))
	}
	for range 7 {
		b.do(chromedp.KeyEvent(kb.PageDown))
	}
	if b.shows("#heading", "Lemma 8 (-12)"); b.value(`document.getElementById("witness-section").offsetHeight`) != "0" {
		t.Error("a lemma with no witness has the section for one")
	}
}

func TestPageGreysWhatIsTrimmed(t *testing.T) {
	b := open(t, "example.cnf", "wasteful.drat")
	got := b.value(`["g.trimmed", "path.edge.trimmed"].map((s) => [...document.querySelectorAll("#dependencies " + s)]).map(([a, ...b], i) => i ? b.length + 1 : a.textContent + b)`)
	if got != "3: (-1 3 4),2" {
		t.Errorf("the grey lemmas, and the number of edges to them: %s", got)
	}
}

func TestPageOfAnInvalidProof(t *testing.T) {
	b := open(t, "example.cnf", "wrong.drat")
	b.shows("#verdict", "NOT VERIFIED")
	b.shows("#heading", "✗ fails")
	b.shows("#story .outcome", "this would hold with the clause deleted at line 3")
	b.shows("#story .outcome", hostileName+":5: lemma 4")
	for i := 0; b.value(`document.getElementById("back").disabled`) == "false" && i < 100; i++ {
		b.do(chromedp.KeyEvent(kb.ArrowLeft))
	}
	b.shows("#place", "Lemma 1, step 1 ")
}
