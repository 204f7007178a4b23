// The whole widget: the answer, the inputs, the pictures, then the working.

import type { VNode } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Core } from "../api/core.ts";
import { orFault, ScenarioError } from "../api/error.ts";
import type { Calculator, Result, Scenario, Tag } from "../api/types.ts";
import { Form } from "./form/Form.tsx";
import { dotted, fieldAt, isWithin, withValue } from "./paths.ts";
import { Answer, Broken, Warnings } from "./result/Answer.tsx";
import { Figures, Visuals } from "./result/Figures.tsx";
import { Working } from "./result/Working.tsx";

interface Attempt {
  result?: Result;
  error?: ScenarioError;
  /** Why the result is an estimate rather than the exact answer asked for. */
  refusal?: string;
}

function attempt({ wasm }: Core, scenario: Scenario): Attempt {
  const result = orFault(() => wasm.calculate(scenario));
  if (!(result instanceof ScenarioError)) return { result };
  const { instead } = result;
  const estimate = instead && orFault(() => wasm.calculate(instead));
  if (!estimate || estimate instanceof ScenarioError) return { error: result };
  return { result: estimate, refusal: result.message };
}

export function Widget({ core, tag }: { core: Core; tag: Tag }): VNode {
  const { catalog } = core;
  const described = (id: string) =>
    catalog.calculators.find((each) => each.id === id) as Calculator;
  const calculator = described(tag.scenario.calculator);
  const [scenario, setScenario] = useState(tag.scenario);
  const [resets, setResets] = useState(0);
  const latest = useMemo(() => attempt(core, scenario), [core, scenario]);
  const lastGood = useRef(latest);
  if (latest.result) lastGood.current = latest;
  const { result, refusal } = lastGood.current;
  const { error } = latest;
  const { inputs, locked = [], working = true } = tag.options;

  const errorPath = dotted(error?.path ?? "");
  const inForm = inputs?.some((path) => isWithin(errorPath, path)) ?? true;
  const fieldAtFault = inForm ? fieldAt(calculator.fields, errorPath) : undefined;
  const reset = (): void => {
    setScenario(tag.scenario);
    setResets(resets + 1);
  };

  return (
    // biome-ignore lint/a11y/useSemanticElements: it holds an answer, not only inputs
    <div class={error ? "sheet stale" : "sheet"} role="group" aria-label={calculator.title}>
      {result ? (
        <Answer
          result={result}
          problem={error && (fieldAtFault ? `Check “${fieldAtFault.label}”.` : error.message)}
        />
      ) : (
        error && <Broken error={error} />
      )}
      <Form
        calculator={calculator}
        only={inputs}
        onReset={scenario === tag.scenario ? undefined : reset}
        state={{
          scenario,
          resolved: result?.inputs ?? {},
          tables: catalog.tables,
          locked,
          resets,
          error: error && { path: errorPath, message: error.message },
          set: (path, value) => setScenario((current) => withValue(current, path, value)),
        }}
      />
      {result && (
        <div class="result">
          <Warnings warnings={result.warnings} refusal={refusal} />
          <Visuals result={result} calculator={described(result.calculator)} />
          <Working result={result} startsOpen={working} />
          <Figures result={result} calculator={described(result.calculator)} />
        </div>
      )}
    </div>
  );
}
