// Writes pages as a file for Special:Import.

/** @typedef {{ title: string, model: keyof typeof FORMATS, text: string }} Page */

const FORMATS = { wikitext: "text/x-wiki", javascript: "text/javascript", Scribunto: "text/plain" };

/** @type {Record<string, number>} */
const NAMESPACES = { MediaWiki: 8, Template: 10, Help: 12, Module: 828 };

/** @param {string} text */
const escaped = (text) =>
  text.replace(/[&<>]|[^\t\n -~]/gu, (character) => `&#${character.codePointAt(0)};`);

/**
 * Revisions have no timestamp: one older than the wiki's copy would import but not become current.
 * @param {Page[]} pages @param {string} version
 */
export function importFile(pages, version) {
  const written = pages.map(
    ({ title, model, text }) => `<page>
<title>${escaped(title)}</title>
<ns>${NAMESPACES[title.slice(0, title.indexOf(":"))]}</ns>
<revision>
<contributor><username>Hitsheet</username></contributor>
<comment>Hitsheet ${version}</comment>
<model>${model}</model>
<format>${FORMATS[model]}</format>
<text xml:space="preserve">${escaped(text.trim())}</text>
</revision>
</page>\n`,
  );
  const root = 'xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en"';
  return `<mediawiki ${root}>\n${written.join("")}</mediawiki>\n`;
}
