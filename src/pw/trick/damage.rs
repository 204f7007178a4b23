//! From a trick's base damage to the damage that it deals.

use super::{Block, Hit, Ruleset, Timing, TrickValues};
use crate::outcome::{Work, formula, max};
use crate::pw::tables::JEROLD;
use crate::pw::victim::resist;
use crate::pw::{DamageType, round_up};
use crate::text::Num;

const ARTICLE_LETHAL_DAMAGE: f64 = 99_999.0;

impl Hit<'_> {
    pub(super) fn deal_damage(&self, damage_was_given: bool, work: &mut Work) -> TrickValues {
        let input = self.input;
        let per_period = self.is(Timing::Period).then_some(0.0);
        let mut values = TrickValues {
            damage: 0.0,
            tier: self.tier,
            affected: self.affected,
            base_damage: self.base_damage,
            damage_per_frame: per_period,
            damage_per_second: per_period,
            block: Block::None,
            energy_cost: 0.0,
            energy_left: input.victim.guard.and(input.victim.energy),
            hp_left: None,
            dies: None,
            hits_to_kill: None,
            seconds_to_kill: None,
            toughness_damage: 0.0,
            weakness_damage: 0.0,
            staggered: None,
            statuses: Vec::new(),
            status_amounts: Vec::new(),
            trap_left: self.row.trap,
        };
        let deals_damage = self.affected && input.timing.is_some();
        let resistance = input
            .damage_type
            .filter(|_| deals_damage)
            .map(|kind| (self.resistance(kind, work), kind));
        let step = work.step("base_damage", "Base damage").sets("base_damage");
        let base = if damage_was_given {
            step.state("As given", self.base_damage)
        } else {
            step.state(format_args!("{} at tier {}", self.row.name, self.tier), self.base_damage)
        };
        let damage = match resistance {
            Some((resistance, kind)) => resist(base, resistance, kind, work),
            None => base,
        };
        values.damage = if !deals_damage {
            let why = if self.affected { "This trick never deals any" } else { "Not affected" };
            if per_period.is_some() {
                work.step("per_second", "Damage per second")
                    .sets("damage_per_second")
                    .skip(why, 0.0);
            }
            work.step("no_damage", "Damage").sets("damage").state(why, 0.0)
        } else if self.is(Timing::Period) {
            self.over_time(damage, &mut values, work)
        } else {
            self.at_once(damage, &mut values, work)
        };
        if self.kills_by_article() {
            values.damage = work
                .step("lethal", "Lethal trick")
                .sets("damage")
                .state("The article says that nothing reduces it", ARTICLE_LETHAL_DAMAGE);
        }
        values
    }

    /// The resistance that meets the trick. Its steps show only when something changes it.
    fn resistance(&self, kind: DamageType, work: &mut Work) -> f64 {
        let base = self.victim.resistance(kind);
        let mut bonus = self.input.victim.resistance_bonus;
        if let Some((hero, penalty)) = self.first_sanity_penalty(kind) {
            bonus = work
                .step("sanity_penalty", format_args!("{hero}'s abnormal sanity lowers the bonus"))
                .compute(formula!(bonus - base * penalty / 1000.0));
        }
        let mut resistance = base;
        if bonus != 0.0 || base.fract() != 0.0 {
            let sum = work
                .step("resistance_bonus", "Resistance with its bonus")
                .compute(formula!(base + bonus));
            resistance = work
                .step("whole_resistance", "As a whole number, not below 0")
                .compute(formula!(max(round_up(sum), 0.0)));
        }
        self.victim.cut_for_norwood(resistance, kind, work)
    }

    /// The penalty that the article leaves out, in thousandths, with whose it is.
    pub(super) fn first_sanity_penalty(&self, kind: DamageType) -> Option<(&'static str, f64)> {
        match kind {
            _ if self.ruleset == Ruleset::Documented => None,
            DamageType::Pierce => None,
            DamageType::Dark if self.victim.is_abnormal(JEROLD) => Some(("Jerold", 500.0)),
            _ => self.victim.norwood_penalty(kind).map(|penalty| ("Norwood", penalty)),
        }
    }

    fn at_once(&self, mut damage: f64, values: &mut TrickValues, work: &mut Work) -> f64 {
        if self.ruleset == Ruleset::Documented {
            damage = work
                .step("early_rounding", "The article rounds here")
                .compute(formula!(round_up(damage)));
        }
        damage = self.block(damage, values, work);
        damage = self.input.easing.ease(damage, self.victim.is_player(), work);
        work.step("rounding", "Damage, rounded up")
            .sets("damage")
            .compute(formula!(round_up(damage)))
    }

    fn over_time(&self, damage: f64, values: &mut TrickValues, work: &mut Work) -> f64 {
        let frame_rate = f64::from(self.input.progress.frame_rate);
        let share = work
            .step("frame_share", "One frame's share")
            .compute(formula!(damage * (1.0 / frame_rate)));
        let per_frame = self.input.easing.ease(share, self.victim.is_player(), work);
        values.damage_per_frame = Some(per_frame);
        values.damage_per_second = Some(
            work.step("per_second", "Damage per second")
                .sets("damage_per_second")
                .compute(formula!(per_frame * frame_rate)),
        );
        let frames = self.frames(work);
        work.step("total", "Damage, not rounded")
            .sets("damage")
            .compute(formula!(per_frame * frames))
    }

    pub(super) fn frames(&self, work: &mut Work) -> f64 {
        let (duration, frame_rate) =
            (self.input.duration, f64::from(self.input.progress.frame_rate));
        let round_down = f64::floor;
        work.step("frames", format_args!("Frames in {} s", Num(duration)))
            .compute(formula!(max(round_down(duration * frame_rate + 0.5), 1.0)))
    }
}
