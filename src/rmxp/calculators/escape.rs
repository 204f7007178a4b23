//! `rmxp.escape`: the party's chance of getting away.

use crate::calculator::{Answer, Calculator, Rule};
use crate::outcome::{Key, Value, Work, formula, values};
use crate::rmxp::edits::EDITS;
use crate::rmxp::rules::{Fighter, Int, Stat, chance_of};
use crate::rmxp::{Edits, Sides};
use crate::scenario::{Field, fields};
use crate::text::{self, Num, Percent};
use crate::{Error, Tables};

pub(crate) const CALCULATOR: Calculator = Calculator {
    about: "How likely is the party to get away?",
    example: r#"{"party":[{"actor":"Aluxes"},{"actor":"Hilda"}],"troop":"Ghost*2"}"#,
    main: &["troop", "party"],
    ..Calculator::of::<Escape>("rmxp.escape", "Escape chance")
};

/// The party's chance of escaping.
///
/// # Errors
/// A field is out of range, or a side has nobody standing.
pub fn escape(input: &Escape, tables: &Tables) -> Result<Answer<EscapeValues>, Error> {
    CALCULATOR.answer(input, tables)
}

fields! {
    /// The inputs of `rmxp.escape`.
    pub struct Escape {
        edits: Edits = EDITS,
    }
    with { sides: Sides }
}

values! {
    /// The values of `rmxp.escape`.
    pub struct EscapeValues {
        escape_chance: f64 = Value::chance("Chance to escape").headline(),
        mean_attempts: Option<f64> = Value::new("Average attempts"),
        party_agi: i64 = Value::new("Party's average AGI"),
        enemy_agi: i64 = Value::new("Enemies' average AGI"),
    }
}

impl Rule for Escape {
    type Values = EscapeValues;

    fn apply(&mut self, tables: &Tables, work: &mut Work) -> Result<EscapeValues, Error> {
        let database = self.edits.apply(tables, work);
        let [party, enemies] = self.sides.build(&database, work)?;
        let party_agi = average_agi(&party, "party_agi", "Party's average AGI", work);
        let enemy_agi = average_agi(&enemies, "enemy_agi", "Enemies' average AGI", work);
        let percent = work
            .step("escape", "Escape rate, in percent")
            .compute(formula!(50 * party_agi / enemy_agi));
        let escape_chance = work
            .step("escape_chance", "Chance to escape")
            .sets("escape_chance")
            .chance()
            .state("The rate, up to 100%", chance_of(percent));
        let mean_attempts = (escape_chance > 0.0).then(|| {
            let step = work.step("attempts", "Average attempts").sets("mean_attempts");
            step.compute(formula!(1.0 / escape_chance))
        });
        work.conclude(format_args!(
            "The party escapes {} of the time.",
            Key(Percent(escape_chance))
        ));
        if escape_chance < 1.0 {
            work.conclude("Each failure costs it a turn.");
        }
        Ok(EscapeValues {
            escape_chance,
            mean_attempts,
            party_agi: party_agi.0,
            enemy_agi: enemy_agi.0,
        })
    }
}

fn average_agi(side: &[Fighter], key: &'static str, label: &str, work: &mut Work) -> Int {
    let (mut sum, mut count, mut terms) = (Int(0), 0, String::new());
    for fighter in side.iter().filter(|fighter| fighter.is_standing()) {
        fighter.explain(&[Stat::Agi], work);
        if work.is_recording() {
            let plus = if count == 0 { "" } else { " + " };
            text::append(&mut terms, &format_args!("{plus}{}", Num(fighter.stats.agi)));
        }
        (sum, count) = (sum + fighter.stats.agi, count + 1);
    }
    work.step(key, label).sets(key).state(format_args!("({terms}) ÷ {count}"), sum / count)
}
