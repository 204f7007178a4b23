// What `src/wasm/markup.rs` exports. Only a game's full file has them.

import type { Scenario } from "./types.ts";

export type Markup = "wikitext" | "markdown" | "html";

/** The address of the page that a share link opens, `help` for a wiki's own, or empty for no link. */
export type LinkTo = string;

export interface MarkupExports {
  /** The template call (in wikitext) or the element, with its fallback filled in. */
  writeEmbed(
    scenario: Scenario,
    options: Record<string, string | undefined>,
    markup: Markup,
    link: LinkTo,
  ): string;
  /** What a tag with these attributes holds for readers without scripts. */
  writeFallback(attributes: Record<string, string>, markup: Markup, link: LinkTo): string;
}

/** Both take the scenario that was answered. */
export interface FinishedMarkup {
  /** The answer, any table and the working. */
  markup(scenario: Scenario, markup: Markup, link: LinkTo): string;
  /** As `writeEmbed`, without answering again. */
  embed: MarkupExports["writeEmbed"];
}
