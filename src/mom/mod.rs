//! Master of Magic 1.31: combat, movement, mana and roads.
//!
//! ```
//! use hitsheet::{Tables, mom};
//!
//! let mut arrows = mom::Attack::default();
//! arrows.attack = mom::AttackKind::Ranged;
//! arrows.encounter.attacker.ranged_type = Some(mom::RangedType::Missile);
//! arrows.encounter.defender.enchantments = vec![mom::Enchantment::GuardianWind];
//! assert_eq!(mom::defense(&arrows, Tables::built_in())?.values.shields, 50);
//! # Ok::<(), hitsheet::Error>(())
//! ```

mod assault;
mod bonuses;
mod bugs;
mod defense;
mod fighter;
mod names;
mod shields;
mod tables;
mod unit;

pub use assault::{Attack, AttackKind, Element, Encounter, Place, Spell};
pub use bugs::{Bug, Ruleset};
pub use defense::{DefenseValues, defense};
pub use names::{Ability, Enchantment, RangedType, Realm, SpellRealm, UnitKind, Weapon};
pub(crate) use tables::Tables;
pub use unit::{Level, Unit};

use crate::calculator::Game;

pub(crate) const GAME: Game =
    Game { id: "mom", title: "Master of Magic", calculators: &[&defense::CALCULATOR] };
