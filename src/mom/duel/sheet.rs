//! Storage for a distribution over a fight's states.
//!
//! A sheet is a list of lines. A line fixes one side's total damage (its row) and a key, and holds
//! a chance for each total of the other side. So a blow is one convolution for each line.

use super::arms::COUNTS;

/// What a state remembers besides the two totals. Whatever is not needed is 0.
#[derive(Clone, Copy, Default)]
pub(super) struct Key {
    /// Each side's damage that is not pending.
    pub settled: [u8; 2],
    /// Each side's figures that will strike.
    pub count: [u8; 2],
}

#[derive(Clone, Copy)]
pub(super) struct Line {
    pub key: Key,
    pub row: usize,
}

#[derive(Default)]
pub(super) struct Sheet {
    pub lines: Vec<Line>,
    /// `width` cells for each line, then zeros.
    pub cells: Vec<f64>,
    pub width: usize,
    /// Every row is below this.
    pub height: usize,
}

/// A sheet being filled, which finds each line by its key and row.
#[derive(Default)]
pub(super) struct Draft {
    pub sheet: Sheet,
    /// How many values the defender's settled damage can take.
    stride: usize,
    /// For each key, where its rows start in `slots`, plus 1; 0 for a key not yet met.
    starts: Vec<u32>,
    keys_met: Vec<u32>,
    /// For each row of each key met, its line's number plus 1.
    slots: Vec<u32>,
}

/// Makes `items` at least this long, with zeros.
fn grow<T: Copy + Default>(items: &mut Vec<T>, length: usize) {
    if items.len() < length {
        let roomy = length + length / 2 + 256;
        // `resize` would write the zeros one at a time.
        let mut grown = vec![T::default(); roomy];
        grown[..items.len()].copy_from_slice(items);
        *items = grown;
    }
}

impl Draft {
    /// `spans` are how many values each side's settled damage can take.
    pub fn new(spans: [usize; 2]) -> Self {
        let starts = vec![0; spans[0] * spans[1] * COUNTS * COUNTS];
        Self { stride: spans[1], starts, ..Self::default() }
    }

    /// Finds the rows of a key, for [`Draft::line`].
    pub fn rows_of(&mut self, key: Key) -> usize {
        let settled = usize::from(key.settled[0]) * self.stride + usize::from(key.settled[1]);
        let index =
            (settled * COUNTS + usize::from(key.count[0])) * COUNTS + usize::from(key.count[1]);
        if self.starts[index] == 0 {
            let start = self.keys_met.len() * self.sheet.height;
            self.starts[index] = start as u32 + 1;
            self.keys_met.push(index as u32);
            grow(&mut self.slots, start + self.sheet.height);
        }
        self.starts[index] as usize - 1
    }

    /// Where a line's cells start.
    #[allow(
        clippy::inline_always,
        reason = "it runs for every cell, and a build for size would not"
    )]
    #[inline(always)]
    pub fn line(&mut self, key: Key, rows: usize, row: usize) -> usize {
        if self.slots[rows + row] == 0 {
            self.add_line(key, rows, row);
        }
        (self.slots[rows + row] as usize - 1) * self.sheet.width
    }

    #[inline(never)]
    fn add_line(&mut self, key: Key, rows: usize, row: usize) {
        let sheet = &mut self.sheet;
        // Room for a whole key's rows at once saves regrowing from a few lines.
        if sheet.lines.len() == sheet.lines.capacity() {
            sheet.lines.reserve(sheet.height);
        }
        sheet.lines.push(Line { key, row });
        self.slots[rows + row] = sheet.lines.len() as u32;
        grow(&mut sheet.cells, sheet.lines.len() * sheet.width);
    }

    /// Puts the finished sheet in the place of `old`, whose memory serves for the next.
    pub fn replace(&mut self, old: &mut Sheet) {
        self.slots[..self.keys_met.len() * self.sheet.height].fill(0);
        while let Some(index) = self.keys_met.pop() {
            self.starts[index as usize] = 0;
        }
        old.cells[..old.lines.len() * old.width].fill(0.0);
        old.lines.clear();
        std::mem::swap(old, &mut self.sheet);
    }
}
