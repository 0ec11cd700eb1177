// The words for a lemma, and the theorems behind them.

const mostLines = 500;

// trialLines sum up the images, of which the witness's table has the details.
function trialLines(lemma) {
  const headings = (lemma.groups ?? []).filter((group) => group.heading).map((group) => group.heading.replace(/:$/, "."));
  return lemma.trial ? [lemma.trial, headings.join(" ")] : headings;
}

// storyOf returns a lemma's lines, and its moments. A moment is an episode and a step in it: 0 for
// its assumptions, then each propagation, and last how it ends. It also has the index of its line.
function storyOf(lemma, finalDeletions) {
  const lines = [], moments = [];
  const say = (texts, kind) => texts?.forEach((text) => lines.push({text, kind}));
  say(lemma.deletions, "aside");
  say(lemma.notes, "aside");
  lemma.episodes.forEach((episode, index) => {
    [episode.opening, ...(episode.units ?? []).map((unit) => unit.words), episode.closing].forEach((text, step) => {
      moments.push({episode: index, step, line: lines.length});
      say([text], step > 0 ? "inner" : "outer");
    });
    if (index === 0) say(trialLines(lemma), "outer");
  });
  say(lemma.outcome, "outcome");
  say(finalDeletions, "aside");
  return {lines, moments};
}

// drawStory shows the lines that come before the next moment, or the last of very many.
function drawStory({lines, moments}, index) {
  const now = moments[index].line, first = Math.max(0, now - mostLines), end = moments[index + 1]?.line ?? lines.length;
  const nodes = lines.slice(first, end).map(({text, kind}, i) => html("li", {class: classes({[kind]: true, now: first + i === now})}, text));
  replace(byId("story"), [first > 0 ? html("li", {class: "aside"}, "Earlier lines are left out.") : [], nodes]);
  reveal(byId("story"), nodes.at(-1));
  byId("sentence").textContent = lines[now].text;
}

// drawTheorems is called once, so that those which the reader opens stay open.
function drawTheorems() {
  replace(byId("theorems"), data.theorems.map((theorem) => html("details", {"data-rule": theorem.rule},
    html("summary", {}, html("b", {}, `${theorem.rule[0].toUpperCase()}${theorem.rule.slice(1)}. `), theorem.words),
    html("pre", {}, theorem.statement),
    html("p", {class: "legend"}, theorem.why ? `Why: ${theorem.why} ` : "", `Proved in Coq; see proofs/coq/${theorem.file}.`))));
}

function markTheorems(lemma, moment, finished) {
  const inUse = {
    propagation: moment.step > 0 && !finished,
    RUP: finished && lemma.rule === "RUP",
    "RAT, PR and SR": moment.episode > 0 || finished && !["RUP", "fails"].includes(lemma.rule),
    deletion: moment.episode === 0 && moment.step === 0 && Boolean(lemma.deletions),
    "the empty clause": finished && lemma.rule === "RUP" && lemma.literals.length === 0,
    "the kernel": finished && lemma.rule !== "fails" && !lemma.trimmed,
  };
  for (const node of byId("theorems").children) node.classList.toggle("now", inUse[node.dataset.rule]);
}
