//! Hands a value to JavaScript in one call: a tape of numbers and one string, which
//! `www/api/assemble.ts` turns into objects. A call for each string would cost more than the rule.

use crate::json::{Json, Sink};
use std::cell::Cell;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "hitsheet:assemble")]
extern "C" {
    fn assemble(cells: &[f64], text: &str) -> JsValue;
}

/// A cell is one of these, plus its argument times 8.
#[derive(Clone, Copy, PartialEq)]
enum Piece {
    /// Ends an object.
    End,
    /// The argument picks `null`, `false` or `true`.
    Literal,
    /// The next cell is the number.
    Number,
    /// The argument is its length in UTF-16.
    Text,
    /// The text that follows is also to be kept, in the slot that the argument names.
    Keep,
    Kept,
    /// The argument is the number of items.
    List,
    /// With the argument 0, keys and values follow in turn. With 1, all the keys follow as one
    /// text, a line each, and then the values.
    Object,
}

/// JavaScript keeps constants in slots, so that it need not decode a key again for each result.
const SLOTS: usize = 2048;

thread_local! {
    /// The address and length of the constant in each slot.
    static KEPT: [Cell<(usize, usize)>; SLOTS] = const { [const { Cell::new((0, 0)) }; SLOTS] };
}

pub(super) struct Tape {
    cells: Vec<f64>,
    text: String,
    /// How many values the innermost list has so far.
    values: usize,
}

/// The value that `write` gives.
pub(super) fn send(write: &dyn Fn(&mut Tape)) -> JsValue {
    let mut tape =
        Tape { cells: Vec::with_capacity(1024), text: String::with_capacity(4096), values: 0 };
    write(&mut tape);
    assemble(&tape.cells, &tape.text)
}

impl Tape {
    fn push(&mut self, piece: Piece, argument: usize) {
        self.cells.push((piece as usize + argument * 8) as f64);
        self.values += usize::from(piece != Piece::Keep);
    }
}

impl Sink for Tape {
    fn null(&mut self) {
        self.push(Piece::Literal, 0);
    }

    fn flag(&mut self, on: bool) {
        self.push(Piece::Literal, 1 + usize::from(on));
    }

    fn number(&mut self, number: f64) {
        self.push(Piece::Number, 0);
        self.cells.push(number);
    }

    fn text(&mut self, text: &str) {
        self.text.push_str(text);
        let units =
            if text.is_ascii() { text.len() } else { text.chars().map(char::len_utf16).sum() };
        self.push(Piece::Text, units);
    }

    fn constant(&mut self, text: &'static str) {
        let identity = (text.as_ptr().addr(), text.len());
        let slot = (identity.0 + identity.1 * 257) % SLOTS;
        if KEPT.with(|kept| kept[slot].replace(identity)) == identity {
            self.push(Piece::Kept, slot);
        } else {
            self.push(Piece::Keep, slot);
            self.text(text);
        }
    }

    fn list(&mut self, items: &mut dyn FnMut(&mut Self)) {
        // An array that is made at its length takes less time and memory than one that grows.
        let start = self.cells.len();
        self.push(Piece::List, 0);
        let outer = std::mem::take(&mut self.values);
        items(self);
        self.cells[start] += (std::mem::replace(&mut self.values, outer) * 8) as f64;
    }

    fn object(&mut self, entries: &mut dyn FnMut(&mut Self)) {
        self.push(Piece::Object, 0);
        let outer = self.values;
        entries(self);
        self.push(Piece::End, 0);
        self.values = outer;
    }

    fn form(&mut self, entries: &[(String, Json)]) {
        self.push(Piece::Object, 1);
        let (outer, mut keys) = (self.values, String::with_capacity(1024));
        for (key, _) in entries {
            keys.push_str(key);
            keys.push('\n');
        }
        self.text(&keys);
        for (_, value) in entries {
            value.write(self);
        }
        self.values = outer;
    }
}
