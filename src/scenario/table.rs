//! How fields refer to the rows of a game's tables, without knowing the game.

use crate::text::{self, Quoted, Spelling};
use crate::{Error, Tables};

/// A list of named rows that a field can pick from.
pub(crate) struct Table {
    /// Its key in the catalog, such as `pw.tricks`.
    pub key: &'static str,
    /// What one row is called in a sentence.
    pub noun: &'static str,
    /// Passes each row to the visitor, by rising id.
    pub rows: for<'a> fn(&'a Tables, &mut dyn FnMut(Row<'a>)),
}

#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    pub id: i32,
    /// Empty for a blank row, which keeps its id but is never offered.
    pub name: &'a str,
    /// A word or two that tells rows apart in a picker.
    pub detail: &'a str,
}

impl Table {
    /// The rows that have a name.
    pub fn named_rows<'a>(&self, tables: &'a Tables) -> Vec<Row<'a>> {
        let mut rows = Vec::new();
        (self.rows)(tables, &mut |row| {
            if !row.name.is_empty() {
                rows.push(row);
            }
        });
        rows
    }

    pub fn name_of<'a>(&self, tables: &'a Tables, id: i32) -> Option<&'a str> {
        let mut name = None;
        (self.rows)(tables, &mut |row| {
            if row.id == id {
                name = Some(row.name);
            }
        });
        name
    }

    /// The ids of every row with this name, lowest first.
    pub fn ids_named(&self, tables: &Tables, name: &str) -> Vec<i32> {
        let mut ids = Vec::new();
        (self.rows)(tables, &mut |row| {
            if !row.name.is_empty() && text::same_name(name, row.name) {
                ids.push(row.id);
            }
        });
        ids
    }

    pub fn unknown_name(&self, tables: &Tables, name: &str) -> Error {
        let mut spelling = Spelling::of(name);
        for row in self.named_rows(tables) {
            spelling.consider(row.name);
        }
        let message = format_args!("Unknown {} {}.{}", self.noun, Quoted(name), spelling.nearest());
        Error::new("unknown_value", message)
    }

    pub fn unknown_id(&self, tables: &Tables, id: f64) -> Error {
        let mut message = format!("No {} has the id {}.", self.noun, text::Exact(id));
        let distance = |row: &Row| (f64::from(row.id) - id).abs() as u64;
        if let Some(row) = self.named_rows(tables).into_iter().min_by_key(distance) {
            text::append(&mut message, &format_args!(" Did you mean {} ({})?", row.id, row.name));
        }
        Error::new("unknown_value", message)
    }
}
