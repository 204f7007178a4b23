// RPG Maker XP's calculators, as a reader uses them.

import { answerOf, expect, inputOf, tag, test } from "./fixtures.mjs";

async function pick(widget, label, name) {
  await widget.getByRole("combobox", { name: label, exact: true }).fill(name);
  await widget.getByRole("option", { name }).first().click();
}

test("Leg Sweep with 140 attack starts from force 160, with its distribution", async ({
  embed,
}) => {
  const widget = await embed(
    tag({ calculator: "rmxp.skill", skill: "Leg Sweep", "user-atk": 140 }),
  );
  await expect(answerOf(widget)).toContainText("Leg Sweep deals 476 to 644 damage");
  await expect(widget.getByRole("listitem").first()).toHaveText(/Force \(power\).*20 \+ 140.*160/);
  await expect(widget.getByRole("slider", { name: "Damage: at least" })).toBeVisible();
  await pick(widget, "Skill", "Heal");
  await expect(answerOf(widget)).toContainText("Heal restores");
});

test("an actor's stats are placeholders that follow its level", async ({ embed }) => {
  const inputs = "attacker.level, attacker.str";
  const widget = await embed(
    tag({ calculator: "rmxp.attack", "attacker-actor": "Aluxes", inputs }),
  );
  await expect(inputOf(widget, "Strength (STR)")).toHaveAttribute("placeholder", "67");
  await inputOf(widget, "Level").fill("2");
  await expect(inputOf(widget, "Strength (STR)")).toHaveAttribute("placeholder", "73");
});

test("a battle with no exact answer shows the estimate, marked as one", async ({ embed }) => {
  const widget = await embed(
    tag({
      calculator: "rmxp.battle",
      "hero-actor": "Aluxes",
      "hero-element-ranks": "water:f",
      "foe-enemy": "Sahagin",
    }),
  );
  await expect(widget.locator(".warning")).toHaveText(/This is an estimate\..*heal the hero/);
  await expect(answerOf(widget)).toContainText("estimated");
  await pick(widget, "Enemy", "Ghost");
  await expect(answerOf(widget)).toContainText("Against Ghost, Aluxes wins");
  await expect(widget.locator(".warning")).toHaveCount(0);
});

test("the chart of turns spends its width on the likely ones", async ({ embed }) => {
  const fight = { calculator: "rmxp.battle", "hero-actor": "Aluxes", "foe-enemy": "Sahagin" };
  const widget = await embed(tag(fight));
  const slider = widget.getByRole("slider", { name: "Turns: at least" });
  await expect(slider).toHaveAttribute("aria-valuetext", /^3 or more/);
  expect(Number(await slider.getAttribute("max"))).toBeLessThan(10);
});

test("a party battle shows intervals, and never a certainty", async ({ embed }) => {
  const party = { "party-0-actor": "Aluxes", "party-1-actor": "Hilda", level: 50 };
  const widget = await embed(tag({ calculator: "rmxp.party_battle", troop: "Ghost*2", ...party }));
  await expect(answerOf(widget)).toContainText("an estimated 99.8% or more");
  await widget.getByText("All figures").click();
  await expect(widget.locator("dd").first()).toHaveText(/>99\.8%.*95% interval: 99\.8% to 100%/);
});

test("an element left in an Add box gets a rank", async ({ embed }) => {
  const widget = await embed(
    tag({ calculator: "rmxp.skill", skill: "Fire", inputs: "target.element_ranks" }),
  );
  const box = widget.getByPlaceholder("Add…");
  await box.fill("fire");
  await box.blur();
  await expect(widget.locator(".chip select")).toHaveValue("a");
  await expect(widget.locator(".stale")).toHaveCount(0);
});

test("a small sample's bound is as wide in a table as in a figure", async ({ embed }) => {
  const fight = {
    calculator: "rmxp.party_battle",
    "party-0-actor": "Aluxes",
    "enemies-0-enemy": "Sahagin",
    tactic: "attack",
    runs: 20,
    seed: 4,
  };
  const table = { ...fight, view: "table", "sweep-field": "seed", "sweep-values": "4" };
  const tags = await embed(tag(fight, "?", "span") + tag(table));
  await expect(tags.first().locator(".figure")).toHaveText(">83.9%");
  await expect(tags.last().locator("tbody")).toContainText(">83.9%");
});
