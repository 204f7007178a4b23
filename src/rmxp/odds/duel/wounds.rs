//! The HP of a battler that is never healed, known by how many blows of each kind it has taken.

use super::layer::QuickMap;
use super::positions::Positions;
use crate::rmxp::odds::Stretch;
use crate::rmxp::rules::Int;

/// What one more blow does, given that the battler was standing.
#[derive(Clone, Copy)]
pub(super) struct After {
    pub wounds: usize,
    pub stands: f64,
    pub falls: f64,
}

struct Entry {
    /// By kind of blow.
    counts: Vec<u16>,
    /// The chance of each HP above 0 after these blows, and their sum.
    hp: Stretch,
    total: f64,
    after: Vec<Option<After>>,
}

/// Each set of wounds met so far, numbered from 0 for none.
pub(super) struct Wounds {
    entries: Vec<Entry>,
    numbers: QuickMap<Vec<u16>, usize>,
    pub bytes: usize,
}

impl Wounds {
    pub fn from_hp(hp: Int) -> Self {
        let unhurt =
            Entry { counts: Vec::new(), hp: Stretch::certain(hp.0), total: 1.0, after: Vec::new() };
        Self { entries: vec![unhurt], numbers: QuickMap::default(), bytes: 0 }
    }

    pub fn hp(&self, wounds: usize) -> (&Stretch, f64) {
        (&self.entries[wounds].hp, self.entries[wounds].total)
    }

    #[inline]
    pub fn after(&mut self, wounds: usize, kind: usize, positions: &Positions) -> After {
        match self.entries[wounds].after.get(kind) {
            Some(&Some(after)) => after,
            _ => self.work_out(wounds, kind, positions),
        }
    }

    fn work_out(&mut self, from: usize, kind: usize, positions: &Positions) -> After {
        let mut counts = self.entries[from].counts.clone();
        counts.resize(counts.len().max(kind + 1), 0);
        counts[kind] += 1;
        positions.database().spend(300 + 10 * counts.len());
        let wounds = self.numbers.get(&counts).copied().unwrap_or_else(|| {
            let before = &self.entries[from].hp;
            let (mut hp, _) = positions.strike(before, kind, before.end());
            hp.chances.shrink_to_fit();
            self.bytes += hp.bytes() + 200 + 4 * counts.len();
            self.numbers.insert(counts.clone(), self.entries.len());
            self.entries.push(Entry { counts, total: hp.total(), hp, after: Vec::new() });
            self.entries.len() - 1
        });
        let total = self.entries[wounds].total;
        let entry = &mut self.entries[from];
        // Rounding must neither invent a fall nor hide one.
        let after = if positions.most_damage(kind) < entry.hp.start {
            After { wounds, stands: 1.0, falls: 0.0 }
        } else {
            let stands = (total / entry.total).min(1.0);
            After { wounds, stands, falls: (1.0 - stands).max(1e-30) }
        };
        let known = entry.after.len();
        entry.after.resize(known.max(kind + 1), None);
        self.bytes += (entry.after.len() - known) * size_of::<Option<After>>();
        entry.after[kind] = Some(after);
        after
    }

    /// Deals a blow to a vector over sets of wounds. Returns the rest, and the chance of falling.
    pub fn after_each(
        &mut self,
        vector: &Stretch,
        kind: usize,
        positions: &Positions,
    ) -> (Stretch, f64) {
        let (mut standing, mut fallen) = (Stretch::default(), 0.0);
        standing.chances.reserve(vector.chances.len() + 1);
        positions.database().spend(100 + 10 * vector.chances.len());
        for (wounds, &chance) in (vector.start as usize..).zip(&vector.chances) {
            if chance > 0.0 {
                let after = self.after(wounds, kind, positions);
                fallen += chance * after.falls;
                if after.stands > 0.0 {
                    standing.add(after.wounds as i64, &[chance], after.stands);
                }
            }
        }
        (standing, fallen)
    }
}
