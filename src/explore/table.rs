//! A sweep's table, with all that a view needs to show it.

use super::target::Target;
use crate::calculator::Calculator;
use crate::json::{Json, Sink};
use crate::outcome::{Form, SampledPercent, Unit, Value};
use crate::scenario::{self, Choice, Kind, flat};
use crate::text::{self, Num};
use crate::{Error, Tables};

/// The answer to a sweep.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Table {
    /// The one or two fields that vary, and then the values.
    pub columns: Vec<Column>,
    /// How many values each field takes. With two, the second moves fastest.
    pub axes: Vec<usize>,
    /// A value is `Null` where it does not apply, and where its row failed.
    pub rows: Vec<Vec<Json>>,
    /// By rising row.
    pub errors: Vec<Failure>,
    /// The row that the result's own summary, values and steps describe, where the scenario
    /// has no answer without the sweep.
    pub answered_row: Option<usize>,
}

/// A field or a value, as a table heads it and shows it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Column {
    /// A field's path or a value's key.
    pub key: String,
    pub label: String,
    /// A word such as "HP", `chance`, or none.
    pub unit: &'static str,
    /// `number`, `flag`, `choice` or `row`.
    pub kind: &'static str,
    /// It is sampled, not exact.
    pub estimate: bool,
    /// How far from 0 or 1 a sampled chance that seems to lie there may really be.
    pub(super) doubt: f64,
    /// What people call each choice or row.
    pub(super) names: Vec<(Json, String)>,
    /// A field is shown as it was given, and a value is rounded.
    pub(super) is_field: bool,
}

/// A row that has no answer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Failure {
    /// From 0.
    pub row: usize,
    pub error: Error,
}

impl Table {
    /// Why a row has no answer, if it has none.
    pub fn error(&self, row: usize) -> Option<&Error> {
        let found = self.errors.binary_search_by_key(&row, |failure| failure.row);
        found.ok().map(|index| &self.errors[index].error)
    }

    pub(super) fn write(&self, sink: &mut impl Sink) {
        sink.object(&mut |sink| {
            sink.key("columns").each(&self.columns, |column, sink| sink.text(&column.key));
            sink.key("rows").each(&self.rows, |row, sink| sink.each(row, Json::write));
            Json::list(&self.errors, Failure::to_json).write(sink.key("errors"));
            Json::list(&self.columns, Column::to_json).write(sink.key("headings"));
            sink.key("axes").each(&self.axes, |&length, sink| sink.number(length as f64));
            if let Some(row) = self.answered_row {
                sink.key("answered_row").number(row as f64);
            }
        });
    }
}

impl Failure {
    pub(crate) fn to_json(&self) -> Json {
        Json::object([
            ("row", (self.row as f64).into()),
            ("code", self.error.code.into()),
            ("path", self.error.path.clone().into()),
            ("message", self.error.message.clone().into()),
            ("instead", self.error.instead.as_ref().map(|estimate| estimate.0.clone()).into()),
        ])
    }
}

impl Column {
    pub(super) fn of_field(target: &Target, calculator: &Calculator, tables: &Tables) -> Self {
        let field = match target.field.kind {
            Kind::List { item, .. } => item,
            _ => target.field,
        };
        let (kind, names) = match field.kind {
            Kind::Flag => ("flag", Vec::new()),
            Kind::Choice(choices) | Kind::Numbered { choices, .. } => {
                ("choice", choice_names(choices))
            }
            Kind::Row { table, .. } => ("row", row_names(table, tables)),
            Kind::Grade { grades, .. } => (
                "number",
                grades.iter().map(|grade| (grade.key.into(), grade.label.into())).collect(),
            ),
            _ => ("number", Vec::new()),
        };
        let (key, label) = (target.path.clone(), target.label(calculator));
        Self { key, label, unit: "", kind, estimate: false, doubt: 0.0, names, is_field: true }
    }

    pub(super) fn of_value(value: &Value, tables: &Tables) -> Self {
        let (kind, names) = match (value.unit, value.shape.form) {
            (Unit::Row(table), _) => ("row", row_names(table, tables)),
            (_, Form::Choice(choices)) => ("choice", choice_names(choices)),
            (_, Form::Flag) => ("flag", Vec::new()),
            _ => ("number", Vec::new()),
        };
        let unit = match value.unit {
            Unit::Named(unit) => unit,
            Unit::Chance => "chance",
            Unit::Row(_) => "",
        };
        Self {
            key: value.key.into(),
            label: value.label.into(),
            unit,
            kind,
            estimate: value.shape.estimate,
            doubt: 0.0,
            names,
            is_field: false,
        }
    }

    /// The label, with the unit unless it says that already: "Damage (HP)", "Win (estimate)".
    pub fn heading(&self) -> String {
        let notes = [self.unsaid_unit(), self.estimate.then_some("estimate")];
        match notes.into_iter().flatten().collect::<Vec<_>>().join(", ") {
            notes if notes.is_empty() => self.label.clone(),
            notes => format!("{} ({notes})", self.label),
        }
    }

    /// The unit, if the label leaves it out.
    pub(super) fn unsaid_unit(&self) -> Option<&'static str> {
        let is_said = self.label.split(' ').any(|word| word.eq_ignore_ascii_case(self.unit));
        Some(self.unit).filter(|unit| !is_said && !matches!(*unit, "" | "chance"))
    }

    /// A cell as people read it, without its unit: "55.7%", "Fireball", "yes". Empty for `Null`.
    pub fn show(&self, cell: &Json) -> String {
        if let Some((_, name)) = self.names.iter().find(|(value, _)| value == cell) {
            return name.clone();
        }
        match cell {
            &Json::Number(chance) if self.unit == "chance" => {
                text::string(&SampledPercent { chance, doubt: self.doubt })
            }
            Json::Number(number) if !self.is_field => format!("{:.2}", Num(*number)),
            Json::Number(number) if (number * 100.0).round() / 100.0 == *number => {
                text::string(&Num(*number))
            }
            Json::List(items) if !items.is_empty() => {
                let joint = if matches!(items[0], Json::List(_)) { "; " } else { ", " };
                items.iter().map(|item| self.show(item)).collect::<Vec<_>>().join(joint)
            }
            _ => flat::written(cell, ", "),
        }
    }

    /// As [`Column::show`], with the unit.
    pub(super) fn show_with_unit(&self, cell: &Json) -> String {
        let shown = self.show(cell);
        let bare = matches!(self.unit, "" | "chance") || matches!(&*shown, "" | "none");
        if bare { shown } else { format!("{shown} {}", self.unit) }
    }

    fn to_json(&self) -> Json {
        let name =
            |(value, name): &(Json, String)| (flat::written(value, "").into(), name.clone().into());
        let named = !self.names.is_empty();
        Json::object([
            ("label", self.label.clone().into()),
            ("heading", self.heading().into()),
            ("type", self.kind.into()),
            ("unit", self.unit.into()),
            ("estimate", Json::mark(self.estimate)),
            ("doubt", (self.unit == "chance" && self.doubt > 0.0).then_some(self.doubt).into()),
            ("names", named.then(|| Json::Object(self.names.iter().map(name).collect())).into()),
        ])
    }
}

fn choice_names(choices: &[Choice]) -> Vec<(Json, String)> {
    choices.iter().map(|choice| (choice.key.into(), choice.label.into())).collect()
}

/// Rows that share a name are told apart by their ids.
fn row_names(table: &scenario::Table, tables: &Tables) -> Vec<(Json, String)> {
    let rows = table.named_rows(tables);
    let named = rows.iter().map(|row| {
        let shared = rows.iter().any(|other| other.id != row.id && other.name == row.name);
        (row.id.into(), if shared { format!("{} ({})", row.name, row.id) } else { row.name.into() })
    });
    let none = table.name_of(tables, 0).is_none().then(|| (0.into(), "none".into()));
    named.chain(none).collect()
}
