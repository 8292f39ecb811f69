// The project's own page: a search of its models, and what the published build knows of each.
import { get } from "wqrun/api.js";
import { card } from "wqrun/card.js";
import { debounced, el, errorBox, fill } from "wqrun/dom.js";
import { count, localDate } from "wqrun/format.js";
import { neighbourhood, nodeLink } from "wqrun/graph.js";
import { recall, remember } from "wqrun/history.js";
import { current } from "wqrun/state.js";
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
  return (
    rows.length > 0 &&
    el(
      "details",
      { open: true },
      el("summary", {}, `${title} (${rows.length})`),
      table({ name: title, title, url: "", columns }, rows),
    )
  );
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
 * @returns {HTMLElement}
 */
function facts(node) {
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
  });
  return el(
    "dl",
    { class: "facts" },
    ...entries.flatMap(([name, value]) => (value ? [el("dt", {}, name), el("dd", {}, value)] : [])),
  );
}

/**
 * @param {Dashboard} dashboard
 * @param {Project} project
 * @param {ProjectNode} node
 * @returns {HTMLElement}
 */
function details(dashboard, project, node) {
  const columns = project.columns.filter((column) => column.node_id === node.node_id);
  const tests = project.tests.filter((test) => test.parents.includes(node.node_id));
  const rows = card(dashboard, {
    name: node.node_id,
    title: "Rows",
    url: `api/models/${encodeURIComponent(node.node_id)}`,
    columns,
  });
  const browse = el("details", {}, el("summary", {}, "Browse the rows"), rows.element);
  browse.addEventListener("toggle", () => rows.load(new URLSearchParams()), { once: true });
  return el(
    "div",
    {},
    el("h3", { tabindex: "-1" }, node.node_id),
    node.description && el("p", { class: "description" }, node.description),
    neighbourhood(project.nodes, node),
    facts(node),
    node.kind !== "source" && columns.length > 0 && browse,
    listing("Columns", ["name", "type", "description"], columns),
    listing(
      "Tests",
      ["test", "status", "message"],
      tests.map((test) => ({ ...test, test: test.test_id })),
    ),
    code("SQL", node.source_sql, true),
    node.compiled_sql?.trim() !== node.source_sql?.trim() && code("SQL as it ran", node.compiled_sql, false),
  );
}

/** @type {(number: number, noun: string) => string} */
const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

/**
 * @param {Dashboard} dashboard
 * @param {Project} project
 * @returns {HTMLElement}
 */
function outline(dashboard, project) {
  const kinds = [...Map.groupBy(project.nodes, (node) => node.kind)].map(([kind, nodes]) =>
    counted(nodes.length, kind),
  );
  const warnings = project.tests.filter((test) => test.status !== "pass");
  const stale = project.nodes.filter((node) => node.is_stale);
  const untested = Math.max(0, (dashboard.tests ?? 0) - project.tests.length);
  const behind = `${count(stale.length)} out of date, and ${counted(untested, "test")} not run.`;
  return el(
    "div",
    {},
    el("h3", {}, "This build"),
    el("p", {}, `${kinds.join(", ")}. Tests passed: ${count(project.tests.length - warnings.length)}.`),
    stale.length + untested > 0 && el("p", { class: "notice" }, `The last build was partial: ${behind} Run wqrun build.`),
    stale.length > 0 && el("div", { class: "nodes" }, ...stale.map(nodeLink)),
    el(
      "p",
      { class: "description" },
      "Choose a model to see what it reads and what reads it, and its columns, tests, SQL and rows.",
    ),
    listing(
      "Warnings",
      ["test", "message"],
      warnings.map((test) => ({ ...test, test: test.test_id })),
    ),
  );
}

/**
 * The project's nodes by folder, narrowed to those whose name, description or columns hold every word searched for.
 * @param {Project} project
 * @returns {HTMLElement}
 */
function index(project) {
  const columns = Map.groupBy(project.columns, (column) => column.node_id);
  /** @type {(node: ProjectNode) => string} */
  const textOf = (node) =>
    [node.node_id, node.description, ...(columns.get(node.node_id) ?? []).map(({ name }) => name)].join(" ");
  const list = el("div", { class: "index" });
  const input = debounced(() => {
    remember("card:project", { search: search.value });
    draw();
  });
  const search = el("input", {
    type: "search",
    placeholder: "Search names, descriptions and columns",
    "aria-label": "Search the project",
    input,
  });
  search.value = recall("card:project")?.search ?? "";
  function draw() {
    const words = search.value.toLowerCase().split(/\s+/);
    const found = project.nodes.filter((node) => words.every((word) => textOf(node).toLowerCase().includes(word)));
    const folders = Map.groupBy(found, (node) =>
      node.kind === "source" ? "sources" : (node.path ?? "").replace(/\/?[^/]*$/, ""),
    );
    const groups = [...folders]
      .sort(([a], [b]) => a.localeCompare(b))
      .flatMap(([folder, nodes]) => {
        return [el("h4", {}, folder), el("div", { class: "nodes" }, ...nodes.map(nodeLink))];
      });
    fill(list, ...groups, found.length === 0 && el("p", { class: "empty" }, "Nothing matches the search."));
  }
  draw();
  return el("section", { class: "card" }, search, list);
}

/**
 * @param {Dashboard} dashboard
 * @returns {View}
 */
export function projectPage(dashboard) {
  const element = el("div", { class: "project" });
  const panel = el("section", { class: "card", "data-model": "" });
  const ready = get("api/project").then((/** @type {Project} */ project) => {
    fill(element, el("h2", { class: "unseen" }, "Project"), index(project), panel);
    return project;
  });
  return {
    element,
    async load() {
      try {
        const project = await ready;
        const node = project.nodes.find((each) => each.node_id === current().get("model"));
        panel.dataset.model = node?.node_id ?? "";
        fill(panel, node ? details(dashboard, project, node) : outline(dashboard, project));
        if (node) panel.querySelector("h3")?.focus();
      } catch (error) {
        fill(element, errorBox(error));
      }
    },
  };
}
