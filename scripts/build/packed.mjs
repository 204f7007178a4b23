// An edition as one script: its glue, with its wasm inside. `www/api/unpack.ts` starts it.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { wasmPath } from "./wasm.mjs";

/** @param {import("./editions.mjs").BuiltEdition} edition */
export function packedSource({ name, glue }) {
  // Base64 of plain wasm would compress badly, and a wiki may not compress it at all.
  const packed = gzipSync(readFileSync(wasmPath(name)), { level: 9 }).toString("base64");
  return `${readFileSync(glue, "utf8")}\nexport const packed = "${packed}";\n`;
}
