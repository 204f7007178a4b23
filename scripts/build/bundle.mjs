// Bundles the widget as `dist/hitsheet.js`, with the files that it fetches in `dist/assets/`.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { ROOT, Stop } from "../lib/shell.mjs";
import { editionsSource } from "./editions.mjs";
import { inlineSharedChunk } from "./entry.mjs";
import { wasmPath } from "./wasm.mjs";

export const DIST = join(ROOT, "dist");
export const WWW = join(ROOT, "www");
const ENTRY = "dist/hitsheet.js";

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
 * The source of a function that returns a new copy of an edition's glue.
 * @param {import("./editions.mjs").BuiltEdition} edition
 */
async function glueFactory({ glue, wasm }) {
  const names = Object.keys(wasm).filter((name) => name !== "initSync");
  const contents = `import * as all from ${JSON.stringify(glue)};
    glue = { ${names.map((name) => `${name}: all.${name}`)} };`;
  const stdin = { contents, resolveDir: ROOT };
  const { outputFiles } = await build({ ...BUNDLE_OPTIONS, format: "iife", stdin, write: false });
  return `() => { let glue; ${outputFiles[0]?.text} return glue; }`;
}

/**
 * Returns the files that each edition's first answer downloads, relative to the project.
 * @param {import("./editions.mjs").BuiltEdition[]} editions
 */
export async function bundleWidget(editions) {
  mkdirSync(join(DIST, "assets"), { recursive: true });
  // The first-answer files have the same glue, so one copy of it travels in the first script.
  const factories = await Promise.all(editions.filter(({ full }) => !full).map(glueFactory));
  if (new Set(factories).size > 1) throw new Stop("The first-answer files differ in their glue.");
  const wasmFiles = new Map(editions.map(({ name }) => [name, publishWasm(name)]));
  /** @param {string} assets The address of `assets/` from the script. */
  const sourceFor = (assets) => {
    const starters = editionsSource(editions, ({ name, full, glue }) => {
      const url = `new URL(${JSON.stringify(assets + wasmFiles.get(name))}, import.meta.url)`;
      return `fromUrl(${full ? `import(${JSON.stringify(glue)})` : "newGlue()"}, ${url})`;
    });
    return `import { fromUrl } from "./api/instantiate.ts";
      const newGlue = ${factories[0]};
      ${starters}`;
  };
  const { metafile } = await build({
    ...BUNDLE_OPTIONS,
    entryPoints: ["www/hitsheet.ts"],
    outdir: DIST,
    splitting: true,
    // With every chunk importing the first script, it stays in one piece, which compresses better.
    inject: ["www/hitsheet.ts"],
    chunkNames: "assets/[name]-[hash]",
    metafile: true,
    plugins: [suppliedModules(sourceFor("assets/"))],
  });
  inlineSharedChunk(ENTRY, metafile.outputs);
  const downloads = editions.map(({ name, full }) => {
    const glue = Object.entries(metafile.outputs)
      .filter(([, { entryPoint }]) => entryPoint === `generated/${name}.js`)
      .flatMap(([file, { imports }]) => [file, ...imports.map(({ path }) => path)]);
    return { name, full, scripts: [ENTRY, ...glue], wasm: `dist/assets/${wasmFiles.get(name)}` };
  });
  return { downloads, editionsModule: sourceFor("") };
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
