// The sweep and the search that a widget is asking, and their answers.

import { useMemo, useState } from "preact/hooks";
import type { Json, JsonObject, Scenario, ValueInfo } from "../../api/types.ts";
import { attempt, described } from "../../widget/inputs.ts";
import { isObject } from "../../widget/paths.ts";
import type { PanelsProps } from "../../widget/Tools.tsx";
import { type Run, useRun } from "../useRun.ts";
import { isNumber, startingAxis, type Variable, variables } from "./fields.ts";

export interface Axes {
  sweep?: JsonObject;
  across?: JsonObject;
}

export interface Questions {
  axes: Axes;
  setAxes(axes: Axes): void;
  swept: Run;
  solve: JsonObject;
  setSolve(solve: JsonObject): void;
  solved: Run;
  /** The scenario with the questions that are open. */
  asked: Scenario;
}

export type PanelProps = PanelsProps & { questions: Questions };

export function withoutQuestions({ sweep, across, solve, ...scenario }: Scenario): Scenario {
  return scenario as Scenario;
}

export const isMeasurable = ({ type, list, table }: ValueInfo): boolean =>
  type !== "choice" && !list && !table;

const asQuestion = (json: Json | undefined): JsonObject | undefined =>
  isObject(json) || json === undefined ? json : { field: json };

export function useQuestions(props: PanelsProps): Questions {
  const { core, tag, inputs, open } = props;
  const [charting, solving] = [open.includes("Chart"), open.includes("Solve")];
  const { sweep, across, solve: given } = tag.scenario;
  const [ownAxes, setAxes] = useState<Axes | undefined>(
    (sweep ?? across) === undefined
      ? undefined
      : { sweep: asQuestion(sweep), across: asQuestion(across) },
  );
  const [ownSolve, setSolve] = useState(asQuestion(given));
  // Until the reader changes it, a question starts from the scenario as its panel found it.
  const axes = useMemo(() => ownAxes ?? (charting ? startingAxes(props) : {}), [ownAxes, charting]);
  const solve = useMemo(
    () => ownSolve ?? (solving ? startingGoal(props) : {}),
    [ownSolve, solving],
  );
  const [sweeps, solves] = [
    charting && (axes.sweep ?? axes.across) && axes,
    solving && (given || solve.field) && { solve },
  ];
  return {
    axes,
    setAxes,
    swept: useRun(core, sweeps ? { ...inputs.scenario, ...sweeps } : undefined),
    solve,
    setSolve,
    solved: useRun(core, solves ? { ...inputs.scenario, ...solves } : undefined),
    asked: { ...inputs.scenario, ...(sweeps || {}), ...(solves || {}) },
  };
}

/** The main number with the widest range is the one most worth varying. */
function widestNumber(all: Variable[]): Variable | undefined {
  const width = ({ field, isMain }: Variable) =>
    isNumber(field) && isMain ? field.max - field.min : 0;
  return all.filter(({ field }) => isNumber(field)).sort((a, b) => width(b) - width(a))[0];
}

export function axisFor({ core, inputs }: PanelsProps, variable: Variable): JsonObject {
  return startingAxis(variable, attempt(core, inputs.scenario).result?.inputs[variable.path]);
}

function startingAxes(props: PanelsProps): Axes {
  const all = variables(props);
  const number = widestNumber(all);
  const variable = number?.isMain ? number : all[0];
  return variable ? { sweep: axisFor(props, variable) } : {};
}

function startingGoal(props: PanelsProps): JsonObject {
  const { values, monotonic } = described(props.core, props.tag.scenario);
  const measurable = values.filter(isMeasurable);
  const value = measurable.find(({ headline }) => headline) ?? measurable[0];
  const numbers = variables(props).filter(({ field }) => isNumber(field) || field.type === "grade");
  // The first main number that the value is known to follow, or else the first, such as a level.
  const isFollowed = ({ path, isMain }: Variable) =>
    isMain && monotonic?.some((claim) => claim.field === path && claim.value === value?.key);
  const variable = numbers.find(isFollowed) ?? numbers[0];
  return variable && value ? goalFor(props, variable.path, value) : {};
}

/** A goal that the present answer just meets, on the side that a higher input is known to move to. */
export function goalFor(
  { core, inputs }: PanelsProps,
  field: string,
  { key, type, unit }: ValueInfo,
): JsonObject {
  const present = attempt(core, inputs.scenario).result?.values[key];
  const trend = described(core, inputs.scenario).monotonic?.find(
    (claim) => claim.field === field && claim.value === key,
  );
  const falls = trend?.direction === "falling";
  const number = typeof present === "number" ? (falls ? Math.ceil : Math.floor)(present) : 1;
  const bound = type === "flag" ? !falls : unit === "chance" ? 0.5 : number;
  return { field, value: key, [falls ? "at_most" : "at_least"]: bound };
}
