// The form with which a reader answers one row of a chart.
import { answerTo, setAnswer } from "wqrun/answers.js";
import { debounced, el, errorBox, fill } from "wqrun/dom.js";
import { isoDay, labelOf } from "wqrun/format.js";
import { recall, remember } from "wqrun/history.js";
import { describe } from "wqrun/table.js";

/** @import {Action, Chart, Dashboard, Input, Row} from "wqrun/types.js" */

/** @type {(input: Input) => string} */
const storageKey = (input) => `wqrun/answer/${input.column}`;

/** @type {(action: Action, row: Row) => boolean} */
const isOffered = ({ when = {} }, row) =>
  Object.entries(when).every(([name, values]) => values.includes(String(row[name])));

/**
 * @param {Input} input
 * @param {string} value
 * @returns {HTMLElement}
 */
function field(input, value) {
  // A browser's own number box would read 1,5 as 15 in some languages.
  const rule = input.number
    ? {
        pattern: "\\s*-?(\\d+\\.?\\d*|\\.\\d+)([eE][\\-+]?\\d+)?\\s*",
        title: "A number with a decimal point, such as 0.25",
      }
    : { pattern: ".*\\S.*" };
  return el(
    "label",
    {},
    labelOf(input),
    el("input", { name: input.column, required: true, autocomplete: "off", value, ...rule }),
  );
}

/**
 * @param {Dashboard} dashboard
 * @param {Chart} chart
 * @param {Row} row
 * @param {() => void} done
 * @returns {HTMLElement}
 */
export function form(dashboard, chart, row, done) {
  const { actions: all = [], ask = [], today } = chart.form ?? {};
  const actions = all.filter((action) => isOffered(action, row));
  const earlier = answerTo(dashboard, chart, row);
  /** @type {{action?: string, cells: Record<string, string>}} */
  const draft = recall("draft") ?? { action: earlier?.action, cells: { ...earlier?.cells } };
  const chosen = () => actions.find((action) => action.label === draft.action);
  const inputs = () => [...(chosen()?.ask ?? []), ...ask];
  const fields = el("div", { class: "fields" });

  function drawFields() {
    fill(
      fields,
      ...inputs().map((input) => {
        const suggested = input.remember
          ? localStorage.getItem(storageKey(input))
          : input.number
            ? row[input.column]
            : "";
        return field(input, draft.cells[input.column] ?? String(suggested ?? ""));
      }),
    );
  }

  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    const typed = new FormData(element);
    const cells = Object.fromEntries((chart.seed_columns ?? []).map((column) => [column, String(row[column] ?? "")]));
    Object.assign(cells, chosen()?.set, today && { [today]: isoDay(new Date()) });
    try {
      for (const input of inputs()) {
        cells[input.column] = String(typed.get(input.column)).trim();
        if (input.remember) localStorage.setItem(storageKey(input), cells[input.column]);
      }
      setAnswer(dashboard, chart, row, { action: draft.action ?? "", cells });
      done();
    } catch (error) {
      element.append(errorBox(`The browser could not keep this decision: ${error}`));
    }
  }

  const keepDraft = debounced(() => element.isConnected && remember("draft", draft));
  /** @param {{target: HTMLInputElement}} event */
  function noteInput({ target }) {
    if (target.type === "radio") {
      draft.action = target.value;
      drawFields();
    } else {
      draft.cells[target.name] = target.value;
    }
    keepDraft();
  }

  function takeBack() {
    setAnswer(dashboard, chart, row);
    done();
  }

  const choices = actions.map(({ label }) => {
    const radio = el("input", {
      type: "radio",
      name: "-action",
      value: label,
      required: true,
      checked: label === draft.action,
    });
    return el("label", {}, radio, label);
  });
  const element = el(
    "form",
    { class: "form", submit, input: noteInput },
    describe(chart, row),
    el(
      "div",
      {},
      el("fieldset", {}, el("legend", {}, "Decision"), ...choices),
      fields,
      el("button", { class: "primary" }, "Add decision"),
      earlier && el("button", { type: "button", class: "quiet", click: takeBack }, "Take it back"),
    ),
  );
  drawFields();
  return element;
}
