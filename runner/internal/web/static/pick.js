// Which mark of a drawn plot a click or a tap means.

/** @typedef {{x: number, y: number, datum: any, mark: {marktype: string, items: Item[]}}} Item */

/** @type {(event: MouseEvent) => number} how many pixels from a point still count as on it */
export const reachOf = (event) => (/** @type {PointerEvent} */ (event).pointerType === "touch" ? 28 : 8);

/** @type {(element: Element | null) => Item | undefined} Vega keeps each item on its SVG element */
const itemOf = (element) => /** @type {any} */ (element)?.__data__;

/**
 * @param {Element} group the SVG group of one mark
 * @param {MouseEvent} event
 * @returns {DOMPoint} the pointer, in the coordinates of the mark's items
 */
function pointerIn(group, event) {
  const toScreen = /** @type {SVGGElement} */ (group).getScreenCTM();
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(toScreen?.inverse());
}

/**
 * The nearest point within reach; or else the mark under the pointer, and of a line or a band the nearest part.
 * @param {Element} plot
 * @param {MouseEvent} event
 * @returns {any} the mark's datum
 */
export function datumAt(plot, event) {
  let least = reachOf(event);
  /** @type {Item | undefined} */
  let nearest;
  for (const group of plot.querySelectorAll(".mark-symbol.role-mark")) {
    const { x, y } = pointerIn(group, event);
    for (const item of itemOf(group.firstElementChild)?.mark.items ?? []) {
      const distance = Math.hypot(item.x - x, item.y - y);
      if (distance <= least) [nearest, least] = [item, distance];
    }
  }
  const target = /** @type {Element} */ (event.target);
  const group = target.closest(".role-mark");
  const under = itemOf(target);
  if (nearest || !group || !under) return nearest?.datum;
  if (!["line", "area", "trail"].includes(under.mark.marktype)) return under.datum;
  const { x } = pointerIn(group, event);
  return under.mark.items.reduce((best, item) => (Math.abs(item.x - x) < Math.abs(best.x - x) ? item : best)).datum;
}
