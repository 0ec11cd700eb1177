// The witness of a PR or SR lemma, and the table of its images.

const clauseText = (literals) => `(${literals.join(" ") || "empty"})`;

function caseNode(lemma, moment, choose, c) {
  let remark = c.because ?? "";
  if (c.episode) {
    remark = html("button", {}, lemma.episodes[c.episode].refuted ? "see why" : "✗ see why");
    remark.addEventListener("click", () => choose(c.episode));
  }
  return html("tr", {class: classes({now: c.episode === moment.episode})},
    html("td", {class: "name"}, c.candidate.name),
    html("td", {}, clauseText(c.candidate.literals)),
    html("td", {}, `↦ ${c.image ? clauseText(c.image) : "true"}`),
    html("td", {}, remark));
}

function groupNodes(lemma, moment, choose, group) {
  const more = group.size - group.cases.length;
  return [
    html("tr", {}, html("th", {colspan: 4}, group.heading)),
    ...group.cases.map((c) => caseNode(lemma, moment, choose, c)),
    ...more > 0 ? [html("tr", {}, html("td", {class: "name", colspan: 4}, `And ${more} more.`))] : [],
  ];
}

// drawWitness is given what to call with an episode that the reader chooses.
function drawWitness(lemma, moment, choose) {
  byId("witness-section").hidden = !lemma.witness;
  if (!lemma.witness) return;
  byId("witness").replaceChildren();
  fill(byId("witness"), {}, lemma.witness.map((mapping) => html("code", {}, `${mapping.from} ↦ ${mapping.to || "true"}`)));
  const box = byId("images"), scrolled = box.scrollTop;
  box.replaceChildren(html("table", {}, (lemma.groups ?? []).flatMap((group) => groupNodes(lemma, moment, choose, group))));
  box.scrollTop = scrolled;
  reveal(box, box.querySelector(".now"));
}
