// Stepping. A moment is an episode of a lemma, and a step in it: 0 for its
// assumptions, then each propagation, and last how it ends.

data.lemmas ??= [];
const moments = data.lemmas.map((lemma) => lemma.episodes.flatMap((episode, index) =>
  Array.from({length: (episode.units ?? []).length + 2}, (_, step) => ({episode: index, step}))));
const at = {lemma: 0, moment: 0};

// trialLines sum up the images, of which the witness's table has the details.
function trialLines(lemma) {
  const headings = (lemma.groups ?? []).filter((group) => group.heading).map((group) => group.heading.replace(/:$/, "."));
  return lemma.trial ? [lemma.trial, headings.join(" ")] : headings;
}

function drawStory(lemma, moment, finished) {
  const line = (text, flags) => html("li", {class: classes(flags)}, text);
  const lines = [...lemma.deletions ?? [], ...lemma.notes ?? []].map((text) => line(text, {aside: true}));
  lemma.episodes.slice(0, moment.episode + 1).forEach((episode, index) => {
    const texts = [episode.opening, ...(episode.units ?? []).map((unit) => unit.words), episode.closing];
    const current = index === moment.episode;
    texts.slice(0, current ? moment.step + 1 : texts.length).forEach((text, step) => {
      lines.push(line(text, {inner: step > 0, now: current && step === moment.step}));
    });
    if (index === 0 && (!current || moment.step === texts.length - 1)) lines.push(...trialLines(lemma).map((text) => line(text, {})));
  });
  if (finished) lines.push(...lemma.outcome.map((text) => line(text, {outcome: true})));
  byId("story").replaceChildren();
  fill(byId("story"), {}, lines);
  reveal(byId("story"), lines.at(-1));
  byId("sentence").textContent = byId("story").querySelector(".now").textContent;
}

function drawTheorems(lemma, moment, finished) {
  const inUse = {
    propagation: moment.step > 0 && !finished,
    RUP: finished && lemma.rule === "RUP",
    "RAT, PR and SR": moment.episode > 0 || finished && !["RUP", "fails"].includes(lemma.rule),
    deletion: at.moment === 0 && Boolean(lemma.deletions),
    "the empty clause": finished && lemma.rule === "RUP" && lemma.literals.length === 0,
    "the kernel": finished && lemma.rule !== "fails" && !lemma.trimmed,
  };
  byId("theorems").replaceChildren(...data.theorems.map((theorem) => html("details", inUse[theorem.rule] ? {class: "now", open: ""} : {},
    html("summary", {}, html("b", {}, `${theorem.rule[0].toUpperCase()}${theorem.rule.slice(1)}. `), theorem.words),
    html("pre", {}, theorem.statement),
    html("p", {class: "legend"}, theorem.why ? `Why: ${theorem.why} ` : "", `Proved in Coq; see proofs/coq/${theorem.file}.`))));
}

function go(lemmaIndex, momentIndex) {
  if (!moments[lemmaIndex]) return;
  Object.assign(at, {lemma: lemmaIndex, moment: momentIndex});
  const lemma = data.lemmas[at.lemma], moment = moments[at.lemma][at.moment];
  const finished = at.moment === moments[at.lemma].length - 1, lastLemma = at.lemma === moments.length - 1;
  const rule = `${lemma.rule === "fails" ? "✗" : "✓"} ${lemma.rule}`;
  byId("heading").textContent = lemma.heading + (finished ? `: ${rule}` : "");
  byId("place").textContent = `Lemma ${lemma.number}, step ${at.moment + 1} of ${moments[at.lemma].length}`;
  byId("back").disabled = byId("previous-lemma").disabled = at.lemma === 0 && at.moment === 0;
  byId("forward").disabled = byId("next-lemma").disabled = lastLemma && finished;
  drawStory(lemma, moment, finished);
  drawImplications(lemma.episodes[moment.episode], moment.step);
  drawWitness(lemma, moment, (episode) => go(at.lemma, moments[at.lemma].findIndex((m) => m.episode === episode)));
  drawLayers(lemma, moment);
  drawDependencies(lemma, (index) => go(index, 0));
  drawTheorems(lemma, moment, finished);
}

const lastOf = (lemmaIndex) => (moments[lemmaIndex]?.length ?? 0) - 1;
const moves = {
  back: () => at.moment > 0 ? go(at.lemma, at.moment - 1) : go(at.lemma - 1, lastOf(at.lemma - 1)),
  forward: () => at.moment < lastOf(at.lemma) ? go(at.lemma, at.moment + 1) : go(at.lemma + 1, 0),
  "previous-lemma": () => go(Math.max(0, at.lemma - 1), 0),
  "next-lemma": () => moments[at.lemma + 1] ? go(at.lemma + 1, 0) : go(at.lemma, lastOf(at.lemma)),
};
for (const [id, move] of Object.entries(moves)) byId(id).addEventListener("click", move);

document.addEventListener("keydown", (event) => {
  const id = {
    ArrowLeft: event.shiftKey ? "previous-lemma" : "back",
    ArrowRight: event.shiftKey ? "next-lemma" : "forward",
    PageUp: "previous-lemma",
    PageDown: "next-lemma",
  }[event.key];
  if (!id || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  moves[id]();
});

const start = data.lemmas.findIndex((lemma) => lemma.number === data.start);
if (start < 0) {
  document.querySelector("main").hidden = true;
  document.querySelector("nav").remove();
} else {
  go(start, data.lemmas[start].rule === "fails" ? lastOf(start) : 0);
}
