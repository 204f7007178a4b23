// Builds the value that `src/wasm/tape.rs` describes. Each wasm file's glue has its own copy.

import type { Json, JsonObject } from "./types.ts";

const END = 0;
const LITERAL = 1;
const NUMBER = 2;
const TEXT = 3;
const KEEP = 4;
const KEPT = 5;
const LIST = 6;
/** The argument of an object whose keys come first. */
const FORM = 1;

const LITERALS = [null, false, true];
/** The wasm's constant strings, by slot. */
const kept: Json[] = new Array(2048);

/** The last form, with no values. Copying it is far quicker than adding dozens of keys one by one. */
let blank = { lines: "", keys: [] as string[], object: {} };

function blankForm(lines: string): typeof blank {
  if (lines !== blank.lines) {
    const keys = lines.split("\n").slice(0, -1);
    blank = { lines, keys, object: Object.fromEntries(keys.map((key) => [key, null])) };
  }
  return blank;
}

export function assemble(cells: Float64Array, text: string): Json {
  let cellAt = 0;
  let textAt = 0;
  const read = (): Json => {
    const cell = cells[cellAt++] as number;
    const argument = cell >> 3;
    switch (cell & 7) {
      case LITERAL:
        return LITERALS[argument] as Json;
      case NUMBER:
        return cells[cellAt++] as number;
      case TEXT:
        textAt += argument;
        return text.slice(textAt - argument, textAt);
      case KEEP:
        kept[argument] = read();
        return kept[argument];
      case KEPT:
        return kept[argument] as Json;
      case LIST: {
        const items: Json[] = new Array(argument);
        for (let index = 0; index < argument; index++) items[index] = read();
        return items;
      }
    }
    if (argument === FORM) {
      const { keys, object } = blankForm(read() as string);
      const form: JsonObject = { ...object };
      for (const key of keys) form[key] = read();
      return form;
    }
    let object: JsonObject = {};
    while (cells[cellAt] !== END) {
      const key = read() as string;
      // Assigning this key would change the object's prototype and lose the entry.
      if (key === "__proto__") object = { ...object, [key]: read() };
      else object[key] = read();
    }
    cellAt++;
    return object;
  };
  return read();
}
