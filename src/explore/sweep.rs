//! Fills a table one row at a time.

use super::axis::Axis;
use super::probe::Probe;
use super::table::{Column, Failure, Table};
use crate::calculator::Calculator;
use crate::json::Json;
use crate::outcome::Work;
use crate::scenario::{Datum, Grade, Kind};
use crate::{Error, Tables};

pub(super) struct Sweep {
    axes: Vec<Axis>,
    show: Vec<usize>,
    probe: Probe,
    pub total: usize,
    pub table: Table,
    /// The first row that had an answer, and its scenario.
    pub first_answered: Option<(usize, Datum)>,
}

impl Sweep {
    pub fn new(
        calculator: &'static Calculator,
        scenario: &Datum,
        mut axes: Vec<Axis>,
        mut show: Vec<usize>,
        tables: &Tables,
    ) -> Result<Self, Error> {
        if show.is_empty() {
            let values = calculator.values.iter().enumerate();
            let headlines = values.filter(|(_, value)| value.headline && !value.is_distribution());
            show.extend(headlines.map(|(place, _)| place));
        }
        let targets: Vec<_> = axes.iter().map(|axis| (axis.given_at, &axis.target)).collect();
        let probe = Probe::new(calculator, scenario, &targets, &show)?;
        let mut fields = Vec::new();
        for index in 0..axes.len() {
            let mut column = Column::of_field(&axes[index].target, calculator, tables);
            let grades = grades_in_force(index, &axes, calculator, scenario, tables);
            if let Some(highest) = grades.iter().map(|grade| grade.number).max() {
                axes[index].stop_at(highest.into());
            }
            column
                .names
                .extend(grades.iter().map(|grade| (grade.number.into(), grade.label.into())));
            fields.push(column);
        }
        let values = show.iter().map(|&place| Column::of_value(&calculator.values[place], tables));
        let lengths: Vec<usize> = axes.iter().map(|axis| axis.count() as usize).collect();
        let total = lengths.iter().product();
        let table = Table {
            columns: fields.into_iter().chain(values).collect(),
            axes: lengths,
            rows: Vec::with_capacity(total),
            errors: Vec::new(),
            answered_row: None,
        };
        Ok(Self { axes, show, probe, total, table, first_answered: None })
    }

    /// Adds the next row. Returns whether there was one to add.
    pub fn advance(&mut self, tables: &Tables) -> bool {
        let row = self.table.rows.len();
        if row == self.total {
            return false;
        }
        let mut cells = Vec::with_capacity(self.table.columns.len());
        let mut fault = None;
        // The last axis moves fastest.
        let mut stride = self.total;
        for (axis, length) in self.axes.iter().zip(&self.table.axes) {
            stride /= length;
            let stop = axis.stop(row / stride % length);
            cells.push(stop.cell);
            match stop.datum {
                Ok(datum) => axis.target.set(&mut self.probe.datum, datum),
                Err(error) => fault = fault.or(Some(error)),
            }
        }
        if let Some(error) = fault.or_else(|| self.probe.run(tables).err()) {
            cells.resize(self.table.columns.len(), Json::Null);
            self.table.errors.push(Failure { row, error });
        } else {
            for (&place, column) in self.show.iter().zip(&mut self.table.columns[self.axes.len()..])
            {
                cells.push(self.probe.take(place));
                column.doubt = self.probe.doubts[place];
            }
            self.first_answered.get_or_insert_with(|| (row, self.probe.datum.clone()));
        }
        self.table.rows.push(cells);
        true
    }
}

/// The levels that an axis's unit can have. There are none for any other field, or if the other
/// axis may change the unit. Only the rule knows a unit's kind, so this takes one calculation.
fn grades_in_force(
    index: usize,
    axes: &[Axis],
    calculator: &Calculator,
    scenario: &Datum,
    tables: &Tables,
) -> Vec<Grade> {
    let target = &axes[index].target;
    let Kind::Grade { scope, grades } = target.field.kind else { return Vec::new() };
    if axes.iter().filter(|axis| axis.target.prefix() == target.prefix()).count() > 1 {
        return Vec::new();
    }
    let outcome = calculator.outcome(scenario, tables, Work::recording(Vec::new()));
    let inputs = outcome.map(|outcome| outcome.inputs).unwrap_or_default();
    let in_force =
        inputs.iter().find(|(path, _)| path.strip_prefix(target.prefix()) == Some(scope));
    let in_force = in_force.and_then(|(_, kind)| kind.as_str());
    grades.iter().filter(|grade| Some(grade.scope) == in_force).copied().collect()
}
