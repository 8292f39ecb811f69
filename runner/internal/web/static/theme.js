// Colours are CSS variables, so a drawn chart follows light, dark and print without being drawn again.
import { palette } from "wqrun/colors.js";

export const legendLabelLimit = 220;

/** How a time axis labels each kind of tick. Every label names its day, since it may be the only one. */
export const timeLabels = {
  year: "%Y",
  quarter: "%b %Y",
  month: "%b %Y",
  week: "%-d %b %Y",
  date: "%-d %b %Y",
  day: "%-d %b %Y",
  hours: "%-d %b %Y %H:%M",
  minutes: "%-d %b %Y %H:%M",
  seconds: "%-d %b %Y %H:%M:%S",
  milliseconds: "%-d %b %Y %H:%M:%S",
};

const text = {
  labelColor: "var(--muted)",
  titleColor: "var(--muted)",
  labelFontSize: 11,
  titleFontSize: 12,
  titleFontWeight: 500,
};

/**
 * Vega-Lite's defaults for a chart of this width. A spec's own config overrides them.
 * @param {number} width
 * @returns {Record<string, any>}
 */
export function theme(width) {
  return {
    background: "transparent",
    font: getComputedStyle(document.body).fontFamily,
    padding: 4,
    view: { stroke: null, continuousHeight: 200, step: 20 },
    mark: { color: "var(--blue)", tooltip: true },
    text: { color: "var(--ink)" },
    rule: { color: "var(--muted)" },
    arc: { stroke: "var(--card)" },
    range: { category: palette, heatmap: { scheme: "viridis" }, ramp: { scheme: "viridis" } },
    title: { color: "var(--ink)", subtitleColor: "var(--muted)" },
    header: text,
    axis: {
      ...text,
      gridColor: "var(--grid)",
      domainColor: "var(--line)",
      tickColor: "var(--line)",
      titlePadding: 8,
      labelLimit: Math.min(220, width * 0.45),
    },
    axisX: { labelOverlap: true, labelSeparation: 8, titleLimit: width * 0.8 },
    axisXQuantitative: { tickCount: Math.ceil(width / 110) },
    axisYQuantitative: { tickCount: 5, domain: false, ticks: false, labelPadding: 6 },
    axisYDiscrete: { domain: false, ticks: false, labelPadding: 6, labelColor: "var(--ink)" },
    axisTemporal: { grid: false, tickCount: Math.ceil(width / 90) },
    legend: {
      ...text,
      orient: "bottom",
      direction: "horizontal",
      labelLimit: legendLabelLimit,
      symbolSize: 90,
      offset: 10,
      layout: { bottom: { direction: "vertical", frame: "bounds", margin: 4 } },
    },
  };
}
