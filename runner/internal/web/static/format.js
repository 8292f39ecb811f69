/** @import {Column, Field} from "wqrun/types.js" */

const whole = new Intl.NumberFormat("en");
const fraction = new Intl.NumberFormat("en", { maximumSignificantDigits: 6 });

/**
 * @param {Column} column
 * @returns {boolean}
 */
export function isNumeric(column) {
  return /^(U?(TINY|SMALL|BIG|HUGE)?INT(EGER)?|FLOAT|DOUBLE|DECIMAL\(.*\))$/.test(column.type);
}

/**
 * @param {Column} column
 * @returns {boolean}
 */
export function isTemporal(column) {
  return /^(DATE|TIMESTAMP[A-Z_ ]*)$/.test(column.type);
}

/**
 * @param {number} number
 * @returns {string}
 */
export function count(number) {
  return whole.format(number);
}

/**
 * @param {number} value
 * @param {string} format a d3-format specifier
 * @returns {string} with more digits than the format asks for, where it would show something as nothing
 */
function formatted(value, format) {
  const write = (/** @type {string} */ specifier) => vega.formatLocale().format(specifier)(value);
  return value === 0 || /[1-9]/.test(write(format)) ? write(format) : write(format.endsWith("%") ? ".1~p" : ".2~g");
}

/**
 * A value as people read it. Years, ids and row numbers take no thousands separator.
 * @param {unknown} value
 * @param {Column} column
 * @param {string} [format] a d3-format specifier
 * @returns {string}
 */
export function show(value, column, format) {
  if (value === null || value === undefined) return "";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "number") {
    if (format) return formatted(value, format);
    if (/(^|_)(year|id|row|line)$/.test(column.name)) return String(value);
    if (value !== 0 && Math.abs(value) < 1e-6) return formatted(value, ".6~g");
    return Number.isInteger(value) || Math.abs(value) >= 1e6 ? whole.format(value) : fraction.format(value);
  }
  if (typeof value === "object") return JSON.stringify(value);
  const text = String(value);
  return isTemporal(column) ? text.replace("T", " ").replace(/\.\d+/, "") : text;
}

/**
 * @param {Field} field
 * @returns {string}
 */
export function labelOf(field) {
  return field.label ?? field.column.charAt(0).toUpperCase() + field.column.slice(1).replaceAll("_", " ");
}

/**
 * Reads a date with no zone as local time, so that it is drawn on the same day in every zone.
 * @param {string} text
 * @returns {Date}
 */
export function localDate(text) {
  return new Date(text.length === 10 ? `${text}T00:00:00` : text.replace(" ", "T").replace(/([+-]\d\d)$/, "$1:00"));
}

/**
 * @param {Date} date
 * @returns {string} the local day as YYYY-MM-DD
 */
export function isoDay(date) {
  return vega.timeFormatLocale().timeFormat("%Y-%m-%d")(date);
}
