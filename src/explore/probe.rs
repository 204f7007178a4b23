//! Runs one checked scenario again and again with a field or two changed.

use super::target::Target;
use crate::calculator::Calculator;
use crate::json::Json;
use crate::outcome::{Computed, Work};
use crate::scenario::{Datum, check};
use crate::{Error, Tables};

pub(super) struct Probe {
    calculator: &'static Calculator,
    /// The scenario, with room for the fields that vary.
    pub datum: Datum,
    work: Work,
    computed: Vec<Computed>,
    /// For each value, the widest `Estimate::doubt` of those taken.
    pub doubts: Vec<f64>,
}

impl Probe {
    /// `targets` come with the key that named each. `wanted` are places among the values.
    pub fn new(
        calculator: &'static Calculator,
        scenario: &Datum,
        targets: &[(&str, &Target)],
        wanted: &[usize],
    ) -> Result<Self, Error> {
        let mut datum = scenario.clone();
        for (key, target) in targets {
            target.make_room(&mut datum, calculator).map_err(|error| error.at(key))?;
        }
        check::require(&datum, &calculator.root())?;
        let work = Work::quiet_for(wanted.iter().map(|&at| calculator.values[at].key).collect());
        let doubts = vec![0.0; calculator.values.len()];
        Ok(Self { calculator, datum, work, computed: Vec::new(), doubts })
    }

    pub fn run(&mut self, tables: &Tables) -> Result<(), Error> {
        self.computed.clear();
        (self.calculator.run)(&self.datum, tables, &mut self.work, &mut self.computed).map(drop)
    }

    /// Takes a wanted value from the last run.
    pub fn take(&mut self, place: usize) -> Json {
        if let Computed::Estimate(estimate) = self.computed[place] {
            self.doubts[place] = self.doubts[place].max(estimate.doubt());
        }
        std::mem::replace(&mut self.computed[place], Computed::Value(Json::Null)).into_value()
    }
}
