//! The rows that one scenario needs, packed small enough for a share link.
//!
//! A table is a list of rows, and a row is a list of cells. An actor's levels are one list: its id,
//! then what each level adds to each stat.

use super::database::{Cell, Database, Row};
use super::schema::{Kind, Sheet};
use super::{saved, tables};
use crate::json::Json;
use crate::rmxp::tables::MAX_LEVEL;
use crate::scenario::{self, Field, Table, flat};
use crate::{Error, Scenario, Tables, text};
use std::collections::BTreeSet;

const VERSION_KEY: &str = "version";

/// What is left of [`Scenario::MAX_BYTES`] after base64, the scenario and the page's address.
const MOST_BYTES: usize = 600_000;

impl Database {
    /// `Null` for another game's scenario. It must give its rows by id.
    pub(crate) fn excerpt(&self, scenario: &Scenario, tables: &Tables) -> Result<Json, Error> {
        if !scenario.calculator_id()?.starts_with("rmxp.") {
            return Ok(Json::Null);
        }
        let packed = pack(scenario, self, tables)?;
        if text::string(&packed).len() > MOST_BYTES {
            let message = "This uses too much of the project to fit in a link.";
            return Err(Error::new("too_large", message));
        }
        Ok(packed)
    }
}

fn pack(scenario: &Scenario, database: &Database, tables: &Tables) -> Result<Json, Error> {
    let mut needs = Needs { database, kept: Default::default(), unread: Vec::new() };
    needs.scenario(scenario, tables)?;
    let knocks_out = Sheet::States.place("zero_hp");
    for state in database.rows(Sheet::States).iter().filter(|row| row[knocks_out].number() != 0) {
        needs.add(Sheet::States, state[0].number());
    }
    needs.follow();
    let mut packed = Json::object([(VERSION_KEY, saved::version())]);
    for sheet in Sheet::ALL {
        let mut rows = Vec::new();
        for &id in &needs.kept[sheet.owner() as usize] {
            let own = database.rows_of(sheet, id);
            if sheet == Sheet::Levels {
                rows.push(Json::List(
                    [id].into_iter().chain(tables::gains(own)).map(Json::from).collect(),
                ));
            } else {
                rows.extend(own.iter().map(|row| needs.pack_row(sheet, row)));
            }
        }
        packed.add(sheet.key(), (!rows.is_empty()).then_some(Json::List(rows)).into());
    }
    Ok(packed)
}

pub(super) fn unpack(packed: &Json) -> Result<Database, Error> {
    saved::check_version(packed.get(VERSION_KEY))?;
    let mut database = Database::default();
    for sheet in Sheet::ALL {
        let Some(rows) = packed.get(sheet.key()) else { continue };
        let read = saved::each(rows, &mut |row| {
            if sheet == Sheet::Levels {
                return Ok(unpack_levels(&saved::ids(row)?));
            }
            let cells = (0..sheet.columns().len()).map(|place| row.items().get(place));
            Ok(vec![saved::read_row(sheet, &cells.collect::<Vec<_>>())?])
        });
        database.sheets[sheet as usize] = read.map_err(|error| error.at(sheet.key()))?.concat();
    }
    saved::put_in_order(database)
}

/// No rows at all if the list has the wrong length, which leaves its actor short of levels.
fn unpack_levels(packed: &[i32]) -> Vec<Row> {
    const LEVELS: usize = MAX_LEVEL as usize;
    let mut stats = [0_i32; 6];
    let Some((&actor, gains)) = packed.split_first().filter(|(_, gains)| gains.len() == 6 * LEVELS)
    else {
        return Vec::new();
    };
    let rows = (0..LEVELS).map(|level| {
        for (stat, gains) in stats.iter_mut().zip(gains.chunks(LEVELS)) {
            *stat = stat.saturating_add(gains[level]);
        }
        [actor, level as i32 + 1].into_iter().chain(stats).map(Cell::Number).collect()
    });
    rows.collect()
}

struct Needs<'a> {
    database: &'a Database,
    kept: [BTreeSet<i32>; Sheet::ALL.len()],
    /// Kept rows whose own references have not been followed yet.
    unread: Vec<(Sheet, i32)>,
}

impl Needs<'_> {
    fn add(&mut self, sheet: Sheet, id: i32) {
        if self.database.has(sheet, id) && self.kept[sheet as usize].insert(id) {
            self.unread.push((sheet, id));
        }
    }

    fn add_named(&mut self, table: &Table, id: Option<f64>) {
        let named = |sheet: &Sheet| table.key.strip_prefix("rmxp.") == Some(sheet.key());
        // The other lists that a field picks from are the armors of each slot.
        let sheet = Sheet::ALL.into_iter().find(named).unwrap_or(Sheet::Armors);
        self.add(sheet, id.unwrap_or(0.0) as i32);
    }

    fn scenario(&mut self, scenario: &Scenario, tables: &Tables) -> Result<(), Error> {
        let (calculator, json) = (scenario.calculator()?, scenario.as_json());
        self.field(json, &calculator.root());
        for axis in ["sweep", "across"].into_iter().filter_map(|key| json.get(key)) {
            let path = axis.get("field").and_then(Json::as_str).unwrap_or_default();
            let route = flat::resolve(path, calculator.fields).unwrap_or_default();
            let Some(scenario::Kind::Row { table, .. }) = route.last().map(|end| end.field().kind)
            else {
                continue;
            };
            let listed = axis.get("values").map(Json::items);
            for id in listed.unwrap_or_default() {
                self.add_named(table, id.as_f64());
            }
            if listed.is_none() {
                for row in table.named_rows(tables) {
                    self.add_named(table, Some(row.id.into()));
                }
            }
        }
        Ok(())
    }

    fn field(&mut self, json: &Json, field: &Field) {
        match field.kind {
            scenario::Kind::Row { table, .. } => self.add_named(table, json.as_f64()),
            scenario::Kind::Ranks { table, .. } => {
                for (id, _) in json.entries() {
                    self.add_named(table, text::parse_plain_number(id));
                }
            }
            scenario::Kind::List { item, .. } => {
                json.items().iter().for_each(|entry| self.field(entry, item));
            }
            _ => {
                for member in field.members() {
                    json.get(member.key).into_iter().for_each(|value| self.field(value, member));
                }
            }
        }
    }

    fn follow(&mut self) {
        let database = self.database;
        while let Some((sheet, id)) = self.unread.pop() {
            if sheet == Sheet::Enemies {
                self.unread.push((Sheet::Actions, id));
            }
            for row in database.rows_of(sheet, id) {
                for (column, cell) in sheet.columns().iter().zip(row) {
                    // These lists can be as long as a table, and matter only for rows in play.
                    let only_tested = sheet == Sheet::Classes
                        || (sheet == Sheet::States && column.key == "minus_states");
                    let (target, ids) = match column.kind {
                        Kind::Ref(target) => (target, vec![cell.number()]),
                        Kind::Set(target) if !only_tested => (target, cell.list().into()),
                        Kind::Members => (Sheet::Enemies, cell.list().into()),
                        Kind::Learns => {
                            (Sheet::Skills, cell.pairs().iter().map(|pair| pair[1]).collect())
                        }
                        _ => continue,
                    };
                    for id in ids {
                        self.add(target, id);
                    }
                }
            }
        }
    }

    fn pack_row(&self, sheet: Sheet, row: &Row) -> Json {
        let keeps = |sheet: Sheet, id: i32| self.kept[sheet as usize].contains(&id);
        let cells = sheet.columns().iter().zip(row).map(|(column, cell)| match column.kind {
            Kind::Set(target) => Json::List(
                cell.list().iter().filter(|&&id| keeps(target, id)).map(|&id| id.into()).collect(),
            ),
            Kind::Ranks(target) => {
                let ranks = (1..).zip(cell.text().chars());
                let ranks: String =
                    ranks.map(|(id, rank)| if keeps(target, id) { rank } else { 'c' }).collect();
                ranks.trim_end_matches('c').to_owned().into()
            }
            kind => saved::to_json(cell, kind),
        });
        Json::List(cells.collect())
    }
}
