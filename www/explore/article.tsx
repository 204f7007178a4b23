// The forms of a tag that need only a first-answer wasm: inline figures, and widgets in a group.

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { attempt, type TagProps } from "../widget/inputs.ts";
import { Widget } from "../widget/Widget.tsx";
import { formOf, tableWithoutSweep } from "./article/forms.ts";
import { Inline, valueKey } from "./article/Inline.tsx";
import { useGroupInputs } from "./article/useGroupInputs.tsx";

export function viewOf(props: TagProps, isSpan: boolean): VNode {
  switch (formOf(props.tag, isSpan)) {
    case "inline":
      return <Figure {...props} value={valueKey(props)} />;
    case "table":
      throw tableWithoutSweep();
    default:
      return <Widget {...props} useInputs={useGroupInputs} />;
  }
}

function Figure(props: TagProps & { value: string }): VNode {
  const { scenario } = useGroupInputs(props);
  const latest = useMemo(() => attempt(props.core, scenario), [props.core, scenario]);
  return <Inline {...props} {...latest} />;
}
