// The examples in the README and the docs are true.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT } from "../../scripts/lib/shell.mjs";
import { expect, test } from "./fixtures.mjs";

const PAGES = ["README.md", ...readdirSync(join(ROOT, "docs")).map((file) => `docs/${file}`)]
  .filter((file) => file.endsWith(".md"))
  .map((file) => ({ file, text: readFileSync(join(ROOT, file), "utf8") }));

function examples(language, marker) {
  const fence = new RegExp(`\`\`\`${language}\\n(.*?)\`\`\``, "gs");
  const found = PAGES.flatMap(({ text }) => [...text.matchAll(fence)].map(([, code]) => code));
  const marked = found.filter((code) => marker.test(code));
  expect(marked.length).toBeGreaterThan(0);
  return marked;
}

test("every link between pages leads to a file", () => {
  for (const { file, text } of PAGES) {
    for (const [, target] of text.matchAll(/\]\((?!https?:|#)([^)#]+)/g)) {
      expect(existsSync(join(ROOT, dirname(file), target)), `${target} in ${file}`).toBe(true);
    }
  }
});

test("every tag starts without an error", async ({ embed }) => {
  for (const html of examples("html", /class="hitsheet"(?!.*data-project)/s)) {
    const tags = await embed(html.replace(/<script.*?<\/script>/gs, ""));
    for (const tag of await tags.all()) await expect(tag.getByRole("button").first()).toBeVisible();
    await expect(tags.getByRole("alert")).toHaveCount(0);
  }
});

test("every scenario has an answer, and every script runs", async ({ embed, page, site }) => {
  const head = `<script type="importmap">{ "imports": { "hitsheet": "${site}hitsheet.js" } }</script>`;
  await embed("", { head });
  const scenarios = examples("json", /^\{\s*"calculator"/).map(
    (json) => `import { init, calculate } from "hitsheet"; await init(); calculate(${json});`,
  );
  for (const script of [...scenarios, ...examples("js", /from "hitsheet"(?!.*loadProject\()/s)]) {
    const run = (code) =>
      import(URL.createObjectURL(new Blob([code], { type: "text/javascript" }))).then(() => "ran");
    expect(await page.evaluate(run, script), script).toBe("ran");
  }
});
