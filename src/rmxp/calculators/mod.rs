//! One file for each calculator: its inputs, its values and its sentences.

pub(super) mod attack;
pub(super) mod escape;
pub(super) mod hit;
pub(super) mod item;
pub(super) mod sides;
pub(super) mod skill;
pub(super) mod turn_order;
