//! RPG Maker XP beyond its vectors: warnings, errors, extremes and sampled battles.

mod battle;
mod duels;
mod edges;
mod hits;
mod party;
#[cfg(not(target_arch = "wasm32"))]
mod properties;
mod tactics;
mod wording;
mod working;

use crate::support::{Value, json};

/// A scenario for `rmxp.<name>`.
fn ask(name: &str, mut fields: Value) -> Value {
    fields["calculator"] = json!(format!("rmxp.{name}"));
    fields
}
