// A card is one declared chart, table or row of figures, with its paging, search and download.
import { get, report, urlOf } from "wqrun/api.js";
import { debounced, el, errorBox, fill, onResize } from "wqrun/dom.js";
import { isoDay, isTemporal } from "wqrun/format.js";
import { pager } from "wqrun/pager.js";
import { drawPlot } from "wqrun/plot.js";
import { changed, inWords, link, navigate } from "wqrun/state.js";
import { stats, table } from "wqrun/table.js";

/** @import {Chart, Dashboard, Result, Row} from "wqrun/types.js" */
/** @import {Changes} from "wqrun/state.js" */
/** @typedef {{element: HTMLElement, load: (filters: URLSearchParams) => Promise<void>}} Card */

/**
 * The filter values that a click on a row sets.
 * @param {Chart} chart
 * @param {Row} row
 * @returns {Changes | undefined} nothing if the row lacks them all
 */
function changesFor(chart, row) {
  const entries = Object.entries(chart.click?.set ?? {}).flatMap(([filter, name]) => {
    const value = row[name];
    if (value === null || value === undefined) return [];
    const isDate = chart.columns.some((column) => column.name === name && isTemporal(column));
    const text = !isDate ? String(value) : typeof value === "string" ? value.slice(0, 10) : isoDay(new Date(value));
    return [[filter, [text]]];
  });
  return entries.length ? Object.fromEntries(entries) : undefined;
}

/**
 * Shows the rows behind a mark, over the page.
 * @param {Dashboard} dashboard
 * @param {Chart} chart
 * @param {Changes} changes
 */
function showDetails(dashboard, chart, changes) {
  const query = changed(changes);
  const details = card(dashboard, { ...chart, description: inWords(dashboard.filters, query) });
  const close = el("button", { type: "button", class: "close", "aria-label": "Close", click: () => dialog.close() }, "×");
  const dialog = el("dialog", { "aria-label": chart.title, closedby: "any", close: () => dialog.remove() }, close, details.element);
  document.body.append(dialog);
  dialog.showModal();
  details.load(query);
}

/**
 * What a mark or a row leads to, by pointer (open) and by keyboard (opener).
 * @param {Dashboard} dashboard
 * @param {Chart} chart
 * @returns {{open?: (row: Row) => void, opener?: (row: Row) => Node | undefined}}
 */
function leads(dashboard, chart) {
  const page = chart.click?.page;
  const target = dashboard.charts.find((other) => other.name === chart.click?.chart);
  if (report || !(page || target)) return {};
  /** @param {Row} row */
  const open = (row) => {
    const changes = changesFor(chart, row);
    if (changes && target) showDetails(dashboard, target, changes);
    else if (changes && page) navigate({ ...changes, page: [page] });
  };
  /** @param {Row} row */
  const opener = (row) => {
    const changes = changesFor(chart, row);
    if (!changes) return undefined;
    return page ? link({ ...changes, page: [page] }, "Open") : el("button", { type: "button", class: "quiet", click: () => open(row) }, "Details");
  };
  return { open, opener };
}

/**
 * @param {Dashboard} dashboard
 * @param {Chart} chart
 * @returns {Card}
 */
export function card(dashboard, chart) {
  const { open, opener } = leads(dashboard, chart);
  const isTable = !chart.spec && !chart.stats;
  let filters = new URLSearchParams();
  let sort = "";
  let showsPlot = Boolean(chart.spec);
  let latest = 0;
  /** @type {Result | undefined} */
  let result;

  const body = el("div", { class: "body" });
  const unfiltered = el("p", { class: "unfiltered" });
  const pages = pager(chart, fetchPage);
  const search = el("input", { type: "search", placeholder: "Search", "aria-label": `Search ${chart.title}`, input: debounced(() => fetchPage(0)) });
  const toggle = el("button", { type: "button", class: "quiet", click: toggleTable }, "Table");
  const download = el("a", { download: true, "aria-label": `Download ${chart.title} as CSV` }, "CSV");
  const tools = el("div", { class: "tools" }, isTable && !report && search, chart.spec && toggle, !report && download);
  const element = el(
    "section",
    { class: `card ${chart.stats ? "bare" : ""} ${chart.width ?? (chart.spec ? "half" : "full")}`, "data-chart": chart.name, "aria-label": chart.title },
    !chart.stats && el("header", {}, el("h3", {}, chart.title), tools),
    chart.description && el("p", { class: "description" }, chart.description),
    chart.is_stale && el("p", { class: "notice" }, "Out of date: the last build did not include this model."),
    unfiltered,
    body,
    !chart.stats && pages.element,
  );
  onResize(body, () => showsPlot && draw());

  function toggleTable() {
    showsPlot = !showsPlot;
    toggle.textContent = showsPlot ? "Table" : "Chart";
    draw();
  }

  /** @param {string} column */
  async function sortBy(column) {
    sort = column;
    await fetchPage(0);
    body.querySelector("[aria-sort]")?.querySelector("button")?.focus();
  }

  /** @returns {string} */
  function whyEmpty() {
    const reason = chart.empty ?? "There are no rows.";
    if (search.value) return "Nothing matches the search.";
    return filters.size ? `${reason.replace(/\.$/, "")}, with these filters.` : reason;
  }

  async function draw() {
    if (!result) return;
    // Holding the height keeps the page from jumping while a plot is replaced.
    body.style.minHeight = `${body.offsetHeight}px`;
    try {
      if (result.rows.length === 0) fill(body, el("p", { class: "empty" }, whyEmpty()));
      else if (chart.stats) fill(body, stats(chart, result.rows[0]));
      else if (showsPlot) await drawPlot(body, chart, result.rows, open);
      else fill(body, table(chart, result.rows, { sort, opener, onSort: isTable && !report ? sortBy : undefined }));
    } catch (error) {
      fill(body, errorBox(`This can't be drawn, so check its declaration. ${error}`));
    }
    body.style.minHeight = "";
  }

  /** @param {number} offset */
  async function fetchPage(offset) {
    const turn = ++latest;
    const query = new URLSearchParams(filters);
    if (search.value) query.set("search", search.value);
    if (sort) query.set("sort", sort);
    download.href = urlOf(chart.url, new URLSearchParams([...query, ["format", "csv"]]));
    if (offset) query.set("offset", String(offset));
    element.ariaBusy = "true";
    const answer = await get(chart.url, query).catch((error) => error);
    if (turn !== latest) return;
    result = answer instanceof Error ? undefined : answer;
    pages.element.hidden = !result;
    if (result) pages.update(result);
    else fill(body, errorBox(answer));
    await draw();
    if (turn === latest) element.ariaBusy = "false";
  }

  return {
    element,
    load(all) {
      const applies = (/** @type {string} */ name) => Object.hasOwn(chart.filters ?? {}, name);
      filters = new URLSearchParams([...all].filter(([name, value]) => value && applies(name)));
      const ignored = dashboard.filters.filter((filter) => all.get(filter.name) && !applies(filter.name));
      const names = new Set(ignored.map((filter) => (filter.type === "choice" ? filter.label.toLowerCase() : "date")));
      unfiltered.textContent = names.size ? `Not filtered by ${[...names].join(" or ")}.` : "";
      return fetchPage(0);
    },
  };
}
