// Loads each wasm file at most once, and only when something needs it.

import { editions } from "hitsheet:editions";
import type { Catalog, Result, Scenario, Tag } from "./types.ts";

/** What `src/wasm.rs` exports. Call these through `guarded` or `orFault`. */
export interface Exports {
  calculate(scenario: Scenario | string): Result;
  catalog(): Catalog;
  readTag(attributes: Record<string, string>): Tag;
  chooseCalculator(scenario: unknown, ids: string[]): string;
}

/** One wasm file. The build lists them, each game's smallest first. */
export interface Edition {
  game: string;
  /** It holds all of its game, with sweeps and solving. */
  full: boolean;
  calculators: string[];
  instantiate(): Promise<Exports>;
}

export interface Core {
  edition: Edition;
  wasm: Exports;
  catalog: Catalog;
}

export const CALCULATOR_IDS = [...new Set(editions.flatMap((edition) => edition.calculators))];

const requested = new Map<Edition, Promise<Core>>();

export function load(edition: Edition): Promise<Core> {
  let core = requested.get(edition);
  if (!core) {
    core = edition.instantiate().then((wasm) => ({ edition, wasm, catalog: wasm.catalog() }));
    requested.set(edition, core);
    // A later widget may try again once the network is back.
    core.catch(() => requested.delete(edition));
  }
  return core;
}

/** The best file for a calculator: one that is on its way already, or else the smallest. */
export function editionFor(id: string): Edition | undefined {
  const able = editions.filter((edition) => edition.calculators.includes(id));
  return able.findLast((edition) => requested.has(edition)) ?? able[0];
}

/** Any file that can read a misspelt name, so that the error can offer the right one. */
export function anyEdition(name: string): Edition {
  const ofThatGame = editions.find((edition) => edition.game[0] === name[0]);
  return ofThatGame ?? [...requested.keys()][0] ?? (editions[0] as Edition);
}
