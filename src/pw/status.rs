//! How strong a status is: the HP or sanity that it takes each tick, or the resistance it removes.

use super::tables::{Effect, StatusRow};
use super::victim::{Victim, resist};
use super::{DamageType, Easing, round_up};
use crate::outcome::{Work, formula};

impl StatusRow {
    /// `max_hp` matters only to a status that takes a share of it.
    pub fn amount(
        &self,
        power: f64,
        victim: &Victim,
        max_hp: f64,
        easing: &Easing,
        work: &mut Work,
    ) -> f64 {
        work.section(format_args!("Status: {}", self.name));
        let (label, stat) = match self.effect {
            Effect::Stun | Effect::Lure => {
                return work.step("status_amount", "Strength").skip("It is either on or off", 0.0);
            }
            Effect::HpLoss => ("HP lost each tick", max_hp),
            Effect::SanityLoss => ("Sanity lost each tick", 0.0),
            Effect::PhysicalResistanceLoss => {
                ("Physical resistance lost", victim.resistance(DamageType::Physical))
            }
        };
        let mut amount = work
            .step("status_power", "Share of the power")
            .compute(formula!(power * self.power_permille / 1000.0 + self.flat));
        if self.resistance_permille == 0.0 {
            work.step("resistance", "Resistance").skip("It does not weaken this status", amount);
        } else if let Some(kind) = self.resisted_by {
            let resistance = victim.cut_for_norwood(victim.resistance(kind), kind, work);
            amount = resist(amount, resistance * self.resistance_permille / 1000.0, kind, work);
        }
        if self.stat_permille > 0.0 {
            let of =
                if self.effect == Effect::HpLoss { "maximum HP" } else { "physical resistance" };
            amount = work
                .step("status_stat", format_args!("Share of {of}"))
                .compute(formula!(amount + stat * (self.stat_permille / 1000.0)));
        }
        amount = work.step("status_amount", label).compute(formula!(round_up(amount)));
        if self.effect == Effect::HpLoss {
            easing.ease(amount, victim.is_player(), work)
        } else {
            amount
        }
    }
}
