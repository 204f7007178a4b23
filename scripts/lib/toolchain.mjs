// Finds or installs what turns the crate into wasm.

import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fromCargo, fromConda } from "./install.mjs";
import { attempt, capture, find, ROOT, Stop, withPath } from "./shell.mjs";

export const TARGET = "wasm32-unknown-unknown";
/** The nearest release for which conda-forge has the wasm standard library. */
const CONDA_RUST = "1.96.0";
/** rustup hangs rather than fails where its server cannot be reached. */
const RUSTUP_TIME_LIMIT_MS = 180_000;

/**
 * The folders to put at the front of the path, so that `cargo` has the wasm target and
 * `wasm-bindgen` matches the lock file.
 */
export function wasmToolFolders() {
  const rust = rustWithWasm();
  return [...rust, ...wasmBindgen(find(["cargo"]) ? process.env : withPath(rust))];
}

/** @returns {string[]} */
function rustWithWasm() {
  if (hasWasmTarget()) return [];
  const packages = [`rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`];
  const conda = fromConda(`rust-${CONDA_RUST}`, packages);
  if (conda) return [conda];
  attempt("rustup", ["target", "add", TARGET], { timeout: RUSTUP_TIME_LIMIT_MS });
  if (hasWasmTarget()) return [];
  throw new Stop(
    `Hitsheet needs Rust 1.95 or later with the wasm target. Install rustup, then run:\n` +
      `  rustup target add ${TARGET}\nOr install micromamba, and this script will do the rest.`,
  );
}

function hasWasmTarget() {
  const folder = capture("rustc", ["--print", "target-libdir", "--target", TARGET]);
  return folder !== undefined && existsSync(folder);
}

/** @param {NodeJS.ProcessEnv} env @returns {string[]} */
function wasmBindgen(env) {
  const lock = readFileSync(join(ROOT, "Cargo.lock"), "utf8");
  const version = /name = "wasm-bindgen"\s+version = "(.+)"/.exec(lock)?.[1] ?? "";
  if (capture("wasm-bindgen", ["--version"]) === `wasm-bindgen ${version}`) return [];
  // Optimising it would triple the wait, and it runs for only a second either way.
  const built = fromCargo(
    `wasm-bindgen-${version}`,
    [`wasm-bindgen-cli@${version}`, "--debug"],
    env,
  );
  if (built) return [built];
  throw new Stop(`Install wasm-bindgen:\n  cargo install wasm-bindgen-cli@${version}`);
}

/** The folder that holds `wasm-pack`. */
export function wasmPackFolder() {
  const found = find(["wasm-pack"]);
  const folder = found
    ? dirname(found)
    : (fromConda("wasm-pack", ["wasm-pack"]) ?? fromCargo("wasm-pack", ["wasm-pack"], process.env));
  if (!folder) throw new Stop("Install wasm-pack:\n  cargo install wasm-pack");
  return folder;
}

/** The path of `wasm-opt`. An older one on the path could not read what rustc writes. */
export function wasmOpt() {
  const version = Number(/\d+/.exec(capture("wasm-opt", ["--version"]) ?? "")?.[0]);
  if (version >= 116) return "wasm-opt";
  const folder =
    fromConda("binaryen", ["binaryen"]) ?? fromCargo("wasm-opt", ["wasm-opt"], process.env);
  if (!folder) throw new Stop("Install binaryen 116 or later, which provides wasm-opt.");
  return join(folder, "wasm-opt");
}
