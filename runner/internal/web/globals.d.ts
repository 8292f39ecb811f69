// Vega, Vega-Lite and Leaflet are loaded as plain scripts. Vega's typings leave out the names added here.
declare const vega: typeof import("vega") & {
  formatLocale(): { format(specifier: string): (value: number) => string };
  timeFormatLocale(): { timeFormat(specifier: string): (value: Date) => string };
};
declare const L: typeof import("leaflet");
declare const vegaLite: typeof import("vega-lite");
