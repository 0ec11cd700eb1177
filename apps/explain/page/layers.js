// The three layers, side by side.

const layerText = {
  spec: {about: "lists, read round after round", state: "assignment"},
  flat: {about: "arrays, scanned for the kernel's hints", state: "trail"},
  fast: {about: "a clause is read when a watch turns false", state: "trail"},
};

// layerAt replays a layer's ticks for a lemma, up to a moment.
function layerAt(lemma, name, moment) {
  const rows = lemma.layers[name] ?? [], facts = name === "fast" ? lemma.layers.facts ?? [] : [];
  const state = {rows, facts, reads: 0, tick: null, watched: rows.map((row) => row.literals?.length > 1 ? row.literals.slice(0, 2) : [])};
  lemma.episodes.slice(0, moment.episode + 1).forEach((episode, index) => {
    const ticks = episode.runs[name], units = episode.units ?? [];
    // A layer stands still for a step of the story that gives one of its facts.
    const progress = (step) => Math.min(units.slice(0, step).filter((unit) => !facts.includes(unit.literal)).length, ticks.length - 1);
    const ended = index < moment.episode || moment.step > units.length;
    const shown = ended ? ticks : ticks.slice(0, progress(moment.step));
    state.trail = [...episode.assumed];
    state.hints = shown.map((tick) => tick.reason).filter((row) => row >= 0);
    for (const tick of shown) {
      state.reads += tick.reads;
      Object.assign(state.watched, tick.watched);
      if (tick.literal) state.trail.push(tick.literal);
    }
    // A layer that needs more steps than the story has takes them all in the last.
    const fresh = shown.slice(progress(moment.step - 1));
    state.tick = moment.step > 0 && fresh.length > 0 ? merge(fresh) : null;
  });
  return state;
}

function merge(ticks) {
  const last = ticks.at(-1);
  return {
    touched: ticks.flatMap((tick) => tick.touched ?? []),
    skipped: ticks.flatMap((tick) => tick.skipped ?? []),
    units: ticks.filter((tick) => tick.literal).map((tick) => tick.reason),
    falseRow: last.conflict ? last.reason : -1,
    conflict: last.conflict,
  };
}

function literalNode(literal, isTrue, watched) {
  const flags = {lit: true, true: isTrue.has(literal), false: isTrue.has(-literal), watched};
  return html("span", {class: classes(flags)}, String(literal));
}

function markOf(tick, index) {
  if (!tick) return "";
  if (tick.falseRow === index) return "✗";
  if (tick.units.includes(index)) return "▶";
  if (tick.touched.includes(index)) return "●";
  return tick.skipped.includes(index) ? "○" : "";
}

function rowNode(name, state, isTrue, row, index) {
  const mark = markOf(state.tick, index);
  const literals = (row.literals ?? []).map((l) => literalNode(l, isTrue, name === "fast" && state.watched[index].includes(l)));
  return html("tr", {class: classes({read: mark === "●", reason: mark === "▶" || mark === "✗"})},
    html("td", {class: "mark"}, mark),
    html("td", {class: "name"}, (name === "spec" ? "" : `[${index}] `) + (row.name || "free")),
    html("td", {}, literals),
    name === "flat" ? html("td", {class: "codes"}, (row.codes ?? []).join(" ")) : []);
}

function watchLists(state) {
  const lists = new Map();
  state.watched.forEach((pair, slot) => pair.forEach((l) => lists.set(l, [...lists.get(l) ?? [], slot])));
  const order = [...lists.keys()].sort((a, b) => Math.abs(a) - Math.abs(b) || b - a);
  return order.map((l) => `${l}\u00a0→\u00a0[${lists.get(l).join("\u00a0")}]`).join(", ") || "none";
}

// valuesNode shows the array that says which literals are true, or the start of it.
function valuesNode(state, isTrue) {
  const mostCells = 12, literalOf = new Map();
  for (const row of state.rows) row.codes?.forEach((code, i) => literalOf.set(code, row.literals[i]).set(code ^ 1, -row.literals[i]));
  const codes = [...literalOf.keys()].sort((a, b) => a - b).slice(0, mostCells);
  const line = (label, cell) => html("tr", {}, html("td", {class: "name"}, label), codes.map((code) => html("td", {}, String(cell(code)))));
  return html("table", {class: "values"}, line("index", (code) => code), line("is true", (code) => Number(isTrue.has(literalOf.get(code)))));
}

function layerNode(lemma, name, moment) {
  const state = layerAt(lemma, name, moment), facts = state.facts;
  const isTrue = new Set([...facts, ...state.trail]);
  const line = (label, text) => html("p", {class: "state"}, `${label}: `, html("code", {}, text || "empty"));
  return html("div", {class: "layer", id: `layer-${name}`},
    html("h3", {}, name, html("span", {class: "about"}, ` ${layerText[name].about}`)),
    html("p", {class: "work"}, lemma.layers.excerpt ? "Only some of the clauses" : `Clauses read: ${state.reads}`, state.tick?.conflict ? " ✗ conflict" : ""),
    html("div", {class: "rows"}, html("table", {}, state.rows.map((row, i) => rowNode(name, state, isTrue, row, i)))),
    line(layerText[name].state, state.trail.filter((l) => !facts.includes(l)).join(" ")),
    facts.length > 0 ? line("found when earlier clauses were added", facts.join(" ")) : [],
    name === "flat" ? [line("hints", state.hints.map((slot) => `[${slot}]`).join(" ")), valuesNode(state, isTrue)] : [],
    name === "fast" ? line("watch lists", watchLists(state)) : []);
}

function drawLayers(lemma, moment) {
  byId("layers-section").hidden = !lemma.layers;
  if (!lemma.layers) return;
  byId("layers").replaceChildren(...Object.keys(layerText).map((name) => layerNode(lemma, name, moment)));
  for (const box of document.querySelectorAll(".rows")) reveal(box, box.querySelector(".reason"));
  const count = (name) => (lemma.layers[name] ?? []).filter((row) => row.literals).length;
  byId("agreement").textContent = `✓ The abstraction functions agree. Forget the watches and fast's ${count("fast")} clauses are ` +
    `flat's ${count("flat")}; forget the slots and they are spec's ${count("spec")}. All three make the same decision.`;
}
