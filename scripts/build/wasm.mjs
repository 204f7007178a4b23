// Compiles the crate to one wasm file for each edition, with its JavaScript glue, in `generated/`.
// `node scripts/build/wasm.mjs mom` builds one edition and prints its size.

import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { main, ROOT, run, Stop, withPath } from "../lib/shell.mjs";
import { TARGET, wasmOpt, wasmToolFolders } from "../lib/toolchain.mjs";
import { snip } from "./snip.mjs";
import { hashSources } from "./sources.mjs";

export const GENERATED = resolve(ROOT, process.env.HITSHEET_GENERATED ?? "generated");

/**
 * Each wasm file, named after its game. A page takes the first that has what it needs.
 * `optimise` is rustc's level: `z` is smallest, `s` about a tenth larger and faster.
 * @type {Record<string, { features: string[], optimise: "z" | "s" | "3" }>}
 */
export const EDITIONS = {
  pw: { features: ["pw"], optimise: "z" },
  mom: { features: ["mom-fights"], optimise: "z" },
  "mom-map": { features: ["mom-map"], optimise: "z" },
  rmxp: { features: ["rmxp-damage"], optimise: "z" },
  "rmxp-extras": { features: ["rmxp-extras"], optimise: "z" },
  "pw-full": { features: ["pw", "full"], optimise: "s" },
  "mom-full": { features: ["mom", "full"], optimise: "s" },
  "rmxp-full": { features: ["rmxp", "full"], optimise: "s" },
};

/** The balance page's own file. It is none of the editions, so nothing else ever loads it. */
export const BALANCE = "rmxp-balance";

/** @type {typeof EDITIONS} */
const RECIPES = { ...EDITIONS, [BALANCE]: { features: ["balance"], optimise: "3" } };

/** wasm-opt's passes for a first answer. Inlining makes the file smaller but its gzip larger. */
const FOR_SIZE = [
  "--one-caller-inline-max-function-size=6",
  "-Oz",
  "--flatten",
  "--rereloop",
  "-Oz",
  "-Oz",
];

/** For the other files: about 1 KB larger, and 5% faster. */
const FOR_SPEED = ["-O3"];

const WASM_OPT_FLAGS = [
  // Cutting zeros out of the data also makes the gzip larger.
  "--skip-pass=memory-packing",
  "--low-memory-unused",
  "--strip-debug",
  "--strip-producers",
  "--strip-target-features",
  "--enable-bulk-memory",
  "--enable-nontrapping-float-to-int",
  "--enable-sign-ext",
  "--enable-reference-types",
  "--enable-multivalue",
];

/** @param {string} edition */
export const wasmPath = (edition) => join(GENERATED, `${edition}.wasm`);

/** @param {string[]} editions */
export function buildWasm(editions = Object.keys(RECIPES)) {
  const env = withPath(wasmToolFolders());
  // The builder's home folder would otherwise end up in the file, inside panic locations.
  env.CARGO_ENCODED_RUSTFLAGS = `--remap-path-prefix=${homedir()}=~`;
  const targetFolder = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "ship");
  const sources = hashSources();
  for (const edition of editions) {
    const recipe = RECIPES[edition];
    if (!recipe) throw new Stop(`The editions are ${Object.keys(RECIPES).join(", ")}.`);
    const stamp = join(GENERATED, `${edition}.stamp`);
    if (existsSync(stamp) && readFileSync(stamp, "utf8") === sources) continue;
    rmSync(stamp, { force: true });
    env.CARGO_PROFILE_WASM_OPT_LEVEL = recipe.optimise;
    const features = ["wasm", ...recipe.features].join(",");
    const what = [
      "--lib",
      "--crate-type",
      "cdylib",
      "--no-default-features",
      "--features",
      features,
    ];
    const how = ["--quiet", "--profile", "wasm", "--target", TARGET, "--target-dir", targetFolder];
    run("cargo", ["rustc", ...what, ...how], { env });
    bindAndShrink(join(targetFolder, TARGET, "wasm", "hitsheet.wasm"), edition, env);
    writeFileSync(stamp, sources);
  }
}

/** @param {string} compiled @param {string} edition @param {NodeJS.ProcessEnv} env */
function bindAndShrink(compiled, edition, env) {
  const glue = ["--target", "web", "--omit-default-module-path", "--no-typescript"];
  // Under one name, files with the same exports get the same glue.
  const folder = join(GENERATED, "bound", edition);
  run("wasm-bindgen", [compiled, ...glue, "--out-dir", folder, "--out-name", "hitsheet"], { env });
  buildSync({
    entryPoints: [join(folder, "hitsheet.js")],
    outfile: join(GENERATED, `${edition}.js`),
    alias: { "hitsheet:assemble": join(ROOT, "www/api/assemble.ts") },
    bundle: true,
    format: "esm",
  });
  const bound = join(folder, "hitsheet_bg.wasm");
  writeFileSync(bound, snip(readFileSync(bound)));
  const passes = RECIPES[edition]?.optimise === "z" ? FOR_SIZE : FOR_SPEED;
  run(wasmOpt(), [bound, ...passes, ...WASM_OPT_FLAGS, "-o", wasmPath(edition)]);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  await main(() => {
    const editions = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(RECIPES);
    buildWasm(editions);
    for (const edition of editions) {
      console.log(`${edition}: ${gzipSync(readFileSync(wasmPath(edition))).length} bytes gzip`);
    }
  });
}
