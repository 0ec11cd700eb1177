package explain_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/family"
	"github.com/lratify/lratify/internal/needs"
)

var shift = chromedp.KeyModifiers(kb.ModifierShift)

func (b tab) goTo(lemma string) {
	b.Helper()
	b.do(chromedp.SendKeys(chromedp.CSS("#wanted"), lemma+kb.Enter))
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
	b.press(kb.ArrowRight, 8)
	b.shows("#heading", "✓ RAT")
	b.shows(".work", "Clauses read: 86 ✗ conflict|Clauses read: 30 ✗ conflict|Clauses read: 11 ✗ conflict") // the tutorial's answer
	b.shows("#theorems .now", "Kernel_sound")

	b.press(kb.ArrowRight, 1, shift)
	b.shows("#heading", "Lemma 2 (2)")
	b.shows("#story", "Line 2: delete clause 2 (-1 -2 3).")
	b.shows("#layer-flat", "[1] free")
	b.do(chromedp.KeyEvent(kb.ArrowRight))
	b.shows("#story .now", "Lemma 1 (-1) forces -1.")
	b.shows("#layer-fast .work", "Clauses read: 0") // it knew that
	b.do(chromedp.Click(chromedp.CSS("#previous-lemma")))
	b.shows("#place", "Lemma 2, step 1 ")
	b.do(chromedp.Click(chromedp.CSS("#previous-lemma")))
	b.shows("#place", "Lemma 1, step 1 ")
	steps := 0
	for ; b.value(`document.getElementById("forward").ariaDisabled`) == "false" && steps < 100; steps++ {
		b.do(chromedp.KeyEvent(kb.ArrowRight))
	}
	b.shows("#heading", "Lemma 3 (empty), at line 8: ✓ RUP")
	b.shows("#layer-fast .reason", "✗[")
	b.shows("#layer-fast .events", "false, with nothing assumed")
	b.holds(`byId("agreement").checkVisibility()`)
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
	b.press(kb.ArrowRight, 4)
	b.holds(`document.activeElement.matches("#images button")`)
	b.shows("#heading", "✓ SR")
	b.shows(".work", "✗ conflict")
	b.do(chromedp.EmulateViewport(360, 700))
	if b.value("document.documentElement.scrollWidth <= 360") != "true" {
		t.Errorf("it is %s wide on a phone", b.value("document.documentElement.scrollWidth"))
	}
	b.press(kb.ArrowRight, 7, shift)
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
	b.comesTo(`byId("dependencies-legend").innerText`, "Grey and dashed")
	b.holds(`!document.querySelector("#dependencies .edge.now ~ .edge:not(.now)")`) // none is drawn over those to this lemma
	b.do(chromedp.Focus(chromedp.CSS("#lemma-link-3")), chromedp.KeyEvent(kb.Enter))
	b.shows("#heading", "Lemma 3 (-1 3 4)")
	b.holds(`document.activeElement.id === "lemma-link-3"`)
	b.shows("#layer-fast .events", "It knows -1 from lemma 2, so it cannot assume 1")
	b.shows("#layer-fast .reason", "✗[9] lemma 2")
}

func TestPageOfAnInvalidProof(t *testing.T) {
	b := open(t, "example.cnf", "wrong.drat")
	b.shows("#verdict", "NOT VERIFIED")
	b.shows("#heading", "✗ fails")
	b.shows("#story .outcome", "this would hold with the clause deleted at line 3")
	b.shows("#story .outcome", hostileName+":5: lemma 4")
	b.press(kb.ArrowLeft, 4, shift)
	b.shows("#place", "Lemma 1, step 1 ")
	b.holds(`byId("back").ariaDisabled`)
	b.holds(`!byId("dependencies-legend").innerText.includes("trim")`)
	b.shows("#failure", "Lemma 4 fails. "+hostileName+":5: lemma 4")
	b.do(chromedp.Click(chromedp.CSS("#failure a")))
	b.shows("#heading", "Lemma 4 (empty), at line 5: ✗ fails")
}

func TestPageOfAProofThatStopsShort(t *testing.T) {
	b := openAt(t, pageOf(t, tell(t, example(t, "example.cnf"), "-1 0\n", check.Options{})))
	b.shows("#failure a", "The proof stops short of the empty clause.")
	b.shows("#heading", "The empty clause, which the proof leaves out: ✗ fails")
	b.shows("#place", "The end, step 3 of 3")
}

func TestAddressNamesTheStep(t *testing.T) {
	b := open(t, "example.cnf", "rat-deletions.drat")
	b.press(kb.ArrowRight, 1, shift)
	b.press(kb.ArrowRight, 2)
	b.comesTo("location.hash", "#lemma=2&step=3")
	address, story := b.value("location.href"), b.value(`byId("story").textContent`)
	isThere := func(b tab) {
		b.Helper()
		b.shows("#place", "Lemma 2, step 3 ")
		b.shows("#story", story)
	}
	b.do(chromedp.Reload())
	isThere(b)
	b.goTo("3")
	b.shows("#place", "Lemma 3, step 1 ")
	b.comesTo("location.hash", "#lemma=3&step=1")
	b.value("history.back()")
	isThere(b)
	b.goTo("4")
	b.shows("#limits:not([hidden])", "There is no lemma 4: the last is 3.")
	isThere(b)

	b = openAt(t, address)
	isThere(b)
	b.value(`location.hash = "#lemma=1&step=99"`)
	b.shows("#place", "Lemma 1, step 11 of 11")
	b.value(`location.hash = "#lemma=<b>&step=-1"`)
	b.shows("#place", "Lemma 1, step 1 ")
}

func TestPageHoldsASolversProof(t *testing.T) {
	var cnf bytes.Buffer
	formula, _ := family.Pigeonhole(6)
	if err := formula.Write(&cnf); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "proof")
	solver := exec.CommandContext(t.Context(), needs.Program(t, "cadical"), "-q", "-", path)
	solver.Stdin = bytes.NewReader(cnf.Bytes())
	solved := solver.Run() // it exits with 20
	proof, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(solved, err)
	}
	story := tell(t, cnf.String(), string(proof), check.Options{})
	b := openAt(t, pageOf(t, story))
	b.shows("#verdict", "VERIFIED")
	b.holds(`byId("limits").hidden`)
	b.goTo("200")
	b.shows("#heading", "Lemma 200 (")
	b.press(kb.ArrowRight, 1)
	b.shows("#place", "Lemma 200, step 2 ")
	b.shows("#story .now", lemmaOf(t, story, 200).Episodes[0].Units[0].Reason.String()[1:]+" forces")
	b.shows("#dependencies .now", "200: (")
	b.value(`location.hash = "#lemma=200&step=999"`)
	b.shows("#heading", "✓ RUP")
	b.holds(`document.querySelector("#story .now").getBoundingClientRect().bottom <= Math.min(innerHeight, byId("story").getBoundingClientRect().bottom)`)
	b.isSound()
	b.goTo(f("%d", story.Result.Stats.Lemmas))
	b.shows("#heading", "(empty)")
}

func TestPageGivesTheCommandForWhatItLeavesOut(t *testing.T) {
	b := openAt(t, pageOf(t, tell(t, "p cnf 2 1\n1 2 0\n", strings.Repeat("1 0\nd 1 0\n", 5001), check.Options{Derivation: true, Strict: true})))
	b.shows("#limits:not([hidden])", "leaves out the lemmas after 1000. For lemma 1001, run")
	b.goTo("4000")
	b.shows("#limits code", "lratify explain f.cnf '"+hostileName+"' --strict --derivation --step 4000 --html lemma-4000.html")
}

func TestPageOfADerivation(t *testing.T) {
	b := openAt(t, pageOf(t, tell(t, example(t, "example.cnf"), "-1 2 0\nd 1 3 4 0\n", check.Options{Derivation: true})))
	b.shows("#verdict", "DERIVATION")
	b.press(kb.ArrowRight, 2, shift)
	b.shows("#heading", "Lemma 1 (-1 2), at line 1: ✓ RUP")
	b.shows("#story", "Line 2: delete clause 5 (1 3 4).")
	b.holds(`!byId("dependencies-legend").innerText.includes("trim")`)

	b = openAt(t, pageOf(t, tell(t, example(t, "example.cnf"), "d 1 3 4 0\n", check.Options{Derivation: true})))
	b.shows(".notice", "Line 1: delete clause 5 (1 3 4).|The proof adds no lemma.")

	b = openAt(t, pageOf(t, tell(t, example(t, "example.cnf"), example(t, "rat.drat"), check.Options{Derivation: true})))
	b.shows("#verdict", "DERIVATION") // though it refutes the formula too
}

func TestPageFitsAProjectorAndAPhone(t *testing.T) {
	b := open(t, "example.cnf", "rat.drat")
	b.press(kb.ArrowRight, 1)
	b.shows("#layer-fast .events", "In clause 8, -1 is false, so its watch moves to 4.")
	b.shows("#layer-fast .taken", "3|-4|4")
	b.shows("#layer-fast .left", "-1|-1|-1")
	b.press(kb.ArrowRight, 9)
	b.shows("#heading", "✓ RAT")
	for _, id := range []string{"story", "implications"} {
		b.holds(f(`byId(%q).scrollHeight <= byId(%[1]q).clientHeight && byId(%[1]q).scrollWidth <= byId(%[1]q).clientWidth`, id))
	}
	b.holds(`document.querySelector(".caption").getBoundingClientRect().height >= 12`)
	b.holds(`[...document.querySelectorAll(".rows")].every((box) => box.getBoundingClientRect().bottom <= innerHeight)`)

	b.do(chromedp.EmulateViewport(400, 700))
	b.holds(`new Set([...document.querySelectorAll(".rows")].map((box) => box.getBoundingClientRect().top)).size === 1`)
	b.holds(`[document.documentElement, ...document.querySelectorAll(".rows")].every((box) => box.scrollWidth <= box.clientWidth)`)
}

func TestSteppingLeavesTheReaderAlone(t *testing.T) {
	b := open(t, "example.cnf", "rat.drat")
	b.press(kb.PageDown, 1)
	b.holds("scrollY > 0")
	b.shows("#place", "Lemma 1, step 1 ")
	b.do(chromedp.Focus(chromedp.CSS(`[data-rule="deletion"] summary`)), chromedp.KeyEvent(kb.Enter))
	b.press(kb.ArrowRight, 12)
	b.shows("#place", "Lemma 2, step 2 ")
	b.shows("details[open] :focus", "Deletion.")
	b.do(chromedp.Focus(chromedp.CSS("#back")))
	b.press(kb.Enter, 13)
	b.shows("#place", "Lemma 1, step 1 ")
	b.holds(`document.activeElement.id === "back"`)
}

// faults lists what is drawn wrongly at this step.
const faults = `(() => {
  const all = (root, selector) => [...root.querySelectorAll(selector)], found = [];
  for (const picture of all(document, ".graph svg").filter((picture) => !picture.seen)) {
    picture.seen = true;
    const boxes = all(picture, "rect, .caption").map((shape) => shape.getBBox());
    for (const edge of all(picture, ".edge")) {
      for (let length = edge.getTotalLength(); length > 0; length -= 12) {
        const {x, y} = edge.getPointAtLength(length);
        if (boxes.some((box) => x > box.x + 1 && x < box.x + box.width - 1 && y > box.y && y < box.y + box.height)) found.push("an edge meets a node");
      }
    }
  }
  for (const layer of all(document, "#layers-section:not([hidden]) .layer")) {
    const trues = all(layer, ".true").map((literal) => Number(literal.textContent));
    if (layer.querySelector(".true.false") || trues.some((literal) => trues.includes(-literal))) found.push("a literal has both values in " + layer.id);
    const blamed = all(layer, ".mark").some((mark) => mark.textContent === "✗") || layer.textContent.includes("no clause is to blame");
    if (layer.querySelector(".work").textContent.includes("conflict") !== blamed) found.push("a conflict is not marked in " + layer.id);
  }
  return [...new Set(found)].map((fault) => byId("place").textContent + ": " + fault);
})()`

func (b tab) isSound() {
	b.Helper()
	if found := b.value(faults); found != "" {
		b.Error(found)
	}
}

func TestEveryStepIsDrawnSoundly(t *testing.T) {
	formula := example(t, "example.cnf")
	for _, proof := range []string{example(t, "wasteful.drat"), example(t, "rat-deletions.drat"), "1 -1 2 0\n5 1 0\n-5 -1 0\n-1 0\n2 0\n3 4 0\n"} {
		b := openAt(t, pageOf(t, tell(t, formula, proof, check.Options{})))
		found := b.value(`await (async () => {
		  const found = [];
		  for (let place; place !== at; moves.forward(), await drawing) {
		    found.push(...` + faults + `);
		    place = at;
		  }
		  return found;
		})()`)
		if b.holds(`byId("forward").ariaDisabled`); found != "" {
			t.Errorf("%q: %s", proof, found)
		}
	}
}
