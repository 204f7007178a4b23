//! What the sections share: the plan, the findings, and sweeps and solves that pause.

use super::List;
use super::plan::{self, Plan, Section, with};
use crate::Error;
use crate::explore::Job;
use crate::json::Json;
use crate::rmxp::Tables;
use crate::scenario::Table;
use crate::tables::Held;
use std::cell::{Cell, RefCell};
use std::task::Poll;

pub(super) struct Run<'a> {
    pub plan: Plan,
    pub tables: Held<'a>,
    pub findings: RefCell<[Vec<Json>; List::ALL.len()]>,
    pub done: Cell<usize>,
    pub section: Cell<Section>,
}

/// The values that a sweep was asked to show, for one input.
pub(super) type Cells<const N: usize> = Result<[Json; N], Error>;

impl<'a> Run<'a> {
    pub fn new(plan: Plan, tables: Held<'a>) -> Self {
        let section = Cell::new(plan.sections.iter().copied().fold(Section::Suggestions, Ord::min));
        Self { plan, tables, findings: RefCell::default(), done: Cell::new(0), section }
    }

    pub fn rows(&self) -> &Tables {
        &self.tables.rmxp
    }

    pub fn name(&self, table: &Table, id: i32) -> String {
        plan::name(table, &self.tables, id)
    }

    /// Adds `"troop": 3, "troop_name": "Ghost*3"`, or the like, to a finding.
    pub fn about(&self, mut finding: Json, table: &Table, id: i32) -> Json {
        finding.add(table.noun, id.into());
        finding.add(format!("{}_name", table.noun), self.name(table, id).into());
        finding
    }

    pub fn found(&self, list: List, finding: Json) {
        self.findings.borrow_mut()[list as usize].push(finding);
    }

    pub fn count(&self, units: usize) {
        self.done.set(self.done.get() + units);
    }

    /// The values in `show` as `field` takes each of `inputs`.
    pub async fn sweep<const N: usize>(
        &self,
        scenario: Json,
        field: &'static str,
        inputs: &[i32],
        show: [&'static str; N],
    ) -> Vec<Cells<N>> {
        let sweep = Json::object([
            ("field", field.into()),
            ("values", Json::list(inputs, |&input| input.into())),
            ("show", Json::list(&show, |&value| value.into())),
        ]);
        let mut job = match Job::new(&with(scenario, "sweep", sweep).into(), &self.tables) {
            Ok(job) => job,
            Err(error) => return vec![Err(error); inputs.len()],
        };
        while job.advance() {
            pause().await;
        }
        let table = job.table().expect("the scenario has a sweep");
        let cells = table.rows.iter().enumerate().map(|(index, row)| match table.error(index) {
            Some(error) => Err(error.clone()),
            None => Ok(std::array::from_fn(|place| row[1 + place].clone())),
        });
        cells.collect()
    }

    /// The values in `show` for one input.
    pub async fn once<const N: usize>(
        &self,
        scenario: Json,
        field: &'static str,
        input: i32,
        show: [&'static str; N],
    ) -> Cells<N> {
        self.sweep(scenario, field, &[input], show).await.remove(0)
    }

    /// The input that meets `goal`, which `fields` all take at once. None if there is no such input.
    pub async fn solve(&self, scenario: Json, fields: &[String], goal: Json) -> Option<i32> {
        let goal = with(goal, "field", fields[0].clone().into());
        let job = Job::new(&with(scenario, "solve", goal).into(), &self.tables);
        let mut job = job.ok()?.bisecting_with(&fields[1..]);
        while job.advance() {
            pause().await;
        }
        job.solution().map(|input| input as i32)
    }
}

/// Hands control back to whoever called `Balance::advance`.
async fn pause() {
    let mut paused = false;
    std::future::poll_fn(|_| {
        if std::mem::replace(&mut paused, true) { Poll::Ready(()) } else { Poll::Pending }
    })
    .await;
}

pub(super) fn number(value: &Json) -> f64 {
    value.as_f64().unwrap_or(0.0)
}
