// Stepping. The page holds its lemmas packed, and unpacks the one that it is at.

const indexOf = new Map(data.lemmas.map((packed, index) => [packed.number, index]));
let at;                          // the index of a lemma, and that of one of its moments
let shown = {};                  // the place that is drawn, with its lemma and story
let drawing = Promise.resolve(); // settles once that has caught up

function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed.gzip), (character) => character.charCodeAt(0));
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).json();
}

// drawLemma draws what stays the same through a lemma's steps.
function drawLemma(index, lemma) {
  const story = storyOf(lemma, index === data.lemmas.length - 1 ? data.deletions : []);
  drawWitness(lemma, (episode) => go(index, story.moments.findIndex((moment) => moment.episode === episode)));
  drawDependencies(data.lemmas[index]);
  return {lemma, story};
}

function drawMoment({place, lemma, story}) {
  const moment = story.moments[place.moment], finished = place.moment === story.moments.length - 1;
  const disable = (ids, disabled) => ids.forEach((id) => byId(id).setAttribute("aria-disabled", disabled)); // which keeps the focus
  disable(["back", "previous-lemma"], place.lemma === 0 && place.moment === 0);
  disable(["forward", "next-lemma"], place.lemma === data.lemmas.length - 1 && finished);
  byId("heading").textContent = lemma.heading + (finished ? `: ${lemma.rule === "fails" ? "✗" : "✓"} ${lemma.rule}` : "");
  byId("place").textContent = `${lemma.implicit ? "The end" : `Lemma ${lemma.number}`}, step ${place.moment + 1} of ${story.moments.length}`;
  drawImplications(lemma.episodes[moment.episode], moment.step); // first, as the story has the room that it leaves
  drawStory(story, place.moment);
  markImage(moment);
  drawLayers(lemma, moment);
  markTheorems(lemma, moment, finished);
}

async function catchUp() {
  const place = at;
  if (place === shown.place) return;
  if (place.lemma !== shown.place?.lemma) {
    const lemma = await unpack(data.lemmas[place.lemma]);
    keepingFocus(() => shown = drawLemma(place.lemma, lemma));
  }
  shown.place = place;
  drawMoment(shown);
}

const lastOf = (index) => data.lemmas[index].steps - 1;

// go stays where it is if there is no such lemma, and goes to the last moment for any that is past that.
function go(index, moment) {
  if (!data.lemmas[index]) return;
  at = {lemma: index, moment: Math.min(moment, lastOf(index))};
  writeAddress(data.lemmas[index].number, at.moment + 1);
  drawing = drawing.then(catchUp);
}

// visit opens a lemma at its start or, if it fails, where it does.
function visit(index, step) {
  go(index, step ? step - 1 : data.lemmas[index].fails ? Infinity : 0);
}

function followAddress() {
  const {lemma = data.start, step} = readAddress(), missed = !indexOf.has(lemma);
  drawLimits(missed ? lemma : undefined);
  if (!missed) return visit(indexOf.get(lemma), step);
  if (at) go(at.lemma, at.moment);
  else visit(indexOf.get(data.start));
  scrollTo(0, 0);
}

const moves = {
  back: () => at.moment > 0 ? go(at.lemma, at.moment - 1) : go(at.lemma - 1, Infinity),
  forward: () => at.moment < lastOf(at.lemma) ? go(at.lemma, at.moment + 1) : go(at.lemma + 1, 0),
  "previous-lemma": () => go(at.moment > 0 ? at.lemma : at.lemma - 1, 0),
  "next-lemma": () => data.lemmas[at.lemma + 1] ? go(at.lemma + 1, 0) : go(at.lemma, Infinity),
};

function onKey(event) {
  const id = {ArrowLeft: event.shiftKey ? "previous-lemma" : "back", ArrowRight: event.shiftKey ? "next-lemma" : "forward"}[event.key];
  if (!id || event.altKey || event.ctrlKey || event.metaKey || event.target === byId("wanted")) return;
  event.preventDefault();
  moves[id]();
}

function onJump(event) {
  event.preventDefault();
  location.hash = addressOf(byId("wanted").valueAsNumber);
  byId("jump").reset();
  byId("forward").focus({preventScroll: true}); // so that the arrow keys step again
}

if (data.lemmas.length > 0) {
  for (const [id, move] of Object.entries(moves)) byId(id).addEventListener("click", move);
  document.addEventListener("keydown", onKey);
  byId("jump").addEventListener("submit", onJump);
  byId("wanted").placeholder = `${data.lemmas[0].number}–${data.lemmas.at(-1).number}`;
  addEventListener("hashchange", followAddress);
  drawTheorems();
  followAddress();
}
