import { canGet } from "wqrun/api.js";
import { el } from "wqrun/dom.js";
import { count } from "wqrun/format.js";

/** @import {Chart, Result} from "wqrun/types.js" */

/**
 * Says which part of a result is shown, and moves to the others.
 * @param {Chart} chart
 * @param {(offset: number) => void} go
 * @returns {{element: HTMLElement, update: (result: Result) => void}}
 */
export function pager(chart, go) {
  const back = el("button", { type: "button", "aria-label": `Previous page of ${chart.title}` }, "‹");
  const next = el("button", { type: "button", "aria-label": `Next page of ${chart.title}` }, "›");
  const status = el("span", { role: "status" });
  return {
    element: el("div", { class: "pager" }, back, next, status),
    update({ offset, limit, total, rows, paged_by: pagedBy, is_cut: isCut }) {
      const end = Math.min(offset + limit, total);
      const isPaged = offset > 0 || end < total;
      const counted = chart.counts ?? (pagedBy ? `values of ${pagedBy}` : "rows");
      const notes = [];
      if (isPaged) notes.push(`${count(offset + 1)}–${count(end)} of ${count(total)} ${counted}.`);
      else if (!chart.spec && !chart.map && total > 1) notes.push(`${count(total)} ${counted}.`);
      if (end < total && !canGet(chart.url, end)) notes.push("The rest are not in this report.");
      if (isCut) notes.push(`Only the first ${count(rows.length)} rows are drawn: narrow the filters.`);
      status.textContent = notes.join(" ");

      for (const [button, target, isOpen] of /** @type {const} */ ([
        [back, Math.max(0, offset - limit), offset > 0],
        [next, end, end < total && canGet(chart.url, end)],
      ])) {
        button.hidden = !isPaged;
        // Not `disabled`, which would take the keyboard's focus away on the last page.
        button.ariaDisabled = String(!isOpen);
        button.onclick = isOpen ? () => go(target) : null;
      }
    },
  };
}
