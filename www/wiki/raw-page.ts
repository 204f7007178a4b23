// A relative address would resolve beside index.php, so scripts name each other's pages in full.

/** The address of another script page on the wiki that served this one. */
export function rawPage(query: string): string {
  return new URL(query, import.meta.url).href;
}
