//! Describes every calculator as JSON, for forms, types and reference pages.

use crate::Tables;
use crate::calculator::{self, Calculator, GAMES};
use crate::json::{Json, Sink};
use crate::outcome::{Form, Unit, Value};
use crate::scenario::{Accepted, Choice, Datum, Field, Grade, Kind, Table};
use crate::text;

/// With `only`, it describes just that calculator and the tables that it uses.
pub(crate) fn describe(tables: &Tables, only: Option<&str>, sink: &mut impl Sink) {
    let mut used = Used(Vec::new());
    sink.object(&mut |sink| {
        sink.key("games").each(GAMES, |game, sink| {
            sink.object(&mut |sink| {
                sink.key("id").constant(game.id);
                sink.key("title").constant(game.title);
            });
        });
        sink.key("calculators").list(&mut |sink| {
            for calculator in calculator::all() {
                if only.is_none_or(|id| id == calculator.id) {
                    sink.object(&mut |sink| describe_calculator(calculator, &mut used, sink));
                }
            }
        });
        sink.key("tables").object(&mut |sink| {
            for table in &used.0 {
                describe_rows(table, tables, sink.key(table.key));
            }
        });
    });
}

/// The tables met so far, whose rows are listed once at the end.
struct Used(Vec<&'static Table>);

impl Used {
    fn name(&mut self, table: &'static Table, sink: &mut impl Sink) {
        sink.key("table").constant(table.key);
        if self.0.iter().all(|known| known.key != table.key) {
            self.0.push(table);
        }
    }
}

fn describe_calculator(calculator: &Calculator, used: &mut Used, sink: &mut impl Sink) {
    let id = calculator.id;
    sink.key("id").constant(id);
    sink.key("game").constant(&id[..id.bytes().take_while(|&byte| byte != b'.').count()]);
    sink.key("title").constant(calculator.title);
    sink.key("about").constant(calculator.about);
    sink.key("example").object(&mut |sink| {
        sink.key("calculator").constant(id);
        Json::parse(calculator.example).unwrap_or_default().write_entries(sink);
    });
    texts(calculator.main, sink.key("main"));
    texts(calculator.sides, sink.key("sides"));
    #[cfg(feature = "full")]
    crate::explore::Trend::describe(calculator.monotonic).write(sink.key("monotonic"));
    describe_fields(calculator.fields, used, sink);
    for (key, distributions) in [("values", false), ("distributions", true)] {
        sink.key(key).list(&mut |sink| {
            for value in calculator.values {
                if value.is_distribution() == distributions {
                    sink.object(&mut |sink| describe_value(value, used, sink));
                }
            }
        });
    }
}

fn describe_fields(fields: &[Field], used: &mut Used, sink: &mut impl Sink) {
    sink.key("fields").list(&mut |sink| {
        for field in fields {
            sink.object(&mut |sink| describe_field(field, used, sink));
        }
    });
}

fn describe_field(field: &Field, used: &mut Used, sink: &mut impl Sink) {
    sink.key("key").constant(field.key);
    sink.key("label").constant(field.label);
    sink.unless_empty("help", field.help);
    sink.key("accepts").text(&text::string(&Accepted(field)));
    if let Some(scalar) = field.default {
        Datum::Scalar(scalar).to_json(field, None).write(sink.key("default"));
    }
    sink.mark("required", field.required);
    sink.mark("readers_own", field.readers_own);
    sink.mark("repeats", field.repeats);
    sink.unless_empty("rival", field.rival);
    sink.unless_empty("overrides", field.overrides);
    if let Some(when) = field.when {
        sink.key("when").object(&mut |sink| {
            sink.key("field").constant(when.field);
            texts(when.values, sink.key("values"));
        });
    }
    let kind = describe_kind(&field.kind, used, sink);
    sink.key("type").constant(kind);
}

/// Returns the kind's name.
fn describe_kind(kind: &Kind, used: &mut Used, sink: &mut impl Sink) -> &'static str {
    match *kind {
        Kind::Flag => "flag",
        Kind::Number(range) => {
            sink.key("min").number(range.min);
            sink.key("max").number(range.max);
            sink.key("step").number(range.step);
            sink.mark("above_min", range.above_min);
            if let Some(special) = range.special {
                sink.key("special").number(special.into());
            }
            if range.whole { "integer" } else { "number" }
        }
        Kind::Choice(choices) => {
            describe_choices(choices, sink);
            "choice"
        }
        Kind::Numbered { choices, max, except } => {
            describe_choices(choices, sink);
            sink.key("max").number(max.into());
            sink.key("max_of").object(&mut |sink| sink.key(except.0).number(except.1.into()));
            "choice"
        }
        Kind::Grade { scope, grades } => {
            sink.key("scope").constant(scope);
            sink.key("grades").each(grades, describe_grade);
            "grade"
        }
        Kind::Row { table, or_none } => {
            used.name(table, sink);
            sink.mark("or_none", or_none);
            "row"
        }
        Kind::List { item, min, max } => {
            sink.key("item").object(&mut |sink| describe_field(item, used, sink));
            sink.key("min").number(min as f64);
            sink.key("max").number(max as f64);
            "list"
        }
        Kind::Ranks { table, choices } => {
            used.name(table, sink);
            describe_choices(choices, sink);
            "ranks"
        }
        Kind::Group(fields) => {
            describe_fields(fields, used, sink);
            "group"
        }
    }
}

fn describe_value(value: &Value, used: &mut Used, sink: &mut impl Sink) {
    sink.key("key").constant(value.key);
    sink.key("label").constant(value.label);
    sink.key("type").constant(match value.shape.form {
        Form::Number | Form::Distribution => "number",
        Form::Flag => "flag",
        Form::Choice(_) => "choice",
    });
    sink.key("unit").constant(match value.unit {
        Unit::Named(unit) => unit,
        Unit::Chance => "chance",
        Unit::Row(_) => "",
    });
    if let Unit::Row(table) = value.unit {
        used.name(table, sink);
    }
    if let Form::Choice(choices) = value.shape.form {
        describe_choices(choices, sink);
    }
    sink.mark("list", value.shape.list);
    sink.mark("optional", value.shape.optional);
    sink.mark("estimate", value.shape.estimate);
    sink.key("headline").flag(value.headline);
    sink.mark("share", value.share);
}

fn describe_rows(table: &Table, tables: &Tables, sink: &mut impl Sink) {
    sink.each(&table.named_rows(tables), |row, sink| {
        sink.object(&mut |sink| {
            sink.key("id").number(row.id.into());
            sink.key("name").text(row.name);
            if !row.detail.is_empty() {
                sink.key("detail").text(row.detail);
            }
        });
    });
}

fn texts(texts: &[&'static str], sink: &mut impl Sink) {
    sink.each(texts, |text, sink| sink.constant(text));
}

fn describe_choices(choices: &[Choice], sink: &mut impl Sink) {
    sink.key("choices").each(choices, |choice, sink| {
        sink.object(&mut |sink| {
            let (key, numbered) = choice.name();
            sink.key("key").constant(key);
            sink.key("label").constant(choice.label);
            sink.mark("numbered", numbered);
        });
    });
}

fn describe_grade(grade: &Grade, sink: &mut impl Sink) {
    sink.object(&mut |sink| {
        sink.key("scope").constant(grade.scope);
        sink.key("number").number(grade.number.into());
        sink.key("key").constant(grade.key);
        sink.key("label").constant(grade.label);
    });
}
