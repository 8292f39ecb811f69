/** @typedef {Node | string | false | null | undefined} Child */

/**
 * Makes an element. Strings become text nodes, so data can never become markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | boolean | undefined | ((event: any) => void)>} [attributes]
 *   a function listens to the event of that name
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (typeof value === "string") element.setAttribute(name, value);
    else if (value) element.setAttribute(name, "");
  }
  fill(element, ...children);
  return element;
}

/**
 * Replaces an element's children, passing over those that are absent.
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/**
 * @param {unknown} error
 * @returns {HTMLElement}
 */
export function errorBox(error) {
  return el("p", { class: "error", role: "alert" }, error instanceof Error ? error.message : String(error));
}

/**
 * @param {string} color
 * @returns {HTMLElement} a dot of this colour
 */
export function swatch(color) {
  const dot = el("span", { class: "swatch" });
  dot.style.background = color;
  return dot;
}

/**
 * Delays an action until calls to it have paused.
 * @param {() => void} action
 * @returns {() => void}
 */
export function debounced(action) {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, 200);
  };
}

/**
 * Calls back whenever an element that is on the page takes a new width.
 * @param {HTMLElement} element
 * @param {() => void} action
 */
export function onResize(element, action) {
  let width = 0;
  const later = debounced(action);
  new ResizeObserver(() => {
    if (!element.clientWidth) return;
    if (width && width !== element.clientWidth) later();
    width = element.clientWidth;
  }).observe(element);
}
