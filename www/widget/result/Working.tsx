// The steps in the game's order, with the running value at the right.

import type { VNode } from "preact";
import type { Result, Step } from "../../api/types.ts";
import { Fold } from "../Fold.tsx";

export function Working({ result, startsOpen }: { result: Result; startsOpen: boolean }): VNode {
  return (
    <Fold summary="Working" startsOpen={startsOpen}>
      {() => <Steps result={result} />}
    </Fold>
  );
}

export function Steps({ result: { steps, warnings } }: { result: Result }): VNode {
  const flag = (step: Step) => warnings.find(({ code }) => code === step.warning)?.message;
  return (
    <ol class="steps">
      {steps.map((step, index) => (
        <li class={step.applied ? "" : "skipped"}>
          {step.section !== steps[index - 1]?.section && step.section && (
            <b class="section">{step.section}</b>
          )}
          <span class="rule">
            {step.label} <span class="formula">{step.formula}</span>
          </span>
          <span class="running">{step.shown}</span>
          {step.warning && <span class="warning">{flag(step)}</span>}
        </li>
      ))}
    </ol>
  );
}
