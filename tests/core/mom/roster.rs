//! Every unit can fight every other.

use crate::support::{CATALOG, json, list, scenario, test};

#[test]
fn every_pair_of_units_fights_and_its_outcomes_sum_to_1() {
    let units = list(&CATALOG["tables"]["mom.units"]);
    assert_eq!(units.len(), 198);
    for (attacker, defender) in units.iter().flat_map(|a| units.iter().map(move |d| (a, d))) {
        let duel = json!({
            "calculator": "mom.duel",
            "attacker": { "unit": attacker["id"] },
            "defender": { "unit": defender["id"] },
        });
        let outcome =
            hitsheet::calculate(&scenario(&duel)).unwrap_or_else(|e| panic!("{e}: {duel}"));
        let ends = ["attacker_wins", "defender_wins", "both_die", "unfinished"];
        let total: f64 = ends.iter().map(|key| outcome.number(key).unwrap()).sum();
        assert!((total - 1.0).abs() < 1e-10, "the outcomes sum to {total} in {duel}");
    }
}
