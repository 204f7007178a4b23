// A game's own database, in place of the default one.

import { type Core, type FullExports, newCore } from "../api/core.ts";
import { guarded, ScenarioError } from "../api/error.ts";
import type { Project } from "../api/types.ts";

/** Each file is fetched and read once, however many tags name it. */
const opened = new Map<string, Promise<Core>>();

/** The core for a tag whose `data-project` is this address. */
export async function withProjectAt(loading: Promise<Core>, address: string): Promise<Core> {
  const { wasm } = await loading;
  const { Project } = wasm as FullExports;
  if (!Project) throw refusal("Only RPG Maker XP's calculators take a project.");
  const url = allowed(address.trim());
  const core =
    opened.get(url) ??
    Promise.all([loading, download(url)]).then(([plain, saved]) => {
      try {
        return withProject(
          plain,
          guarded(() => new Project(saved)),
        );
      } catch (error) {
        if (!(error instanceof ScenarioError)) throw error;
        throw refusal(`${error.path && `${error.path}: `}${error.message}`, error.code);
      }
    });
  opened.set(url, core);
  // A later tag may try again once the network is back.
  core.catch(() => opened.delete(url));
  return core;
}

/** The same core, with every export reading the project's tables. */
export function withProject(core: Core, project: Project): Core {
  const within: ProxyHandler<() => unknown> = {
    apply: (call, _, given) => project.within(() => Reflect.apply(call, undefined, given)),
    construct: (type, given) => project.within(() => Reflect.construct(type, given)),
  };
  const bound = Object.entries(core.wasm).map(([name, each]) => [name, new Proxy(each, within)]);
  return newCore(core.edition, Object.fromEntries(bound));
}

/** Anyone may edit a wiki, and a tag must not be able to tell a stranger's server who reads it. */
function allowed(address: string): string {
  let url: URL;
  try {
    url = new URL(address, document.baseURI);
  } catch {
    throw refusal("This is not an address.");
  }
  const listed = document.querySelector<HTMLMetaElement>('meta[name="hitsheet-projects"]');
  const origins = [location.origin, ...(listed?.content.split(/[\s,]+/) ?? [])];
  const isBeside = import.meta.url?.startsWith(`${url.origin}/`);
  const isListed = origins.some((origin) => origin.replace(/\/$/, "") === url.origin);
  if (isBeside || isListed || url.protocol === "data:") return url.href;
  throw refusal(
    `The file must be on this site or with Hitsheet's own files, unless the page lists ${url.origin} in <meta name="hitsheet-projects">.`,
  );
}

async function download(url: string): Promise<string> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}.`);
  return decode(await response.arrayBuffer());
}

/** Windows PowerShell saves the output of `hitsheet import` as UTF-16. */
export function decode(bytes: ArrayBuffer): string {
  const mark = new Uint8Array(bytes.slice(0, 2)).join();
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[mark];
  return new TextDecoder(encoding).decode(bytes);
}

const refusal = (message: string, code = "unknown_value"): ScenarioError =>
  new ScenarioError({ code, path: "project", message });
