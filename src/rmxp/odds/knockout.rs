//! How many uses of one strike it takes to bring HP down to 0.

use super::{DamageOdds, Lump, Stretch};
use crate::distribution::Distribution;

/// The distribution gathers all counts past this as one more.
const MOST_HITS: i64 = 100;

/// Chances this small are left out, which keeps a huge HP total quick.
const NEGLIGIBLE: f64 = 1e-22;

/// The strike must do some damage and never heal.
pub(crate) fn hits_to_ko(odds: &DamageOdds, hp: i64) -> Distribution {
    let (least, most) = odds.range();
    let can_last = |uses: i64| odds.miss > 0.0 || least * uses < hp;
    // Two stretches take turns. Growing a new one for each use would leave memory full of holes.
    let widest = hp.min(most * MOST_HITS + 1) as usize;
    let mut stretches =
        [(); 2].map(|()| Stretch { start: hp, chances: Vec::with_capacity(widest) });
    let [standing, after] = &mut stretches;
    standing.chances.push(1.0);
    let mut counts = Vec::new();
    let mut too_many = 0.0;
    for uses in 1..=MOST_HITS {
        let reach = most * (MOST_HITS + 1 - uses);
        let in_reach = (reach + 1 - standing.start).clamp(0, standing.chances.len() as i64);
        too_many += standing.chances[in_reach as usize..].iter().sum::<f64>();
        standing.chances.truncate(in_reach as usize);

        let mut fallen = 0.0;
        after.chances.clear();
        if !standing.chances.is_empty() {
            fallen = standing.less_into(after, &odds.lumps, hp);
            after.add(standing.start, &standing.chances, odds.miss);
            after.trim(NEGLIGIBLE);
        }
        std::mem::swap(standing, after);
        // However unlikely, a count that can happen must not leave another looking certain.
        if most * uses >= hp && can_last(uses - 1) {
            counts.push((uses, fallen.max(f64::MIN_POSITIVE)));
        }
    }
    if can_last(MOST_HITS) {
        counts.push((MOST_HITS + 1, (too_many + standing.total()).max(f64::MIN_POSITIVE)));
    }
    Distribution::from_ascending(counts)
}

/// The mean is the number of uses made at each damage total short of `hp`, summed.
pub(crate) fn mean_hits_to_ko(odds: &DamageOdds, hp: i64) -> f64 {
    let harmful = || odds.lumps.iter().filter(|lump| lump.low > 0);
    let harms: f64 = harmful().map(|lump| lump.chance).sum();
    let mut windows: Vec<Window> = harmful().map(Window::new).collect();
    let mut uses = vec![1.0 / harms; hp as usize];
    for total in 1..uses.len() {
        let mut arrivals = 0.0;
        for window in &mut windows {
            arrivals += window.slide_to(total, &uses);
        }
        uses[total] = arrivals / harms;
    }
    uses.iter().sum()
}

/// The two running sums of one lump, as they move up the damage totals.
struct Window {
    low: usize,
    width: usize,
    grain: f64,
    inner: f64,
    /// The last inner sums, one for each face of the second roll.
    inners: Vec<f64>,
    outer: f64,
}

impl Window {
    fn new(lump: &Lump) -> Self {
        Self {
            low: lump.low.min(i32::MAX.into()) as usize,
            width: lump.widths[0] as usize,
            grain: lump.grain(),
            inner: 0.0,
            inners: vec![0.0; lump.widths[1] as usize],
            outer: 0.0,
        }
    }

    /// How often this lump carries the damage to `total` from below.
    fn slide_to(&mut self, total: usize, uses: &[f64]) -> f64 {
        let Some(from) = total.checked_sub(self.low) else { return 0.0 };
        self.inner += uses[from] - from.checked_sub(self.width).map_or(0.0, |left| uses[left]);
        let oldest = from % self.inners.len();
        self.outer += self.inner - std::mem::replace(&mut self.inners[oldest], self.inner);
        self.outer * self.grain
    }
}
