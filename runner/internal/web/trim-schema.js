// Cuts Vega-Lite's schema, on standard input, down to what chart/grammar.go reads, with one form for each keyword.
import { readFileSync } from "node:fs";

/** @type {(schemas: Record<string, any> | undefined) => Record<string, any> | undefined} */
const trimEach = (schemas) =>
  schemas && Object.fromEntries(Object.entries(schemas).map(([name, each]) => [name, trim(each)]));

/**
 * @param {Record<string, any>} schema
 * @returns {Record<string, any>}
 */
function trim(schema) {
  const { items, additionalProperties: others } = schema;
  return {
    $ref: schema.$ref && decodeURIComponent(schema.$ref.replace("#/definitions/", "")),
    definitions: trimEach(schema.definitions),
    anyOf: schema.anyOf?.map(trim),
    type: schema.type && [schema.type].flat(),
    enum: "const" in schema ? [schema.const] : schema.enum,
    properties: trimEach(schema.properties),
    additionalProperties: typeof others === "object" ? trim(others) : undefined,
    closed: others === false || undefined,
    required: schema.required,
    items: items && trim(Array.isArray(items) ? { anyOf: items } : items),
  };
}

console.log(JSON.stringify(trim(JSON.parse(readFileSync(0, "utf8")))));
