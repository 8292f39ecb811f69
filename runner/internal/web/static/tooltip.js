import { el, fill } from "wqrun/dom.js";

const box = el("dl", { class: "tooltip", role: "tooltip", hidden: true });

export function hideTooltip() {
  box.hidden = true;
}

/**
 * Shows a mark's values beside the pointer, as text. Values that are absent are left out.
 * @param {MouseEvent} event
 * @param {unknown} value
 */
export function showTooltip(event, value) {
  if (value === null || value === undefined || value === "") return hideTooltip();
  const entries = typeof value === "object" ? Object.entries(value) : [["", value]];
  const present = entries.filter(([, shown]) => !["null", "undefined", ""].includes(String(shown)));
  fill(box, ...present.flatMap(([name, shown]) => [el("dt", {}, String(name)), el("dd", {}, String(shown))]));
  (document.querySelector("dialog[open]") ?? document.body).append(box);
  box.hidden = false;
  const gap = 14;
  const left =
    event.clientX + gap + box.offsetWidth < innerWidth ? event.clientX + gap : event.clientX - gap - box.offsetWidth;
  const top =
    event.clientY + gap + box.offsetHeight < innerHeight ? event.clientY + gap : event.clientY - gap - box.offsetHeight;
  box.style.left = `${Math.max(0, left)}px`;
  box.style.top = `${Math.max(0, top)}px`;
}

addEventListener("scroll", hideTooltip, { passive: true });
