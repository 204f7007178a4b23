// Does one task off the page's thread. The page cancels it by ending the worker.

import { guarded, ScenarioError } from "../api/error.ts";
import { decode } from "../explore/project.ts";
import { loadCore } from "./core.ts";
import type { Picked, Reply, Task } from "./tasks.ts";
import type { BalanceExports, Plan, Saveable } from "./types.ts";

const REPORT_MILLISECONDS = 150;

const reply = (message: Reply): void => postMessage(message);

addEventListener("message", async ({ data: task }: MessageEvent<Task>) => {
  let wasm: BalanceExports | undefined;
  try {
    wasm = (await loadCore()).wasm as BalanceExports;
    if ("files" in task) describe(wasm, task.files && (await read(wasm, task.files)));
    else report(wasm, task.plan, task.saved);
  } catch (error) {
    const known = error instanceof ScenarioError;
    if (!known) console.error("Hitsheet:", error);
    const message = known
      ? error.message
      : `${wasm ? "It could not be worked out" : "The calculator could not be loaded"}. Reload the page to try again.`;
    reply({ fault: { path: known ? error.path : "", message } });
  }
});

async function read(wasm: BalanceExports, files: Picked): Promise<Saveable> {
  const bytesOf = (file: File) => file.slice(0, wasm.ProjectFiles.readLimit()).arrayBuffer();
  const [only, ...others] = files.values();
  if (only && !others.length && /\.json$/i.test(only.name)) {
    const saved = decode(await bytesOf(only));
    return guarded(() => new wasm.Project(saved) as Saveable);
  }
  const chosen = guarded(() => new wasm.ProjectFiles([...files.keys()]));
  const contents = new Map<string, Uint8Array>();
  for (const path of chosen.paths()) {
    // The importer names a file that is left out for being unreadable.
    const bytes = await bytesOf(files.get(path) as File).catch(() => undefined);
    if (bytes) contents.set(path, new Uint8Array(bytes));
  }
  return guarded(() => chosen.import(contents));
}

function describe(wasm: BalanceExports, project?: Saveable): void {
  const facts = () => ({ roster: wasm.roster(), defaults: new wasm.Balance({}).heading().plan });
  const { roster, defaults } = guarded(() => (project ? project.within(facts) : facts()));
  reply({ game: { roster, defaults, saved: project?.save(), warnings: project?.warnings ?? [] } });
}

function report(wasm: BalanceExports, plan: Plan, saved?: string): void {
  const start = () => new wasm.Balance(plan);
  const balance = guarded(() => (saved ? new wasm.Project(saved).within(start) : start()));
  reply({ heading: balance.heading() });
  for (let more = true; more; reply({ found: balance.take() })) {
    const end = performance.now() + REPORT_MILLISECONDS;
    do more = balance.advance();
    while (more && performance.now() < end);
  }
}
