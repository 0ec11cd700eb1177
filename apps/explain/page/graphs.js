// The two graphs. A node has an id, a label, and the ids of the nodes that it comes from.

const mostNodes = 80, smallestScale = 0.62;

// layOut puts each node one column after the last of its sources.
function layOut(nodes) {
  const placed = new Map(), columns = [];
  for (const node of nodes) {
    node.sources = node.from.map((id) => placed.get(id)).filter(Boolean);
    node.column = Math.max(-1, ...node.sources.map((source) => source.column)) + 1;
    node.width = 9.2 * node.label.length + 24;
    (columns[node.column] ??= []).push(node);
    placed.set(node.id, node);
  }
  const pitch = nodes.some((node) => node.caption) ? 58 : 38;
  const height = pitch * Math.max(2, ...columns.map((column) => column.length));
  let x = 8;
  columns.forEach((column, index) => {
    const width = Math.max(60, ...column.map((node) => node.width));
    // Lone nodes zigzag, so that an edge which skips a column does not run through them.
    const shift = column.length === 1 && index > 0 ? (index % 2 ? -1 : 1) * height / 4 : 0;
    column.forEach((node, row) => Object.assign(node, {x: x + width / 2, y: height * (row + 0.5) / column.length + shift}));
    x += width + (columns.length > 5 ? 44 : 90);
  });
  return {width: x, height: height + 10};
}

function edgeNode(source, node) {
  const from = source.x + source.width / 2, to = node.x - node.width / 2 - 2, middle = (from + to) / 2;
  return svg("path", {
    class: classes({edge: true, now: node.now, trimmed: node.trimmed}),
    d: `M${from} ${source.y} C${middle} ${source.y} ${middle} ${node.y} ${to} ${node.y}`,
  });
}

function graphNode(node) {
  const group = svg("g", {class: classes({node: true, now: node.now, bad: node.bad, trimmed: node.trimmed})},
    svg("rect", {x: node.x - node.width / 2, y: node.y - 14, width: node.width, height: 28, rx: node.square ? 0 : 14}),
    svg("text", {x: node.x, y: node.y}, node.label),
    node.caption ? svg("text", {class: "caption", x: node.x, y: node.y + 25}, node.caption) : []);
  if (node.choose) {
    fill(group, {role: "button", tabindex: 0}, []);
    group.addEventListener("click", node.choose);
    group.addEventListener("keydown", (event) => event.key === "Enter" && node.choose());
  }
  return group;
}

function drawGraph(box, nodes, title) {
  const {width, height} = layOut(nodes);
  const shown = nodes.filter((node) => !node.hidden);
  const arrow = svg("marker", {id: "arrow", viewBox: "0 0 8 8", refX: 7, refY: 4, markerWidth: 9, markerHeight: 9, markerUnits: "userSpaceOnUse", orient: "auto"},
    svg("path", {d: "M0 0L8 4L0 8z"}));
  const picture = svg("svg", {viewBox: `0 0 ${width} ${height}`, role: "group", "aria-label": title},
    svg("defs", {}, arrow), shown.flatMap((node) => node.sources.map((source) => edgeNode(source, node))), shown.map(graphNode));
  // It shrinks to fit its box, but scrolls rather than become unreadable.
  const fit = Math.min(1, box.clientWidth / width, box.clientHeight > 0 && box.id === "implications" ? box.clientHeight / height : 1);
  picture.style.width = fit < 1 ? `${Math.max(fit, smallestScale) * width - 2}px` : `min(100%, ${width / 16}em)`;
  box.replaceChildren(picture);
  reveal(box, box.querySelector("g.now"));
}

function drawImplications(episode, step) {
  const units = episode.units ?? [];
  const causes = (clause, literal) => clause.literals.filter((l) => l !== literal).map((l) => -l);
  let nodes = [
    ...episode.assumed.map((l) => ({id: l, label: String(l), caption: "assumed", from: [], square: true, at: 0})),
    ...units.map((unit, i) => ({id: unit.literal, label: String(unit.literal), caption: unit.reason.name, from: causes(unit.reason, unit.literal), at: i + 1})),
  ];
  if (episode.refuted) {
    const assumed = new Set(episode.assumed);
    const from = episode.conflict ? causes(episode.conflict, 0) : episode.assumed.filter((l) => assumed.has(-l));
    nodes.push({id: 0, label: "✗", caption: episode.conflict?.name ?? "both values", from, bad: true, at: units.length + 1});
  }
  if (nodes.length > mostNodes) nodes = nodes.filter((node) => node.at <= step).slice(-mostNodes);
  for (const node of nodes) Object.assign(node, {hidden: node.at > step, now: node.at === step});
  drawGraph(byId("implications"), nodes, "Implication graph");
}

function drawDependencies(current, choose) {
  const here = new Set(data.lemmas.map((lemma) => lemma.number));
  const outside = [...new Set(data.lemmas.flatMap((lemma) => lemma.uses ?? []))].filter((id) => id !== 0 && !here.has(id));
  outside.sort((a, b) => (a > 0) - (b > 0) || Math.abs(a) - Math.abs(b));
  // Many clauses from outside the page are drawn as one node for each kind.
  const lumped = outside.length > 16;
  const idOf = (id) => lumped && !here.has(id) ? (id < 0 ? "the formula" : "earlier lemmas") : id;
  const labelOf = (id) => lumped ? id : id < 0 ? `clause ${-id}` : `lemma ${id}`;
  const brief = (literals) => literals.length > 4 ? `${literals.slice(0, 3).join(" ")} …` : literals.join(" ") || "empty";
  drawGraph(byId("dependencies"), [
    ...[...new Set(outside.map(idOf))].map((id) => ({id, label: labelOf(id), from: [], square: true})),
    ...data.lemmas.map((lemma, index) => ({
      id: lemma.number,
      label: `${lemma.rule === "fails" ? "✗ " : ""}${lemma.number}: (${brief(lemma.literals)})`,
      from: [...new Set((lemma.uses ?? []).filter((id) => id !== 0).map(idOf))],
      now: lemma === current, trimmed: lemma.trimmed, bad: lemma.rule === "fails", choose: () => choose(index),
    })),
  ], "Dependency graph");
}
