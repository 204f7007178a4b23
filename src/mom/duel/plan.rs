//! One exchange as a list of moves, each knowing what the later ones still need.
//!
//! Damage is pending until an exchange ends, so a state needs more than each side's total: how many
//! figures will strike, and sometimes the damage that a side had before. States merge as soon as
//! such a detail has been used for the last time, which is what keeps a fight fast.

use super::arms::{Arms, Hand};
use crate::mom::blow::IMMOLATION;
use crate::mom::bugs::Rules;
use crate::mom::fighter::Fighter;
use crate::mom::{Ability, Bug, Enchantment};

/// How much of a side's settled damage (all but the pending) must be remembered.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Detail {
    None,
    Figures,
    /// The figures, and a wound deep enough to limit immolation.
    Burn,
    Exact,
}

impl Detail {
    /// The least damage that looks the same at this detail.
    pub fn blur(self, damage: usize, hits: usize) -> usize {
        match self {
            Self::None => 0,
            Self::Exact => damage,
            Self::Burn if hits - damage % hits < IMMOLATION.strength as usize => damage,
            _ => damage - damage % hits,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    Opening,
    Gaze,
    FirstStrike,
    Counter,
    Melee,
    Haste,
}

pub(super) const PHASES: usize = Phase::Haste as usize + 1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Act {
    /// Counts the side's able figures, which are those that will strike.
    Count,
    /// As `Count`, but the side's wound and its pending damage are not added together.
    CountWithoutWound,
    /// Each of the side's standing figures rolls against fear. Failures hold back figures of `held`.
    Fear { held: usize },
    /// The life steal of a blow. With `recount`, figures that it raises join the next blow.
    Drain { hand: Hand, phase: Phase, recount: bool },
    /// The rest of a blow.
    Hit { hand: Hand, phase: Phase },
}

#[derive(Clone, Copy)]
pub(super) struct Move {
    pub act: Act,
    /// 0 for the scenario's attacker, 1 for its defender.
    pub side: usize,
    /// For each side, what to remember of its damage, when this move is the first to touch it.
    pub notes: [Detail; 2],
    /// For each side, what is needed after this move.
    pub detail: [Detail; 2],
    pub counted: [bool; 2],
}

struct Planner<'a> {
    arms: &'a Arms<'a>,
    moves: Vec<Move>,
}

/// The exchange that `starter` starts. With `suppressed`, the answer is weakened by earlier attacks.
pub(super) fn exchange(arms: &Arms, starter: usize, suppressed: bool, rules: &Rules) -> Vec<Move> {
    let mut plan = Planner { arms, moves: Vec::with_capacity(16) };
    let (a, d) = (starter, 1 - starter);
    let (attacker, defender) = (arms.fighters[a], arms.fighters[d]);
    let (melee, gaze) = if suppressed {
        (Hand::SuppressedMelee, Hand::SuppressedGaze)
    } else {
        (Hand::Melee, Hand::Short)
    };

    let twice = attacker.under(Enchantment::Haste) && !attacker.ranged_type.is_gaze();
    for _ in 0..=usize::from(twice) {
        plan.push(a, Act::Count);
        plan.blow(a, Hand::Short, Phase::Opening, false);
    }
    let gazes = defender.ranged_type.is_gaze() && arms.hurts(d, gaze);
    if gazes {
        plan.push(d, Act::Count);
        plan.blow(d, gaze, Phase::Gaze, false);
    }

    let first = strikes_first(attacker, defender);
    let forgets_wound = first && gazes && rules.suffers(Bug::FirstStrikeIgnoresWound);
    let count = if forgets_wound { Act::CountWithoutWound } else { Act::Count };
    // Life steal is far cheaper to follow before damage is pending on the stealer. Once both sides
    // are counted, the order of their blows matters only if the counter-attack looks at health.
    let early = !first
        && arms.drains(a, Hand::Melee)
        && !arms.drains(d, melee)
        && arms.detail(d, melee) == Detail::None;
    if early {
        plan.muster_counter(d);
    }
    plan.push(a, count);
    if first || early {
        plan.strike(a, if first { Phase::FirstStrike } else { Phase::Melee }, rules);
    }
    if !early {
        plan.muster_counter(d);
    }
    for _ in 0..=usize::from(defender.under(Enchantment::Haste)) {
        plan.blow(d, melee, Phase::Counter, false);
    }
    if !first && !early {
        plan.strike(a, Phase::Melee, rules);
    }
    if attacker.under(Enchantment::Haste) {
        plan.blow(a, Hand::Melee, Phase::Haste, false);
    }
    plan.finish()
}

pub(super) fn strikes_first(attacker: &Fighter, defender: &Fighter) -> bool {
    attacker.has(Ability::FirstStrike) && !defender.has(Ability::NegateFirstStrike)
}

impl Planner<'_> {
    fn push(&mut self, side: usize, act: Act) {
        let nothing = [Detail::None; 2];
        self.moves.push(Move { act, side, notes: nothing, detail: nothing, counted: [false; 2] });
    }

    fn blow(&mut self, side: usize, hand: Hand, phase: Phase, recount: bool) {
        let (drains, hits) = (self.arms.drains(side, hand), self.arms.hits(side, hand));
        // Draining first lets states merge sooner, unless it changes who strikes.
        if drains && !recount {
            self.push(side, Act::Drain { hand, phase, recount });
        }
        if hits {
            self.push(side, Act::Hit { hand, phase });
        }
        if drains && recount {
            self.push(side, Act::Drain { hand, phase, recount });
        }
    }

    fn frighten(&mut self, side: usize, held: usize) {
        if self.arms.fear[side] > 0.0 {
            self.push(side, Act::Fear { held });
        }
    }

    fn muster_counter(&mut self, side: usize) {
        self.push(side, Act::Count);
        self.frighten(side, side);
    }

    fn strike(&mut self, side: usize, phase: Phase, rules: &Rules) {
        let backfires = self.arms.fear != [0.0; 2] && rules.suffers(Bug::FearBackfires);
        self.frighten(if backfires { 1 - side } else { side }, side);
        self.blow(side, Hand::Melee, phase, self.arms.fighters[side].under(Enchantment::Haste));
    }

    /// Works back from the end to find what each move must keep, and drops those that nothing needs.
    fn finish(self) -> Vec<Move> {
        let Self { arms, mut moves } = self;
        let (mut detail, mut counted) = ([Detail::None; 2], [false; 2]);
        for index in (0..moves.len()).rev() {
            let Move { act, side, .. } = moves[index];
            (moves[index].detail, moves[index].counted) = (detail, counted);
            match act {
                Act::Count if counted[side] => counted[side] = false,
                Act::CountWithoutWound if counted[side] => {
                    (counted[side], detail[side]) = (false, Detail::Exact);
                }
                Act::Fear { held } if counted[held] => {
                    detail[side] = detail[side].max(Detail::Figures);
                }
                Act::Drain { .. } => (counted[side], detail[side]) = (true, Detail::Exact),
                Act::Hit { hand, .. } => {
                    counted[side] = true;
                    detail[1 - side] = detail[1 - side].max(arms.detail(side, hand));
                }
                _ => _ = moves.remove(index),
            }
        }
        // Until a move hurts a side or reads its damage, its total says all there is to know.
        for Move { act, side, notes, .. } in &mut moves {
            if matches!(act, Act::Fear { .. } | Act::Drain { .. }) {
                notes[*side] = std::mem::replace(&mut detail[*side], Detail::None);
            }
            if matches!(act, Act::Hit { .. } | Act::Drain { .. }) {
                notes[1 - *side] = std::mem::replace(&mut detail[1 - *side], Detail::None);
            }
        }
        moves
    }
}
