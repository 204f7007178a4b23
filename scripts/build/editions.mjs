// Asks each built wasm file what it holds.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { EDITIONS, GENERATED, wasmPath } from "./wasm.mjs";

/**
 * @typedef {object} BuiltEdition
 * @property {string} name
 * @property {string} game
 * @property {boolean} full
 * @property {string[]} calculators
 * @property {string} glue The path of its JavaScript.
 * @property {import("../../www/api/core.ts").Exports} wasm
 */

/** @returns {Promise<BuiltEdition[]>} */
export function loadEditions() {
  const loading = Object.entries(EDITIONS).map(async ([name, { features }]) => {
    const glue = join(GENERATED, `${name}.js`);
    const wasm = await import(pathToFileURL(glue).href);
    wasm.initSync({ module: readFileSync(wasmPath(name)) });
    /** @type {import("../../www/api/types.ts").Catalog} */
    const { games, calculators } = wasm.catalog();
    const ids = calculators.map(({ id }) => id);
    return {
      name,
      game: games[0]?.id ?? "",
      full: features.includes("full"),
      calculators: ids,
      glue,
      wasm,
    };
  });
  return Promise.all(loading);
}

/**
 * The source of the module `hitsheet:editions`. How a file is started depends on who hosts it.
 * @param {BuiltEdition[]} editions
 * @param {(edition: BuiltEdition) => string} instantiate An expression for a promise of its exports.
 */
export function editionsSource(editions, instantiate) {
  const entries = editions.map((edition) => {
    const { game, full, calculators } = edition;
    return `{ ...${JSON.stringify({ game, full, calculators })}, instantiate: () => ${instantiate(edition)} }`;
  });
  return `export const editions = [${entries.join(",\n")}];`;
}

/**
 * Every game's catalog as one.
 * @param {BuiltEdition[]} editions @returns {import("../../www/api/types.ts").Catalog}
 */
export function wholeCatalog(editions) {
  const catalogs = editions.filter(({ full }) => full).map(({ wasm }) => wasm.catalog());
  return {
    games: catalogs.flatMap(({ games }) => games),
    calculators: catalogs.flatMap(({ calculators }) => calculators),
    tables: Object.assign({}, ...catalogs.map(({ tables }) => tables)),
  };
}

/**
 * The exports of the full file that has this calculator.
 * @param {BuiltEdition[]} editions @param {string} id
 */
export function fullWasm(editions, id) {
  const edition = editions.find(({ full, calculators }) => full && calculators.includes(id));
  if (!edition) throw new Error(`There is no calculator ${id}.`);
  return /** @type {import("../../www/api/core.ts").FullExports} */ (edition.wasm);
}
