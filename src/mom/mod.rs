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
mod attack;
mod blow;
mod bonuses;
mod bugs;
mod defense;
mod duel;
mod fighter;
mod mana;
mod movement;
mod names;
mod resistance;
mod road;
mod roll;
mod shields;
mod tables;
mod unit;
mod wall;

pub use assault::{Attack, AttackKind, Element, Encounter, Place, Spell};
pub use attack::{AttackValues, attack};
pub use bugs::{Bug, Ruleset};
pub use defense::{DefenseValues, defense};
pub use duel::{Duel, DuelValues, Order, duel};
pub use mana::{Mana, ManaValues, mana};
pub use movement::{Action, Ground, Map, Move, MoveValues, PathStep, Stop, movement};
pub use names::{Ability, Enchantment, RangedType, Realm, SpellRealm, UnitKind, Weapon};
pub use resistance::{Resistance, ResistanceValues, resistance};
pub use road::{Road, RoadValues, Terrain, road};
pub use roll::Effect;
pub(crate) use tables::Tables;
pub use unit::{Level, Unit};
pub use wall::{Wall, WallAttack, WallValues, wall};

use crate::calculator::Game;

pub(crate) const GAME: Game = Game {
    id: "mom",
    title: "Master of Magic",
    // A wasm file for a first answer holds one half, since the whole would be too large.
    calculators: &[
        #[cfg(any(feature = "mom-fights", not(feature = "mom-map")))]
        &duel::CALCULATOR,
        #[cfg(any(feature = "mom-fights", not(feature = "mom-map")))]
        &attack::CALCULATOR,
        #[cfg(any(feature = "mom-fights", not(feature = "mom-map")))]
        &defense::CALCULATOR,
        #[cfg(any(feature = "mom-fights", not(feature = "mom-map")))]
        &resistance::CALCULATOR,
        #[cfg(any(feature = "mom-map", not(feature = "mom-fights")))]
        &wall::CALCULATOR,
        #[cfg(any(feature = "mom-map", not(feature = "mom-fights")))]
        &movement::CALCULATOR,
        #[cfg(any(feature = "mom-map", not(feature = "mom-fights")))]
        &mana::CALCULATOR,
        #[cfg(any(feature = "mom-map", not(feature = "mom-fights")))]
        &road::CALCULATOR,
    ],
};
