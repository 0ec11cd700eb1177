package explain_test

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/lratify/lratify/apps/explain"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/needs"
)

// browser is the headless Chromium that the tests share, once one has needed it.
var browser context.Context
var stopBrowser = func() {}

func TestMain(m *testing.M) {
	defer func() { stopBrowser() }()
	m.Run()
}

func sharedBrowser(t *testing.T) context.Context {
	if browser != nil {
		return browser
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(needs.Program(t, "chromium")),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true), chromedp.WSURLReadTimeout(time.Minute))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	stopBrowser = func() { closeTab(); stop() }
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	browser = ctx
	return browser
}

// hostileName would run, were it taken for markup.
const hostileName = `</script><img src=x onerror="console.error(1)">&amp;.drat`

func example(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile("../../examples/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func tell(t *testing.T, formula, proof string, options check.Options) *explain.Story {
	t.Helper()
	options.FormulaName, options.ProofName = "f.cnf", hostileName
	story, err := explain.Open(t.Context(), []byte(formula), strings.NewReader(proof), options)
	if err != nil {
		t.Fatal(err)
	}
	return story
}

// pageOf writes a story's page, and returns its address.
func pageOf(t *testing.T, story *explain.Story) string {
	t.Helper()
	var page bytes.Buffer
	path := filepath.Join(t.TempDir(), "page.html")
	err := story.WritePage(t.Context(), &page, 0)
	if err == nil {
		err = os.WriteFile(path, page.Bytes(), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	return "file://" + filepath.ToSlash(path)
}

// A tab has a page open.
type tab struct {
	*testing.T
	ctx context.Context
}

// open shows a proof among the examples.
func open(t *testing.T, formulaName, proofName string) tab {
	return openAt(t, pageOf(t, tell(t, example(t, formulaName), example(t, proofName), check.Options{})))
}

// openAt loads a page afresh, at a projector's size. The test fails if the console gets any message.
// The tests take turns in one tab, as a new one costs a process.
func openAt(t *testing.T, address string) tab {
	ctx, stopClock := context.WithTimeout(sharedBrowser(t), 2*time.Minute)
	b, console := tab{t, ctx}, chromedp.Console(ctx)
	t.Cleanup(func() {
		defer stopClock()
		b.value(`console.log("the end"), ""`)
		for message, err := range console {
			if err != nil || message.Text != "the end" {
				t.Errorf("the console has %+v: %v", message, err)
			}
			break
		}
	})
	b.do(chromedp.EmulateViewport(1280, 720), chromedp.Navigate("about:blank"), chromedp.Navigate(address))
	return b
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

func (b tab) press(key string, times int, options ...chromedp.KeyOption) {
	b.Helper()
	b.do(chromedp.KeyEvent(strings.Repeat(key, times), options...))
}

// value evaluates an expression, which may await, once the page has drawn the step that it is at.
func (b tab) value(expression string) string {
	b.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("drawing.then(async () => String(("+expression+")))", chromedp.EvalAwaitPromise))
	if err != nil {
		b.Fatal(err)
	}
	return value
}

// comesTo waits until an expression has a value with the text in it, as the address and the page follow each other after a pause.
func (b tab) comesTo(expression, text string) {
	b.Helper()
	for tries := 0; !strings.Contains(b.value(expression), text); tries++ {
		if time.Sleep(10 * time.Millisecond); tries == 1000 {
			b.Fatalf("%s is %q, without %q", expression, b.value(expression), text)
		}
	}
}

func (b tab) holds(condition string) {
	b.Helper()
	b.comesTo(condition, "true")
}

// shows looks for the text in the elements that the selector finds, taken together.
func (b tab) shows(selector, text string) {
	b.Helper()
	b.comesTo(`[...document.querySelectorAll(`+strconv.Quote(selector)+`)].map((e) => e.textContent).join("|")`, text)
}
