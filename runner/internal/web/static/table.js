import { el, swatch } from "wqrun/dom.js";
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
  const label = onSort
    ? el("button", { type: "button", "data-column": column.name, click }, labelOf(field))
    : labelOf(field);
  return el("th", { scope: "col", class: isNumeric(column) && "number", "aria-sort": order }, label);
}

/** @type {(text: string) => string | false} the longer a cell's text, the more readily it wraps */
const lengthClass = ({ length }) => (length > 40 ? "long" : length > 19 ? "middling" : length <= 10 && "short");

/** @type {(chart: Chart) => Field[]} */
const fieldsOf = (chart) => chart.table ?? chart.columns.map((column) => ({ column: column.name }));

/**
 * @param {Field} field
 * @param {unknown} value
 * @returns {HTMLElement | undefined}
 */
function markOf(field, value) {
  const marked = field.colors?.find((each) => each.value === String(value));
  return marked && swatch(marked.color);
}

/**
 * @param {string} text
 * @returns {HTMLElement}
 */
function copyable(text) {
  const code = el("code", {}, text);
  const click = async () => {
    // A page on another machine has no clipboard without TLS, and leaves the text selected.
    getSelection()?.selectAllChildren(code);
    button.textContent =
      (await navigator.clipboard?.writeText(text).then(
        () => "Copied",
        () => undefined,
      )) ?? "Selected";
  };
  const button = el("button", { type: "button", class: "quiet", click }, "Copy");
  return el("span", { class: "copyable" }, code, button);
}

/**
 * @param {Chart} chart
 * @param {Row} row
 * @returns {[string, string][]} the label and the text of each of the table's columns that the row has a value in
 */
export function entriesOf(chart, row) {
  return fieldsOf(chart).flatMap((field) => {
    const text = show(row[field.column], columnOf(chart, field), field.format);
    return text ? [[labelOf(field), text]] : [];
  });
}

/**
 * @param {Chart} chart
 * @param {Row} row
 * @returns {HTMLElement}
 */
export function describe(chart, row) {
  return el(
    "dl",
    { class: "facts" },
    ...entriesOf(chart, row).flatMap(([label, text]) => [el("dt", {}, label), el("dd", {}, text)]),
  );
}

/**
 * Of the columns that a chart lists, one that is empty in all these rows is left out.
 * @param {Chart} chart
 * @param {Row[]} rows
 * @param {TableActions} [actions]
 * @returns {HTMLElement}
 */
export function table(chart, rows, actions = {}) {
  const fields = fieldsOf(chart).filter((field) => !chart.table || rows.some((row) => row[field.column] !== null));
  const shown = fields.map((field) => ({ field, column: columnOf(chart, field) }));
  const { opener } = actions;
  const head = el(
    "tr",
    {},
    opener && el("th", { scope: "col", class: "opener", "aria-label": "Details" }),
    ...shown.map(({ field, column }) => heading(field, column, actions)),
  );
  const body = rows.map((row) => {
    const cells = shown.map(({ field, column }) => {
      const text = show(row[column.name], column, field.format);
      const kind = isNumeric(column) ? "number" : lengthClass(text);
      // A path may wrap after each slash.
      const content =
        field.copy && text
          ? [copyable(text)]
          : text
              .split(/(?<=\/)/)
              .flatMap((part) => [part, el("wbr")])
              .slice(0, -1);
      return el("td", { class: kind, "data-label": labelOf(field) }, markOf(field, row[column.name]), ...content);
    });
    return el("tr", {}, opener && el("td", { class: "opener" }, opener(row)), ...cells);
  });
  const region = {
    class: shown.length > 4 ? "table wide" : "table",
    role: "region",
    tabindex: "0",
    "aria-label": chart.title,
  };
  return el("div", region, el("table", {}, el("thead", {}, head), el("tbody", {}, ...body)));
}

/**
 * Headline figures, from the first row. An optional chart leaves out those that have no value.
 * @param {Chart} chart
 * @param {Row} row
 * @returns {HTMLElement}
 */
export function stats(chart, row) {
  const tiles = (chart.stats ?? [])
    .filter((field) => !chart.optional || row[field.column] !== null)
    .map((field) => {
      const text = show(row[field.column], columnOf(chart, field), field.format) || "–";
      const note = field.note && show(row[field.note], columnOf(chart, { column: field.note }));
      const figure = el(
        "dd",
        { class: text.length > 10 ? "figure wordy" : "figure" },
        markOf(field, row[field.column]),
        text,
      );
      return el("div", {}, el("dt", {}, labelOf(field)), figure, note && el("dd", {}, note));
    });
  return el("dl", { class: "stats" }, ...tiles);
}
