// Serves a folder on loopback the way a static host such as GitHub Pages does.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, posix } from "node:path";

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
  ".xml": "application/xml",
};

/**
 * Resolves with the server once it listens. Port 0 takes any that is free.
 * @param {string} folder
 * @param {{ port?: number, prefix?: string }} options `prefix` is the sub-path to serve it under.
 * @returns {Promise<{ url: string, server: import("node:http").Server }>}
 */
export function serve(folder, { port = 0, prefix = "/" } = {}) {
  const server = createServer(async (request, response) => {
    try {
      const { pathname } = new URL(request.url ?? "", "http://localhost");
      const path = posix.normalize(decodeURIComponent(pathname).replaceAll("\\", "/"));
      if (!path.startsWith(prefix)) throw new Error("outside the site");
      const file = join(folder, path.slice(prefix.length), path.endsWith("/") ? "index.html" : "");
      const body = await readFile(file);
      const type = TYPES[extname(file)] ?? "application/octet-stream";
      response
        .writeHead(200, { "content-type": type, "access-control-allow-origin": "*" })
        .end(body);
    } catch {
      response.writeHead(404, { "content-type": "text/plain" }).end("Not found");
    }
  });
  return new Promise((resolve, reject) => {
    server.once("error", reject).listen(port, "127.0.0.1", () => {
      const address = /** @type {import("node:net").AddressInfo} */ (server.address());
      resolve({ url: `http://127.0.0.1:${address.port}${prefix}`, server });
    });
  });
}
