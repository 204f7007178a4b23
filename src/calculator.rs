//! What a calculator is, and the list of them all.

use crate::outcome::{Computed, Value, Values, Work};
use crate::scenario::{Checker, Datum, Field, Input, Record, check};
use crate::{Error, Outcome, Tables};

/// A game's rule, implemented on the struct of its inputs.
pub(crate) trait Rule: Record + Input {
    type Values: Values;

    /// Computes the values through `work`. It fills in each `None` that a table row or another
    /// field decides, so that the result can list the inputs that were really used.
    fn apply(&mut self, tables: &Tables, work: &mut Work) -> Result<Self::Values, Error>;
}

/// Runs a rule on checked input. It appends the values, and returns the resolved input when recording.
type Run = fn(&Datum, &Tables, &mut Work, &mut Vec<Computed>) -> Result<Datum, Error>;

/// A rule with all that the catalog says about it.
pub(crate) struct Calculator {
    /// `<game>.<name>`.
    pub id: &'static str,
    pub title: &'static str,
    /// The question that it answers.
    pub about: &'static str,
    /// The fields of a scenario worth showing first, as JSON.
    pub example: &'static str,
    /// The paths of the few inputs that matter most, in the order to show them.
    pub main: &'static [&'static str],
    /// Two groups of the same type that face each other and can be swapped, or none.
    pub sides: &'static [&'static str],
    /// The values that `solve` may bisect, and in which fields.
    #[cfg(feature = "full")]
    pub monotonic: &'static [crate::explore::Trend],
    pub fields: &'static [Field],
    pub values: &'static [Value],
    pub run: Run,
}

pub(crate) struct Game {
    pub id: &'static str,
    pub title: &'static str,
    pub calculators: &'static [&'static Calculator],
}

pub(crate) const GAMES: &[&Game] = &[
    #[cfg(feature = "pw")]
    &crate::pw::GAME,
    #[cfg(feature = "mom")]
    &crate::mom::GAME,
    #[cfg(feature = "rmxp")]
    &crate::rmxp::GAME,
];

pub(crate) fn all() -> impl Iterator<Item = &'static Calculator> + Clone {
    GAMES.iter().flat_map(|game| game.calculators).copied()
}

/// A typed function's answer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Answer<V> {
    pub values: V,
    /// The same answer with its sentence, working and warnings.
    pub outcome: Outcome,
}

impl Calculator {
    /// The calculator for a rule. Give the rest with struct update syntax.
    pub const fn of<R: Rule>(id: &'static str, title: &'static str) -> Self {
        Self {
            id,
            title,
            about: "",
            example: "{}",
            main: &[],
            sides: &[],
            #[cfg(feature = "full")]
            monotonic: &[],
            fields: R::FIELDS,
            values: R::Values::VALUES,
            run: |datum, tables, work, computed| {
                let mut input = R::read(datum, &Field::group("", R::FIELDS));
                input.apply(tables, work)?.write(computed);
                Ok(if work.is_recording() { input.write() } else { Datum::Absent })
            },
        }
    }

    /// All its fields as one group.
    pub fn root(&self) -> Field {
        Field::group(self.title, self.fields)
    }

    /// A full build answers through `explore::Job`, which also takes questions.
    #[cfg(not(feature = "full"))]
    pub fn calculate(&self, scenario: &crate::Scenario, tables: &Tables) -> Result<Outcome, Error> {
        let mut checker = Checker::new(tables);
        let datum = checker.group(scenario.as_json(), self.fields, crate::scenario::RESERVED)?;
        self.outcome(&datum, tables, Work::recording(checker.warnings))
    }

    /// Runs the rule on checked input.
    pub fn outcome(
        &self,
        datum: &Datum,
        tables: &Tables,
        mut work: Work,
    ) -> Result<Outcome, Error> {
        check::require(datum, &self.root())?;
        let mut computed = Vec::with_capacity(self.values.len());
        let resolved = (self.run)(datum, tables, &mut work, &mut computed)?;
        Ok(Outcome::assemble(self, &resolved, computed, work, tables))
    }

    /// The body of a typed function. Its input is checked just as a scenario's is.
    pub fn answer<R>(&self, input: &R, tables: &Tables) -> Result<Answer<R::Values>, Error>
    where
        R: Rule<Values: Clone>,
    {
        let root = self.root();
        let datum = Checker::new(tables).value(&input.write().to_json(&root, None), &root)?;
        check::require(&datum, &root)?;
        let mut input = R::read(&datum, &root);
        let mut work = Work::recording(Vec::new());
        let values = input.apply(tables, &mut work)?;
        let mut computed = Vec::new();
        values.clone().write(&mut computed);
        Ok(Answer {
            values,
            outcome: Outcome::assemble(self, &input.write(), computed, work, tables),
        })
    }
}
