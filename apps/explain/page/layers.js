// The three layers, side by side.

const layerNames = ["spec", "flat", "fast"];

// assumedBy returns the assumptions that a layer makes. The engines stop at one that they know
// to be false. spec takes them all, and sees only at the end whether they contradict each other.
function assumedBy(name, assumed, layers) {
  if (name === "spec") return [...assumed];
  if (name === "fast" && layers.refuted) return [];
  const known = new Set(name === "fast" ? layers.facts : []), trail = [];
  for (const literal of assumed) {
    if (known.has(-literal)) break;
    if (!known.has(literal)) trail.push(literal);
    known.add(literal);
  }
  return trail;
}

// layerAt replays a layer's ticks for a lemma, up to a moment.
function layerAt(lemma, name, moment) {
  const rows = lemma.layers[name], facts = name === "fast" ? lemma.layers.facts : [];
  const state = {rows, facts, reads: 0, watched: rows.map((row) => name === "fast" && row.literals?.length > 1 ? row.literals.slice(0, 2) : [])};
  lemma.episodes.slice(0, moment.episode + 1).forEach((episode, index) => {
    const ticks = episode.runs[name], units = episode.units ?? [], current = index === moment.episode;
    // A layer stands still for a step of the story that gives one of its facts.
    const progress = (step) => Math.min(units.slice(0, step).filter((unit) => !facts.includes(unit.literal)).length, ticks.length - 1);
    const atOnce = ticks[0].conflict && ticks[0].reads === 0;
    const taken = !current || atOnce || moment.step > units.length ? ticks : ticks.slice(0, progress(moment.step));
    // A layer that needs more steps than the story has takes them all in the last.
    const before = current ? progress(Math.max(0, moment.step - 1)) : taken.length;
    Object.assign(state, {trail: assumedBy(name, episode.assumed, lemma.layers), fresh: taken.slice(before), moves: []});
    state.hints = taken.map((tick) => tick.reason).filter((row) => row >= 0);
    taken.forEach((tick, i) => {
      if (i >= before) state.moves.push(...watchMoves(state.watched, tick));
      state.reads += tick.reads;
      Object.assign(state.watched, tick.watched);
      if (tick.literal) state.trail.push(tick.literal);
    });
  });
  state.conflict = state.fresh.find((tick) => tick.conflict);
  state.isTrue = new Set([...facts, ...state.trail]);
  return state;
}

// watchMoves compares the watches that a tick leaves with those that it found.
function watchMoves(watched, tick) {
  return Object.entries(tick.watched ?? {}).flatMap(([row, pair]) => {
    const left = watched[row].filter((l) => !pair.includes(l)), taken = pair.filter((l) => !watched[row].includes(l));
    return taken.map((to, i) => ({row: Number(row), from: left[i], to}));
  });
}

// marksOf says, by row, what the step has done with a clause. Of two marks the later stands.
function marksOf(state) {
  const marks = new Map(), mark = (rows, sign) => rows.forEach((row) => marks.set(row, sign));
  mark(state.fresh.flatMap((tick) => tick.skipped ?? []), "○");
  mark(state.fresh.flatMap((tick) => tick.touched ?? []), "●");
  mark(state.fresh.filter((tick) => tick.literal).map((tick) => tick.reason), "▶");
  mark(state.conflict ? [state.conflict.reason] : [], "✗");
  return marks;
}

function rowNode(name, state, index, mark = "") {
  const row = state.rows[index], moves = state.moves.filter((move) => move.row === index);
  const literalNode = (literal) => {
    const isTrue = state.isTrue.has(literal), isFalse = state.isTrue.has(-literal);
    return html("span", {class: classes({
      lit: true, true: isTrue && !isFalse, false: isFalse && !isTrue, both: isTrue && isFalse, watched: state.watched[index].includes(literal),
      left: moves.some((move) => move.from === literal), taken: moves.some((move) => move.to === literal),
    })}, String(literal));
  };
  return html("tr", {class: classes({read: mark === "●", reason: mark === "▶" || mark === "✗"})},
    html("td", {class: "mark"}, mark),
    html("td", {class: "name"}, (name === "spec" ? "" : `[${index}] `) + (row.name || "free")),
    html("td", {class: "literals"}, (row.literals ?? []).map(literalNode),
      moves.map((move) => html("span", {class: "move"}, `watch ${move.from} → ${move.to}`))),
    name === "flat" ? html("td", {class: "codes"}, (row.codes ?? []).join(" ")) : []);
}

// events tells what the marks cannot: why a watch moves, and a conflict that takes no propagation.
function events(state) {
  const told = state.moves.map(({row, from, to}) => `In ${state.rows[row].name}, ${from} is false, so its watch moves to ${to}.`);
  const {conflict} = state, culprit = state.rows[conflict?.reason]?.name;
  if (!conflict) return told;
  if (!culprit) return [...told, "The assumptions give a variable both values, so no clause is to blame."];
  if (conflict.denied) return [`It knows ${conflict.denied} from ${culprit}, so it cannot assume ${-conflict.denied}: a conflict at once.`];
  return conflict.reads === 0 ? [`What it knows makes ${culprit} false, with nothing assumed: a conflict at once.`] : told;
}

function watchLists(state) {
  const lists = new Map();
  state.watched.forEach((pair, slot) => pair.forEach((l) => lists.set(l, [...lists.get(l) ?? [], slot])));
  const order = [...lists.keys()].sort((a, b) => Math.abs(a) - Math.abs(b) || b - a);
  return order.length > 0 ? order.map((l) => html("span", {}, `${l} → [${lists.get(l).join(" ")}]`)) : "none";
}

// valuesNode shows the array that says which literals are true, or the start of it.
function valuesNode(state) {
  const mostCells = 12, literalOf = new Map();
  for (const row of state.rows) row.codes?.forEach((code, i) => literalOf.set(code, row.literals[i]).set(code ^ 1, -row.literals[i]));
  const codes = [...literalOf.keys()].sort((a, b) => a - b).slice(0, mostCells);
  const line = (label, cell) => html("tr", {}, html("td", {class: "name"}, label), codes.map((code) => html("td", {}, String(cell(code)))));
  return html("table", {class: "values"}, line("index", (code) => code), line("is true", (code) => Number(state.isTrue.has(literalOf.get(code)))));
}

function drawLayer(lemma, name, moment) {
  const state = layerAt(lemma, name, moment), marks = marksOf(state), told = events(state);
  const part = (selector) => byId(`layer-${name}`).querySelector(selector);
  const line = (label, text) => html("p", {class: "state"}, `${label}: `, html("code", {}, text || "empty"));
  part(".work").textContent = (lemma.layers.excerpt ? "Only some of the clauses" : `Clauses read: ${state.reads}`) + (state.conflict ? " ✗ conflict" : "");
  part(".rows").replaceChildren(html("table", {}, state.rows.map((_, i) => rowNode(name, state, i, marks.get(i)))));
  replace(part(".states"), [
    told.length > 0 ? html("p", {class: "events"}, told.join(" ")) : [],
    line(name === "spec" ? "assignment" : "trail", state.trail.join(" ")),
    state.facts.length > 0 ? line("found when earlier clauses were added", state.facts.join(" ")) : [],
    name === "flat" ? [line("hints", state.hints.map((slot) => `[${slot}]`).join(" ")), valuesNode(state)] : [],
    name === "fast" ? line("watch lists", watchLists(state)) : [],
  ]);
}

function drawLayers(lemma, moment) {
  byId("layers-section").hidden = !lemma.layers;
  if (!lemma.layers) return;
  for (const name of layerNames) drawLayer(lemma, name, moment);
  for (const box of document.querySelectorAll(".rows")) reveal(box, box.querySelector(".reason"));
}
