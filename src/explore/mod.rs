//! Questions about a scenario, for any calculator: sweep, solve, compare and share.
//!
//! [`calculate`](crate::calculate) answers `sweep`, `across` and `solve` in one go:
//!
//! ```
//! let scenario = r#"{ "calculator": "pw.trick", "trick": "Fireball",
//!     "solve": { "field": "victim.resistance", "value": "damage", "at_most": 150 } }"#;
//! let outcome = hitsheet::calculate(&scenario.parse()?)?;
//! assert_eq!(outcome.solution.and_then(|solution| solution.input), Some(167.0));
//! # Ok::<(), hitsheet::Error>(())
//! ```
//!
//! A [`Job`] gives the same answer one calculation at a time.

mod axis;
mod compare;
mod goal;
mod job;
mod ladder;
mod link;
mod probe;
pub(crate) mod question;
mod search;
mod solution;
mod sweep;
mod table;
mod target;
mod trend;

pub use compare::{Change, Comparison, compare};
pub use job::{Job, Progress};
pub use link::Link;
pub use solution::{Point, Solution};
pub use table::{Column, Failure, Table};
pub(crate) use trend::Trend;

use crate::json::Sink;
use crate::{Json, Outcome};

/// The most rows in a sweep. With `across`, each pair is a row.
pub const MAX_ROWS: usize = 250_000;

/// The most values that `solve` tries where it cannot bisect.
pub const MAX_TRIES: usize = 40_000;

/// Adds to the result that is being written the answers to its questions.
pub(crate) fn write_answers(outcome: &Outcome, sink: &mut impl Sink) {
    if let Some(table) = &outcome.table {
        table.write(sink.key("table"));
    }
    if let Some(solution) = &outcome.solution {
        Json::from(solution.input).write(sink.key("solution"));
        solution.search_json().write(sink.key("search"));
    }
}
