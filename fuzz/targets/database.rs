//! A saved database. Whatever loads must be safe to calculate with.

#![no_main]

use hitsheet::rmxp::Project;

const SCENARIOS: [&str; 3] = [
    r#"{"calculator":"rmxp.skill","skill":1,"user":{"actor":1},"target":{"enemy":1}}"#,
    r#"{"calculator":"rmxp.item","item":1,"target":{"actor":1,"states":[1]}}"#,
    r#"{"calculator":"rmxp.party_battle","party":[{"actor":1}],"troop":1,"runs":100}"#,
];

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(project) = text.parse::<Project>() {
        for scenario in SCENARIOS {
            hitsheet_fuzz::exercise(&scenario.parse().unwrap(), project.tables());
        }
    }
});
