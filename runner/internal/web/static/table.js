import { el } from "wqrun/dom.js";
import { isNumeric, labelOf, show } from "wqrun/format.js";

/** @import {Chart, Column, Field, Row} from "wqrun/types.js" */

/**
 * @typedef {object} TableActions
 * @property {string} [sort] the sorted column, after a minus if descending
 * @property {(sort: string) => void} [onSort]
 * @property {(row: Row) => Node | undefined} [opener] makes the control that leads on from a row
 */

/**
 * @param {Chart} chart
 * @param {Field} field
 * @returns {Column}
 */
function columnOf(chart, field) {
  return chart.columns.find((column) => column.name === field.column) ?? { name: field.column, type: "VARCHAR" };
}

/**
 * @param {Field} field
 * @param {Column} column
 * @param {TableActions} actions
 * @returns {HTMLElement}
 */
function heading(field, column, { sort, onSort }) {
  const order = sort === column.name ? "ascending" : sort === `-${column.name}` ? "descending" : undefined;
  const click = () => onSort?.(order === "ascending" ? `-${column.name}` : column.name);
  const label = onSort ? el("button", { type: "button", "data-column": column.name, click }, labelOf(field)) : labelOf(field);
  return el("th", { scope: "col", class: isNumeric(column) && "number", "aria-sort": order }, label);
}

/**
 * Of the columns that a chart lists, one that is empty in all these rows is left out.
 * @param {Chart} chart
 * @param {Row[]} rows
 * @param {TableActions} [actions]
 * @returns {HTMLElement}
 */
export function table(chart, rows, actions = {}) {
  /** @type {Field[]} */
  const fields = chart.table?.filter((field) => rows.some((row) => row[field.column] !== null)) ?? chart.columns.map((column) => ({ column: column.name }));
  const shown = fields.map((field) => ({ field, column: columnOf(chart, field) }));
  const { opener } = actions;
  const head = el("tr", {}, opener && el("th", { scope: "col", "aria-label": "Details" }), ...shown.map(({ field, column }) => heading(field, column, actions)));
  const body = rows.map((row) => {
    const cells = shown.map(({ field, column }) => {
      const text = show(row[column.name], column, field.format);
      return el("td", { class: isNumeric(column) ? "number" : text.length > 40 && "long" }, text);
    });
    return el("tr", {}, opener && el("td", {}, opener(row)), ...cells);
  });
  const region = { class: "table", role: "region", tabindex: "0", "aria-label": chart.title };
  return el("div", region, el("table", {}, el("thead", {}, head), el("tbody", {}, ...body)));
}

/**
 * Headline figures, from the first row.
 * @param {Chart} chart
 * @param {Row} row
 * @returns {HTMLElement}
 */
export function stats(chart, row) {
  const tiles = (chart.stats ?? []).map((field) => {
    const text = show(row[field.column], columnOf(chart, field), field.format) || "–";
    const note = field.note && show(row[field.note], columnOf(chart, { column: field.note }));
    return el("div", {}, el("dt", {}, labelOf(field)), el("dd", { class: text.length > 10 ? "figure wordy" : "figure" }, text), note && el("dd", {}, note));
  });
  return el("dl", { class: "stats" }, ...tiles);
}
