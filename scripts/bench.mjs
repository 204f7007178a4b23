// Builds, then runs each benchmark on the wasm that ships. Name some to run only those.

import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { attempt, main, ROOT, run, Stop } from "./lib/shell.mjs";

await main(() => {
  run(process.execPath, ["scripts/build.mjs"]);
  const all = readdirSync(join(ROOT, "benches")).filter((file) => file.endsWith(".mjs"));
  const names =
    process.argv.length > 2 ? process.argv.slice(2) : all.map((file) => basename(file, ".mjs"));
  const failed = [];
  for (const name of names) {
    console.log(`\n=== ${name} ===`);
    if (!attempt(process.execPath, [join("benches", `${name}.mjs`)])) failed.push(name);
  }
  if (failed.length > 0) throw new Stop(`Failed, or missed a target: ${failed.join(", ")}.`);
});
