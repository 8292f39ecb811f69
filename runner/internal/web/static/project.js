// The project's own page: its graph, and what the published build knows of each model.
import { get } from "wqrun/api.js";
import { card } from "wqrun/card.js";
import { el, errorBox, fill } from "wqrun/dom.js";
import { count, localDate } from "wqrun/format.js";
import { graph } from "wqrun/graph.js";
import { current, link } from "wqrun/state.js";
import { table } from "wqrun/table.js";

/** @import {Dashboard, Project, ProjectNode, Row} from "wqrun/types.js" */
/** @import {View} from "wqrun/page.js" */

/**
 * @param {string} title
 * @param {string[]} names
 * @param {Row[]} rows
 * @returns {HTMLElement | false}
 */
function listing(title, names, rows) {
  const columns = names.map((name) => ({ name, type: "VARCHAR" }));
  return rows.length > 0 && el("details", { open: true }, el("summary", {}, `${title} (${rows.length})`), table({ name: title, title, url: "", columns }, rows));
}

/**
 * @param {string} title
 * @param {string | null} sql
 * @param {boolean} isOpen
 * @returns {HTMLElement | false}
 */
function code(title, sql, isOpen) {
  return Boolean(sql) && el("details", { open: isOpen }, el("summary", {}, title), el("pre", { tabindex: "0" }, sql));
}

/**
 * @param {ProjectNode} node
 * @param {string[]} readers
 * @returns {HTMLElement}
 */
function facts(node, readers) {
  /** @param {string[]} ids */
  const links = (ids) => ids.length > 0 && el("span", { class: "links" }, ...ids.map((id) => link({ model: [id] }, id)));
  const run = [
    node.build_id !== null && `build ${node.build_id}`,
    node.built_at && localDate(node.built_at).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" }),
    node.seconds !== null && `${node.seconds.toFixed(2)} s`,
    node.row_count !== null && `${count(node.row_count)} rows`,
    node.is_stale && "out of date: run wqrun build",
  ];
  const entries = Object.entries({
    Kind: [node.kind, node.materialized].filter(Boolean).join(", "),
    File: node.path,
    "Last run": run.filter(Boolean).join(" · "),
    Reads: links(node.parents),
    "Read by": links(readers),
  });
  return el("dl", { class: "facts" }, ...entries.flatMap(([name, value]) => (value ? [el("dt", {}, name), el("dd", {}, value)] : [])));
}

/**
 * @param {Dashboard} dashboard
 * @param {Project} project
 * @param {ProjectNode} node
 * @param {string[]} readers
 * @returns {HTMLElement}
 */
function details(dashboard, project, node, readers) {
  const columns = project.columns.filter((column) => column.node_id === node.node_id);
  const tests = project.tests.filter((test) => test.parents.includes(node.node_id));
  const rows = card(dashboard, { name: node.node_id, title: "Rows", url: `api/models/${encodeURIComponent(node.node_id)}`, columns });
  const browse = el("details", {}, el("summary", {}, "Browse the rows"), rows.element);
  browse.addEventListener("toggle", () => rows.load(new URLSearchParams()), { once: true });
  return el(
    "div",
    {},
    el("h3", { tabindex: "-1" }, node.node_id),
    node.description && el("p", { class: "description" }, node.description),
    facts(node, readers),
    node.kind !== "source" && columns.length > 0 && browse,
    listing("Columns", ["name", "type", "description"], columns),
    listing("Tests", ["test", "status", "message"], tests.map((test) => ({ ...test, test: test.test_id }))),
    code("SQL", node.source_sql, true),
    node.compiled_sql?.trim() !== node.source_sql?.trim() && code("SQL as it ran", node.compiled_sql, false),
  );
}

/**
 * @param {Project} project
 * @returns {HTMLElement}
 */
function outline(project) {
  const kinds = [...Map.groupBy(project.nodes, (node) => node.kind)].map(([kind, nodes]) => `${count(nodes.length)} ${kind}${nodes.length === 1 ? "" : "s"}`);
  const warnings = project.tests.filter((test) => test.status !== "pass");
  return el(
    "div",
    {},
    el("h3", {}, "This build"),
    el("p", {}, `${kinds.join(", ")}. Tests passed: ${count(project.tests.length - warnings.length)}.`),
    el("p", { class: "description" }, "Choose a model in the graph to see its columns, tests, SQL and rows."),
    listing("Warnings", ["test", "message"], warnings.map((test) => ({ ...test, test: test.test_id }))),
  );
}

/**
 * @param {Dashboard} dashboard
 * @returns {View}
 */
export function projectPage(dashboard) {
  const element = el("div", { class: "project" });
  const panel = el("section", { class: "card", "data-model": "" });
  const ready = get("api/project").then((/** @type {Project} */ project) => {
    const drawn = graph(project.nodes);
    const about = el("p", { class: "description" }, "Data flows downward: each model reads those joined to it from above. Choose one to see all its links.");
    fill(element, el("h2", { class: "unseen" }, "Project"), el("section", { class: "card" }, el("h3", {}, "Dependencies"), about, drawn.element), panel);
    return { project, drawn };
  });
  return {
    element,
    async load() {
      try {
        const { project, drawn } = await ready;
        const node = project.nodes.find((each) => each.node_id === current().get("model"));
        drawn.select(node?.node_id ?? "");
        panel.dataset.model = node?.node_id ?? "";
        fill(panel, node ? details(dashboard, project, node, drawn.children.get(node.node_id) ?? []) : outline(project));
        if (node) panel.querySelector("h3")?.focus();
      } catch (error) {
        fill(element, errorBox(error));
      }
    },
  };
}
