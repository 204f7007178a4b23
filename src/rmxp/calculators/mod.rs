//! One file for each calculator: its inputs, its values and its sentences.

pub(super) mod attack;
#[cfg(feature = "full")]
pub(super) mod battle;
pub(super) mod escape;
#[cfg(feature = "full")]
pub(super) mod fights;
pub(super) mod hit;
pub(super) mod item;
#[cfg(feature = "full")]
pub(super) mod party_battle;
pub(super) mod sides;
pub(super) mod skill;
pub(super) mod turn_order;
