import type { Scenario } from "./types.ts";

/** A fault in a scenario. */
export class ScenarioError extends Error {
  override name = "ScenarioError";
  /** The kind of fault, such as `unknown_value` or `out_of_range`. */
  declare code: string;
  /** The field at fault, such as `defender.abilities[0]`. Empty for the scenario as a whole. */
  declare path: string;
  /** Where there is no exact answer, a scenario that estimates it. */
  declare instead?: Scenario;

  constructor(details: { code: string; path: string; message: string }) {
    super(details.message);
    Object.assign(this, details);
  }
}

/** Calls into the wasm, turning the plain object that it throws into a `ScenarioError`. */
export function guarded<T>(call: () => T): T {
  try {
    return call();
  } catch (thrown) {
    throw thrown instanceof Error ? thrown : new ScenarioError(thrown as ScenarioError);
  }
}

/** The call's result, or the fault in its scenario. Any other failure is still thrown. */
export function orFault<T>(call: () => T): T | ScenarioError {
  try {
    return guarded(call);
  } catch (error) {
    if (error instanceof ScenarioError) return error;
    throw error;
  }
}
