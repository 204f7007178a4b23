// Replaces functions that never do anything useful with a bare trap. The linker cannot drop them,
// because the function table refers to them.

const DEAD_WEIGHT = [
  // A panic in the browser traps and prints nothing, so the wording of one is never seen.
  /(core|std)::panicking::|as core::fmt::Debug>::fmt/,
  /core::str::slice_error_fail|core::(slice::index|option|result)::\w+_fail/,
  /core::unicode::(printable|unicode_data::grapheme_extend)/,
  /alloc::(raw_vec::(handle_error|capacity_overflow)|alloc::handle_alloc_error)/,
  // js-sys links in its support for futures and closures, which no export uses.
  /js_sys::futures::|wasm_bindgen::convert::closures::/,
];

const CODE_SECTION = 10;
const DATA_SECTION = 11;
const FUNCTION_NAMES = 1;
/** No locals, `unreachable`, `end`. */
const TRAP = Buffer.from([0x00, 0x00, 0x0b]);

/** Reads wasm's length-prefixed pieces. */
class Reader {
  /** @param {Buffer} bytes */
  constructor(bytes) {
    this.bytes = bytes;
    this.at = 0;
  }

  number() {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.bytes.readUInt8(this.at++);
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  piece() {
    const length = this.number();
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }

  /** The rest, as pieces that each follow a number. */
  numberedPieces() {
    const pieces = [];
    while (this.at < this.bytes.length) pieces.push({ id: this.number(), bytes: this.piece() });
    return pieces;
  }
}

/** @param {number} value @returns {number[]} */
const encode = (value) => (value < 128 ? [value] : [(value & 127) | 128, ...encode(value >> 7)]);

/** @param {Buffer} piece */
const prefixed = (piece) => Buffer.concat([Buffer.from(encode(piece.length)), piece]);

/** @param {Buffer<ArrayBuffer>} wasm A module that still has its function names. */
export function snip(wasm) {
  const module = new WebAssembly.Module(wasm);
  const imported = WebAssembly.Module.imports(module).filter(({ kind }) => kind === "function");
  const doomed = deadFunctions(module);
  const sections = new Reader(wasm.subarray(8)).numberedPieces().map(({ id, bytes }) => {
    if (id === DATA_SECTION) blankPanicLocations(bytes);
    if (id !== CODE_SECTION) return Buffer.concat([Buffer.from([id]), prefixed(bytes)]);
    const code = new Reader(bytes);
    const bodies = Array.from({ length: code.number() }, (_, index) => {
      const body = code.piece();
      return prefixed(doomed.has(imported.length + index) ? TRAP : body);
    });
    const section = Buffer.concat([Buffer.from(encode(bodies.length)), ...bodies]);
    return Buffer.concat([Buffer.from([id]), prefixed(section)]);
  });
  return Buffer.concat([wasm.subarray(0, 8), ...sections]);
}

/** @param {WebAssembly.Module} module */
function deadFunctions(module) {
  const [section = new ArrayBuffer(0)] = WebAssembly.Module.customSections(module, "name");
  const parts = new Reader(Buffer.from(section)).numberedPieces();
  const names = new Reader(parts.find(({ id }) => id === FUNCTION_NAMES)?.bytes ?? Buffer.of(0));
  names.number();
  // Newer compilers put a hash after each crate's name.
  const isDoomed = (/** @type {Buffer} */ name) =>
    DEAD_WEIGHT.some((pattern) => pattern.test(String(name).replace(/\[[0-9a-f]+\]/g, "")));
  return new Set(
    names
      .numberedPieces()
      .filter(({ bytes }) => isDoomed(bytes))
      .map(({ id }) => id),
  );
}

/**
 * Zeroes each record of a panic's file, line and column, and the files' names. The constants are
 * the first segment of data, and a record starts with its name's address and length.
 * @param {Buffer} section
 */
function blankPanicLocations(section) {
  const reader = new Reader(section);
  const [, mode, opcode, base = 0] = Array.from({ length: 5 }, () => reader.number());
  const [ACTIVE, I32_CONST, RECORD_BYTES] = [0, 0x41, 16];
  if (mode !== ACTIVE || opcode !== I32_CONST) return;
  const constants = reader.piece();
  const text = constants.toString("latin1");
  for (let at = 0; at + RECORD_BYTES <= constants.length; at += 4) {
    const start = constants.readUInt32LE(at) - base;
    const end = start + constants.readUInt32LE(at + 4);
    if (start < 0 || !text.startsWith(".rs\0", end - 3) || !/^[ -~]+$/.test(text.slice(start, end)))
      continue;
    constants.fill(0, start, end).fill(0, at, at + RECORD_BYTES);
  }
}
