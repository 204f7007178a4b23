//! Scenarios: declaring fields, and reading loose input into checked values.

mod accepted;
pub(crate) mod check;
mod datum;
mod declare;
mod field;
pub(crate) mod flat;
mod table;
mod tag;

pub(crate) use accepted::Accepted;
pub(crate) use check::Checker;
pub(crate) use datum::{Datum, Input, Members, Record, put};
pub(crate) use declare::{choices, fields};
pub(crate) use field::{Choice, Field, Grade, Kind, Range, When, concat};
pub(crate) use table::{Row, Table};
#[cfg(feature = "full")]
pub(crate) use tag::OPTIONS;
pub use tag::Tag;

use crate::calculator::{self, Calculator};
use crate::json::Json;
use crate::text::{self, Num};
use crate::{Error, Tables};

/// A question for one calculator, as JSON. It is checked when it is calculated.
///
/// Parse one from text, or deserialize it from any serde format.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario(pub(crate) Json);

impl Scenario {
    /// The most bytes of text that a scenario may take.
    pub const MAX_BYTES: usize = 1_000_000;

    /// Refuses a scenario of this many bytes, if that is past [`Scenario::MAX_BYTES`].
    ///
    /// # Errors
    /// `too_large`.
    pub fn check_size(bytes: usize) -> Result<(), Error> {
        if bytes <= Self::MAX_BYTES {
            return Ok(());
        }
        let limit = Num(Self::MAX_BYTES as f64);
        Err(Error::new("too_large", format_args!("A scenario may be at most {limit} bytes long.")))
    }

    pub fn as_json(&self) -> &Json {
        &self.0
    }

    /// The scenario as flat name and value pairs that [`Tag::read`] reads back.
    /// Rows are given by name where that is safe.
    ///
    /// # Errors
    /// Any fault in the scenario's fields.
    pub fn to_attributes(&self, tables: &Tables) -> Result<Vec<(String, String)>, Error> {
        let calculator = self.calculator()?;
        let datum = Checker::new(tables).group(&self.0, calculator.fields, RESERVED)?;
        let mut pairs = vec![("calculator".into(), calculator.id.into())];
        let root = calculator.root();
        flat::write(&datum.to_json(&root, Some(tables)), &root, "", &mut pairs);
        #[cfg(feature = "full")]
        crate::explore::question::Questions::read(&self.0, calculator, &mut Checker::new(tables))?
            .write_flat(calculator, tables, &mut pairs);
        Ok(pairs)
    }

    /// The id of the calculator that the scenario names, however it was spelt.
    ///
    /// # Errors
    /// It names none, or one that does not exist.
    pub fn calculator_id(&self) -> Result<&'static str, Error> {
        Ok(self.calculator()?.id)
    }

    pub(crate) fn calculator(&self) -> Result<&'static Calculator, Error> {
        let all = calculator::all();
        let index = self.choose_calculator(&mut all.clone().map(|calculator| calculator.id))?;
        Ok(all.clone().nth(index).expect("the index came from the same list"))
    }

    /// Which of these calculator ids the scenario names.
    pub(crate) fn choose_calculator(
        &self,
        ids: &mut dyn Iterator<Item = &str>,
    ) -> Result<usize, Error> {
        const KEY: &str = "calculator";
        const EXAMPLE: &str = "{ \"calculator\": \"pw.trick\", \"trick\": \"Fireball\" }";
        let Json::Object(entries) = &self.0 else {
            let message = format_args!("A scenario is an object, such as {EXAMPLE}.");
            return Err(Error::new("wrong_type", message));
        };
        let mut given = entries.iter().filter(|(key, _)| text::same_key(key, KEY));
        let Some(name) = given.next().and_then(|(_, name)| name.as_str()) else {
            let message = format_args!("Name a \"calculator\", as in {EXAMPLE}.");
            return Err(Error::new("missing_field", message).at(KEY));
        };
        if given.next().is_some() {
            return Err(check::given_twice(KEY));
        }
        let ids: Vec<&str> = ids.collect();
        ids.iter().position(|id| text::same_key(name, id)).ok_or_else(|| {
            let mut spelling = text::Spelling::of(name);
            for id in &ids {
                spelling.consider(id);
            }
            let (name, nearest) = (text::Quoted(name), spelling.nearest());
            Error::new("unknown_calculator", format_args!("Unknown calculator {name}.{nearest}"))
                .at(KEY)
        })
    }
}

/// Keys of a scenario that are not fields.
pub(crate) const RESERVED: &[&str] = if cfg!(feature = "full") {
    &["calculator", "sweep", "across", "solve"]
} else {
    &["calculator"]
};

impl From<Json> for Scenario {
    fn from(json: Json) -> Self {
        Self(json)
    }
}

impl std::str::FromStr for Scenario {
    type Err = Error;

    fn from_str(source: &str) -> Result<Self, Error> {
        Self::check_size(source.len())?;
        Json::parse(source).map(Self)
    }
}

impl serde::Serialize for Scenario {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de> serde::Deserialize<'de> for Scenario {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Json::deserialize(deserializer).map(Self)
    }
}
