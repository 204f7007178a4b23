// esbuild leaves the entry as a stub that imports one shared chunk, which costs a reader a round
// trip. This moves the chunk's code into the entry.

import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { ROOT, Stop } from "../lib/shell.mjs";

/** Chromium then compiles the script off the main thread, instead of each function when first called. */
const COMPILE_EAGERLY = "//# allFunctionsCalledOnLoad\n";
const EXPORTS = /export\{([^}]*)\};\s*$/;
const ONLY_IMPORT = /^import\{([^}]*)\}from"[^"]*";/;

/**
 * The lazy parts cannot import the entry, since a page may have added a query to its address. So
 * the code runs once under a global symbol, and the chunk becomes a stub that reads from there.
 * @param {string} entry @param {import("esbuild").Metafile["outputs"]} outputs
 */
export function inlineSharedChunk(entry, outputs) {
  const [shared, ...others] = outputs[entry]?.imports ?? [];
  const read = (path = "") => readFileSync(join(ROOT, path), "utf8");
  const [stub, chunk] = [read(entry), read(shared?.path)];
  const [imported, exported] = [ONLY_IMPORT.exec(stub), EXPORTS.exec(chunk)];
  if (!shared || others.length || !imported || !exported || chunk.startsWith("import")) {
    throw new Stop(`${entry} is no longer a stub that imports one self-contained chunk.`);
  }
  const slot = `globalThis[Symbol.for("hitsheet ${basename(shared.path)}")]`;
  const body = chunk.slice(0, exported.index).replaceAll('import("./', 'import("./assets/');
  const members = exported[1]?.replace(/([\w$]+) as ([\w$]+)/g, "$2:$1");
  const taken = imported[1]?.replaceAll(" as ", ":");
  const rest = stub.slice(imported[0].length);
  const code = `const{${taken}}=${slot}??=(function(){${body}return{${members}}})();${rest}`;
  writeFileSync(join(ROOT, entry), COMPILE_EAGERLY + code);
  const names = outputs[shared.path]?.exports.join();
  writeFileSync(join(ROOT, shared.path), `export const{${names}}=${slot};\n`);
}
