// Everything is built as nodes, so that no text from a file is ever taken for markup.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children.flat()) node.append(child);
  return node;
}

function html(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function byId(id) {
  return document.getElementById(id);
}

// classes joins the names whose values are true.
function classes(flags) {
  return Object.keys(flags).filter((name) => flags[name]).join(" ");
}

// reveal scrolls a box, and not the page, so that the node shows.
function reveal(box, node) {
  if (!node) return;
  const outer = box.getBoundingClientRect(), inner = node.getBoundingClientRect();
  box.scrollTop += Math.max(0, inner.bottom - outer.bottom + 20);
  box.scrollTop += Math.min(0, node.getBoundingClientRect().top - outer.top);
  box.scrollLeft += Math.max(0, inner.right - outer.right + 20) + Math.min(0, inner.left - outer.left);
}

// replace is replaceChildren for more children than a call can take as arguments.
function replace(node, children) {
  node.replaceChildren();
  fill(node, {}, children);
}

// keepingFocus draws, and gives the focus back to the element that has taken the place of the one that had it.
function keepingFocus(draw) {
  const focused = document.activeElement;
  draw();
  if (!focused.isConnected) byId(focused.id)?.focus({preventScroll: true});
}
