// Where the nodes and edges of a graph go. A node has an id, a label, perhaps a
// caption, and the ids of the nodes that it comes from, which are before it.
//
// The picture is made of columns of cells. A cell holds a node, or is a lane that takes the
// edges from one node through the column. Edges bend only between columns, so none meets a node.

const nodeHeight = 28, captionHeight = 16, laneHeight = 8, margin = 4;
const labelAdvance = 9.1, captionAdvance = 7.9; // the width of a character, in the style sheet's fonts

// columnsOf puts each node one column after the last of its sources. A node's track is the cells that
// its edges pass through: itself, and then a lane in each column. A cell's before is the cells that lead to it.
function columnsOf(nodes) {
  const placed = new Map(), columns = [];
  const trackAt = (source, column) => {
    while (source.column + source.track.length <= column) {
      const lane = {before: [source.track.at(-1)], above: laneHeight / 2, height: laneHeight, room: 0};
      columns[source.column + source.track.length].push(lane);
      source.track.push(lane);
    }
    return source.track[column - source.column];
  };
  for (const node of nodes) {
    node.sources = [...new Set(node.from)].map((id) => placed.get(id)).filter(Boolean);
    node.column = Math.max(-1, ...node.sources.map((source) => source.column)) + 1;
    node.before = node.sources.map((source) => trackAt(source, node.column - 1));
    node.track = [node];
    node.width = labelAdvance * node.label.length + 22;
    node.room = Math.max(node.width, captionAdvance * (node.caption?.length ?? 0));
    node.above = nodeHeight / 2 + margin;
    node.height = 2 * node.above + (node.caption ? captionHeight : 0);
    (columns[node.column] ??= []).push(node);
    placed.set(node.id, node);
  }
  return columns;
}

// stack puts a column's cells as near as it can to the height of what leads to them. Cells
// that would overlap are joined in a run, which goes where they would on average.
function stack(cells) {
  for (const cell of cells) cell.y = cell.before.reduce((sum, other) => sum + other.y / cell.before.length, 0);
  const runs = [];
  for (const cell of cells.sort((a, b) => a.y - b.y)) {
    let run = {cells: [cell], top: cell.y - cell.above, height: cell.height};
    while (runs.length > 0 && runs.at(-1).top + runs.at(-1).height > run.top) {
      const upper = runs.pop(), joined = [...upper.cells, ...run.cells];
      const top = (upper.cells.length * upper.top + run.cells.length * (run.top - upper.height)) / joined.length;
      run = {cells: joined, top, height: upper.height + run.height};
    }
    runs.push(run);
  }
  for (let {cells, top} of runs) {
    for (const cell of cells) {
      cell.y = top + cell.above;
      top += cell.height;
    }
  }
}

// layOut gives each cell its middle, x and y, and the sides of its column. It returns the bounds of all.
function layOut(nodes) {
  const columns = columnsOf(nodes), gap = columns.length > 4 ? 36 : 64;
  let left = 0, top = 0, bottom = 0;
  for (const cells of columns) {
    const right = left + Math.max(...cells.map((cell) => cell.room)) + 2 * margin;
    stack(cells);
    for (const cell of cells) Object.assign(cell, {left, right, x: (left + right) / 2});
    top = Math.min(top, cells[0].y - cells[0].above);
    bottom = Math.max(bottom, cells.at(-1).y - cells.at(-1).above + cells.at(-1).height);
    left = right + gap;
  }
  return {top, width: Math.max(1, left - gap), height: Math.max(1, bottom - top)};
}

// route returns the path of an edge.
function route(source, node) {
  const cells = [...source.track.slice(0, node.column - source.column), node];
  const bends = cells.slice(1).map((to, i) => {
    const from = cells[i], middle = (from.right + to.left) / 2;
    return `H${from.right} C${middle} ${from.y} ${middle} ${to.y} ${to.left} ${to.y}`;
  });
  return `M${source.x + source.width / 2} ${source.y} ${bends.join(" ")} H${node.x - node.width / 2 - 1}`;
}
