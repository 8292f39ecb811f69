// A node's neighbourhood: what it reads on its left, what reads it on its right, joined by arrows.
import { el, onResize } from "wqrun/dom.js";
import { link } from "wqrun/state.js";

/** @import {ProjectNode} from "wqrun/types.js" */

const svgNamespace = "http://www.w3.org/2000/svg";

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {...Element} children
 * @returns {Element}
 */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS(svgNamespace, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * @param {ProjectNode} node
 * @returns {HTMLElement}
 */
export function nodeLink(node) {
  const box = link({ model: [node.node_id] }, node.schema_name && el("small", {}, `${node.schema_name}.`), node.name);
  box.className = `node ${node.kind} ${node.is_stale ? "stale" : ""}`;
  return box;
}

/**
 * @param {ProjectNode[]} nodes
 * @param {ProjectNode} chosen
 * @returns {HTMLElement}
 */
export function neighbourhood(nodes, chosen) {
  const parents = nodes.filter((node) => chosen.parents.includes(node.node_id)).map(nodeLink);
  const readers = nodes.filter((node) => node.parents.includes(chosen.node_id)).map(nodeLink);
  const middle = nodeLink(chosen);
  middle.ariaCurrent = "true";
  const edges = svg("svg", { "aria-hidden": "true" });
  /** @type {(title: string, boxes: HTMLElement[]) => HTMLElement} */
  const column = (title, boxes) => el("div", { class: "layer", role: "group", "aria-label": title }, ...boxes);
  const element = el(
    "div",
    { class: "graph" },
    edges,
    column("Reads", parents),
    column("Chosen", [middle]),
    column("Read by", readers),
  );

  /** @type {(from: HTMLElement, to: HTMLElement) => Element} */
  function arrow(from, to) {
    const [x1, y1] = [from.offsetLeft + from.offsetWidth, from.offsetTop + from.offsetHeight / 2];
    const [x2, y2] = [to.offsetLeft - 1, to.offsetTop + to.offsetHeight / 2];
    const bend = (x1 + x2 - 6) / 2;
    const d = `M${x1},${y1} C${bend},${y1} ${bend},${y2} ${x2 - 6},${y2} H${x2} m-6,-4 l6,4 l-6,4`;
    return svg("path", { d });
  }
  const draw = () =>
    edges.replaceChildren(...parents.map((box) => arrow(box, middle)), ...readers.map((box) => arrow(middle, box)));
  requestAnimationFrame(draw);
  onResize(element, draw);
  return element;
}
