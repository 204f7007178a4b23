// Starts a wasm file that a static host serves.

import type { Exports } from "./core.ts";

export type Glue = Exports & {
  default(options: { module_or_path: Response | BufferSource }): Promise<unknown>;
};

/** A full file and its glue download side by side. The glue copes with a wrong content type. */
export async function fromUrl(glue: Glue | Promise<Glue>, url: URL): Promise<Exports> {
  const [exports, response] = await Promise.all([glue, fetch(url)]);
  await exports.default({ module_or_path: response });
  return exports;
}
