// The JavaScript API: `await init()`, then `calculate(scenario)`.

import { editions } from "hitsheet:editions";
import { CALCULATOR_IDS, type Core, type Edition, type FullExports, load } from "./core.ts";
import { guarded, ScenarioError } from "./error.ts";
import type { Catalog, Progress, Project, Result, Scenario } from "./types.ts";

export type * from "./types.ts";
export { ScenarioError };

/** Each game's last file, which holds all of it. */
const WHOLE_GAMES = new Map(editions.map((edition): [string, Edition] => [edition.game, edition]));
const ready = new Map<string, Core>();

/** Loads every game, or only those listed. It may be called again to add more. */
export async function init({
  games = [...WHOLE_GAMES.keys()],
}: {
  games?: string[];
} = {}): Promise<void> {
  const loading = games.map(async (game, index) => {
    const edition = WHOLE_GAMES.get(game);
    if (!edition) {
      const message = `Unknown game "${game}". The games are ${[...WHOLE_GAMES.keys()].join(", ")}.`;
      throw new ScenarioError({ code: "unknown_value", path: `games[${index}]`, message });
    }
    ready.set(game, await load(edition));
  });
  await Promise.all(loading);
}

/**
 * Answers a scenario, given as an object or as JSON text.
 * @throws {ScenarioError} for any fault in the scenario.
 */
export function calculate(scenario: Scenario | string, options?: { project?: Project }): Result {
  const answer = () => coreFor(scenario).wasm.calculate(scenario);
  return guarded(() => options?.project?.within(answer) ?? answer());
}

/**
 * Reads a saved RPG Maker XP database, given as JSON text or as an object.
 * @throws {ScenarioError} for any fault in it.
 */
export function loadProject(saved: string | object): Project {
  const { Project } = coreFor({ calculator: "rmxp.skill" }).wasm as Required<FullExports>;
  return guarded(() => new Project(saved));
}

/**
 * Answers a scenario a slice at a time, so that a long `sweep` or `solve` never blocks the page.
 * The last report has the `result`. Aborting the signal throws its reason.
 * @throws {ScenarioError} for any fault in the scenario.
 */
export async function* explore(
  scenario: Scenario | string,
  options?: { signal?: AbortSignal; project?: Project },
): AsyncGenerator<Progress, void> {
  const { wasm } = guarded(() => coreFor(scenario));
  yield* (await import("./job.ts")).reports(wasm as FullExports, scenario, options);
}

/** Describes the calculators of the games that are loaded. */
export function catalog(): Catalog {
  const catalogs = [...WHOLE_GAMES.keys()].flatMap((game) => ready.get(game)?.wasm.catalog() ?? []);
  return {
    games: catalogs.flatMap(({ games }) => games),
    calculators: catalogs.flatMap(({ calculators }) => calculators),
    tables: Object.assign({}, ...catalogs.map(({ tables }) => tables)),
  };
}

function coreFor(scenario: Scenario | string): Core {
  const [any] = ready.values();
  let id = (scenario as Scenario | undefined)?.calculator ?? "";
  // An exact id spares the scenario from being read twice.
  if (any && !CALCULATOR_IDS.includes(id)) id = any.wasm.chooseCalculator(scenario, CALCULATOR_IDS);
  const [game = ""] = any ? id.split(".") : [];
  const core = ready.get(game);
  if (core) return core;
  const message = `First run: await init(${game && `{ games: ["${game}"] }`})`;
  throw new ScenarioError({ code: "not_loaded", path: "calculator", message });
}
