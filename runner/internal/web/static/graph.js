// The dependency graph: rows of links that wrap like text, with the edges drawn behind them.
import { el, onResize } from "wqrun/dom.js";
import { link } from "wqrun/state.js";

/** @import {ProjectNode} from "wqrun/types.js" */

const svgNamespace = "http://www.w3.org/2000/svg";

/**
 * Puts each node below all its parents. One with no parent sits just above its first reader.
 * @param {ProjectNode[]} nodes
 * @param {Map<string, string[]>} parents
 * @param {Map<string, string[]>} children
 * @returns {ProjectNode[][]}
 */
function layers(nodes, parents, children) {
  /** @type {Map<string, number>} */
  const depths = new Map();
  /** @type {(id: string) => number} */
  const depthOf = (id) => {
    const depth = depths.get(id) ?? Math.max(-1, ...(parents.get(id) ?? []).map(depthOf)) + 1;
    depths.set(id, depth);
    return depth;
  };
  const rows = Map.groupBy(nodes, ({ node_id: id }) => {
    const readers = children.get(id) ?? [];
    return depthOf(id) === 0 && readers.length ? Math.min(...readers.map(depthOf)) - 1 : depthOf(id);
  });
  return [...rows].sort(([a], [b]) => a - b).map(([, row]) => row);
}

/**
 * @param {string} start
 * @param {Map<string, string[]>} neighbours
 * @returns {Set<string>} start, and all that can be reached from it
 */
function reach(start, neighbours) {
  const found = new Set([start]);
  for (const id of found) for (const next of neighbours.get(id) ?? []) found.add(next);
  return found;
}

/**
 * @param {ProjectNode[]} nodes
 * @returns {{element: HTMLElement, children: Map<string, string[]>, select: (id: string) => void}}
 */
export function graph(nodes) {
  /** @type {Map<string, string[]>} */
  const children = new Map(nodes.map((node) => [node.node_id, []]));
  const parents = new Map(nodes.map((node) => [node.node_id, node.parents.filter((id) => children.has(id))]));
  for (const [id, above] of parents) for (const parent of above) children.get(parent)?.push(id);

  // An edge that a longer path already implies is drawn only for the chosen node: the rest would be a tangle.
  const ancestors = new Map(nodes.map((node) => [node.node_id, reach(node.node_id, parents)]));
  /** @type {(parent: string, all: string[]) => boolean} */
  const isImplied = (parent, all) => all.some((other) => other !== parent && ancestors.get(other)?.has(parent));

  const schemas = [...new Set(nodes.map((node) => node.schema_name))];
  const boxes = new Map(nodes.map((node) => {
    const box = link({ model: [node.node_id] }, el("small", {}, `${node.schema_name}.`), node.name);
    box.className = `node colour-${schemas.indexOf(node.schema_name) % 6}`;
    return [node.node_id, box];
  }));
  const edges = document.createElementNS(svgNamespace, "svg");
  edges.ariaHidden = "true";
  const rows = layers(nodes, parents, children).map((row) => el("div", { class: "layer" }, ...row.map((node) => boxes.get(node.node_id))));
  const element = el("div", { class: "graph" }, edges, ...rows);
  let selected = "";

  function drawEdges() {
    const paths = [...parents].flatMap(([id, above]) => above.flatMap((parent) => {
      const [from, to] = [boxes.get(parent), boxes.get(id)];
      const isNear = id === selected || parent === selected;
      if (!from || !to || (!isNear && isImplied(parent, above))) return [];
      const [x1, y1] = [from.offsetLeft + from.offsetWidth / 2, from.offsetTop + from.offsetHeight];
      const [x2, y2] = [to.offsetLeft + to.offsetWidth / 2, to.offsetTop];
      const path = document.createElementNS(svgNamespace, "path");
      path.setAttribute("d", `M${x1},${y1} C${x1},${(y1 + y2) / 2} ${x2},${(y1 + y2) / 2} ${x2},${y2}`);
      path.classList.toggle("near", isNear);
      return [path];
    }));
    edges.replaceChildren(...paths);
  }

  onResize(element, drawEdges);
  return {
    element,
    children,
    select(id) {
      selected = id;
      const lineage = new Set([...reach(id, parents), ...reach(id, children)]);
      for (const [other, box] of boxes) {
        box.ariaCurrent = String(other === id);
        box.classList.toggle("apart", boxes.has(id) && !lineage.has(other));
      }
      drawEdges();
      boxes.get(id)?.scrollIntoView({ block: "nearest" });
    },
  };
}
