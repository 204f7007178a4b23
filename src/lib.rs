//! Exact game-mechanics calculators that show their working.
//!
//! ```
//! let scenario = r#"{ "calculator": "pw.trick", "trick": "Fireball",
//!                     "journey": 4, "victim": { "resistance": 100 } }"#;
//! let outcome = hitsheet::calculate(&scenario.parse()?)?;
//!
//! assert_eq!(outcome.summary, "Fireball deals 350 fire damage.");
//! assert_eq!(outcome.number("damage"), Some(350.0));
//! for step in &outcome.steps {
//!     println!("{}: {} = {}", step.label, step.formula, step.shown);
//! }
//! # Ok::<(), hitsheet::Error>(())
//! ```
//!
//! Each game's module also has a typed function for each of its calculators.

// A build for one game leaves unused the shared parts that only other games need.
#![cfg_attr(
    not(all(feature = "balance", feature = "pw", feature = "mom")),
    allow(dead_code, unused_imports, unused_macros)
)]

mod calculator;
mod catalog;
mod distribution;
mod error;
#[cfg(feature = "full")]
pub mod explore;
mod json;
mod outcome;
#[cfg(feature = "cli")]
pub mod refresh;
pub mod render;
mod scenario;
mod tables;
mod text;
#[cfg(all(target_arch = "wasm32", feature = "wasm"))]
pub mod wasm;

#[cfg(feature = "mom")]
pub mod mom;
#[cfg(feature = "pw")]
pub mod pw;
#[cfg(feature = "rmxp")]
pub mod rmxp;

pub use calculator::Answer;
pub use distribution::Distribution;
pub use error::Error;
pub use json::Json;
#[cfg(feature = "full")]
pub use outcome::Estimate;
pub use outcome::{Outcome, Picture, Square, Step, Tone, Warning};
pub use scenario::{Scenario, Tag};
pub use tables::Tables;

/// Answers a scenario from the games' own tables.
///
/// # Errors
/// Names the field at fault and the cause:
///
/// ```
/// let scenario = r#"{ "calculator": "pw.trick", "trick": "Firebal" }"#.parse()?;
/// let error = hitsheet::calculate(&scenario).unwrap_err();
/// assert_eq!(error.to_string(), r#"trick: Unknown trick "Firebal". Did you mean "Fireball"?"#);
/// # Ok::<(), hitsheet::Error>(())
/// ```
pub fn calculate(scenario: &Scenario) -> Result<Outcome, Error> {
    calculate_with(scenario, Tables::built_in())
}

/// Answers a scenario from the given tables.
///
/// # Errors
/// As [`calculate`].
pub fn calculate_with(scenario: &Scenario, tables: &Tables) -> Result<Outcome, Error> {
    #[cfg(feature = "full")]
    return explore::Job::new(scenario, tables)?.finish();
    #[cfg(not(feature = "full"))]
    scenario.calculator()?.calculate(scenario, tables)
}

/// Describes every calculator: its fields, its values and the rows that its fields can name.
pub fn catalog() -> Json {
    catalog_with(Tables::built_in())
}

/// As [`catalog`], with the rows of the given tables.
pub fn catalog_with(tables: &Tables) -> Json {
    Json::written(|tree| catalog::describe(tables, None, tree))
}
