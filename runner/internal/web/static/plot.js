import { expressionInterpreter } from "vega-interpreter";
import { palette, placesOf, shapes } from "wqrun/colors.js";
import { el, fill } from "wqrun/dom.js";
import { isTemporal, localDate } from "wqrun/format.js";
import { datumAt } from "wqrun/pick.js";
import { legendLabelLimit, theme, timeLabels } from "wqrun/theme.js";
import { hideTooltip, showTooltip } from "wqrun/tooltip.js";

/** @import {Chart, Row} from "wqrun/types.js" */
/** @import {Legend, Scale, Spec, View} from "vega" */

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
 * @returns {Row[]} copies, since Vega writes to its input, each with the position of its original
 */
function withDates(chart, rows) {
  const temporal = chart.columns.filter(isTemporal);
  return rows.map((row, index) => {
    /** @type {Row} */
    const copy = { ...row, wqrun_row: index };
    for (const { name } of temporal) if (copy[name]) copy[name] = localDate(copy[name]);
    return copy;
  });
}

/**
 * @param {Chart} chart
 * @returns {boolean} whether the spec lays out several plots itself, which Vega-Lite can't fit to a width
 */
function isCompound({ spec = {} }) {
  return ["facet", "repeat", "concat", "hconcat", "vconcat", "row", "column"].some(
    (key) => key in spec || key in (spec.encoding ?? {}),
  );
}

/**
 * @param {Chart} chart
 * @param {Row[]} rows
 * @param {number} width
 * @returns {Spec}
 */
function compile(chart, rows, width) {
  const own = structuredClone(chart.spec ?? {});
  const isFitted = !isCompound(chart) && !own.width && !own.autosize;
  const spec = /** @type {any} */ ({
    ...own,
    data: { name: "rows" },
    datasets: { ...own.datasets, rows: withDates(chart, rows) },
  });
  const compiled = vegaLite.compile(isFitted ? { ...spec, width } : spec, { config: theme(width) }).spec;
  const isTime = (/** @type {string} */ name) =>
    compiled.scales?.some((scale) => scale.name === name && scale.type === "time");
  const axes = compiled.axes?.map((axis) =>
    isTime(axis.scale) ? { ...axis, format: axis.format ?? timeLabels } : axis,
  );
  return { ...compiled, axes, ...(isFitted && { autosize: { type: "fit-x", contains: "padding" } }) };
}

/**
 * @param {Scale} scale
 * @returns {{column: string, range: string[]} | undefined} for a scale that leaves its colours or shapes to the theme
 */
function openChoice(scale) {
  const { range: name, domain } = /** @type {any} */ (scale);
  const column = domain?.field ?? domain?.fields?.[0]?.field ?? domain?.fields?.[0];
  const range = name === "category" ? palette : name === "symbol" && shapes;
  return range && typeof column === "string" ? { column, range } : undefined;
}

/**
 * @param {Legend} legend
 * @returns {string[]} the names of the scales that it explains
 */
function scalesOf(legend) {
  return [
    legend.fill,
    legend.stroke,
    legend.shape,
    legend.size,
    legend.strokeDash,
    legend.strokeWidth,
    legend.opacity,
  ].filter((name) => name !== undefined);
}

/**
 * Vega doesn't wrap legends, so this estimates how many entries fit on a line.
 * @param {unknown[]} labels
 * @param {number} width
 * @returns {number}
 */
function legendColumns(labels, width) {
  const widths = labels.map((label) => 28 + Math.min(legendLabelLimit, 7 * String(label).length));
  const total = widths.reduce((sum, each) => sum + each, 0);
  return Math.max(1, total <= width ? widths.length : Math.floor(width / Math.max(...widths)));
}

/**
 * @param {HTMLElement} element
 * @param {Spec} spec
 * @param {string} label
 * @returns {Promise<View>}
 */
async function render(element, spec, label) {
  const legends = (spec.legends ?? []).map((legend, index) => ({
    columns: { signal: `legend_columns_${index}` },
    ...legend,
  }));
  // A spec that sets a palette of its own in its config keeps it.
  const isThemed = String(spec.config?.range?.category) === String(palette) && !spec.config?.range?.symbol;
  const choices = (spec.scales ?? []).map((scale) => (isThemed ? openChoice(scale) : undefined));
  const scales = spec.scales?.map((scale, index) =>
    choices[index] ? { ...scale, range: { signal: `range_${index}` } } : scale,
  );
  const signals = [
    ...(spec.signals ?? []),
    ...legends.map((_legend, index) => ({ name: `legend_columns_${index}`, value: 1 })),
    ...choices.map((choice, index) => ({ name: `range_${index}`, value: choice?.range })),
  ];
  // Expressions are interpreted, not compiled, so the page's security policy can forbid eval.
  const whole = /** @type {Spec} */ ({ description: label, ...spec, legends, scales, signals });
  const runtime = vega.parse(whole, undefined, { ast: true });
  const view = new vega.View(runtime, {
    expr: expressionInterpreter,
    renderer: "svg",
    container: element,
    hover: true,
  });
  view.tooltip((_handler, event, _item, value) => showTooltip(event, value));
  views.set(element, view);
  await view.runAsync();
  if (legends.length === 0 && !choices.some(Boolean)) return view;
  choices.forEach((choice, index) => {
    const places = choice ? placesOf(choice.column, view.scale(scales?.[index].name ?? "").domain()) : [];
    if (places.length)
      view.signal(
        `range_${index}`,
        places.map((place) => choice?.range[place]),
      );
  });
  legends.forEach((legend, index) =>
    view.signal(
      `legend_columns_${index}`,
      legendColumns(view.scale(scalesOf(legend)[0]).domain(), element.clientWidth),
    ),
  );
  return view.resize().runAsync();
}

/**
 * Draws the legends of all a chart's rows once, for its panels to share.
 * @param {HTMLElement} element
 * @param {Chart} chart
 * @param {Row[]} rows
 * @returns {Promise<(panel: Spec) => Spec>} gives a panel those legends' scales, and no legend of its own
 */
async function shareLegends(element, chart, rows) {
  const whole = compile(chart, rows, element.clientWidth);
  const legends = (whole.legends ?? []).map((legend) => ({ ...legend, offset: 0 }));
  const signals = whole.signals?.filter((signal) => signal.name !== "height");
  const view = await render(element, { ...whole, marks: [], axes: [], height: 0, signals, legends }, "Legend");
  const shared = legends.flatMap(scalesOf);
  return (panel) => ({
    ...panel,
    legends: [],
    scales: panel.scales?.map((scale) =>
      shared.includes(scale.name) ? { ...scale, domain: view.scale(scale.name).domain() } : scale,
    ),
  });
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
  const panels = [...groups].map(([title, group]) => ({
    title,
    group,
    element: el("div", { class: open ? "plot clickable" : "plot" }),
  }));
  const legend = groups.size > 1 && !isCompound(chart) && el("div", { class: "legend" });
  fill(
    into,
    legend,
    el(
      "div",
      { class: "panels" },
      ...panels.map(({ title, element }) => el("figure", {}, title && el("figcaption", {}, title), element)),
    ),
  );
  sweep();

  const adapt = legend ? await shareLegends(legend, chart, rows) : (/** @type {Spec} */ spec) => spec;
  for (const { title, group, element } of panels) {
    if (!element.isConnected) return;
    await render(element, adapt(compile(chart, group, element.clientWidth)), title || chart.title);
    element.addEventListener("click", (event) => {
      const found = datumAt(element, event);
      const datum = found?.datum ?? found;
      if (!datum || !open) return;
      hideTooltip();
      open(group[datum.wqrun_row] ?? datum);
    });
  }
}
