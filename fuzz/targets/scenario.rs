//! JSON text. What is read must survive being written out and read again.

#![no_main]

use hitsheet::{Json, Scenario, Tables};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(scenario) = text.parse::<Scenario>() {
        assert!(Json::parse(&scenario.as_json().to_string()).is_ok());
        hitsheet_fuzz::exercise(&scenario, Tables::built_in());
    }
});
