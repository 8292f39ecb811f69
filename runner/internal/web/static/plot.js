import { expressionInterpreter } from "vega-interpreter";
import { el, fill } from "wqrun/dom.js";
import { isTemporal, localDate } from "wqrun/format.js";
import { theme } from "wqrun/theme.js";
import { hideTooltip, showTooltip } from "wqrun/tooltip.js";

/** @import {Chart, Row} from "wqrun/types.js" */
/** @import {View} from "vega" */

/** @type {Map<HTMLElement, View>} */
const views = new Map();

/** Frees the views whose elements have left the page. */
function sweep() {
  for (const [element, view] of views) {
    if (element.isConnected) continue;
    view.finalize();
    views.delete(element);
  }
}

/**
 * @param {Chart} chart
 * @param {Row[]} rows
 * @returns {Row[]} copies, since Vega writes to its input
 */
function withDates(chart, rows) {
  const temporal = chart.columns.filter(isTemporal);
  return rows.map((row) => {
    const copy = { ...row };
    for (const { name } of temporal) if (copy[name]) copy[name] = localDate(copy[name]);
    return copy;
  });
}

/**
 * @param {HTMLElement} element
 * @param {Chart} chart
 * @param {Row[]} rows
 * @param {((row: Row) => void) | undefined} open
 */
async function drawOne(element, chart, rows, open) {
  const width = element.clientWidth;
  const own = structuredClone(chart.spec ?? {});
  const isCompound = /"(facet|repeat|concat|hconcat|vconcat|row|column)":/.test(JSON.stringify(own));
  const size = isCompound ? {} : { width, autosize: { type: "fit-x", contains: "padding" } };
  const spec = /** @type {any} */ ({ ...size, ...own, data: { name: "rows" }, datasets: { ...own.datasets, rows: withDates(chart, rows) } });
  // Expressions are interpreted, not compiled, so the page's security policy can forbid eval.
  const runtime = vega.parse(vegaLite.compile(spec, { config: theme(width) }).spec, undefined, { ast: true });
  const view = new vega.View(runtime, { expr: expressionInterpreter, renderer: "svg", container: element, hover: true, logLevel: vega.Error });
  view.tooltip((_handler, event, _item, value) => showTooltip(event, value));
  if (open) {
    view.addEventListener("click", (_event, item) => {
      hideTooltip();
      if (item?.datum && item.mark.role === "mark") open(item.datum.datum ?? item.datum);
    });
  }
  views.set(element, view);
  await view.runAsync();
  element.setAttribute("aria-label", chart.title);
}

/**
 * Draws a chart into an element that is on the page: one plot, or one for each value of split_by.
 * @param {HTMLElement} into
 * @param {Chart} chart
 * @param {Row[]} rows
 * @param {(row: Row) => void} [open] called with the row of a mark that is clicked
 */
export async function drawPlot(into, chart, rows, open) {
  const splitBy = chart.split_by;
  const groups = splitBy ? Map.groupBy(rows, (row) => String(row[splitBy] ?? "")) : new Map([["", rows]]);
  const panels = [...groups].map(([title, group]) => ({ title, group, element: el("div", { class: open ? "plot clickable" : "plot" }) }));
  const figures = panels.map(({ title, element }) => el("figure", {}, title && el("figcaption", {}, title), element));
  fill(into, el("div", { class: "panels" }, ...figures));
  sweep();
  await Promise.all(panels.map(({ element, group }) => drawOne(element, chart, group, open)));
}
