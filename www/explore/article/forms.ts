// Which form a tag takes.

import { ScenarioError } from "../../api/error.ts";
import type { Tag } from "../../api/types.ts";
import { addStyles } from "../../widget/shadow.ts";
import styles from "./article.css";

addStyles(styles);

const FORMS = ["widget", "inline", "table", "link"];

export const mistake = (path: string, message: string): ScenarioError =>
  new ScenarioError({ code: "unknown_value", path, message });

export const tableWithoutSweep = (): ScenarioError =>
  mistake("sweep", 'A table needs a sweep, such as data-sweep-field="trick".');

export function formOf({ options: { view, value } }: Tag, isSpan: boolean): string {
  const form = view?.toLowerCase() ?? (isSpan || value ? "inline" : "widget");
  if (FORMS.includes(form)) return form;
  throw mistake("view", `Unknown view "${view}". The views are ${FORMS.join(", ")}.`);
}
