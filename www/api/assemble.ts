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

/** Most objects are steps, and a key that is spelt out is stored faster than a computed one. */
function withEntry(object: JsonObject, key: string, value: Json): JsonObject {
  if (key === "rule") object.rule = value;
  else if (key === "section") object.section = value;
  else if (key === "label") object.label = value;
  else if (key === "formula") object.formula = value;
  else if (key === "value") object.value = value;
  else if (key === "shown") object.shown = value;
  else if (key === "applied") object.applied = value;
  // Assigning this key would change the object's prototype and lose the entry.
  else if (key === "__proto__") return { ...object, [key]: value };
  else object[key] = value;
  return object;
}

export function assemble(cells: Float64Array, text: string): Json {
  let cellAt = 0;
  let textAt = 0;
  // The commonest pieces have a function of their own, which is small enough to be inlined.
  const read = (): Json => {
    const cell = cells[cellAt++] as number;
    const argument = cell >> 3;
    switch (cell & 7) {
      case KEPT:
        return kept[argument] as Json;
      case NUMBER:
        return cells[cellAt++] as number;
      case TEXT:
        textAt += argument;
        return text.slice(textAt - argument, textAt);
    }
    return readOther(cell & 7, argument);
  };
  const readOther = (piece: number, argument: number): Json => {
    switch (piece) {
      case LITERAL:
        return LITERALS[argument] as Json;
      case KEEP:
        // A text that has been a key is the engine's one copy, so it compares by address.
        kept[argument] = Object.keys({ [read() as string]: 0 })[0] as string;
        return kept[argument];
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
    while (cells[cellAt] !== END) object = withEntry(object, read() as string, read());
    cellAt++;
    return object;
  };
  return read();
}
