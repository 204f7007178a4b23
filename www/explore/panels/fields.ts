// The fields that a reader can vary, and sensible ranges to start from.

import type { Field, FieldOf, Json, JsonObject } from "../../api/types.ts";
import { described, type Inputs, type TagProps } from "../../widget/inputs.ts";
import { isWithinAny, join, valueAt } from "../../widget/paths.ts";

export interface Variable {
  path: string;
  label: string;
  field: Field;
  isMain: boolean;
}

export type NumberField = FieldOf<"integer" | "number">;

export const isNumber = (field: Field | undefined): field is NumberField =>
  field?.type === "integer" || field?.type === "number";

/** Every unlocked field that holds one value, the main ones first. */
export function variables(props: TagProps & { inputs: Inputs }): Variable[] {
  const { locked } = props.tag.options;
  return leaves(props).filter(
    ({ path, field: { type } }) =>
      type !== "list" && type !== "ranks" && !isWithinAny(path, locked),
  );
}

/** Every field but the groups, with those of each list's entries, the main ones first. */
export function leaves({ core, tag, inputs }: TagProps & { inputs: Inputs }): Variable[] {
  const { fields, main } = described(core, tag.scenario);
  const hasParties = fields.filter(({ type }) => type === "group").length > 1;
  const within = (members: Field[], parent: string, owner: string): Variable[] =>
    members.flatMap((field) => {
      const path = join(parent, field.key);
      if (field.type === "group") {
        return within(field.fields, path, owner || (hasParties ? `${field.label}: ` : ""));
      }
      const own = { path, label: owner + field.label, field, isMain: main.includes(path) };
      const entries = valueAt(inputs.scenario, path);
      const item = field.type === "list" ? field.item : undefined;
      if (item?.type !== "group" || !Array.isArray(entries)) return own;
      const inEntries = entries.flatMap((_, index) =>
        within(item.fields, join(path, index), `${item.label} ${index + 1}: `),
      );
      return [own, ...inEntries];
    });
  const place = ({ path, isMain }: Variable) => (isMain ? main.indexOf(path) : main.length);
  return within(fields, "", "").sort((a, b) => place(a) - place(b));
}

/** The nearest of 1, 2, 5, 10, 20 and so on that is not below `size`. */
export function roundUpNicely(size: number): number {
  const power = 10 ** Math.floor(Math.log10(size));
  const factor = [1, 2, 5].find((each) => each * power >= size) ?? 10;
  return Number((factor * power).toPrecision(1));
}

/** About how many points a chart starts with. */
const POINTS = 20;
const MOST_FOR_A_WHOLE_RANGE = 100;

/** An axis for this field: all of a small range, or else round figures about its present value. */
export function startingAxis({ path, field }: Variable, present: Json | undefined): JsonObject {
  if (!isNumber(field)) return { field: path };
  const { min, max, step } = field;
  if ((max - min) / step <= MOST_FOR_A_WHOLE_RANGE) return { field: path };
  const size = typeof present === "number" ? Math.abs(present) : 0;
  const to = Math.min(
    max,
    roundUpNicely(
      Math.max(2 * size, min + POINTS * step, size ? 0 : (max > 1000 ? 200 : POINTS) * step),
    ),
  );
  const stride = Math.max(step, roundUpNicely(to / POINTS));
  const from = min > 0 || field.above_min ? Math.ceil(Math.max(min, stride) / stride) * stride : 0;
  return { field: path, from: Number(from.toPrecision(12)), to, step: stride };
}
