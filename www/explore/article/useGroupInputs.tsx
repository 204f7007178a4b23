// A tag's scenario, with the inputs of its group laid over it.

import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { orFault, ScenarioError } from "../../api/error.ts";
import type { Field, Json, JsonObject, Scenario } from "../../api/types.ts";
import { described, type Inputs, type TagProps, useOwnInputs } from "../../widget/inputs.ts";
import {
  dotted,
  fieldAt,
  isWithin,
  isWithinAny,
  join,
  valueAt,
  withValue,
} from "../../widget/paths.ts";
import { Group } from "./group.ts";

function groupOf({ core, tag: { scenario, options } }: TagProps): Group | undefined {
  return options.group ? Group.named(described(core, scenario).game, options.group) : undefined;
}

/** The field at `path`, if this tag shares it: it is the reader's own, and not locked. */
function sharedField({ core, tag }: TagProps, path: string): Field | undefined {
  const field = fieldAt(described(core, tag.scenario).fields, path);
  const locked = isWithinAny(path, tag.options.locked);
  return field?.readers_own && !locked && path.split(".").at(-1) === field.key ? field : undefined;
}

/** The unlocked fields that would win over the group of fields that `path` is in. */
function overriding({ core, tag }: TagProps, path: string): string[] {
  const keys = path.split(".").slice(0, -1);
  const [key, parent] = [keys.pop(), keys.join(".")];
  const holder = fieldAt(described(core, tag.scenario).fields, parent);
  return (holder?.type === "group" ? holder.fields : [])
    .flatMap((field) => (field.overrides === key ? join(parent, field.key) : []))
    .filter((other) => !isWithinAny(other, tag.options.locked));
}

const verdicts = new Map<string, boolean>();

/** Whether the calculator takes this value. A half-typed or outdated one must not spread. */
function isTaken(
  { core, tag: { scenario } }: TagProps,
  path: string,
  value: Json | undefined,
): boolean {
  const alone = withValue<Scenario>({ calculator: scenario.calculator }, path, value);
  const key = JSON.stringify(alone);
  if (!verdicts.has(key)) {
    const answer = orFault(() => core.wasm.calculate(alone));
    verdicts.set(key, !(answer instanceof ScenarioError && isWithin(dotted(answer.path), path)));
  }
  return verdicts.get(key) === true;
}

function inherited(props: TagProps, values: JsonObject): [string, Json | undefined][] {
  return Object.entries(values).filter(
    ([path, value]) => sharedField(props, path) && isTaken(props, path, value),
  );
}

export function useGroupInputs(props: TagProps): Inputs {
  const own = useOwnInputs(props);
  const group = groupOf(props);
  const [, redraw] = useState({});
  // What was typed here for each shared field, and what the group held just afterwards.
  const [typed, setTyped] = useState<Record<string, { value?: Json; shared?: Json }>>({});
  // What the group held when the present edit began.
  const beforeEdit = useRef<{ path: string; value: Json | undefined }>(undefined);
  useLayoutEffect(() => {
    const listener = () => redraw({});
    group?.listeners.add(listener);
    return () => group?.listeners.delete(listener);
  }, [group]);

  const values = group?.values ?? {};
  let merged = own.scenario;
  for (const [path, value] of inherited(props, values)) {
    merged = withValue(merged, path, value);
    for (const other of overriding(props, path)) {
      const isEditors = valueAt(own.scenario, other) === valueAt(props.tag.scenario, other);
      if (isEditors) merged = withValue(merged, other, undefined);
    }
  }
  for (const [path, { value, shared }] of Object.entries(typed)) {
    if (shared === values[path]) merged = withValue(merged, path, value);
    // The group has moved on, and going back to that value must not bring this one back.
    else delete typed[path];
  }
  // A change that does not concern this member then costs it no calculation.
  const scenario = useMemo(() => merged, [JSON.stringify(merged)]);
  if (!group) return own;

  const set = (path: string, given: Json | undefined): void => {
    const field = sharedField(props, path);
    if (!field) {
      own.set(path, given);
      return;
    }
    // A menu says "not given" for its default, which must still win over another tag's own choice.
    const isTyped = field.type === "number" || field.type === "integer";
    const value = given ?? (isTyped ? undefined : field.default);
    if (!isTyped || beforeEdit.current?.path !== path)
      beforeEdit.current = { path, value: group.values[path] };
    // On the way to a refused 400 the reader passes 40, which must not be left behind.
    group.set(path, isTaken(props, path, value) ? value : beforeEdit.current.value);
    setTyped((others) => ({ ...others, [path]: { value, shared: group.values[path] } }));
  };
  const reset = (): void => {
    own.reset?.();
    for (const path of Object.keys(typed)) group.set(path, undefined);
    setTyped({});
  };
  const changed = own.reset || Object.keys(typed).length > 0;
  const endEdit = (): void => {
    beforeEdit.current = undefined;
  };
  return {
    scenario,
    set,
    endEdit,
    reset: changed ? reset : undefined,
    note: <GroupNote {...props} />,
  };
}

/** Says which of the reader's own inputs are in force, and offers to clear them. */
export function GroupNote(props: TagProps): VNode | null {
  const group = groupOf(props);
  const labels = inherited(props, group?.values ?? {}).map(
    ([path]) => sharedField(props, path)?.label,
  );
  if (!group || !labels.length) return null;
  return (
    <p class="group">
      <small>
        Your settings, {group.remembered ? "remembered in this browser" : "for this page"}:{" "}
        {labels.join(", ")}.
      </small>{" "}
      <button type="button" onClick={() => group.replace({})}>
        Forget my settings
      </button>
    </p>
  );
}
