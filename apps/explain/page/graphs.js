// The two graphs: of a lemma's implications, and of what the lemmas rest on.

const mostImplications = 80, mostLemmas = 30, mostClauses = 16;

// A graph is drawn to fill its room, in pixels of a 16-pixel font, as far as these scales let it.
const implicationsRoom = {width: 420, height: 280}, dependenciesRoom = {width: 600, height: 400};
const smallestScale = 0.85, largestScale = 1.4;

function edgeNode(source, node) {
  return svg("path", {class: classes({edge: true, now: node.now, trimmed: node.trimmed}), d: route(source, node)});
}

function graphNode(node) {
  const group = svg("g", {class: classes({node: true, now: node.now, bad: node.bad, trimmed: node.trimmed})},
    svg("rect", {x: node.x - node.width / 2, y: node.y - nodeHeight / 2, width: node.width, height: nodeHeight, rx: node.square ? 0 : nodeHeight / 2}),
    svg("text", {x: node.x, y: node.y}, node.label),
    node.caption ? svg("text", {class: "caption", x: node.x, y: node.y + (nodeHeight + captionHeight) / 2 + 1}, node.caption) : []);
  return node.href ? svg("a", {id: `lemma-link-${node.id}`, href: node.href}, group) : group;
}

function drawGraph(box, nodes, title, room) {
  const {top, width, height} = layOut(nodes);
  const visible = nodes.filter((node) => !node.hidden);
  const arrow = svg("marker", {id: `${box.id}-arrow`, viewBox: "0 0 8 8", refX: 7, refY: 4, markerWidth: 9, markerHeight: 9, markerUnits: "userSpaceOnUse", orient: "auto"},
    svg("path", {d: "M0 0L8 4L0 8z"}));
  // Edges share lanes, so those to the present node go on top.
  const edges = [...visible.filter((node) => !node.now), ...visible.filter((node) => node.now)].flatMap((node) => node.sources.map((source) => edgeNode(source, node)));
  const picture = svg("svg", {viewBox: `0 ${top} ${width} ${height}`, role: "group", "aria-label": title, "marker-end": `url(#${arrow.id})`},
    svg("defs", {"marker-end": "none"}, arrow), edges, visible.map(graphNode));
  const scale = Math.max(smallestScale, Math.min(largestScale, room.width / width, room.height / height));
  // It shrinks to fit a narrow box, but scrolls rather than become unreadable.
  Object.assign(picture.style, {width: `${scale * width / 16}em`, minWidth: `${smallestScale * width / 16}em`});
  box.replaceChildren(picture);
  reveal(box, box.querySelector("g.now"));
}

function drawImplications(episode, step) {
  const units = episode.units ?? [];
  const causes = (clause, literal) => clause.literals.filter((l) => l !== literal).map((l) => -l);
  let nodes = [
    ...episode.assumed.map((l) => ({id: l, label: String(l), from: [], square: true, at: 0})),
    ...units.map((unit, i) => ({id: unit.literal, label: String(unit.literal), caption: unit.reason.name, from: causes(unit.reason, unit.literal), at: i + 1})),
  ];
  if (episode.refuted) {
    const assumed = new Set(episode.assumed);
    const from = episode.conflict ? causes(episode.conflict, 0) : episode.assumed.filter((l) => assumed.has(-l));
    nodes.push({id: 0, label: "✗", caption: episode.conflict?.name ?? "both values", from, bad: true, at: units.length + 1});
  }
  const crowded = nodes.length > mostImplications;
  // Nodes to come take their room from the start, so that the page does not move as they appear.
  const end = Math.max(mostImplications, nodes.filter((node) => node.at <= step).length);
  nodes = nodes.slice(end - mostImplications, end);
  for (const node of nodes) Object.assign(node, {hidden: node.at > step, now: node.at === step});
  byId("crowded").textContent = crowded ? `Only the latest ${mostImplications} are drawn.` : "";
  drawGraph(byId("implications"), nodes, "Implication graph", implicationsRoom);
}

// dependencyNode is for a lemma by its number, or for a clause by its negated position.
function dependencyNode(id, from, current) {
  if (!indexOf.has(id)) return {id, from, label: id < 0 ? `clause ${-id}` : `lemma ${id}`, square: true};
  const {brief, fails, trimmed} = data.lemmas[indexOf.get(id)];
  return {id, from, label: `${fails ? "✗ " : ""}${id}: ${brief}`, href: addressOf(id), now: id === current.number, bad: fails, trimmed};
}

// drawDependencies draws all the lemmas if they are few, and otherwise one with its neighbours.
function drawDependencies(current) {
  const whole = data.lemmas.length <= mostLemmas;
  const users = whole ? [] : data.lemmas.filter((lemma) => lemma.uses.includes(current.number));
  const inner = whole ? data.lemmas : [current], isInner = new Set(inner.map((lemma) => lemma.number));
  const usesOf = (lemma) => lemma.uses.filter((id) => id !== 0); // 0 is a unit that no lemma states
  const outer = [...new Set(inner.flatMap(usesOf))].filter((id) => !isInner.has(id)).sort((a, b) => Math.abs(a) - Math.abs(b));
  const clauses = outer.filter((id) => id < 0), earlier = outer.filter((id) => id > 0);

  // What is too many to draw is lumped in one node, whose id is its label.
  const lumps = new Map(), drawnAs = (id) => lumps.get(id) ?? id;
  const lump = (ids, noun) => ids.length > 1 && ids.forEach((id) => lumps.set(id, `${ids.length} ${noun}`));
  lump(clauses.length > mostClauses ? clauses : [], "clauses");
  lump(earlier.slice(0, -mostLemmas), "earlier lemmas");
  lump(users.slice(mostLemmas).map((lemma) => lemma.number), "later lemmas");
  const nodesFor = (ids, from) => [...new Set(ids.map(drawnAs))].map((id) =>
    typeof id === "string" ? {id, from, label: id, square: true} : dependencyNode(id, from, current));

  byId("neighbours").hidden = whole;
  byId("greyed").hidden = !data.lemmas.some((lemma) => lemma.trimmed);
  drawGraph(byId("dependencies"), [
    ...nodesFor([...clauses, ...earlier], []),
    ...inner.map((lemma) => dependencyNode(lemma.number, usesOf(lemma).map(drawnAs), current)),
    ...nodesFor(users.map((lemma) => lemma.number), [current.number]),
  ], "Dependency graph", dependenciesRoom);
}
