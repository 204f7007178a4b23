//! Results: values, distributions, the working and warnings.

#[cfg(feature = "full")]
mod estimate;
mod formula;
mod picture;
mod value;
mod work;

#[cfg(feature = "full")]
pub use estimate::Estimate;
#[cfg(feature = "full")]
pub(crate) use estimate::Samples;
pub(crate) use formula::{Figure, Formula, ToFigure, formula, max, min};
pub use picture::{Picture, Square, Tone};
pub(crate) use value::{Computed, Form, Output, Shape, Unit, Value, Values, put, values};
pub(crate) use work::{Key, StepWriter, Work};

use crate::Tables;
use crate::calculator::Calculator;
use crate::distribution::Distribution;
use crate::json::Json;
use crate::scenario::{Datum, Field, Kind};

/// A calculator's answer, with its working.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    pub calculator: &'static str,
    /// The answer as a sentence to quote.
    pub summary: String,
    /// The summary in pieces. Every second piece, from the second, is a figure to emphasise.
    pub summary_parts: Vec<String>,
    /// Each field's resolved value, by path, after rows and defaults.
    pub inputs: Vec<(String, Json)>,
    pub values: Vec<(&'static str, Json)>,
    /// Each of `values` as people read it, without its unit.
    pub shown: Vec<(&'static str, String)>,
    /// The 95% interval of each of `values` that is an estimate.
    #[cfg(feature = "full")]
    pub intervals: Vec<(&'static str, [f64; 2])>,
    pub distributions: Vec<(&'static str, Distribution)>,
    /// The working, in the game's order.
    pub steps: Vec<Step>,
    pub warnings: Vec<Warning>,
    pub pictures: Vec<Picture>,
    /// The answer to the scenario's `sweep`.
    #[cfg(feature = "full")]
    pub table: Option<crate::explore::Table>,
    /// The answer to the scenario's `solve`.
    #[cfg(feature = "full")]
    pub solution: Option<crate::explore::Solution>,
    /// What the rule calls some of its fields, for the sentence of a solution.
    #[cfg(feature = "full")]
    pub(crate) amounts: Vec<(&'static str, String)>,
}

/// One rule of the game, with this scenario's numbers in it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// The rule's id. A rule may be used more than once.
    pub rule: &'static str,
    /// The heading that the step stands under, if any.
    pub section: String,
    pub label: String,
    /// The arithmetic, or the reason in words.
    pub formula: String,
    /// The running value after the step.
    pub value: Json,
    /// `value` as people read it.
    pub shown: String,
    pub applied: bool,
    /// The entry of `values` that the step yields.
    pub sets: Option<&'static str>,
    /// The code of a warning that arose here.
    pub warning: Option<&'static str>,
}

/// A game bug that changed the result, an input that did nothing, or something not modelled.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Warning {
    pub code: &'static str,
    pub message: String,
    /// The field that it concerns, if it is about one.
    pub path: Option<&'static str>,
    /// For a bug: the headline values with that bug corrected.
    pub instead: Vec<(&'static str, Json)>,
}

impl Warning {
    pub(crate) fn new(code: &'static str, message: String) -> Self {
        Self { code, message, path: None, instead: Vec::new() }
    }

    pub(crate) fn to_json(&self) -> Json {
        let corrected = !self.instead.is_empty();
        Json::object([
            ("code", self.code.into()),
            ("message", self.message.clone().into()),
            ("path", self.path.into()),
            ("instead", corrected.then(|| object(&self.instead, Json::clone)).into()),
        ])
    }
}

impl Step {
    pub(crate) fn to_json(&self) -> Json {
        Json::object([
            ("rule", self.rule.into()),
            ("section", Json::unless_empty(self.section.clone())),
            ("label", self.label.clone().into()),
            ("formula", self.formula.clone().into()),
            ("value", self.value.clone()),
            ("shown", self.shown.clone().into()),
            ("applied", self.applied.into()),
            ("sets", self.sets.into()),
            ("warning", self.warning.into()),
        ])
    }
}

impl Outcome {
    pub(crate) fn assemble(
        calculator: &Calculator,
        resolved: &Datum,
        computed: Vec<Computed>,
        work: Work,
        tables: &Tables,
    ) -> Self {
        let summary_parts: Vec<String> =
            work.summary.split(work::KEY_MARK).map(Into::into).collect();
        let mut outcome = Self {
            calculator: calculator.id,
            summary: summary_parts.concat(),
            summary_parts,
            inputs: Vec::new(),
            values: Vec::new(),
            shown: Vec::new(),
            #[cfg(feature = "full")]
            intervals: Vec::new(),
            distributions: Vec::new(),
            steps: work.steps,
            warnings: work.warnings,
            pictures: work.pictures,
            #[cfg(feature = "full")]
            table: None,
            #[cfg(feature = "full")]
            solution: None,
            #[cfg(feature = "full")]
            amounts: work.amounts,
        };
        list_inputs(resolved, &calculator.root(), "", &mut outcome.inputs);
        for (declared, computed) in calculator.values.iter().zip(computed) {
            match computed {
                Computed::Value(Json::Null) => {}
                Computed::Value(json) => {
                    outcome.shown.push((declared.key, declared.show(&json, tables)));
                    outcome.values.push((declared.key, json));
                }
                #[cfg(feature = "full")]
                Computed::Estimate(Estimate { value, low, high }) => {
                    outcome.shown.push((declared.key, declared.show(&value.into(), tables)));
                    outcome.values.push((declared.key, value.into()));
                    outcome.intervals.push((declared.key, [low, high]));
                }
                Computed::Distribution(odds) => outcome.distributions.push((declared.key, odds)),
            }
        }
        outcome
    }

    /// An entry of `values`.
    pub fn value(&self, key: &str) -> Option<&Json> {
        self.values.iter().find(|(name, _)| *name == key).map(|(_, value)| value)
    }

    /// An entry of `values` that is a number.
    pub fn number(&self, key: &str) -> Option<f64> {
        self.value(key)?.as_f64()
    }

    /// An entry of `distributions`.
    pub fn distribution(&self, key: &str) -> Option<&Distribution> {
        self.distributions.iter().find(|(name, _)| *name == key).map(|(_, odds)| odds)
    }

    #[cfg(feature = "full")]
    fn intervals_json(&self) -> Json {
        let ends = |ends: &[f64; 2]| Json::list(ends, |&end| end.into());
        (!self.intervals.is_empty()).then(|| object(&self.intervals, ends)).into()
    }

    /// The result as the contract writes it.
    pub fn to_json(&self) -> Json {
        let inputs = self.inputs.iter().map(|(path, value)| (path.clone().into(), value.clone()));
        let drawn = !self.pictures.is_empty();
        let json = Json::object([
            ("calculator", self.calculator.into()),
            ("summary", self.summary.clone().into()),
            ("summary_parts", Json::list(&self.summary_parts, |part| part.clone().into())),
            ("inputs", Json::Object(inputs.collect())),
            ("values", object(&self.values, Json::clone)),
            ("shown", object(&self.shown, |shown| shown.clone().into())),
            #[cfg(feature = "full")]
            ("intervals", self.intervals_json()),
            ("distributions", object(&self.distributions, Distribution::to_json)),
            ("steps", Json::list(&self.steps, Step::to_json)),
            ("warnings", Json::list(&self.warnings, Warning::to_json)),
            ("pictures", drawn.then(|| Json::list(&self.pictures, Picture::to_json)).into()),
        ]);
        #[cfg(feature = "full")]
        let json = crate::explore::with_answers(json, self);
        json
    }
}

impl serde::Serialize for Outcome {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_json().serialize(serializer)
    }
}

fn object<T>(entries: &[(&'static str, T)], convert: fn(&T) -> Json) -> Json {
    Json::Object(entries.iter().map(|(key, value)| ((*key).into(), convert(value))).collect())
}

fn list_inputs(datum: &Datum, field: &Field, path: &str, inputs: &mut Vec<(String, Json)>) {
    let dot = if path.is_empty() { "" } else { "." };
    match field.kind {
        _ if datum.is_absent() => {}
        Kind::Group(fields) => {
            for (member, datum) in fields.iter().zip(datum.items()) {
                list_inputs(datum, member, &[path, dot, member.key].concat(), inputs);
            }
        }
        Kind::List { item: item @ Field { kind: Kind::Group(_), .. }, .. } => {
            for (index, datum) in datum.items().iter().enumerate() {
                list_inputs(datum, item, &format!("{path}.{index}"), inputs);
            }
        }
        _ => inputs.push((path.into(), datum.to_json(field, None))),
    }
}
