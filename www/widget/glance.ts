// A quick look at a tag, to know what to fetch. The wasm then reads it properly.

export type Attributes = Record<string, string>;

export interface Glance {
  /** Without their `data-`, and without template parameters that were left unset. */
  attributes: Attributes;
  id: string;
  /** It has a sweep or a search, which only a game's full file can answer. */
  asks: boolean;
  /** It asks, or names a project, which also only the full file can read. */
  full: boolean;
  /** It is to open the share link that the page's address ends in. */
  linked: boolean;
}

export function glanceAt(host: Element): Glance {
  const attributes: Attributes = {};
  for (const { name, value } of host.attributes) {
    if (name.startsWith("data-") && !/^\s*(\{\{\{.*\}\}\})?\s*$/.test(value)) {
      attributes[name.slice("data-".length)] = value;
    }
  }
  const { calculator, scenario = "", view } = attributes;
  const id = calculator ?? /"calculator"\s*:\s*"([^"]*)/i.exec(scenario)?.[1] ?? "";
  const linked = view?.trim() === "link" && location.hash.startsWith("#hitsheet");
  const asks =
    linked || /"(sweep|across|solve)/i.test(JSON.stringify(Object.keys(attributes)) + scenario);
  return {
    attributes,
    id: id.trim().toLowerCase(),
    asks,
    full: asks || !!attributes.project,
    linked,
  };
}
