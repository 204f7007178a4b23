// The wiki's help page: `www/wiki/help.wiki`, with live examples and every calculator.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { WWW } from "../build/bundle.mjs";
import { fullWasm } from "../build/editions.mjs";
import { escapeHtml } from "../site/html.mjs";
import { COMMON } from "./templates.mjs";

/** @typedef {import("../build/editions.mjs").BuiltEdition[]} Editions */

/**
 * @param {import("../../www/api/types.ts").Catalog} catalog @param {Editions} editions
 * @returns {import("./xml.mjs").Page}
 */
export function helpPage(catalog, editions) {
  const text = readFileSync(join(WWW, "wiki", "help.wiki"), "utf8")
    .replace(/^@@example (.*)/gm, (_, source) => example(source, editions))
    .replace("@@parameters", parameterTable)
    .replace("@@calculators", () => calculatorSections(catalog, editions));
  return { title: "Help:Hitsheet", model: "wikitext", text };
}

/** A line of wikitext as typed, then live with its fallback. @param {string} source @param {Editions} editions */
function example(source, editions) {
  const live = source.replace(/\{\{Hitsheet\|(.*?)\}\}/, (_, parameters) => {
    const pairs = parameters.split("|").map((/** @type {string} */ pair) => pair.split("="));
    const attributes = Object.fromEntries(pairs);
    const fallback = fullWasm(editions, attributes.calculator).writeFallback(
      attributes,
      "wikitext",
      "",
    );
    return `{{Hitsheet|${parameters}|fallback=${fallback}}}`;
  });
  return `<pre style="white-space: pre-wrap">${escapeHtml(source)}</pre>\n${live}`;
}

function parameterTable() {
  const rows = Object.entries(COMMON).map(
    ([name, [, meaning]]) => `|-\n| <code>${name}</code> || ${meaning}`,
  );
  return `{| class="wikitable"\n! Parameter !! Meaning\n${rows.join("\n")}\n|}`;
}

/** @param {import("../../www/api/types.ts").Catalog} catalog @param {Editions} editions */
function calculatorSections({ games, calculators }, editions) {
  /** @param {import("../../www/api/types.ts").Calculator} calculator */
  const section = ({ id, title, about, example: scenario }) => {
    const call = fullWasm(editions, id).writeEmbed(scenario, { working: "closed" }, "wikitext", "");
    return `=== ${title} ===
${about} [[Template:Hitsheet/${id}]] lists its fields, and gives VisualEditor a form for them.
${example(call.replace(/\n\|fallback=.*/s, "}}"), editions)}`;
  };
  const sections = games.flatMap(({ id, title }) => [
    `== ${title} ==`,
    ...calculators.filter(({ game }) => game === id).map(section),
  ]);
  return sections.join("\n\n");
}
