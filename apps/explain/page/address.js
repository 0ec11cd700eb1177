// The address names a step, as in #lemma=3&step=5. Both count from 1, and the step may be left out.

const addressOf = (lemma) => `#lemma=${lemma}`;

// readAddress gives undefined for a number that is absent, or is none.
function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const number = (name) => /^[1-9]\d{0,14}$/.test(fields.get(name)) ? Number(fields.get(name)) : undefined;
  return {lemma: number("lemma"), step: number("step")};
}

const addressPause = 150; // in milliseconds
let addressTimer, addressWritten = -Infinity;

// writeAddress leaves a pause between two changes, as browsers ignore a page that changes its address as fast
// as a held key repeats. It adds nothing to the history, so that the browser's Back undoes a jump and not a step.
function writeAddress(lemma, step) {
  const old = location.hash, wait = addressWritten + addressPause - performance.now();
  const write = () => {
    addressWritten = performance.now();
    if (location.hash === old) history.replaceState(null, "", `${addressOf(lemma)}&step=${step}`); // or else the reader has jumped
  };
  clearTimeout(addressTimer);
  if (wait > 0) addressTimer = setTimeout(write, wait);
  else write();
}

// drawLimits says what the page leaves out, and how to get it. It may be given a lemma that was asked for in vain.
function drawLimits(missed) {
  const first = data.lemmas[0].number, last = data.lemmas.at(-1).number, box = byId("limits");
  const wanted = missed ?? (data.more ? last + 1 : first - 1);
  box.hidden = !missed && !data.leftOut;
  if (wanted > last && !data.more) {
    box.replaceChildren(`There is no lemma ${wanted}: the last is ${last}.`);
  } else {
    box.replaceChildren(`${data.leftOut} For lemma ${wanted}, run `, html("code", {}, `${data.command} --step ${wanted} --html lemma-${wanted}.html`));
  }
}
