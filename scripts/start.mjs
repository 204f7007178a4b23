// Sets up, builds and serves the site. `PORT` picks the port.

import { join } from "node:path";
import { serve } from "./lib/server.mjs";
import { main, ROOT, run } from "./lib/shell.mjs";

await main(async () => {
  run(process.execPath, ["scripts/build.mjs"]);
  const dist = join(ROOT, "dist");
  const port = Number(process.env.PORT ?? 8080);
  const { url } = await serve(dist, { port }).catch(() => {
    console.warn(`Port ${port} is not free, so another is used.`);
    return serve(dist);
  });
  console.log(`\nHitsheet is at ${url} (Ctrl-C stops it)`);
});
