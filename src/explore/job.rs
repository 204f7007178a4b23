//! Long work that its caller paces.

use super::question::Questions;
use super::search::Search;
use super::solution;
use super::sweep::Sweep;
use super::table::Table;
use crate::calculator::Calculator;
use crate::outcome::Work;
use crate::scenario::{Checker, Datum, RESERVED};
use crate::tables::Held;
use crate::{Error, Outcome, Scenario, Tables, Warning};

/// A scenario being answered one calculation at a time. Drop it to cancel.
///
/// ```
/// use hitsheet::{Tables, explore::Job};
///
/// let scenario = r#"{ "calculator": "pw.trick", "sweep": { "field": "trick" } }"#.parse()?;
/// let mut job = Job::new(&scenario, Tables::built_in())?;
/// while job.advance() {
///     let progress = job.progress();
///     println!("{} of {}", progress.done, progress.total);
/// }
/// assert_eq!(job.finish()?.table.map(|table| table.rows.len()), Some(60));
/// # Ok::<(), hitsheet::Error>(())
/// ```
pub struct Job<'a> {
    tables: Held<'a>,
    calculator: &'static Calculator,
    scenario: Datum,
    warnings: Vec<Warning>,
    sweep: Option<Box<Sweep>>,
    search: Option<Box<Search>>,
}

/// How far a job has come, in calculations. A search may end before its total.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    pub done: usize,
    pub total: usize,
}

impl<'a> Job<'a> {
    /// Checks a scenario and its questions, before any of the long work.
    ///
    /// # Errors
    /// Any fault in the scenario's fields or questions, or a sweep past [`MAX_ROWS`](super::MAX_ROWS).
    pub fn new(scenario: &Scenario, tables: &'a Tables) -> Result<Self, Error> {
        Self::holding(scenario, Held::Borrowed(tables))
    }

    pub(crate) fn holding(scenario: &Scenario, held: Held<'a>) -> Result<Self, Error> {
        let tables = &*held;
        let (calculator, json) = (scenario.calculator()?, scenario.as_json());
        let mut checker = Checker::new(tables);
        let scenario = checker.group(json, calculator.fields, RESERVED)?;
        let Questions { axes, show, goal } = Questions::read(json, calculator, &mut checker)?;
        let sweep =
            (!axes.is_empty()).then(|| Sweep::new(calculator, &scenario, axes, show, tables));
        let search = goal.map(|goal| Search::new(calculator, &scenario, goal));
        let (sweep, search) = (sweep.transpose()?.map(Box::new), search.transpose()?.map(Box::new));
        let warnings = checker.warnings;
        Ok(Self { tables: held, calculator, scenario, warnings, sweep, search })
    }

    /// Does at most one calculation. Returns `false` once only [`Job::finish`] is left.
    pub fn advance(&mut self) -> bool {
        self.search.as_mut().is_some_and(|search| search.advance(&self.tables))
            || self.sweep.as_mut().is_some_and(|sweep| sweep.advance(&self.tables))
    }

    pub fn progress(&self) -> Progress {
        let rows =
            self.sweep.as_ref().map_or((0, 0), |sweep| (sweep.table.rows.len(), sweep.total));
        let tries = self.search.as_ref().map_or((0, 0), |search| (search.tries, search.total()));
        Progress { done: rows.0 + tries.0, total: rows.1 + tries.1 }
    }

    /// A sweep's table, with the rows that it has so far.
    pub fn table(&self) -> Option<&Table> {
        self.sweep.as_ref().map(|sweep| &sweep.table)
    }

    /// Does whatever is left, and one more calculation for the working.
    ///
    /// The summary, values and steps are those of the solution or the nearest miss. With no
    /// `solve` they are the scenario's own, or, if it needs the sweep to supply a field, those
    /// of the first row that has an answer.
    ///
    /// # Errors
    /// Nothing had an answer, or a search needs more than [`MAX_TRIES`](super::MAX_TRIES).
    pub fn finish(mut self) -> Result<Outcome, Error> {
        while self.advance() {}
        let Self { tables, calculator, scenario, warnings, sweep, search } = self;
        let tables = &*tables;
        let explain =
            |datum: &Datum| calculator.outcome(datum, tables, Work::recording(warnings.clone()));
        let own = match search {
            Some(mut search) => {
                search.verdict()?;
                search.move_to(search.found.best.map_or(search.found.valueless, |best| best.0));
                let mut outcome = explain(&search.probe.datum)?;
                solution::report(&search, calculator, tables, &mut outcome);
                Ok(outcome)
            }
            None => explain(&scenario),
        };
        let Some(sweep) = sweep else { return own };
        let Sweep { mut table, first_answered, .. } = *sweep;
        let mut outcome = match (own, first_answered) {
            (Ok(outcome), _) => outcome,
            (Err(_), Some((row, datum))) => {
                table.answered_row = Some(row);
                explain(&datum)?
            }
            (Err(own), None) => {
                return Err(table.errors.into_iter().next().map_or(own, |failure| failure.error));
            }
        };
        outcome.table = Some(table);
        Ok(outcome)
    }
}

#[cfg(feature = "balance")]
impl Job<'_> {
    /// Solves by bisecting although no trend is promised, which suits an estimate that moves one
    /// way apart from its noise. The scenario must already have the `twins`, which take each input too.
    pub(crate) fn bisecting_with(mut self, twins: &[String]) -> Self {
        let find = |path: &String| super::target::Target::find(path, self.calculator);
        if let Some(search) = &mut self.search {
            search.roughen(twins.iter().filter_map(find).collect());
        }
        self
    }

    /// The solution so far, without the calculation that [`Job::finish`] does for the working.
    pub(crate) fn solution(&self) -> Option<f64> {
        let search = self.search.as_ref().filter(|search| search.is_solved())?;
        search.found.best.map(|(position, _)| search.goal.input(position))
    }
}
