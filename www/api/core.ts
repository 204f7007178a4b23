// Loads each wasm file at most once, and only when something needs it.

import { editions } from "hitsheet:editions";
import type { FinishedMarkup, MarkupExports } from "./markup.ts";
import type {
  Catalog,
  Comparison,
  Failure,
  Json,
  Project,
  Result,
  Scenario,
  Tag,
} from "./types.ts";

/** What `src/wasm.rs` exports. Call these through `guarded` or `orFault`. */
export interface Exports {
  calculate(scenario: Scenario | string): Result;
  catalog(only?: string): Catalog;
  readTag(attributes: Record<string, string>): Tag;
  chooseCalculator(scenario: unknown, ids: string[]): string;
}

/** What `src/wasm/explore.rs` adds in a game's full file. */
export interface FullExports extends Exports, MarkupExports {
  Job: new (scenario: Scenario | string) => Job;
  /** Only RPG Maker XP's file has it. */
  Project?: { new (saved: string | object): Project; inLink(address: string): Project | undefined };
  writeLink(scenario: Scenario): string;
  readLink(address: string): Scenario;
  writeTag(
    scenario: Scenario,
    options: Record<string, string | undefined>,
    fallback: string,
  ): string;
}

export interface Job {
  advance(rows: Json[][], errors: Failure[]): boolean;
  done(): number;
  total(): number;
  /** It frees the job, even when it throws. */
  finish(): Finished;
  free(): void;
}

export interface Finished extends FinishedMarkup {
  result(): Result;
  text(): string;
  csv(start: number, end: number): string;
  compare(after: Finished): Comparison;
  free(): void;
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
  /** The catalog of one calculator, made when it is first asked for. */
  catalogOf(id: string): Catalog;
}

export function newCore(edition: Edition, wasm: Exports): Core {
  const catalogs: Record<string, Catalog> = {};
  return { edition, wasm, catalogOf: (id) => (catalogs[id] ??= wasm.catalog(id)) };
}

export const CALCULATOR_IDS = [...new Set(editions.flatMap((edition) => edition.calculators))];

const requested = new Map<Edition, Promise<Core>>();
const arrived = new Set<Edition>();

export function load(edition: Edition): Promise<Core> {
  let core = requested.get(edition);
  if (!core) {
    core = edition.instantiate().then((wasm) => newCore(edition, wasm));
    requested.set(edition, core);
    // A later widget may try again once the network is back.
    core.then(
      () => arrived.add(edition),
      () => requested.delete(edition),
    );
  }
  return core;
}

/** Chooses the file for a calculator: the largest that is here, or else the smallest, best of those on their way. */
export function editionFor(id: string, full?: boolean): Edition | undefined {
  const able = editions.filter((each) => each.calculators.includes(id) && (each.full || !full));
  return (
    able.findLast((each) => arrived.has(each)) ??
    able.find((each) => requested.has(each)) ??
    able[0]
  );
}

/** Any file that can read a misspelt name, so that the error can offer the right one. */
export function anyEdition(name: string, full?: boolean): Edition {
  const ofThatGame = editions.find((edition) => edition.game[0] === name[0]);
  const { calculators } = ofThatGame ?? [...requested.keys()][0] ?? (editions[0] as Edition);
  return editionFor(calculators[0] as string, full) as Edition;
}
