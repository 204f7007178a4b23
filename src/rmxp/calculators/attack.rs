//! `rmxp.attack`: one normal attack.

use super::hit::{HitValues, Purpose};
use crate::calculator::{Answer, Calculator, Rule};
#[cfg(feature = "full")]
use crate::explore::Trend;
use crate::outcome::{Value, Work, values};
use crate::rmxp::edits::EDITS;
use crate::rmxp::rules::{Stat, Strike, chance_of};
use crate::rmxp::{Battler, Edits};
use crate::scenario::{Field, fields};
use crate::text::Percent;
use crate::{Error, Tables};

pub(crate) const CALCULATOR: Calculator = Calculator {
    about: "How much does a normal attack hurt, and how often does it hit?",
    example: r#"{"attacker":{"actor":"Aluxes"},"defender":{"enemy":"Ghost"}}"#,
    main: &[
        "attacker.actor",
        "attacker.level",
        "attacker.weapon",
        "defender.enemy",
        "defender.pdef",
    ],
    sides: &["attacker", "defender"],
    #[cfg(feature = "full")]
    monotonic: &[
        Trend::rising(&["power"], &["attacker.atk"]),
        Trend::falling(&["power"], &["defender.pdef"]),
        Trend::falling(&["hit_chance"], &["defender.eva"]),
        Trend::rising(&["min_hits_to_ko", "mean_hits_to_ko"], &["defender.max_hp", "defender.hp"]),
    ],
    ..Calculator::of::<Attack>("rmxp.attack", "Attack damage")
};

/// What one normal attack does.
///
/// # Errors
/// A field is out of range, or the damage varies too widely to list.
pub fn attack(input: &Attack, tables: &Tables) -> Result<Answer<AttackValues>, Error> {
    CALCULATOR.answer(input, tables)
}

fields! {
    /// The inputs of `rmxp.attack`.
    pub struct Attack {
        attacker: Battler = Field::group("Attacker", Battler::FIELDS),
        defender: Battler = Field::group("Defender", Battler::FIELDS),
        edits: Edits = EDITS,
    }
}

values! {
    /// The values of `rmxp.attack`.
    pub struct AttackValues {
        power: i64 = Value::new("Power after defence"),
        rate: i64 = Value::new("Rate"),
        critical_chance: f64 = Value::chance("Critical chance"),
    }
    with { hit: HitValues }
}

impl Rule for Attack {
    type Values = AttackValues;

    fn apply(&mut self, tables: &Tables, work: &mut Work) -> Result<AttackValues, Error> {
        let database = self.edits.apply(tables, work);
        let attacker =
            self.attacker.build(&database, "the attacker", work).map_err(|e| e.at("attacker"))?;
        let defender =
            self.defender.build(&database, "the defender", work).map_err(|e| e.at("defender"))?;
        work.section("Stats");
        attacker.explain(&[Stat::Atk, Stat::Str, Stat::Dex, Stat::Hit], work);
        defender.explain(&[Stat::MaxHp, Stat::Pdef, Stat::Agi, Stat::Eva], work);

        let strike = Strike::attack(&attacker, &attacker.sheet.attack, &defender, work);
        let (hit, _) = HitValues::of(&strike, &defender, work)?;
        let critical_chance = chance_of(strike.critical_chance);
        if work.is_recording() {
            if self.attacker.actor.or(self.attacker.enemy).is_some() {
                hit.conclude(
                    &format_args!("An attack by {}", attacker.name()),
                    &Purpose::ATTACK,
                    &defender,
                    work,
                );
            } else {
                hit.conclude(&"The attack", &Purpose::ATTACK, &defender, work);
            }
            if critical_chance > 0.0 && hit.hit_chance > 0.0 {
                let chance = Percent(critical_chance);
                work.conclude(format_args!("The range includes critical hits ({chance} of hits)."));
            }
            if !attacker.is_standing() || !attacker.can_move() {
                let why = if attacker.is_standing() { "cannot move" } else { "is at 0 HP" };
                let message = format_args!(
                    "The attacker {why}, so it could not act. This is what its attack would do."
                );
                work.warn("cannot_use", message);
            }
        }
        Ok(AttackValues { power: strike.power.0, rate: strike.rate.0, critical_chance, hit })
    }
}
