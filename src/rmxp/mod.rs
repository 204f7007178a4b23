//! RPG Maker XP's default battle system: attacks, skills, items, escape, turn order and battles.
//!
//! ```
//! use hitsheet::{Tables, rmxp};
//!
//! let mut leg_sweep = rmxp::Skill::default();
//! leg_sweep.skill = Some(61);
//! leg_sweep.user.atk = Some(140);
//! assert_eq!(rmxp::skill(&leg_sweep, Tables::built_in())?.values.power, 160);
//! # Ok::<(), hitsheet::Error>(())
//! ```

#[cfg(feature = "balance")]
pub(crate) mod balance;
mod battler;
mod calculators;
mod edits;
mod odds;
#[cfg(feature = "full")]
mod project;
mod rules;
#[cfg(feature = "full")]
mod simulation;
mod tables;

#[cfg(feature = "balance")]
pub use balance::Balance;
pub use battler::Battler;
pub use calculators::attack::{Attack, AttackValues, attack};
pub use calculators::escape::{Escape, EscapeValues, escape};
pub use calculators::hit::HitValues;
pub use calculators::item::{Item, ItemValues, item};
pub use calculators::sides::Sides;
pub use calculators::skill::{Skill, SkillValues, skill};
pub use calculators::turn_order::{TurnOrder, TurnOrderValues, turn_order};
pub use edits::{
    ArmorEdit, Edits, Effects, GearColumns, SkillColumns, SkillEdit, StateEdit, WeaponEdit,
};
#[cfg(feature = "full")]
pub(crate) use project::Database;
#[cfg(feature = "full")]
pub use project::Project;
#[cfg(feature = "balance")]
pub use project::ProjectFiles;
pub(crate) use tables::Tables;
pub use tables::{Occasion, Parameter, Rank, Restriction, Scope, Slot};
#[cfg(feature = "full")]
pub use {
    calculators::battle::{Battle, BattleValues, battle},
    calculators::fights::{EnemyAction, FoePolicy},
    calculators::party_battle::{
        Member, Orders, PartyBattle, PartyBattleValues, Script, TroopMember, party_battle,
    },
    simulation::Tactic,
    tables::ActionKind,
};

use crate::calculator::Game;

pub(crate) const GAME: Game = Game {
    id: "rmxp",
    title: "RPG Maker XP",
    // A wasm file for a first answer holds one half, since the whole would be too large.
    calculators: &[
        #[cfg(any(feature = "rmxp-damage", not(feature = "rmxp-extras")))]
        &calculators::skill::CALCULATOR,
        #[cfg(any(feature = "rmxp-damage", not(feature = "rmxp-extras")))]
        &calculators::attack::CALCULATOR,
        #[cfg(any(feature = "rmxp-extras", not(feature = "rmxp-damage")))]
        &calculators::item::CALCULATOR,
        #[cfg(any(feature = "rmxp-extras", not(feature = "rmxp-damage")))]
        &calculators::escape::CALCULATOR,
        #[cfg(any(feature = "rmxp-extras", not(feature = "rmxp-damage")))]
        &calculators::turn_order::CALCULATOR,
        #[cfg(feature = "full")]
        &calculators::battle::CALCULATOR,
        #[cfg(feature = "full")]
        &calculators::party_battle::CALCULATOR,
    ],
};
