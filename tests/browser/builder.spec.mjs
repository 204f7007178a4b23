// An editor builds a tag by form, and it works in another page.

import { answerOf, expect, inputOf, test } from "./fixtures.mjs";

const copied = async (page, label, containing) => {
  await expect(inputOf(page, label)).toHaveValue(containing);
  return inputOf(page, label).inputValue();
};

test("a widget with chosen and locked inputs", async ({ embed, page, site }) => {
  await page.goto(`${site}builder.html`);
  await inputOf(page, "Journey").first().fill("4");
  await expect(answerOf(page.locator(".preview"))).toHaveText("Fireball deals 350 fire damage.");
  await page.getByText("Which inputs readers get").click();
  await inputOf(page, "Show Difficulty").uncheck();
  await inputOf(page, "Lock Trick").check();
  expect(await copied(page, "Wiki template", /locked\s*=\s*trick/)).toMatch(
    /^\{\{Hitsheet.*journey\s*=\s*4/s,
  );

  const widget = await embed(await copied(page, "HTML tag", /data-locked="trick"/));
  await expect(answerOf(widget)).toHaveText("Fireball deals 350 fire damage.");
  await expect(inputOf(widget, "Trick")).toBeDisabled();
  await expect(inputOf(widget, "Difficulty")).toHaveCount(0);
});

test("a figure, a table and a search", async ({ page, site }) => {
  await page.goto(`${site}builder.html#pw.trick`);
  const preview = page.locator(".preview");
  await inputOf(page, "Show it as").selectOption("One figure in a sentence");
  await inputOf(page, "Figure").selectOption("Base damage");
  await expect(preview.getByRole("button")).toHaveText("400");
  await copied(page, "HTML tag", /^<span .*>400<\/span>$/s);

  await inputOf(page, "Show it as").selectOption("A table");
  await inputOf(page, "Vary").selectOption("Trick");
  await expect(preview.getByRole("row", { name: "Tornado" })).toContainText("250");

  await inputOf(page, "Show it as").selectOption("A calculator that finds an input");
  await inputOf(page, "Amount").first().fill("150");
  await expect(answerOf(preview)).toContainText("You need 167 fire resistance");
});

test("a mistake is named, and leaves nothing wrong to copy", async ({ page, site }) => {
  await page.goto(`${site}builder.html`);
  await inputOf(page, "Calculator").selectOption("mom.defense");
  await expect(answerOf(page.locator(".preview"))).toContainText("shields");
  await inputOf(page, "Unit").first().fill("Paladinz");
  await expect(inputOf(page, "Unit").first()).toHaveAccessibleDescription(/Did you mean/);
  await expect(inputOf(page, "HTML tag")).toHaveValue("");
});

test("the last calculator's tag is gone while the next one loads", async ({ page, site }) => {
  await page.goto(`${site}builder.html#pw.trick`);
  await copied(page, "HTML tag", /pw\.trick/);
  await page.route("**/*.wasm", () => {});
  await inputOf(page, "Calculator").selectOption("mom.duel");
  await expect(page.getByRole("status")).toHaveText("Loading…");
  await expect(inputOf(page, "HTML tag")).toHaveCount(0);
});
