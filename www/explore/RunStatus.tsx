// Progress and its cancel button, or why there is no fresh answer.

import type { VNode } from "preact";
import { grouped } from "../widget/numbers.ts";
import type { Run } from "./useRun.ts";

export function RunStatus({ run }: { run: Omit<Run, "stale"> }): VNode {
  const { progress, cancelled, error } = run;
  return (
    <>
      {(progress || cancelled) && (
        <div class="bar progress">
          {progress && (
            <progress aria-label="Progress" value={progress.done} max={progress.total} />
          )}
          <small>
            {progress ? `${grouped(progress.done)} of ${grouped(progress.total)}` : "Cancelled."}
          </small>
          <button type="button" onClick={progress ? run.cancel : run.restart}>
            {progress ? "Cancel" : "Start again"}
          </button>
        </div>
      )}
      <div aria-live="polite">{error && <p class="error">{error.message}</p>}</div>
    </>
  );
}
