// How soon a page answers, in Chromium with the CPU slowed four times.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { findChromium, QUIET_CHROMIUM } from "../scripts/lib/browsers.mjs";
import { serve } from "../scripts/lib/server.mjs";
import { ROOT } from "../scripts/lib/shell.mjs";

const LOADS = 7;
const KEYSTROKES = 30;
/** A single hit in each game, and the input to type in. */
const CASES = [
  [{ calculator: "pw.trick", trick: "Fireball" }, "victim.resistance"],
  [
    { calculator: "mom.attack", attacker: { unit: "Paladins" }, defender: { unit: "Hammerhands" } },
    "attacker.melee",
  ],
  [{ calculator: "rmxp.skill", skill: "Leg Sweep" }, "user.atk"],
];

/** @param {number[]} times */
const median = (times) => (times.toSorted((a, b) => a - b)[times.length >> 1] ?? 0).toFixed(1);

/** In the page: milliseconds from the script's arrival to an answer that is laid out. @param {string} url */
async function firstAnswer(url) {
  const host = /** @type {HTMLElement} */ (document.querySelector(".hitsheet"));
  const attach = host.attachShadow.bind(host);
  const attached = new Promise((resolve) => {
    host.attachShadow = (options) => {
      resolve(undefined);
      return attach(options);
    };
  });
  import(url);
  await attached;
  host.getBoundingClientRect();
  const [script] = /** @type {PerformanceResourceTiming[]} */ (performance.getEntriesByName(url));
  return performance.now() - (script?.responseEnd ?? 0);
}

/** In the page: milliseconds of work from each keystroke to the end of its frame's painting. @param {number} count */
async function keystrokes(count) {
  const input = /** @type {HTMLInputElement} */ (
    document.querySelector(".hitsheet")?.shadowRoot?.querySelector("input")
  );
  const times = [];
  for (let stroke = 0; stroke < count; stroke++) {
    // Typing at the start of a frame leaves out the idle wait for the next one.
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    input.value = `${20 + stroke}`;
    input.dispatchEvent(new InputEvent("input", { bubbles: true }));
    const { port1, port2 } = new MessageChannel();
    await new Promise((resolve) => {
      port1.onmessage = resolve;
      port2.postMessage(0);
    });
    times.push(performance.now() - start);
  }
  return times;
}

const folder = mkdtempSync(join(tmpdir(), "hitsheet-"));
const [site, wiki] = [await serve(join(ROOT, "dist")), await serve(folder)];
const browser = await chromium.launch({ executablePath: findChromium(), args: QUIET_CHROMIUM });
for (const [scenario, input] of CASES) {
  const tag = `<div class="hitsheet" data-inputs="${input}" data-scenario='${JSON.stringify(scenario)}'>…</div>`;
  writeFileSync(join(folder, "index.html"), `<!doctype html><meta charset="utf-8">${tag}`);
  const [loads, strokes] = /** @type {[number[], number[]]} */ ([[], []]);
  for (let load = 0; load < LOADS; load++) {
    // A new context has no cached files or compiled code.
    const context = await browser.newContext();
    const page = await context.newPage();
    await page.goto(wiki.url);
    const devtools = await context.newCDPSession(page);
    await devtools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
    loads.push(await page.evaluate(firstAnswer, `${site.url}hitsheet.js`));
    strokes.push(...(await page.evaluate(keystrokes, KEYSTROKES)));
    await context.close();
  }
  const name = /** @type {{ calculator: string }} */ (scenario).calculator;
  console.log(
    `${name}: first answer ${median(loads)} ms (target 100), keystroke ${median(strokes)} ms (target 16)`,
  );
}
await browser.close();
for (const { server } of [site, wiki]) server.close();
rmSync(folder, { recursive: true });
