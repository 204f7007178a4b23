// Expands the short calls in the site's Markdown into real tags, each holding its own answer.
//
//   {{pw.trick|trick=Fireball}}               a widget
//   {{pw.trick|trick=Fireball|value=damage}}  one figure in running text
//   {{pw.trick|trick=Fireball|source=yes}}    a widget, then the tag that embeds it

import { Stop } from "../lib/shell.mjs";
import { escapeHtml, withScrollingTables } from "./html.mjs";

/** @typedef {ReturnType<typeof import("../build/editions.mjs").fullWasm>} Wasm */
/** @typedef {(calculator: string) => Wasm} WasmFor */

export const CALL = /\{\{(\w+\.\w+(?:\s*\|[^{}]*)?)\}\}/g;

/** @param {string} call What stands between the braces. @param {WasmFor} wasmFor */
export function expandCall(call, wasmFor) {
  const [calculator = "", ...parameters] = call.split("|").map((part) => part.trim());
  const pairs = parameters.map((parameter) => parameter.split(/\s*=\s*/));
  const { source, ...attributes } = Object.fromEntries(
    pairs.map(([name = "", value]) => [name.replace(/[._]/g, "-"), value]),
  );
  try {
    const all = { calculator, ...attributes };
    const html = tag(all, wasmFor(calculator));
    return source ? html + sourceListing(all, wasmFor(calculator)) : html;
  } catch (error) {
    throw new Stop(`In {{${call}}}: ${/** @type {Error} */ (error).message}`);
  }
}

/** @param {Record<string, string | undefined>} attributes @param {string} [separator] */
const written = (attributes, separator = " ") =>
  Object.entries(attributes)
    .map(([name, value]) => `data-${name}="${escapeHtml(value)}"`)
    .join(separator);

/** @param {Record<string, string>} attributes @param {Wasm} wasm */
export function tag(attributes, wasm) {
  const element = attributes.value ? "span" : "div";
  const fallback = withScrollingTables(wasm.writeFallback(attributes, "html", ""));
  return `<${element} class="hitsheet" ${written(attributes)}>${fallback}</${element}>`;
}

/** @param {Record<string, string>} attributes @param {Wasm} wasm */
function sourceListing(attributes, wasm) {
  const summary = escapeHtml(wasm.calculate(wasm.readTag(attributes).scenario).summary);
  const source = `<div class="hitsheet"\n  ${written(attributes, "\n  ")}>\n  ${summary}\n</div>`;
  return `<p class="caption">The tag that makes it:</p><pre><code>${escapeHtml(source)}</code></pre>`;
}
