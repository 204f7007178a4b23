//! The tables as one scenario sees them, with its edits laid over them.

use crate::Error;
use crate::rmxp::tables::{ArmorRow, SkillRow, StateRow, Tables, WeaponRow, row};
use std::cell::Cell;

/// A table, and copies of the few rows that were edited.
pub(crate) struct Edited<'a, T> {
    rows: &'a [T],
    copies: Vec<(i32, T)>,
}

impl<'a, T: Clone> Edited<'a, T> {
    fn of(rows: &'a [T]) -> Self {
        Self { rows, copies: Vec::new() }
    }

    pub fn get(&self, id: i32) -> Option<&T> {
        let copy = self.copies.iter().rfind(|(edited, _)| *edited == id);
        copy.map(|(_, copy)| copy).or_else(|| row(self.rows, id))
    }

    pub fn edit(&mut self, id: i32) -> Option<&mut T> {
        self.copies.push((id, self.get(id)?.clone()));
        self.copies.last_mut().map(|(_, copy)| copy)
    }
}

pub(crate) struct Database<'a> {
    pub tables: &'a Tables,
    pub states: Edited<'a, StateRow>,
    pub weapons: Edited<'a, WeaponRow>,
    pub armors: Edited<'a, ArmorRow>,
    pub skills: Edited<'a, SkillRow>,
    /// The states that stand for 0 HP.
    pub(super) knockouts: Vec<i32>,
    /// Why no answer can be trusted. Rules note it and carry on, so that none of them can fail.
    pub(super) fault: Cell<Option<&'static str>>,
    /// Counts the work done on states, for callers that must give up on too much of it.
    pub effort: Cell<u64>,
}

impl<'a> Database<'a> {
    pub fn new(tables: &'a Tables, edit: impl FnOnce(&mut Self)) -> Self {
        let mut database = Self {
            tables,
            states: Edited::of(&tables.states),
            weapons: Edited::of(&tables.weapons),
            armors: Edited::of(&tables.armors),
            skills: Edited::of(&tables.skills),
            knockouts: Vec::new(),
            fault: Cell::new(None),
            effort: Cell::new(0),
        };
        edit(&mut database);
        for id in 1..=tables.states.len() as i32 {
            if database.states.get(id).is_some_and(|state| state.zero_hp) {
                database.knockouts.push(id);
            }
        }
        database
    }

    pub fn spend(&self, effort: usize) {
        self.effort.set(self.effort.get() + effort as u64);
    }

    /// Call it before answering.
    pub fn check(&self) -> Result<(), Error> {
        self.fault.get().map_or(Ok(()), |fault| Err(Error::new("too_large", fault)))
    }
}
