// What a reader has done on a page (searches, pagers, an open dialog) is kept with its entry in the browser's
// history, so that it outlasts Back, a reload and a new build.

/**
 * @param {string} key
 * @returns {any}
 */
export function recall(key) {
  return history.state?.[key];
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  history.replaceState({ ...history.state, [key]: value }, "");
}

/**
 * Adds an entry to the history, and has the page drawn for it.
 * @param {Record<string, unknown>} state
 * @param {string} [url]
 */
export function advance(state, url) {
  remember("scroll", scrollY);
  history.pushState(state, "", url);
  dispatchEvent(new PopStateEvent("popstate"));
}
