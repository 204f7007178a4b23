// Builds, then runs each benchmark on the wasm that ships. Name some to run only those.

import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { main, ROOT, run } from "./lib/shell.mjs";

await main(() => {
  run(process.execPath, ["scripts/build.mjs"]);
  const all = readdirSync(join(ROOT, "benches")).filter((file) => file.endsWith(".mjs"));
  for (const name of process.argv.length > 2
    ? process.argv.slice(2)
    : all.map((file) => basename(file, ".mjs"))) {
    console.log(`\n=== ${name} ===`);
    run(process.execPath, [join("benches", `${name}.mjs`)]);
  }
});
