// The frame around every page: title, tabs and filters, and the watch for a new build.
import { get, report } from "wqrun/api.js";
import { el, errorBox, fill } from "wqrun/dom.js";
import { filterBar } from "wqrun/filters.js";
import { localDate } from "wqrun/format.js";
import { chartPage, chartsOf } from "wqrun/page.js";
import { projectPage } from "wqrun/project.js";
import { current, inWords, link } from "wqrun/state.js";

/** @import {Dashboard, Page} from "wqrun/types.js" */
/** @import {View} from "wqrun/page.js" */

const pollMilliseconds = 2000;
const root = el("div");
const offline = el("p", { class: "notice", role: "status", hidden: true }, "The server is not answering, so this page may be out of date.");

/**
 * Draws the frame.
 * @param {Dashboard} dashboard
 * @returns {() => Promise<void>} draws the page that the URL names
 */
function frame(dashboard) {
  const { build } = dashboard;
  const name = build.project_name.charAt(0).toUpperCase() + build.project_name.slice(1).replaceAll("_", " ");
  const builtAt = localDate(build.finished_at).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
  /** @type {Page[]} */
  const pages = [...dashboard.pages, { name: "project", title: "Project" }];
  const tabs = el("nav", { "aria-label": "Pages" });
  const filters = report ? undefined : filterBar(dashboard.filters);
  const fixedFilters = inWords(dashboard.filters, current());
  const content = el("div");
  const main = el(
    "main",
    {},
    offline,
    build.is_demo && el("p", { class: "notice" }, "Synthetic demo data: nothing here was measured."),
    dashboard.left_out && el("p", { class: "notice" }, `The last build was partial, so ${dashboard.left_out.length} of the charts can't be shown. Run wqrun build.`),
    filters ? filters.element : fixedFilters && el("p", { class: "notice" }, fixedFilters),
    content,
  );
  const stamp = el("p", { class: "build" }, `Build ${build.build_id} · ${builtAt}`);
  fill(root, el("header", { class: "masthead" }, el("div", {}, el("h1", {}, name), !report && tabs, stamp)), main);

  /** @type {View | undefined} */
  let view;
  let shown = "";
  return async () => {
    const page = pages.find((each) => each.name === current().get("page")) ?? pages[0];
    const charts = chartsOf(dashboard, page);
    document.querySelector("dialog")?.close();
    const hadFocus = tabs.contains(document.activeElement);
    fill(tabs, ...pages.map((each) => {
      const tab = link({ page: each === pages[0] ? [] : [each.name], model: [] }, each.title);
      if (each === page) tab.ariaCurrent = "page";
      return tab;
    }));
    if (hadFocus) tabs.querySelectorAll("a")[pages.indexOf(page)].focus();
    document.title = `${page.title} · ${name}`;
    filters?.update(new Set(charts.flatMap((chart) => Object.keys(chart.filters ?? {}))), page.needs);

    const key = [page.name, ...charts.map((chart) => chart.name)].join();
    if (!view || key !== shown) {
      if (view) scrollTo(0, 0);
      view = page.name === "project" ? projectPage(dashboard) : chartPage(dashboard, page);
      shown = key;
      fill(content, view.element);
    }
    main.ariaBusy = "true";
    await view.load();
    main.ariaBusy = "false";
  };
}

/** @returns {Promise<boolean>} whether there was a build to show */
async function start() {
  // Holding the height keeps the reader's place while a new build is drawn.
  root.style.minHeight = `${root.offsetHeight}px`;
  try {
    const drawPage = frame(await get("api/dashboard"));
    window.onpopstate = drawPage;
    await drawPage();
    return true;
  } catch (error) {
    fill(root, el("main", { class: "waiting" }, el("h1", {}, "Nothing to show yet"), errorBox(error), el("p", {}, "This page keeps trying by itself.")));
    return false;
  } finally {
    root.style.minHeight = "";
  }
}

/** Draws the dashboard, and again whenever the published file changes. Asking does not open the file. */
async function watch() {
  /** @type {string | undefined} */
  let drawn;
  for (;;) {
    /** @type {{version: string} | undefined} */
    const answer = drawn !== undefined && document.hidden ? { version: drawn } : await get("api/version").catch(() => undefined);
    offline.hidden = answer !== undefined;
    if (answer && answer.version !== drawn) drawn = (await start()) || answer.version === "" ? answer.version : undefined;
    await new Promise((resolve) => setTimeout(resolve, pollMilliseconds));
  }
}

document.body.prepend(root);
if (report) start();
else watch();
