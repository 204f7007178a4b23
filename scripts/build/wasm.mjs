// Compiles the crate to one wasm file for each edition, with its JavaScript glue, in `generated/`.
// `node scripts/build/wasm.mjs mom` builds one edition and prints its size.

import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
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

const WASM_OPT_FLAGS = [
  // Cutting zeros out of the data, and inlining, make the file smaller but its gzip 4 KB larger.
  "--skip-pass=memory-packing",
  "--one-caller-inline-max-function-size=6",
  "--low-memory-unused",
  "-Oz",
  "--flatten",
  "--rereloop",
  "-Oz",
  "-Oz",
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
  run("wasm-bindgen", [compiled, ...glue, "--out-dir", GENERATED, "--out-name", edition], { env });
  const bound = join(GENERATED, `${edition}_bg.wasm`);
  writeFileSync(bound, snip(readFileSync(bound)));
  run(wasmOpt(), [bound, ...WASM_OPT_FLAGS, "-o", wasmPath(edition)]);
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
