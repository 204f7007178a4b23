// The balance page, with its script, its worker and the wasm file that only it fetches.

import { join } from "node:path";
import { bundlePageScript, publishWasm } from "../build/bundle.mjs";
import { editionsSource } from "../build/editions.mjs";
import { BALANCE, GENERATED } from "../build/wasm.mjs";

const BODY = `<h1>Balance an RPG Maker XP game</h1>
<p>See which of your fights are trivial, which are hopeless, and why, straight from your project's files.</p>
<p><b>It assumes the default battle scripts.</b> Items, events and whatever your own scripts change are left out.</p>
<div id="balance"><p>The report has not loaded yet. It needs JavaScript. On the command line, <code>hitsheet balance FOLDER</code> gives the same report.</p></div>`;

/**
 * @param {import("../build/editions.mjs").BuiltEdition[]} editions
 * @returns {Promise<import("./layout.mjs").Page>}
 */
export async function balancePage(editions) {
  // It holds all that the game's full file does, so the page needs no other.
  const full = editions.filter(({ game, full }) => full && game === "rmxp");
  const [glue, file] = [join(GENERATED, `${BALANCE}.js`), publishWasm(BALANCE)].map((path) =>
    JSON.stringify(path),
  );
  const module = `import { fromUrl } from "./api/instantiate.ts";
    ${editionsSource(full, () => `fromUrl(import(${glue}), new URL(${file}, import.meta.url))`)}`;
  await bundlePageScript("www/balance/worker.ts", "balance-worker", module);
  const script = await bundlePageScript("www/balance/main.tsx", "balance", module);
  return { name: "balance", body: BODY, script };
}
