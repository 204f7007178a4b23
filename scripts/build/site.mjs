// Writes the site's pages into `dist/`.

import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { layOut } from "../site/layout.mjs";
import { renderMarkdown } from "../site/markdown.mjs";
import { DIST, WWW } from "./bundle.mjs";

const SITE = join(WWW, "site");

/** @param {import("./editions.mjs").BuiltEdition[]} editions */
export async function buildSite(editions) {
  /** @type {import("../site/tags.mjs").WasmFor} */
  const wasmFor = (id) => {
    const edition = editions.findLast(({ calculators }) => calculators.includes(id));
    if (!edition) throw new Error(`There is no calculator ${id}.`);
    return edition.wasm;
  };
  /** @type {import("../site/layout.mjs").Page[]} */
  const pages = readdirSync(join(SITE, "pages")).map((file) => ({
    name: basename(file, ".md"),
    body: renderMarkdown(readFileSync(join(SITE, "pages", file), "utf8"), wasmFor),
  }));
  for (const page of pages) writeFileSync(join(DIST, `${page.name}.html`), layOut(page, pages));
  for (const file of ["site.css", "icon.svg"]) copyFileSync(join(SITE, file), join(DIST, file));
}
