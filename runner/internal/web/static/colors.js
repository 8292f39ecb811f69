// A value keeps its colour and its shape from one chart to the next.

export const palette = ["blue", "orange", "green", "purple", "sky", "red", "yellow", "grey"].map(
  (name) => `var(--${name})`,
);
export const shapes = [
  "circle",
  "square",
  "triangle-up",
  "diamond",
  "cross",
  "triangle-down",
  "triangle-right",
  "triangle-left",
];

/** @type {Map<string, Map<unknown, number>>} the place in the palette of each value of each column seen so far */
const seen = new Map();

/**
 * A new value takes the least used place. Two values that share one are parted only in a chart that holds both.
 * @param {string} column
 * @param {unknown[]} values the distinct values in one chart
 * @returns {number[]} their places in the palette
 */
export function placesOf(column, values) {
  const places = seen.get(column) ?? new Map();
  seen.set(column, places);
  /** @type {Map<unknown, number>} */
  const here = new Map();
  const uses = palette.map(() => ({ here: 0, ever: 0 }));
  for (const place of places.values()) uses[place].ever++;
  /** @type {(value: unknown, place: number) => void} */
  const take = (value, place) => {
    here.set(value, place);
    uses[place].here++;
  };
  for (const value of values) {
    const place = places.get(value);
    if (place !== undefined && uses[place].here === 0) take(value, place);
  }
  for (const value of values.filter((each) => !here.has(each))) {
    const place = uses.indexOf(uses.toSorted((a, b) => a.here - b.here || a.ever - b.ever)[0]);
    take(value, place);
    if (places.has(value)) continue;
    places.set(value, place);
    uses[place].ever++;
  }
  return values.map((value) => here.get(value) ?? 0);
}
