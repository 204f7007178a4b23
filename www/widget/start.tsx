// Turns one element into a widget. Its fallback text stays until there is something better to show.

import type { VNode } from "preact";
import { anyEdition, CALCULATOR_IDS, type Core, editionFor, load } from "../api/core.ts";
import { guarded, ScenarioError } from "../api/error.ts";
import { type Glance, glanceAt } from "./glance.ts";
import { Broken } from "./result/Answer.tsx";
import { prepareStyles, show } from "./shadow.ts";
import { Widget } from "./Widget.tsx";

/** Only a page's first widget is slow to build, since its code has never run. */
let isWarm = false;
let figureFailures = 0;

export async function start(host: HTMLElement): Promise<void> {
  const glance = glanceAt(host);
  const { view, calculator, scenario } = glance.attributes;
  const waitsForLink = view?.trim() === "link";
  if (waitsForLink) {
    const reopen = () => glanceAt(host).linked && draw(host, glanceAt(host));
    addEventListener("hashchange", reopen);
  }
  if (!waitsForLink || glance.linked || calculator || scenario) await draw(host, glance);
}

async function draw(host: HTMLElement, glance: Glance): Promise<void> {
  try {
    const view = viewOf(glance, host);
    prepareStyles();
    show(host, await view);
  } catch (error) {
    if (error instanceof ScenarioError) return show(host, <Broken error={error} />);
    console.error("Hitsheet:", error);
    host.shadowRoot?.replaceChildren(document.createElement("slot"));
    // An article may have dozens of figures, and one note speaks for them all.
    if (host.localName === "span" && figureFailures++) return;
    const note = document.createElement("small");
    note.textContent = " (The live calculator could not be loaded.)";
    host.append(note);
  }
}

/** Only a plain widget is in the first script. The other forms are fetched beside the wasm. */
async function viewOf(glance: Glance, host: HTMLElement): Promise<VNode> {
  const isSpan = host.localName === "span";
  const { attributes, asks, linked } = glance;
  if (linked) return (await import("../explore/questions.tsx")).openLink(location.hash, attributes);
  const { view = "link", value, group, project } = attributes;
  const [core, forms] = await Promise.all([
    project
      ? import("../explore/project.ts").then((lazy) => lazy.withProjectAt(coreFor(glance), project))
      : coreFor(glance),
    asks
      ? import("../explore/questions.tsx")
      : (isSpan || value || group || view !== "link") && import("../explore/article.tsx"),
  ]);
  const tag = guarded(() => core.wasm.readTag(attributes));
  if (forms) return forms.viewOf({ core, tag }, isSpan);
  const fallbackHeight = isWarm ? undefined : host.offsetHeight;
  isWarm = true;
  return <Widget core={core} tag={tag} fallbackHeight={fallbackHeight} />;
}

/** Unless the name is exactly right, the wasm has the last word. */
async function coreFor({ attributes: { calculator, scenario }, id, full }: Glance): Promise<Core> {
  const exact = editionFor(id, full);
  if (exact) return load(exact);
  const { wasm } = await load(anyEdition(id, full));
  const meant = guarded(() =>
    wasm.chooseCalculator(calculator ? { calculator } : (scenario ?? {}), CALCULATOR_IDS),
  );
  return load(editionFor(meant, full) ?? anyEdition(meant));
}
