//! The blows that two units can deal each other, each worked out once for a fight.

use super::plan::Detail;
use crate::distribution::dense;
use crate::mom::assault::{Assault, Lower};
use crate::mom::blow::{Blow, Handicap};
use crate::mom::bugs::Rules;
use crate::mom::fighter::Fighter;
use crate::mom::roll::Roll;
use crate::mom::{Ability, Effect, Place, RangedType};
use crate::outcome::Work;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Hand {
    /// A thrown, breath or gaze attack.
    Short,
    Melee,
    SuppressedGaze,
    SuppressedMelee,
}

const HANDS: usize = Hand::SuppressedMelee as usize + 1;
/// From 0 to 9 figures.
pub(super) const COUNTS: usize = 10;

/// A blow with its distributions, which are empty until first needed.
struct Cached<'a> {
    blow: Blow<'a>,
    /// By striking figures.
    each: Vec<Vec<f64>>,
    drain: Vec<Vec<f64>>,
    /// By the target's settled damage and the striking figures.
    whole: Vec<Vec<f64>>,
}

pub(super) struct Arms<'a> {
    /// The scenario's attacker and its defender.
    pub fighters: [&'a Fighter; 2],
    /// The chance that one of a side's figures fails a roll against the other's fear.
    pub fear: [f64; 2],
    blows: [[Option<Cached<'a>>; HANDS]; 2],
}

impl<'a> Arms<'a> {
    pub fn new(fighters: [&'a Fighter; 2]) -> Self {
        Self { fighters, fear: [0.0; 2], blows: Default::default() }
    }

    /// Readies one of a side's blows, with its working in brief.
    pub fn ready(
        &mut self,
        (side, hand): (usize, Hand),
        wall: Place,
        suppression: i32,
        rules: &Rules,
        work: &mut Work,
    ) {
        let (striker, target) = (self.fighters[side], self.fighters[1 - side]);
        let melee = matches!(hand, Hand::Melee | Hand::SuppressedMelee);
        let ranged = if melee { RangedType::None } else { striker.ranged_type };
        let assault = Assault::by(striker, ranged, if side == 0 { wall } else { Place::None });
        let whose = ["Attacker", "Defender"][side];
        let when = if suppression > 0 { " in the first exchange" } else { "" };
        work.section(format_args!("{whose}'s {} attack{when}", Lower(assault.kind())));
        let dice = assault.dice(target, Handicap { distance: 0, suppression }, false, rules, work);
        let blow = Blow::new(striker, ranged, &dice, target, rules, work);
        work.abridge_section();
        let cached = Cached { blow, each: Vec::new(), drain: Vec::new(), whole: Vec::new() };
        self.blows[side][hand as usize] = Some(cached);
    }

    pub fn ready_fear(&mut self, work: &mut Work) {
        work.section("Fear");
        for side in 0..2 {
            if self.fighters[1 - side].has(Ability::CauseFear) {
                let whose = ["attacker", "defender"][side];
                let step =
                    work.step("fear", format_args!("Chance that a figure of the {whose} fails"));
                self.fear[side] =
                    Roll::in_combat(Effect::Fear, 0, self.fighters[side]).finish(step);
            }
        }
    }

    fn blow(&self, side: usize, hand: Hand) -> Option<&Blow<'_>> {
        self.blows[side][hand as usize].as_ref().map(|cached| &cached.blow)
    }

    pub fn drains(&self, side: usize, hand: Hand) -> bool {
        self.blow(side, hand).is_some_and(|blow| blow.drain.len() > 1)
    }

    /// Whether the blow can deal damage other than by life steal.
    pub fn hits(&self, side: usize, hand: Hand) -> bool {
        self.blow(side, hand).is_some_and(|it| it.each.len() > 1 || it.gazes() || it.immolates())
    }

    pub fn hurts(&self, side: usize, hand: Hand) -> bool {
        self.hits(side, hand) || self.drains(side, hand)
    }

    /// What the blow needs to know of its target's settled damage.
    pub fn detail(&self, side: usize, hand: Hand) -> Detail {
        let target = self.fighters[1 - side];
        // To burn a lone figure past its hit points changes nothing, unless it can heal.
        let lone = target.figures == 1 && !target.has(Ability::LifeSteal);
        match self.blow(side, hand) {
            Some(blow) if blow.immolates() && !lone => Detail::Burn,
            Some(blow) if blow.gazes() && !lone => Detail::Figures,
            _ => Detail::None,
        }
    }

    /// What the life steal of `count` figures deals.
    pub fn drain(&mut self, side: usize, hand: Hand, count: usize) -> &[f64] {
        let cap = self.fighters[0].hit_points().max(self.fighters[1].hit_points()) as usize;
        let Some(cached) = &mut self.blows[side][hand as usize] else { return dense::NOTHING };
        power(&mut cached.drain, &cached.blow.drain, count, cap)
    }

    /// What the rest of a blow by `count` figures deals to a target with this settled damage.
    pub fn hit(&mut self, side: usize, hand: Hand, count: usize, damage: usize) -> &[f64] {
        let cap = self.fighters[1 - side].hit_points() as usize;
        let Some(Cached { blow, each, whole, .. }) = &mut self.blows[side][hand as usize] else {
            return dense::NOTHING;
        };
        if count == 0 || !(blow.gazes() || blow.immolates()) {
            return power(each, &blow.each, count, cap);
        }
        let index = damage * COUNTS + count;
        while whole.len() <= index {
            whole.push(Vec::new());
        }
        if whole[index].is_empty() {
            whole[index] =
                blow.add_once(power(each, &blow.each, count, cap).to_vec(), damage as i32);
        }
        &whole[index]
    }
}

/// The sum of `count` outcomes like `each`. `known` keeps the sums so far, from 1 up.
fn power<'a>(known: &'a mut Vec<Vec<f64>>, each: &[f64], count: usize, cap: usize) -> &'a [f64] {
    while known.len() < count {
        known.reserve(count - known.len());
        known.push(dense::sum(known.last().map_or(dense::NOTHING, |last| last), each, cap));
    }
    if count == 0 { dense::NOTHING } else { &known[count - 1] }
}
