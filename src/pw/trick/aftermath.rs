//! What the damage does to the victim: HP, death and staggering.

use super::{Block, Hit, Timing, TrickValues};
use crate::outcome::{Work, formula, max};
use crate::pw::round_up;
use crate::text::Num;

impl Hit<'_> {
    pub(super) fn take_hp(&self, values: &mut TrickValues, work: &mut Work) {
        let Some(hp) = self.input.victim.hp else {
            if self.kills_by_script() {
                work.step("hp", "HP left").state("This trick kills outright", 0.0);
            }
            return;
        };
        let damage = values.damage;
        let certain_death =
            self.kills_by_script() || (self.kills_by_article() && !self.is_spared());
        let (left, cheated) = match values.damage_per_frame {
            Some(per_frame) => self.subtract(hp, per_frame, self.frames(&mut Work::quiet())),
            None => self.subtract(hp, damage, 1.0),
        };
        let step = work.step("hp", "HP left").sets("hp_left");
        let left = if certain_death {
            step.state("This trick kills outright", 0.0)
        } else if self.is_spared() {
            step.skip("An ally loses none outside the maze", hp)
        } else if cheated {
            step.state("Survives the first fatal blow with 1 HP", left)
        } else if self.is(Timing::Period) {
            step.state(format_args!("{} less {}, frame by frame", Num(hp), Num(damage)), left)
        } else {
            step.compute(formula!(max(hp - damage, 0.0)))
        };
        (values.hp_left, values.dies) = (Some(left), Some(left == 0.0));

        let can_die = damage > 0.0 && !self.is_spared();
        if self.is(Timing::Instant) && (certain_death || can_die) {
            let step = work.step("hits_to_kill", "Hits to kill").sets("hits_to_kill");
            values.hits_to_kill = Some(if certain_death {
                step.state("This trick kills outright", 1.0)
            } else if self.input.victim.cheat_death {
                step.compute(formula!(round_up(hp / damage) + 1.0))
            } else {
                step.compute(formula!(round_up(hp / damage)))
            });
        }
        if let Some(per_second) = values.damage_per_second.filter(|&rate| can_die && rate > 0.0) {
            let step = work.step("seconds_to_kill", "Seconds to kill").sets("seconds_to_kill");
            values.seconds_to_kill = Some(step.compute(formula!(hp / per_second)));
        }
    }

    /// The HP left after `blows` equal blows, and whether death was cheated on the way.
    fn subtract(&self, mut hp: f64, blow: f64, blows: f64) -> (f64, bool) {
        let mut cheated = false;
        for _ in 0..blows as u32 {
            hp -= blow;
            if hp <= 0.0 {
                if cheated || !self.input.victim.cheat_death {
                    return (0.0, cheated);
                }
                (hp, cheated) = (1.0, true);
            }
        }
        (hp, cheated)
    }

    /// What a hit takes besides HP. A block has already been paid for in energy.
    pub(super) fn wear_down(&self, values: &mut TrickValues, work: &mut Work) {
        let unblocked = values.block == Block::None;
        if let Some(energy) = values.energy_left.filter(|_| unblocked) {
            let step = work.step("energy_left", "Energy left").sets("energy_left");
            step.skip("There is no block to pay for", energy);
        }
        if !(self.affected && self.is(Timing::Instant)) {
            return;
        }
        let mut drain = |key, label, amount: Option<f64>| {
            let step = work.step(key, label).sets(key);
            if unblocked {
                step.state("Nothing reduces it", amount.unwrap_or_default())
            } else {
                step.skip("None against a raised guard, even one that breaks", 0.0)
            }
        };
        let input = self.input;
        values.toughness_damage =
            drain("toughness_damage", "Toughness damage", input.toughness_damage);
        values.weakness_damage = drain("weakness_damage", "Weakness damage", input.weakness_damage);
    }

    pub(super) fn stagger(&self, values: &mut TrickValues, work: &mut Work) {
        let victim = &self.input.victim;
        let Some(toughness) = victim.toughness.filter(|_| self.is(Timing::Instant)) else { return };
        let dies = values.dies == Some(true);
        let (staggered, why) = match values.block {
            _ if !self.affected => (false, "Not affected"),
            Block::Broken => (true, "The guard broke"),
            Block::Success | Block::NoDamage if !dies => (false, "The block held"),
            Block::None | Block::Failed if !self.row.reacts => (false, "This trick never staggers"),
            Block::Failed => (true, "The block failed"),
            _ if dies => (true, "The victim dies"),
            _ if toughness <= values.toughness_damage => (true, "Toughness runs out"),
            _ if victim.weakness <= values.weakness_damage => (true, "Weakness runs out"),
            _ => (false, "Toughness and weakness both hold"),
        };
        values.staggered =
            Some(work.step("stagger", "Staggered").sets("staggered").state(why, staggered));
    }
}
