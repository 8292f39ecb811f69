import { card } from "wqrun/card.js";
import { el } from "wqrun/dom.js";
import { current, valuesOf } from "wqrun/state.js";

/** @import {Chart, Dashboard, Page} from "wqrun/types.js" */
/** @typedef {{element: HTMLElement, load: () => Promise<unknown>}} View */

/**
 * A page that needs one value of a filter shows its picker until it has one.
 * @param {Dashboard} dashboard
 * @param {Page} page
 * @returns {Chart[]}
 */
export function chartsOf(dashboard, page) {
  const isPicking = page.needs !== undefined && valuesOf(page.needs).length !== 1;
  return dashboard.charts.filter((chart) => (isPicking ? chart.name === page.picker : chart.page === page.name));
}

/**
 * @param {Dashboard} dashboard
 * @param {Page} page
 * @returns {View}
 */
export function chartPage(dashboard, page) {
  const charts = chartsOf(dashboard, page);
  const cards = charts.map((chart) => card(dashboard, chart));
  const title = el("h2", { class: page.needs ? "subject" : "unseen" }, page.title);
  const children = charts.flatMap(({ section }, index) => {
    const opensSection = section && section !== charts[index - 1]?.section;
    return [opensSection && el("h2", {}, section), cards[index].element];
  });
  return {
    element: el("div", { class: "cards" }, title, page.description && el("p", { class: "description" }, page.description), ...children),
    load() {
      const subjects = page.needs ? valuesOf(page.needs) : [];
      title.textContent = subjects.length === 1 ? subjects[0] : page.title;
      return Promise.all(cards.map((each) => each.load(current())));
    },
  };
}
