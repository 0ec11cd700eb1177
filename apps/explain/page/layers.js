// The three layers, side by side.

const layerText = {
  spec: {about: "Lists. It reads every clause, round after round, and only then looks for a conflict.", state: "assignment"},
  flat: {about: "Arrays. It scans the slots, and stops at a conflict. A literal is stored as twice its variable, plus one if negated.", state: "trail"},
  fast: {about: "Watches. It reads a clause only when one of two watched literals becomes false.", state: "trail"},
};

// layerAt replays a layer's ticks for a lemma, up to a moment.
function layerAt(lemma, name, moment) {
  const rows = lemma.layers[name] ?? [];
  const state = {rows, reads: 0, tick: null, watched: rows.map((row) => row.literals?.length > 1 ? row.literals.slice(0, 2) : [])};
  lemma.episodes.slice(0, moment.episode + 1).forEach((episode, index) => {
    const ticks = episode.runs[name];
    const ended = index < moment.episode || moment.step > (episode.units ?? []).length;
    const shown = ended ? ticks : ticks.slice(0, Math.min(moment.step, ticks.length - 1));
    state.trail = [...episode.assumed];
    for (const tick of shown) {
      state.reads += tick.reads;
      Object.assign(state.watched, tick.watched);
      if (tick.literal) state.trail.push(tick.literal);
    }
    // A layer that needs more steps than the story has takes them all in the last.
    const fresh = shown.slice(ended ? Math.min((episode.units ?? []).length, ticks.length - 1) : moment.step - 1);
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

function layerNode(lemma, name, moment) {
  const state = layerAt(lemma, name, moment);
  const facts = name === "fast" ? lemma.layers.facts ?? [] : [];
  const isTrue = new Set([...facts, ...state.trail]);
  const line = (label, text) => html("p", {class: "state"}, `${label}: `, html("code", {}, text || "empty"));
  return html("div", {class: "layer", id: `layer-${name}`},
    html("h3", {}, name),
    html("p", {class: "about"}, layerText[name].about),
    html("p", {class: "work"}, `Clauses read for this lemma: ${state.reads}`, state.tick?.conflict ? ". ✗ Conflict." : ""),
    html("div", {class: "rows"}, html("table", {}, state.rows.map((row, i) => rowNode(name, state, isTrue, row, i)))),
    line(layerText[name].state, state.trail.filter((l) => !facts.includes(l)).join(" ")),
    facts.length > 0 ? line("known from before", facts.join(" ")) : [],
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
