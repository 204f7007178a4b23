//! What the tests share: running a scenario, and the checks that every result must pass.

use hitsheet::{Error, Json, Outcome, Scenario};
pub use serde_json::{Value, json};
use std::sync::LazyLock;

/// `#[test]` natively and a browser test in wasm. Import it by name.
#[cfg(not(target_arch = "wasm32"))]
pub use std::prelude::v1::test;
#[cfg(target_arch = "wasm32")]
pub use wasm_bindgen_test::wasm_bindgen_test as test;

pub static CATALOG: LazyLock<Value> =
    LazyLock::new(|| serde_json::to_value(hitsheet::catalog()).unwrap());

pub fn calculators() -> &'static [Value] {
    list(&CATALOG["calculators"])
}

pub fn calculator(id: &str) -> &'static Value {
    calculators().iter().find(|calculator| calculator["id"] == id).unwrap()
}

/// A list's items; none for anything else.
pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn scenario(json: &Value) -> Scenario {
    serde_json::from_value(json.clone()).unwrap()
}

/// The result of a scenario, which has passed [`assert_sound`].
#[track_caller]
pub fn answer(json: &Value) -> Outcome {
    let outcome =
        hitsheet::calculate(&scenario(json)).unwrap_or_else(|error| panic!("{error} in {json}"));
    assert_sound(&outcome, json);
    outcome
}

#[track_caller]
pub fn error(json: &Value) -> Error {
    hitsheet::calculate(&scenario(json)).expect_err("the scenario should be refused")
}

pub fn warning_codes(outcome: &Outcome) -> Vec<&'static str> {
    outcome.warnings.iter().map(|warning| warning.code).collect()
}

/// Distributions sum to 1, chances are chances, nothing is NaN, and the steps arrive at the values.
#[track_caller]
pub fn assert_sound(outcome: &Outcome, context: &dyn std::fmt::Display) {
    for (name, odds) in &outcome.distributions {
        let pairs = odds.pairs();
        let total: f64 = pairs.iter().map(|(_, chance)| chance).sum();
        assert!((total - 1.0).abs() < 1e-9, "{name} sums to {total} in {context}");
        assert!(pairs.is_sorted_by(|a, b| a.0 < b.0), "{name} does not ascend in {context}");
        assert!(
            pairs.iter().all(|&(_, chance)| chance > 0.0 && chance <= 1.0),
            "{name} in {context}"
        );
    }
    for declared in list(&calculator(outcome.calculator)["values"]) {
        let key = declared["key"].as_str().unwrap();
        let Some(value) = outcome.value(key) else {
            assert_eq!(declared["optional"], true, "{key} is missing in {context}");
            continue;
        };
        for number in value.items().iter().chain([value]).filter_map(Json::as_f64) {
            let fits = if declared["unit"] == "chance" {
                (0.0..=1.0).contains(&number)
            } else {
                number.is_finite()
            };
            assert!(fits, "{key} is {number} in {context}");
        }
        match outcome.steps.iter().rfind(|step| step.sets == Some(key)) {
            Some(step) => assert_eq!(&step.value, value, "the steps miss {key} in {context}"),
            None => assert!(declared["headline"] == false, "no step sets {key} in {context}"),
        }
    }
    for step in &outcome.steps {
        assert!(step.sets.is_none_or(|key| outcome.value(key).is_some()), "{step:?} in {context}");
        assert!(step.value.as_f64().is_none_or(f64::is_finite), "{step:?} in {context}");
        assert!(!step.label.is_empty() && !step.formula.is_empty(), "{step:?} in {context}");
        assert!(
            step.warning.is_none_or(|code| warning_codes(outcome).contains(&code)),
            "{step:?} in {context}"
        );
    }
    assert!(outcome.summary.ends_with('.'), "{:?} in {context}", outcome.summary);
    assert!(outcome.summary_parts.len() >= 3, "the summary has no key figure in {context}");
}
