// Where answers come from: the server, or in a report the file itself.

const stored = document.getElementById("report")?.textContent;

/** @type {{query: string, answers: Record<string, unknown>} | undefined} */
export const report = stored ? JSON.parse(stored) : undefined;

/**
 * @param {string} path
 * @param {URLSearchParams} query
 * @returns {string}
 */
export function urlOf(path, query) {
  return query.size ? `${path}?${query}` : path;
}

/**
 * A report's filters are fixed, so its answers differ by offset alone.
 * @param {string} path
 * @param {number} offset
 * @returns {unknown}
 */
function storedAnswer(path, offset) {
  return report?.answers[`${path}#${offset}`];
}

/**
 * @param {string} path
 * @param {number} offset
 * @returns {boolean} whether the page that starts at offset can be had
 */
export function canGet(path, offset) {
  return !report || storedAnswer(path, offset) !== undefined;
}

/**
 * @param {string} path
 * @param {URLSearchParams} [query]
 * @returns {Promise<any>}
 */
export async function get(path, query = new URLSearchParams()) {
  if (report) return storedAnswer(path, Number(query.get("offset")));
  const response = await fetch(urlOf(path, query)).catch(() => {
    throw new Error("The server did not answer. Is wqrun serve still running?");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}
