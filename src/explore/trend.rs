//! A calculator's promise that a value moves only one way, which lets `solve` bisect.

use crate::json::Json;

/// As any one of `fields` grows, each of `values` never moves the other way by more than noise in
/// its last digits, whatever the rest of the scenario holds. A value that is absent at both ends
/// of a range is absent in between. The property tests check every claim.
pub(crate) struct Trend {
    values: &'static [&'static str],
    fields: &'static [&'static str],
    rising: bool,
}

impl Trend {
    pub const fn rising(values: &'static [&'static str], fields: &'static [&'static str]) -> Self {
        Self { values, fields, rising: true }
    }

    pub const fn falling(values: &'static [&'static str], fields: &'static [&'static str]) -> Self {
        Self { values, fields, rising: false }
    }

    pub fn covers(&self, value: &str, field: &str) -> bool {
        self.values.contains(&value) && self.fields.contains(&field)
    }

    /// The catalog's list, with an entry for each pair of a value and a field.
    pub fn describe(trends: &[Self]) -> Json {
        let mut claims = Vec::new();
        for trend in trends {
            let direction = if trend.rising { "rising" } else { "falling" };
            for &value in trend.values {
                claims.extend(trend.fields.iter().map(|&field| {
                    Json::object([
                        ("value", value.into()),
                        ("field", field.into()),
                        ("direction", direction.into()),
                    ])
                }));
            }
        }
        Json::List(claims)
    }
}
