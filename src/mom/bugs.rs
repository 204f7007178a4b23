//! The bugs of version 1.31, and finding which of them changed a result.

use crate::json::Json;
use crate::outcome::{Form, Value, Work};
use crate::scenario::{Field, choices};
use crate::{Error, Tables};
use std::cell::Cell;

choices! {
    pub enum Ruleset {
        V131 = ("v1.31", "1.31, with its bugs"),
        Fixed = ("fixed", "Bugs corrected"),
    }
}

choices! {
    /// A fault of version 1.31 that the `fixed` ruleset corrects.
    pub enum Bug {
        WeaponImmunityOverridesMissileImmunity = (
            "weapon_immunity_overrides_missile_immunity",
            "Weapon Immunity overrides Missile Immunity"
        ),
        ThrownIgnoresWeaponImmunity =
            ("thrown_ignores_weapon_immunity", "Thrown attacks ignore Weapon Immunity"),
        GenericIgnoresWeaponImmunity =
            ("generic_ignores_weapon_immunity", "Catapults and ships ignore Weapon Immunity"),
        ToBlockLowersToHit = ("to_block_lowers_to_hit", "A target's To Block also lowers melee To Hit"),
        ThrownLosesToHit = ("thrown_loses_to_hit", "Thrown attacks lose their weapon's To Hit"),
        ImmolationAtRange = ("immolation_at_range", "Shots carry Immolation"),
        FearBackfires = ("fear_backfires", "Fear backfires on attack and fails in defense"),
        FirstStrikeIgnoresWound =
            ("first_strike_ignores_wound", "Figures that a gaze finishes off still strike first"),
        ManaOverflow = ("mana_overflow", "A large mana reserve overflows"),
    }
}

pub(super) const RULESET: Field =
    Field::choice("Rules", Ruleset::CHOICES).default(Ruleset::V131 as i32).readers_own();

pub(super) const BUGS: Value = Value::new("Bugs that changed this");

/// A smaller change than this is rounding.
const NOTICEABLE: f64 = 1e-9;

/// The bugs in force. It notes those that a calculation meets, so that only they are rerun.
pub(super) struct Rules {
    in_force: u32,
    met: Cell<u32>,
}

/// Calculates again under other rules, and gives the leading values as numbers.
pub(super) type Rerun<'a> = &'a dyn Fn(&Rules, &mut Work) -> Result<Vec<f64>, Error>;

impl Bug {
    /// The rule of the step where it strikes.
    fn rule(self) -> &'static str {
        match self {
            Self::WeaponImmunityOverridesMissileImmunity => "immunity",
            Self::ThrownIgnoresWeaponImmunity | Self::GenericIgnoresWeaponImmunity => {
                "weapon_immunity"
            }
            Self::ToBlockLowersToHit => "target_to_block",
            Self::ThrownLosesToHit => "thrown_to_hit",
            Self::ImmolationAtRange => "immolation",
            Self::FearBackfires => "fear",
            Self::FirstStrikeIgnoresWound => "first_strike",
            Self::ManaOverflow => "overflow",
        }
    }
}

impl Rules {
    pub fn of(ruleset: Ruleset) -> Self {
        Self { in_force: if ruleset == Ruleset::V131 { u32::MAX } else { 0 }, met: Cell::new(0) }
    }

    /// Whether the bug is in force. Ask only where its conditions hold.
    pub fn suffers(&self, bug: Bug) -> bool {
        let bit = self.in_force & 1 << bug as u32;
        self.met.set(self.met.get() | bit);
        bit != 0
    }

    pub fn bugs_met(&self) -> u32 {
        self.met.get().count_ones()
    }

    /// Lists each bug whose correction alone would change one of `figures`, and warns of it.
    /// `figures` are the first of the `declared` values.
    pub fn blame(
        &self,
        declared: &[Value],
        figures: &[f64],
        rerun: Rerun,
        work: &mut Work,
    ) -> Result<Vec<Bug>, Error> {
        let mut bugs = Vec::new();
        if self.met.get() == 0 || !work.wants(&["bugs"]) {
            return Ok(bugs);
        }
        for &bug in Bug::ALL {
            let bit = 1 << bug as u32;
            if self.met.get() & bit == 0 {
                continue;
            }
            let rules = Self { in_force: self.in_force & !bit, met: Cell::new(0) };
            let corrected = rerun(&rules, &mut Work::quiet())?;
            let mut changed: Option<usize> = None;
            for index in 0..figures.len() {
                let outranks = |other: usize| declared[index].headline && !declared[other].headline;
                let differs = (figures[index] - corrected[index]).abs() > NOTICEABLE;
                if differs && changed.is_none_or(outranks) {
                    changed = Some(index);
                }
            }
            if let Some(index) = changed {
                bugs.push(bug);
                warn(bug, declared, &corrected, index, figures[index], work);
            }
        }
        Ok(bugs)
    }
}

/// Quotes the value at `index`, which is `actual` with the bug.
fn warn(
    bug: Bug,
    declared: &[Value],
    corrected: &[f64],
    index: usize,
    actual: f64,
    work: &mut Work,
) {
    let json = |value: &Value, number: f64| -> Json {
        if matches!(value.shape.form, Form::Flag) { (number != 0.0).into() } else { number.into() }
    };
    let value = &declared[index];
    let show = |number| value.show(&json(value, number), Tables::built_in());
    let (fault, label, fixed, actual) =
        (bug.label(), value.label, show(corrected[index]), show(actual));
    let change = if fixed == actual {
        format_args!("Correcting it barely changes the result.")
    } else {
        format_args!("Without it, \"{label}\" would be {fixed}, not {actual}.")
    };
    let mut warning = work.warn(bug.key(), format_args!("Bug in 1.31: {fault}. {change}"));
    warning.on_step(bug.rule());
    for (value, &number) in declared.iter().zip(corrected) {
        if value.headline {
            warning.instead(value.key, json(value, number));
        }
    }
}
