// Starts a real, empty MediaWiki on loopback, with PHP's own server and SQLite.

import { spawn, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { appendFileSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { fromApt } from "../lib/install.mjs";
import { serve } from "../lib/server.mjs";
import { capture, find } from "../lib/shell.mjs";

const HOME = process.env.MEDIAWIKI ?? "/usr/share/mediawiki";
const PACKAGES = ["mediawiki", "php-cli", "php-sqlite3", "lua5.1"];

export const HOW_TO_INSTALL = `The wiki tests need MediaWiki, PHP with SQLite, and Lua 5.1:
  Debian: sudo apt-get install --no-install-recommends ${PACKAGES.join(" ")}
  Elsewhere: unpack a MediaWiki release and set MEDIAWIKI to its folder`;

/** Installs what is missing if it can, and says whether a wiki can now be started. */
export function ensureMediaWiki() {
  const ready = () =>
    existsSync(join(HOME, "maintenance", "install.php")) &&
    find(["lua5.1"]) !== undefined &&
    /pdo_sqlite/.test(capture("php", ["-m"]) ?? "");
  return ready() || (fromApt(PACKAGES) && ready());
}

/** @param {string} settings PHP for the end of LocalSettings.php. */
export async function startMediaWiki(settings = "") {
  const folder = mkdtempSync(join(tmpdir(), "hitsheet-wiki-"));
  const url = await freeAddress(folder);
  const env = { ...process.env, MW_CONFIG_FILE: join(folder, "LocalSettings.php") };
  const admin = { name: "Admin", password: randomBytes(12).toString("hex") };

  /** Runs a maintenance script. @param {string} script @param {string[]} args */
  const maintain = (script, args, input = "") => {
    const path = join(HOME, "maintenance", `${script}.php`);
    const done = spawnSync("php", [path, ...args], { env, input, encoding: "utf8" });
    if (done.status !== 0) throw new Error(`${script}.php failed:\n${done.stdout}${done.stderr}`);
    return done.stdout;
  };

  const options = {
    dbtype: "sqlite",
    dbpath: join(folder, "data"),
    confpath: folder,
    server: url,
    scriptpath: "",
    pass: admin.password,
    skins: "Vector,MinervaNeue",
    extensions: "Gadgets,Scribunto,TemplateData,VisualEditor",
  };
  const flags = Object.entries(options).flatMap(([name, value]) => [`--${name}`, value]);
  maintain("install", [...flags, "Test wiki", admin.name]);
  appendFileSync(
    env.MW_CONFIG_FILE,
    `
$wgCacheDirectory = __DIR__ . '/cache';
$wgDBerrorLog = false;
$wgDebugLogGroups = [];
$wgDefaultSkin = 'vector';
$wgScribuntoEngineConf['luastandalone']['luaPath'] = '${find(["lua5.1"])}';
${settings}`,
  );

  // Its own process group lets the workers be stopped along with it.
  const php = spawn("php", ["-d", "opcache.enable_cli=1", "-S", new URL(url).host, "-t", HOME], {
    env: { ...env, PHP_CLI_SERVER_WORKERS: "3" },
    stdio: "ignore",
    detached: true,
  });
  const stop = () => {
    process.off("exit", stop);
    if (php.pid && php.exitCode === null) process.kill(-php.pid, "SIGKILL");
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  };
  process.once("exit", stop);
  await untilServing(url);
  return { url, admin, maintain, stop };
}

/** The wiki must know its address before it starts. @param {string} folder */
async function freeAddress(folder) {
  const { url, server } = await serve(folder);
  await once(server.close(), "close");
  return new URL(url).origin;
}

/** @param {string} url */
async function untilServing(url) {
  for (let tries = 0; tries < 300; tries++) {
    const response = await fetch(`${url}/api.php?format=json`).catch(() => undefined);
    if (response?.ok) return;
    await pause(100);
  }
  throw new Error(`MediaWiki did not start at ${url}.`);
}
