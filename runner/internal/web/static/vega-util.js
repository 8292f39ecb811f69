// What vega-interpreter imports from vega-util, taken from the copy inside Vega's own build.
export const { ascending, isString, DisallowedObjectProperties } = vega;
