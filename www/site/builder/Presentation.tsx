// How the tag is to show: its form, its inputs and its group.

import type { ComponentChildren, VNode } from "preact";
import type { Calculator } from "../../api/types.ts";
import { Menu } from "../../explore/panels/controls.tsx";
import { leaves } from "../../explore/panels/fields.ts";
import { Fold } from "../../widget/Fold.tsx";
import { described } from "../../widget/inputs.ts";
import type { PanelsProps, Tool } from "../../widget/Tools.tsx";

type FormName = "widget" | "chart" | "solve" | "inline" | "table";

export const FORMS: Record<FormName, { label: string; asks: Tool[] }> = {
  widget: { label: "A calculator", asks: [] },
  chart: { label: "A calculator with a chart", asks: ["Chart"] },
  solve: { label: "A calculator that finds an input", asks: ["Solve"] },
  inline: { label: "One figure in a sentence", asks: [] },
  table: { label: "A table", asks: ["Chart"] },
};

export interface Presentation {
  form: FormName;
  working: boolean;
  group: string;
  value?: string;
  /** Absent while the editor leaves the choice to the calculator. */
  inputs?: string[];
  locked?: string[];
}

const hasInputs = ({ form }: Presentation): boolean => form !== "inline" && form !== "table";

const figureOf = ({ value }: Presentation, { values }: Calculator): string =>
  value ?? values.find(({ headline }) => headline)?.key ?? "";

/** The tag's options, as attributes spell them. */
export function optionsOf(
  presentation: Presentation,
  calculator: Calculator,
): Record<string, string | undefined> {
  const { form, working, group, inputs, locked } = presentation;
  const shared = { group: group.trim() || undefined, locked: locked?.join(", ") || undefined };
  if (form === "inline")
    return { view: form, value: figureOf(presentation, calculator), ...shared };
  if (form === "table") return { view: form, ...shared };
  return {
    inputs: inputs && (inputs.join(", ") || "none"),
    working: working ? undefined : "closed",
    ...shared,
  };
}

type Props = PanelsProps & {
  presentation: Presentation;
  onChange(presentation: Presentation): void;
};

export function PresentationForm({
  children,
  ...props
}: Props & { children: ComponentChildren }): VNode {
  const { presentation, onChange } = props;
  const calculator = described(props.core, props.tag.scenario);
  const change = (part: Partial<Presentation>) => onChange({ ...presentation, ...part });
  return (
    <>
      <div class="asks">
        <Menu
          long
          label="Show it as"
          value={presentation.form}
          options={Object.entries(FORMS).map(([key, { label }]) => [key, label])}
          onPick={(form) => change({ form: form as FormName })}
        />
        {presentation.form === "inline" && (
          <Menu
            long
            label="Figure"
            value={figureOf(presentation, calculator)}
            options={calculator.values.map(({ key, label }) => [key, label])}
            onPick={(value) => change({ value })}
          />
        )}
        {hasInputs(presentation) && (
          <Menu
            label="Working starts"
            value={presentation.working ? "open" : "closed"}
            options={[
              ["open", "Open"],
              ["closed", "Closed"],
            ]}
            onPick={(working) => change({ working: working === "open" })}
          />
        )}
        <label class="ask">
          <span>Group</span>
          <input
            type="text"
            placeholder="None"
            value={presentation.group}
            onInput={(event) => change({ group: event.currentTarget.value })}
          />
        </label>
      </div>
      {children}
      <p class="aside">
        <small>
          Tags with the same group name share the reader's own settings, such as the journey.
        </small>
      </p>
      <Fold summary="Which inputs readers get">{() => <InputChoices {...props} />}</Fold>
    </>
  );
}

function InputChoices(props: Props): VNode {
  const { presentation, onChange } = props;
  const { main } = described(props.core, props.tag.scenario);
  const { inputs = main, locked = [] } = presentation;
  const labels = new Map(
    leaves(props)
      .filter(({ path }) => !/\.\d/.test(path))
      .map(({ path, label }) => [path, label]),
  );
  const toggled = (paths: string[], path: string) =>
    [...labels.keys()].filter((each) => paths.includes(each) !== (each === path));
  return (
    <>
      <p class="aside">
        <small>
          Once you change which inputs show, readers get only those, without “More options”.
        </small>
      </p>
      <table class="choices">
        <thead>
          <tr>
            <th>Input</th>
            <th>Shown</th>
            <th>Locked</th>
          </tr>
        </thead>
        <tbody>
          {[...labels].map(([path, label]) => (
            <tr>
              <th scope="row">{label}</th>
              <td>
                <input
                  type="checkbox"
                  aria-label={`Show ${label}`}
                  disabled={!hasInputs(presentation)}
                  checked={inputs.includes(path)}
                  onChange={() => onChange({ ...presentation, inputs: toggled(inputs, path) })}
                />
              </td>
              <td>
                <input
                  type="checkbox"
                  aria-label={`Lock ${label}`}
                  checked={locked.includes(path)}
                  onChange={() => onChange({ ...presentation, locked: toggled(locked, path) })}
                />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
