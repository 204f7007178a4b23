// The builder's page. Its list of calculators is plain HTML, so only the chosen game is fetched.

import { byGame } from "./calculators.mjs";
import { escapeHtml } from "./html.mjs";

/**
 * @param {import("../../www/api/types.ts").Catalog} catalog @param {string} script
 * @returns {import("./layout.mjs").Page}
 */
export function builderPage(catalog, script) {
  const groups = byGame(catalog).map(({ title, calculators }) => {
    const options = calculators.map(
      (each) => `<option value="${each.id}">${escapeHtml(each.title)}</option>`,
    );
    return `<optgroup label="${escapeHtml(title)}">${options.join("")}</optgroup>`;
  });
  const body = `<h1>Build a tag</h1>
<p>Set a scenario up by form, check how it will look, and copy it into your page.</p>
<p><label for="calculator">Calculator</label> <select id="calculator">${groups.join("")}</select></p>
<div id="builder"><p>The builder has not loaded yet. It needs JavaScript.</p></div>`;
  return { name: "builder", body, script };
}
