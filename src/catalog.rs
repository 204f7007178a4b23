//! Describes every calculator as JSON, for forms, types and reference pages.

use crate::Tables;
use crate::calculator::{self, Calculator, GAMES};
use crate::json::Json;
use crate::outcome::{Form, Unit, Value};
use crate::scenario::{Accepted, Choice, Datum, Field, Grade, Kind, Table};
use crate::text;

pub(crate) fn describe(tables: &Tables) -> Json {
    let mut describer = Describer { tables, rows: Json::object([]) };
    let calculators =
        calculator::all().map(|calculator| describer.calculator(calculator)).collect();
    let games = Json::list(GAMES, |game| {
        Json::object([("id", game.id.into()), ("title", game.title.into())])
    });
    Json::object([
        ("games", games),
        ("calculators", Json::List(calculators)),
        ("tables", describer.rows),
    ])
}

struct Describer<'a> {
    tables: &'a Tables,
    /// The rows of each table met so far.
    rows: Json,
}

impl Describer<'_> {
    fn calculator(&mut self, calculator: &Calculator) -> Json {
        let mut example = Json::object([("calculator", calculator.id.into())]);
        for (key, value) in Json::parse(calculator.example).unwrap_or_default().entries() {
            example.add(key.clone(), value.clone());
        }
        let (mut values, mut distributions) = (Vec::new(), Vec::new());
        for value in calculator.values {
            let list = if value.is_distribution() { &mut distributions } else { &mut values };
            list.push(self.value(value));
        }
        Json::object([
            ("id", calculator.id.into()),
            ("game", calculator.id.split('.').next().into()),
            ("title", calculator.title.into()),
            ("about", calculator.about.into()),
            ("example", example),
            ("main", texts(calculator.main)),
            ("sides", texts(calculator.sides)),
            #[cfg(feature = "full")]
            ("monotonic", crate::explore::Trend::describe(calculator.monotonic)),
            ("fields", Json::list(calculator.fields, |field| self.field(field))),
            ("values", Json::List(values)),
            ("distributions", Json::List(distributions)),
        ])
    }

    fn field(&mut self, field: &Field) -> Json {
        let default = field.default.map(|scalar| Datum::Scalar(scalar).to_json(field, None));
        let when = field.when.map(|when| {
            Json::object([("field", when.field.into()), ("values", texts(when.values))])
        });
        let mut json = Json::object([
            ("key", field.key.into()),
            ("label", field.label.into()),
            ("help", Json::unless_empty(field.help)),
            ("accepts", text::string(&Accepted(field)).into()),
            ("default", default.into()),
            ("required", Json::mark(field.required)),
            ("readers_own", Json::mark(field.readers_own)),
            ("repeats", Json::mark(field.repeats)),
            ("rival", Json::unless_empty(field.rival)),
            ("overrides", Json::unless_empty(field.overrides)),
            ("when", when.into()),
        ]);
        let mut add = |key: &'static str, value: Json| json.add(key, value);
        let kind = match field.kind {
            Kind::Flag => "flag",
            Kind::Number(range) => {
                add("min", range.min.into());
                add("max", range.max.into());
                add("step", range.step.into());
                add("above_min", Json::mark(range.above_min));
                add("special", range.special.map(i32::from).into());
                if range.whole { "integer" } else { "number" }
            }
            Kind::Choice(choices) => {
                add("choices", describe_choices(choices));
                "choice"
            }
            Kind::Numbered { choices, max } => {
                add("choices", describe_choices(choices));
                add("max", max.into());
                "choice"
            }
            Kind::Grade { scope, grades } => {
                add("scope", scope.into());
                add("grades", Json::list(grades, describe_grade));
                "grade"
            }
            Kind::Row { table, or_none } => {
                add("table", self.table(table));
                add("or_none", Json::mark(or_none));
                "row"
            }
            Kind::List { item, min, max } => {
                add("item", self.field(item));
                add("min", (min as f64).into());
                add("max", (max as f64).into());
                "list"
            }
            Kind::Ranks { table, choices } => {
                add("table", self.table(table));
                add("choices", describe_choices(choices));
                "ranks"
            }
            Kind::Group(fields) => {
                add("fields", Json::list(fields, |member| self.field(member)));
                "group"
            }
        };
        add("type", kind.into());
        json
    }

    fn value(&mut self, value: &Value) -> Json {
        let (form, choices) = match value.shape.form {
            Form::Number | Form::Distribution => ("number", Json::Null),
            Form::Flag => ("flag", Json::Null),
            Form::Choice(choices) => ("choice", describe_choices(choices)),
        };
        let (unit, table) = match value.unit {
            Unit::Named(unit) => (unit, Json::Null),
            Unit::Chance => ("chance", Json::Null),
            Unit::Row(table) => ("", self.table(table)),
        };
        Json::object([
            ("key", value.key.into()),
            ("label", value.label.into()),
            ("type", form.into()),
            ("unit", unit.into()),
            ("table", table),
            ("choices", choices),
            ("list", Json::mark(value.shape.list)),
            ("optional", Json::mark(value.shape.optional)),
            ("estimate", Json::mark(value.shape.estimate)),
            ("headline", value.headline.into()),
            ("share", Json::mark(value.share)),
        ])
    }

    /// Lists a table's rows once, and returns the key that they stand under.
    fn table(&mut self, table: &Table) -> Json {
        if self.rows.get(table.key).is_none() {
            let rows = Json::list(&table.named_rows(self.tables), |row| {
                Json::object([
                    ("id", row.id.into()),
                    ("name", row.name.to_owned().into()),
                    ("detail", Json::unless_empty(row.detail.to_owned())),
                ])
            });
            self.rows.add(table.key, rows);
        }
        table.key.into()
    }
}

fn texts(texts: &[&'static str]) -> Json {
    Json::list(texts, |&text| text.into())
}

fn describe_choices(choices: &[Choice]) -> Json {
    Json::list(choices, |choice| {
        let (key, numbered) = choice.name();
        Json::object([
            ("key", key.into()),
            ("label", choice.label.into()),
            ("numbered", Json::mark(numbered)),
        ])
    })
}

fn describe_grade(grade: &Grade) -> Json {
    Json::object([
        ("scope", grade.scope.into()),
        ("number", grade.number.into()),
        ("key", grade.key.into()),
        ("label", grade.label.into()),
    ])
}
