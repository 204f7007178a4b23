// The page's one wasm file, which holds all of RPG Maker XP, the importer and the report.

import { editions } from "hitsheet:editions";
import { type Core, type Edition, load } from "../api/core.ts";
import { withProject } from "../explore/project.ts";
import type { BalanceExports, Game } from "./types.ts";

export const loadCore = (): Promise<Core> => load(editions[0] as Edition);

const cores = new WeakMap<Game, Core>();

/** For the calculators that the page opens, which run on its own thread. */
export async function coreOf(game: Game): Promise<Core> {
  const plain = await loadCore();
  if (!game.saved) return plain;
  const { Project } = plain.wasm as BalanceExports;
  const core = cores.get(game) ?? withProject(plain, new Project(game.saved));
  cores.set(game, core);
  return core;
}
