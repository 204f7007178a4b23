//! Fills a table one row at a time.

use super::axis::Axis;
use super::probe::Probe;
use super::table::{Column, Failure, Table};
use crate::calculator::Calculator;
use crate::json::Json;
use crate::scenario::Datum;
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
        axes: Vec<Axis>,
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
        let fields = axes.iter().map(|axis| Column::of_field(&axis.target, calculator, tables));
        let values = show.iter().map(|&place| Column::of_value(&calculator.values[place], tables));
        let lengths: Vec<usize> = axes.iter().map(|axis| axis.count() as usize).collect();
        let total = lengths.iter().product();
        let table = Table {
            columns: fields.chain(values).collect(),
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
            cells.extend(self.show.iter().map(|&place| self.probe.take(place)));
            self.first_answered.get_or_insert_with(|| (row, self.probe.datum.clone()));
        }
        self.table.rows.push(cells);
        true
    }
}
