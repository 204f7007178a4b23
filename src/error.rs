//! The one error type that callers see.

use crate::json::{Json, Sink};
use std::fmt;

/// Why a scenario has no answer, and which field is at fault.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Error {
    /// The kind of fault, such as `unknown_value` or `out_of_range`. Codes are stable.
    pub code: &'static str,
    /// The field at fault, such as `defender.abilities[0]`. Empty for the scenario as a whole.
    pub path: String,
    /// A sentence for people. Its wording may change.
    pub message: String,
    /// Where there is no exact answer, a scenario that estimates it.
    #[cfg(feature = "full")]
    pub instead: Option<Box<crate::Scenario>>,
}

// `instead` is built from checked numbers, so it never holds a NaN.
impl Eq for Error {}

impl Error {
    pub(crate) fn new(code: &'static str, message: impl fmt::Display) -> Self {
        Self::described(code, &message)
    }

    // Kept apart from `new` so that the wasm holds one copy, not one for each message type.
    #[inline(never)]
    fn described(code: &'static str, message: &dyn fmt::Display) -> Self {
        Self {
            code,
            path: String::new(),
            message: crate::text::string(message),
            #[cfg(feature = "full")]
            instead: None,
        }
    }

    /// Puts the error under `key`. Each level adds its own key on the way up.
    #[inline(never)]
    pub(crate) fn at(mut self, key: &str) -> Self {
        let dot = if self.path.is_empty() || self.path.starts_with('[') { "" } else { "." };
        self.path = format!("{key}{dot}{}", self.path);
        self
    }

    /// Puts the error under an entry of a list.
    pub(crate) fn at_index(self, index: usize) -> Self {
        self.at(&format!("[{index}]"))
    }

    /// The error as the contract writes it: `{ "error": { "code", "path", "message" } }`.
    pub fn to_json(&self) -> Json {
        Json::object([("error", Json::written(|tree| self.write(tree)))])
    }

    pub(crate) fn write(&self, sink: &mut impl Sink) {
        sink.object(&mut |sink| {
            sink.key("code").constant(self.code);
            sink.key("path").text(&self.path);
            sink.key("message").text(&self.message);
            #[cfg(feature = "full")]
            if let Some(scenario) = &self.instead {
                scenario.0.write(sink.key("instead"));
            }
        });
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.path.is_empty() {
            write!(f, "{}: ", self.path)?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
