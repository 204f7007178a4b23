//! Results: values, distributions, the working and warnings.

#[cfg(feature = "full")]
mod estimate;
mod formula;
mod picture;
mod value;
mod work;
mod write;

#[cfg(feature = "full")]
pub use estimate::Estimate;
#[cfg(feature = "full")]
pub(crate) use estimate::{SampledPercent, Samples};
pub(crate) use formula::{Figure, Formula, ToFigure, formula, max, min};
pub use picture::{Picture, Square, Tone};
pub(crate) use value::{Computed, Form, Output, Shape, Unit, Value, Values, put, values};
pub(crate) use work::{Key, StepWriter, Work};

use crate::calculator::Calculator;
use crate::distribution::Distribution;
use crate::json::Json;
use crate::scenario::{Datum, Field, Kind};
use crate::{Tables, text};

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
}

impl Outcome {
    pub(crate) fn assemble(
        calculator: &Calculator,
        resolved: &Datum,
        computed: Vec<Computed>,
        work: Work,
        tables: &Tables,
    ) -> Self {
        let (mut summary, mut summary_parts) =
            (String::with_capacity(work.summary.len()), Vec::new());
        let mut rest = Some(&*work.summary);
        while let Some(unsplit) = rest {
            let pieces = text::split_once(unsplit, work::KEY_MARK as u8);
            let part = pieces.map_or(unsplit, |(part, _)| part);
            summary.push_str(part);
            summary_parts.push(part.into());
            rest = pieces.map(|(_, after)| after);
        }
        let mut outcome = Self {
            calculator: calculator.id,
            summary,
            summary_parts,
            inputs: Vec::with_capacity(64),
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
        list_inputs(resolved, &calculator.root(), &mut String::new(), &mut outcome.inputs);
        for (declared, computed) in calculator.values.iter().zip(computed) {
            match computed {
                Computed::Value(Json::Null) => {}
                Computed::Value(json) => {
                    outcome.shown.push((declared.key, declared.show(&json, tables)));
                    outcome.values.push((declared.key, json));
                }
                #[cfg(feature = "full")]
                Computed::Estimate(estimate @ Estimate { value, low, high }) => {
                    let shown = match declared.unit {
                        Unit::Chance => text::string(&estimate.percent()),
                        _ => declared.show(&value.into(), tables),
                    };
                    outcome.shown.push((declared.key, shown));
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

    /// The `Estimate::doubt` of an entry of `values`, or 0 for one that is exact.
    #[cfg(feature = "full")]
    pub(crate) fn doubt(&self, key: &str) -> f64 {
        let interval = self.intervals.iter().find(|(name, _)| *name == key);
        (self.number(key).zip(interval))
            .map_or(0.0, |(value, &(_, [low, high]))| Estimate { value, low, high }.doubt())
    }

    /// An entry of `distributions`.
    pub fn distribution(&self, key: &str) -> Option<&Distribution> {
        self.distributions.iter().find(|(name, _)| *name == key).map(|(_, odds)| odds)
    }
}

/// `path` leads to the field, and is left as it was found.
fn list_inputs(datum: &Datum, field: &Field, path: &mut String, inputs: &mut Vec<(String, Json)>) {
    let end = path.len();
    match field.kind {
        _ if datum.is_absent() => {}
        Kind::Group(fields) => {
            for (member, datum) in fields.iter().zip(datum.items()) {
                if end > 0 {
                    path.push('.');
                }
                path.push_str(member.key);
                list_inputs(datum, member, path, inputs);
                path.truncate(end);
            }
        }
        Kind::List { item: item @ Field { kind: Kind::Group(_), .. }, .. } => {
            for (index, datum) in datum.items().iter().enumerate() {
                list_inputs(datum, item, &mut format!("{path}.{index}"), inputs);
            }
        }
        _ => inputs.push((path.clone(), datum.to_json(field, None))),
    }
}
