// The witness of a PR or SR lemma, and the table of its images.

const clauseText = (literals) => `(${literals.join(" ") || "empty"})`;

function caseNode(lemma, choose, c) {
  let remark = c.because ?? "";
  if (c.episode) {
    remark = html("button", {}, lemma.episodes[c.episode].refuted ? "see why" : "✗ see why");
    remark.addEventListener("click", () => choose(c.episode));
  }
  return html("tr", c.episode ? {"data-episode": c.episode} : {},
    html("td", {class: "name"}, c.candidate.name),
    html("td", {}, clauseText(c.candidate.literals)),
    html("td", {}, `↦ ${c.image ? clauseText(c.image) : "true"}`),
    html("td", {}, remark));
}

function groupNodes(lemma, choose, group) {
  const more = group.size - group.cases.length;
  return [
    html("tr", {}, html("th", {colspan: 4}, group.heading)),
    ...group.cases.map((c) => caseNode(lemma, choose, c)),
    ...more > 0 ? [html("tr", {}, html("td", {class: "name", colspan: 4}, `And ${more} more.`))] : [],
  ];
}

// drawWitness is given what to call with an episode that the reader chooses.
function drawWitness(lemma, choose) {
  byId("witness-section").hidden = !lemma.witness;
  const groups = lemma.witness ? lemma.groups ?? [] : [];
  replace(byId("witness"), (lemma.witness ?? []).map((mapping) => html("code", {}, `${mapping.from} ↦ ${mapping.to || "true"}`)));
  byId("images").replaceChildren(html("table", {}, groups.flatMap((group) => groupNodes(lemma, choose, group))));
}

function markImage(moment) {
  const box = byId("images");
  for (const row of box.querySelectorAll("[data-episode]")) row.classList.toggle("now", Number(row.dataset.episode) === moment.episode);
  reveal(box, box.querySelector(".now"));
}
