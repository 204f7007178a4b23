// Sweeping, solving and comparing in a widget and through the JavaScript API.

import {
  answerOf,
  expect,
  expectAccessible,
  expectNoSidewaysScroll,
  FIREBALL,
  inputOf,
  tag,
  test,
  unfold,
} from "./fixtures.mjs";

const PLAIN = { calculator: "pw.trick", trick: "Fireball" };
const SWEEP = { field: "victim.resistance", from: 0, to: 200, step: 100, show: ["damage"] };
const SOLVE = { field: "victim.resistance", value: "damage", at_most: 150 };
const ROWS = [
  [0, 400],
  [100, 200],
  [200, 134],
];
const LARGE_GRID = {
  ...PLAIN,
  "sweep-field": "victim.resistance",
  "sweep-to": 197,
  "across-field": "damage",
  "across-from": 1,
  "across-to": 198,
};
/** Each row plays ten minutes frame by frame, so that the work lasts. */
const SLOW = {
  calculator: "pw.trick",
  damage: 1,
  timing: "period",
  duration: 600,
  frame_rate: 240,
  victim: { hp: 1e6 },
  sweep: { field: "victim.resistance", to: 249_999 },
};

const flat = (name, question) =>
  Object.fromEntries(
    Object.entries(question).map(([key, value]) => [`${name}-${key.replace("_", "-")}`, value]),
  );
const press = (widget, name) => widget.getByRole("button", { name, exact: true }).click();
const panel = (widget, name) => widget.getByRole("group", { name, exact: true });

test("the API sweeps and solves, at once or in slices", async ({ embed, page, site }) => {
  await embed("");
  const seen = await page.evaluate(
    async ([url, swept, solved]) => {
      const { init, calculate, explore } = await import(url);
      await init({ games: ["pw"] });
      const last = async (scenario) => (await Array.fromAsync(explore(scenario))).at(-1);
      const refused = await last({ ...swept, sweep: "damage" }).catch(({ name, code }) => [
        name,
        code,
      ]);
      const failing = { ...swept, sweep: { field: "journey", values: [0, 2] } };
      const sliced = await Promise.all([swept, JSON.stringify(solved), failing].map(last));
      return { whole: [swept, solved, failing].map(calculate), sliced, refused };
    },
    [`${site}hitsheet.js`, { ...PLAIN, sweep: SWEEP }, { ...PLAIN, solve: SOLVE }],
  );
  expect([seen.whole[0].table.rows, seen.whole[1].solution]).toEqual([ROWS, 167]);
  expect(seen.sliced.map(({ result }) => result)).toEqual(seen.whole);
  expect(seen.refused).toEqual(["ScenarioError", "too_large"]);
});

test("the API reports progress and stops when aborted", async ({ embed, page, site }) => {
  await embed("");
  const { counts, stopped } = await page.evaluate(
    async ([url, scenario]) => {
      const { init, explore } = await import(url);
      await init({ games: ["pw"] });
      const [control, counts] = [new AbortController(), []];
      try {
        for await (const { done, total, rows } of explore(scenario, control)) {
          if (counts.push([done, rows.length, total]) === 3) control.abort();
        }
      } catch ({ name }) {
        return { counts, stopped: name };
      }
    },
    [`${site}hitsheet.js`, SLOW],
  );
  expect([stopped, counts.length]).toEqual(["AbortError", 3]);
  expect(counts[2]).toEqual([counts[2][0], counts[2][0], 250_000]);
  expect(counts[2][0]).toBeGreaterThan(counts[1][0]);
});

test("a tag's sweep is a chart and a table that follow the inputs", async ({ embed, page }) => {
  const widget = await embed(tag({ ...PLAIN, ...flat("sweep", SWEEP) }));
  await widget.getByText("As a sortable table").click();
  await expect(widget.locator(".data tbody :is(th, td)")).toHaveText(ROWS.flat().map(String));
  await inputOf(widget, "Journey").fill("4");
  await widget.getByRole("slider").press("End");
  await press(widget, "Resistance 200: 234 HP");
  await expect(answerOf(page.getByRole("dialog"))).toHaveText("Fireball deals 234 fire damage.");
  await expect(inputOf(page.getByRole("dialog"), "Resistance")).toHaveValue("200");
});

test("a tag's search is its answer, and the reader can move the goal", async ({ embed }) => {
  const widget = await embed(tag({ ...PLAIN, ...flat("solve", SOLVE) }));
  await expect(answerOf(widget)).toContainText("You need 167 fire resistance");
  await expect(widget.locator(".steps")).toContainText("Fire resistance 167");
  await inputOf(widget, "Amount").fill("100");
  await expect(answerOf(widget).locator("strong")).toHaveText("300");
  await inputOf(widget, "Amount").fill("0");
  await expect(answerOf(widget)).toContainText("The nearest is 1 HP");
});

test("a sweep that supplies the trick needs no answer above it", async ({ embed }) => {
  const widget = await embed(tag({ calculator: "pw.trick", sweep: "trick" }));
  await expect(widget.locator(".data tbody tr")).toHaveCount(60);
  await expect(widget.locator(".error")).toHaveCount(0);
});

test("a plain widget charts, and a failed row shows its error", async ({ embed }) => {
  const widget = await embed(tag(FIREBALL));
  await press(widget, "Chart");
  await expect(widget.locator(".curve")).toBeVisible();
  await inputOf(widget, "Vary").selectOption("journey");
  await inputOf(widget, "From").fill("0");
  await inputOf(widget, "To").fill("2");
  await expect(panel(widget, "Chart")).toContainText("No answer for 1 of 3. Journey 0: Enter");
  await widget.getByText("As a sortable table").click();
  await expect(widget.locator(".data tbody tr")).toHaveText([
    /Enter a whole number from 1 to 99/,
    "1200",
    "2250",
  ]);
  await inputOf(widget, "To").fill("1e9");
  await expect(panel(widget, "Chart")).toContainText("at most 250,000 rows");
});

test("a plain widget solves, and takes the solution", async ({ embed }) => {
  const widget = await embed(tag(FIREBALL));
  await press(widget, "Solve");
  await inputOf(widget, "Amount").fill("150");
  await expect(panel(widget, "Solve")).toContainText("You need 167 fire resistance");
  await press(widget, "Use 167");
  await expect(answerOf(widget).first()).toHaveText("Fireball deals 150 fire damage.");
});

test("the Per cent box takes per cent, however the number is written", async ({ embed }) => {
  const units = { "attacker-unit": "Paladins", "defender-unit": "Hammerhands" };
  const widget = await embed(tag({ calculator: "mom.duel", ...units }));
  await press(widget, "Solve");
  for (const [typed, read] of [
    [".5", "0.5%"],
    ["+1", "1%"],
    ["50 %", "50%"],
  ]) {
    await inputOf(widget, "Per cent").fill(typed);
    await expect(panel(widget, "Solve").getByRole("status")).toContainText(`at least ${read}`);
    await expect(inputOf(widget, "Per cent")).toHaveValue(typed);
  }
});

test("a line's marker starts at the reader's own input", async ({ embed }) => {
  const widget = await embed(
    tag({ ...FIREBALL, "sweep-field": "victim.resistance", "sweep-to": 500, "sweep-step": 50 }),
  );
  await expect(widget.locator(".line button").first()).toHaveText(/100: 200 HP/);
});

test("a stalled full file does not hold up a plain widget", async ({ embed, page }) => {
  await page.route("**/*full*.wasm", () => {});
  const tags = await embed(`${tag(FIREBALL)}<div style="height: 5000px"></div>${tag(FIREBALL)}`);
  const asked = page.waitForRequest("**/*full*.wasm");
  await press(tags.first(), "Chart");
  await asked;
  await tags.last().scrollIntoViewIfNeeded();
  await expect(answerOf(tags.last())).toHaveText("Fireball deals 200 fire damage.");
});

test("a chart starts on an input that moves the answer", async ({ embed }) => {
  const units = { "attacker-unit": "Hammerhands", "defender-unit": "War Trolls" };
  const widget = await embed(tag({ calculator: "mom.attack", ...units }));
  await press(widget, "Chart");
  await expect(inputOf(widget, "Vary")).toHaveValue("attacker.level");
});

test("a search starts on the side that a higher input moves to", async ({ embed }) => {
  const widget = await embed(tag({ calculator: "mom.road", engineers: 2, tiles: "mountain" }));
  await press(widget, "Solve");
  await expect(panel(widget, "Solve")).toContainText("to be at most 4");
});

test("a pinned answer stands beside the present one, with the steps that differ", async ({
  embed,
}) => {
  const widget = await embed(tag(FIREBALL));
  await press(widget, "Compare");
  const compare = panel(widget, "Compare");
  await expect(compare).toContainText("Fireball deals 200");
  await inputOf(widget, "Resistance").fill("300");
  await expect(compare).toContainText(/deals 200 fire.*deals 100 fire/);
  await expect(compare).toContainText("100 HP (−100)");
  await expect(compare).toContainText("400 × (1 − 300 / (300 + 100))");
  await expect(compare).not.toContainText("Base damage");
});

test("a small grid shows its figures and moves by arrow keys", async ({ embed, page }) => {
  const grid = await embed(
    tag({
      ...PLAIN,
      view: "table",
      sweep: "difficulty",
      "across-field": "journey",
      "across-values": "0, 1, 4",
    }),
  );
  await expect(grid.locator(".cells button")).toHaveText([
    "error",
    "260",
    "455",
    "error",
    "400",
    "700",
    "error",
    "400",
    "700",
  ]);
  await expect(grid).toContainText("No answer for 3 of 9.");
  await grid.locator(".cells button").first().focus();
  for (const key of ["ArrowDown", "End", "Enter"]) await page.keyboard.press(key);
  await expect(answerOf(page.getByRole("dialog"))).toHaveText("Fireball deals 700 fire damage.");
});

test("a grid of 198 by 198 is explored by keyboard, by tap and by name", async ({
  embed,
  page,
}) => {
  await page.setViewportSize({ width: 320, height: 700 });
  const grid = await embed(tag({ ...LARGE_GRID, view: "table" }));
  const [picture, reading] = [grid.getByRole("application"), grid.locator(".reading")];
  for (const key of ["End", "Shift+ArrowDown"]) await picture.press(key);
  await expect(reading).toHaveText("Resistance 10, Base damage 198: 180 HP");
  await picture.click();
  await expect(reading).toContainText(/Resistance (98|99), Base damage (99|100):/);
  await inputOf(grid, "Resistance (down)").selectOption("100");
  await grid.getByText("Base damage, ranked for").click();
  await expect(grid.locator(".data tbody tr").first()).toHaveText("19799");
  await grid.getByText("As a sortable table").click();
  await expect(grid).toContainText("1 to 100 of 39,204");
  await grid.getByRole("button", { name: "Damage (HP)" }).last().click();
  await expect(grid.locator(".data").last().locator("tbody tr").first()).toHaveText("0198198");
  await expect(grid).toContainText("1 to 100 of 39,204");
  await expectNoSidewaysScroll(page);
  await picture.press("Enter");
  await expect(inputOf(page.getByRole("dialog"), "Resistance")).toHaveValue("100");
});

test("long work shows progress, leaves the page usable, and can be cancelled", async ({
  embed,
}) => {
  const widget = await embed(tag({ scenario: JSON.stringify(SLOW) }));
  await expect(widget.getByRole("progressbar")).toHaveAttribute("max", "250000");
  await inputOf(widget, "Difficulty").selectOption("casual");
  await expect(answerOf(widget)).toContainText("390");
  await press(widget, "Cancel");
  await expect(widget.getByRole("progressbar")).toHaveCount(0);
  await press(widget, "Start again");
  await expect(widget.getByRole("progressbar")).toBeVisible();
});

test("a failed download of the full file says so, and the widget goes on", async ({
  embed,
  page,
}) => {
  await page.route("**/*-full-*.wasm", (route) => route.abort());
  const widget = await embed(tag(FIREBALL));
  await press(widget, "Chart");
  await expect(widget).toContainText("could not be loaded");
  await inputOf(widget, "Journey").fill("4");
  await expect(answerOf(widget)).toContainText("350");
});

for (const theme of ["light", "dark"]) {
  test(`every panel is accessible and fits a phone on a ${theme} page`, async ({ embed, page }) => {
    await page.setViewportSize({ width: 320, height: 700 });
    const tags = await embed(
      tag({ ...LARGE_GRID, view: "table" }) + tag({ ...FIREBALL, inputs: "journey" }),
      { theme },
    );
    const widget = tags.last();
    for (const tool of ["Chart", "Solve", "Compare", "Share"]) await press(widget, tool);
    await expect(panel(widget, "Compare")).toContainText("Fireball deals 200");
    await inputOf(widget, "Journey").fill("4");
    await expect(widget.locator(".differences")).toHaveCount(3);
    await unfold(widget);
    await expect(tags.first().locator("canvas")).toBeVisible();
    await expectNoSidewaysScroll(page);
    await expectAccessible(page);
    await inputOf(widget, "Journey").fill("0");
    await expect(widget.locator(".waiting")).toBeVisible();
    await expectAccessible(page);
  });
}
