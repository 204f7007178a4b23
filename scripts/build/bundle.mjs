// Bundles the widget as `dist/hitsheet.js`, with the files that it fetches in `dist/assets/`.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { ROOT } from "../lib/shell.mjs";
import { editionsSource } from "./editions.mjs";
import { wasmPath } from "./wasm.mjs";

export const DIST = join(ROOT, "dist");
export const WWW = join(ROOT, "www");

/** The oldest browsers that have what the styles need: `color-mix()` and `:has()`. */
const BROWSERS = ["chrome111", "firefox121", "safari16.4"];

/** @satisfies {import("esbuild").BuildOptions} */
export const BUNDLE_OPTIONS = {
  absWorkingDir: ROOT,
  bundle: true,
  minify: true,
  format: "esm",
  target: BROWSERS,
  charset: "ascii",
  define: { HAS_SITE: "true" },
  // Only the wasm's glue warns, of calls that we never make and of a slower start.
  pure: ["console.warn"],
};

/**
 * Supplies the modules that `www/modules.d.ts` declares.
 * @param {string} editions The source of `hitsheet:editions`.
 * @returns {import("esbuild").Plugin}
 */
export function suppliedModules(editions) {
  return {
    name: "supplied-modules",
    setup(plugin) {
      plugin.onResolve({ filter: /^hitsheet:editions$/ }, ({ path }) => ({
        path,
        namespace: "supplied",
      }));
      plugin.onLoad({ filter: /./, namespace: "supplied" }, () => ({
        contents: editions,
        resolveDir: WWW,
      }));
      plugin.onLoad({ filter: /\.css$/ }, async ({ path }) => {
        const { outputFiles } = await build({
          ...BUNDLE_OPTIONS,
          entryPoints: [path],
          write: false,
        });
        return { contents: outputFiles[0]?.text, loader: "text" };
      });
    },
  };
}

/** Copies a wasm file into `dist/assets/`, and returns its name there. @param {string} name */
export function publishWasm(name) {
  const bytes = readFileSync(wasmPath(name));
  // The hash keeps a cached script from meeting a newer wasm file.
  const file = `${name}-${createHash("sha256").update(bytes).digest("hex").slice(0, 8)}.wasm`;
  writeFileSync(join(DIST, "assets", file), bytes);
  return file;
}

/**
 * Returns what esbuild wrote, and the file of each edition's wasm, both relative to the project.
 * @param {import("./editions.mjs").BuiltEdition[]} editions
 */
export async function bundleWidget(editions) {
  mkdirSync(join(DIST, "assets"), { recursive: true });
  /** @type {Record<string, string>} */
  const wasmFiles = {};
  const starters = editionsSource(editions, ({ name, glue }) => {
    const file = publishWasm(name);
    wasmFiles[name] = `dist/assets/${file}`;
    // This code always lands in a file of `assets/`, beside the wasm.
    return `fromUrl(import(${JSON.stringify(glue)}), new URL(${JSON.stringify(file)}, import.meta.url))`;
  });
  const source = `import { fromUrl } from "./api/instantiate.ts";
    ${starters}`;
  const { metafile } = await build({
    ...BUNDLE_OPTIONS,
    entryPoints: ["www/hitsheet.ts"],
    outdir: DIST,
    splitting: true,
    // With every chunk importing the first script, it stays in one piece, which compresses better.
    inject: ["www/hitsheet.ts"],
    chunkNames: "assets/[name]-[hash]",
    metafile: true,
    plugins: [suppliedModules(source)],
  });
  return { outputs: metafile.outputs, wasmFiles, editionsModule: source };
}

/**
 * Bundles a site page's own script apart, so that it adds nothing to what wiki readers fetch.
 * Returns its address from the site's root.
 * @param {string} entry @param {string} name @param {string} editionsModule
 */
export async function bundlePageScript(entry, name, editionsModule) {
  const script = `assets/${name}.js`;
  const plugins = [suppliedModules(editionsModule)];
  await build({ ...BUNDLE_OPTIONS, entryPoints: [entry], outfile: join(DIST, script), plugins });
  return script;
}
