//! Seeded dice that fall the same way on every machine.

use crate::rmxp::rules::{Dice, Int, Varied};
use crate::rmxp::tables::StateRow;

/// The `SplitMix64` generator.
pub(super) struct Random(u64);

impl Random {
    /// Each run has dice of its own, so a small change to a scenario moves its figures only a little.
    pub fn for_run(seed: u32, run: u32) -> Self {
        Self(Self(u64::from(seed) << 32 | u64::from(run)).next())
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// The game's `rand(count)`.
    pub fn below(&mut self, count: Int) -> Int {
        let fraction = (self.next() >> 11) as i64 as f64 / (1_i64 << 53) as f64;
        Int((fraction * f64::from(count)) as i64)
    }

    pub fn roll(&mut self, percent: Int) -> bool {
        percent.0 >= 100 || (percent.0 > 0 && self.below(Int(100)) < percent)
    }

    pub fn vary(&mut self, Varied { middle, amp }: Varied) -> Int {
        middle + self.below(amp + 1) + self.below(amp + 1) - amp
    }

    /// One of the options, by weight.
    pub fn draw<T>(&mut self, mut options: impl Iterator<Item = (T, i32)> + Clone) -> Option<T> {
        let total: i32 = options.clone().map(|(_, weight)| weight).sum();
        let mut left = self.below(total.into());
        options.find_map(|(option, weight)| {
            left = left - weight;
            (left.0 < 0).then_some(option)
        })
    }
}

impl Dice for Random {
    fn roll_for(&mut self, _: i32, _: &StateRow, percent: i32) -> bool {
        self.roll(percent.into())
    }
}
