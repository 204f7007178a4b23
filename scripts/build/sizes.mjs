// Adds up what a page downloads for its first answer, and holds it to the budget.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { ROOT, Stop } from "../lib/shell.mjs";

export const BUDGET_BYTES = 100_000;

/** @param {{ name: string, full: boolean, scripts: string[], wasm: string }[]} downloads */
export function reportSizes(downloads) {
  /** @param {string[]} files */
  const gzipped = (files) =>
    files.reduce((sum, file) => sum + gzipSync(readFileSync(join(ROOT, file))).length, 0);

  console.log("\nGzip bytes to download   script     wasm   in all");
  const over = downloads.filter(({ name, full, ...files }) => {
    const [script, wasm] = [gzipped(files.scripts), gzipped([files.wasm])];
    const figures = [script, wasm, script + wasm].map((bytes) =>
      bytes.toLocaleString("en").padStart(9),
    );
    console.log(
      `  ${name.padEnd(20)}${figures.join("")}${full ? "  (fetched only when needed)" : ""}`,
    );
    return !full && script + wasm > BUDGET_BYTES;
  });
  // Outside `npm test` it is only a warning, so that a build for trying something out still works.
  if (over.length === 0) return;
  const complaint = `Over the budget of ${BUDGET_BYTES} bytes: ${over.map(({ name }) => name).join(", ")}`;
  if (process.env.HITSHEET_STRICT) throw new Stop(complaint);
  console.warn(complaint);
}
