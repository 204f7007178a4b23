// Reads and changes a scenario by dotted path, such as `party.0.level`.

import type { Field, Json, JsonObject } from "../api/types.ts";

export const join = (parent: string, key: string | number): string =>
  parent ? `${parent}.${key}` : `${key}`;

export const sibling = (path: string, key: string): string => path.replace(/[^.]*$/, key);

export const isWithin = (path: string, outer: string): boolean =>
  `${path}.`.startsWith(`${outer}.`);

export const isWithinAny = (path: string, outers: string[] = []): boolean =>
  outers.some((outer) => isWithin(path, outer));

/** An error's path has brackets: `abilities[0]` is `abilities.0`. */
export const dotted = (path: string): string => path.replace(/\[(\d+)\]/g, ".$1");

export const isObject = (json: Json | undefined): json is JsonObject =>
  typeof json === "object" && json !== null && !Array.isArray(json);

export function valueAt(json: Json | undefined, path: string): Json | undefined {
  return path.split(".").reduce((inner, key) => (inner as JsonObject | undefined)?.[key], json);
}

/** A copy with `value` at `path`. `undefined` removes it, along with any group that this empties. */
export function withValue<T extends Json | undefined>(
  json: T,
  path: string,
  value: Json | undefined,
): T {
  const [key = "", ...rest] = path.split(".");
  const inner = rest.length ? withValue(valueAt(json, key), rest.join("."), value) : value;
  if (Array.isArray(json)) return json.with(Number(key), inner ?? {}) as T;
  const copy: JsonObject = { ...(isObject(json) ? json : {}), [key]: inner };
  if (inner === undefined) delete copy[key];
  return (Object.keys(copy).length ? copy : undefined) as T;
}

/** The field at `path`, or the nearest one above it that has a control of its own. */
export function fieldAt(fields: Field[], path: string): Field | undefined {
  const [key, ...rest] = path.split(".");
  const field = fields.find((candidate) => candidate.key === key);
  const group = field?.type === "list" && rest.shift() ? field.item : field;
  return group?.type === "group" && rest.length ? fieldAt(group.fields, rest.join(".")) : field;
}
