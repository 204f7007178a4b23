// Turns one element into a widget. Its fallback text stays until there is something better to show.

import { type ComponentChild, render } from "preact";
import { anyEdition, CALCULATOR_IDS, type Core, editionFor, load } from "../api/core.ts";
import { orFault, ScenarioError } from "../api/error.ts";
import { Broken } from "./result/Answer.tsx";
import { Widget } from "./Widget.tsx";
import styles from "./widget.css";

type Attributes = Record<string, string>;

let sheet: CSSStyleSheet | undefined;

export async function start(host: HTMLElement): Promise<void> {
  try {
    const attributes = attributesOf(host);
    const core = await coreFor(attributes);
    const tag = core instanceof ScenarioError ? core : orFault(() => core.wasm.readTag(attributes));
    const broken = tag instanceof ScenarioError;
    show(host, broken ? <Broken error={tag} /> : <Widget core={core as Core} tag={tag} />);
  } catch (error) {
    console.error("Hitsheet:", error);
    host.shadowRoot?.replaceChildren(document.createElement("slot"));
    const note = document.createElement("small");
    note.textContent = " (The live calculator could not be loaded.)";
    host.append(note);
  }
}

function attributesOf(host: HTMLElement): Attributes {
  const data = [...host.attributes].filter(({ name }) => name.startsWith("data-"));
  return Object.fromEntries(data.map(({ name, value }) => [name.slice("data-".length), value]));
}

/** Glances at the name to pick a file. Unless it is exactly right, the wasm has the last word. */
async function coreFor({ calculator = "", scenario }: Attributes): Promise<Core | ScenarioError> {
  const flat = calculator.trim();
  const glanced = (
    flat ||
    /"calculator"\s*:\s*"([^"]*)/i.exec(scenario ?? "")?.[1] ||
    ""
  ).toLowerCase();
  const exact = editionFor(glanced);
  if (exact) return load(exact);
  const { wasm } = await load(anyEdition(glanced));
  const id = orFault(() =>
    wasm.chooseCalculator(flat ? { calculator } : scenario || {}, CALCULATOR_IDS),
  );
  return id instanceof ScenarioError ? id : load(editionFor(id) ?? anyEdition(id));
}

function show(host: HTMLElement, view: ComponentChild): void {
  // Unlike a <style> element, a constructed sheet is allowed by a strict content security policy.
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(styles);
  }
  const root = host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [sheet];
  // A page's shortcuts would see these as coming from a <div>, not from a text box.
  for (const type of ["keydown", "keypress", "keyup"]) {
    root.addEventListener(type, (event) => event.stopPropagation());
  }
  // Pop-up lists follow the page's text colour, since a wiki may stay light on a dark system.
  const matchPage = (): void => {
    const [, green = 0] = getComputedStyle(host).color.match(/[\d.]+/g) ?? [];
    host.style.colorScheme = Number(green) > 140 ? "dark" : "light";
  };
  matchPage();
  root.addEventListener("focusin", matchPage);
  render(view, root);
}
