//! Pascal's Wager, beyond its vectors.

mod edges;
mod reports;
mod sentences;
mod warnings;

use crate::support::{Value, json};

/// A scenario for `pw.<name>`.
fn ask(name: &str, mut fields: Value) -> Value {
    fields["calculator"] = json!(format!("pw.{name}"));
    fields
}
