//! The exports of a game's full file: questions, links and copies.

use super::{from_js, read_scenario, respond, tables, tape, thrown, to_js};
use crate::explore::{self, Link};
use crate::json::{Json, Sink};
use crate::tables::Held;
use crate::{Outcome, render};
use js_sys::Array;
use wasm_bindgen::prelude::*;

/// More than anyone reads as text, and few enough to write without the page stalling.
const MOST_TEXT_ROWS: usize = 1000;

/// A scenario being answered one calculation at a time.
#[wasm_bindgen]
pub struct Job(explore::Job<'static>, Held<'static>);

/// A finished job. It stays in the wasm's memory, to be copied or compared, until it is freed.
#[wasm_bindgen]
pub struct Finished(pub(super) Outcome, pub(super) Held<'static>);

#[wasm_bindgen]
impl Job {
    #[wasm_bindgen(constructor)]
    pub fn new(scenario: &JsValue) -> Result<Self, JsValue> {
        let scenario = read_scenario(scenario).map_err(thrown)?;
        explore::Job::holding(&scenario, tables()).map(|job| Self(job, tables())).map_err(thrown)
    }

    /// Does one calculation and appends its row and any error, so that a large table crosses to
    /// JavaScript a little at a time. Returns `false` once only `finish` is left.
    pub fn advance(&mut self, rows: &Array, errors: &Array) -> bool {
        let before = self.0.table().map_or(0, |table| table.rows.len());
        let advanced = self.0.advance();
        if let Some(table) = self.0.table()
            && let Some(row) = table.rows.get(before)
        {
            rows.push(&tape::send(&|tape| tape.each(row, Json::write)));
            if let Some(failure) = table.errors.last().filter(|failure| failure.row == before) {
                errors.push(&to_js(&failure.to_json()));
            }
        }
        advanced
    }

    pub fn done(&self) -> usize {
        self.0.progress().done
    }

    pub fn total(&self) -> usize {
        self.0.progress().total
    }

    pub fn finish(self) -> Result<Finished, JsValue> {
        self.0.finish().map(|outcome| Finished(outcome, self.1)).map_err(thrown)
    }
}

#[wasm_bindgen]
impl Finished {
    /// The result, without the rows and errors that `advance` has handed over.
    pub fn result(&mut self) -> JsValue {
        let (mut rows, mut errors) = (Vec::new(), Vec::new());
        let mut swap = |outcome: &mut Outcome| {
            if let Some(table) = &mut outcome.table {
                std::mem::swap(&mut table.rows, &mut rows);
                std::mem::swap(&mut table.errors, &mut errors);
            }
        };
        swap(&mut self.0);
        let result = tape::send(&|tape| self.0.write(tape));
        swap(&mut self.0);
        result
    }

    pub fn text(&self) -> String {
        render::text::text_within(&self.0, MOST_TEXT_ROWS)
    }

    /// The CSV of a table's rows from `start` up to `end`, or of a single result.
    pub fn csv(&self, start: usize, end: usize) -> String {
        render::csv::csv_part(&self.0, start..end)
    }

    /// What differs in `after`.
    pub fn compare(&self, after: &Self) -> Result<JsValue, JsValue> {
        respond(explore::compare(&self.0, &after.0, &self.1).map(|found| found.to_json()))
    }
}

/// A share link's fragment, from its `#`.
#[wasm_bindgen(js_name = writeLink)]
pub fn write_link(scenario: &JsValue) -> Result<String, JsValue> {
    let link = read_scenario(scenario).and_then(|scenario| Link::new(&scenario, &tables()));
    link.map(|link| link.fragment()).map_err(thrown)
}

/// The scenario in a share link.
#[wasm_bindgen(js_name = readLink)]
pub fn read_link(address: &str) -> Result<JsValue, JsValue> {
    // A link's own rows are in use if the caller has taken them out with `Project.inLink`.
    let has_rows = tables().are_own();
    let open = |link: Link| if has_rows { Ok(link.scenario) } else { link.into_scenario() };
    respond(Link::read(address).and_then(open).map(|scenario| scenario.0))
}

/// The element that embeds a scenario. `options` is an object of the widget's options, as text.
#[wasm_bindgen(js_name = writeTag)]
pub fn write_tag(scenario: &JsValue, options: &JsValue, fallback: &str) -> Result<String, JsValue> {
    let options = from_js(options).map_err(thrown)?;
    let options = super::markup::pairs(&options);
    let scenario = read_scenario(scenario).map_err(thrown)?;
    render::embed_tag(&scenario, &options, fallback, &tables()).map_err(thrown)
}
