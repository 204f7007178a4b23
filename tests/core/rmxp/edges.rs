//! Single hits at the boundaries of their rules, worked out from the rules alone.

use super::ask;
use crate::support::{Value, answer, assert_values, assert_warns, error, json, test};

/// Gives each of the states from Stun on these columns.
fn edit_every_state(columns: &Value) -> Value {
    let edit = |id: i32| {
        let mut edit = columns.clone();
        edit["id"] = json!(id);
        edit
    };
    json!({ "states": every_state().into_iter().map(edit).collect::<Vec<_>>() })
}

fn every_state() -> Vec<i32> {
    (2..=16).collect()
}

#[test]
fn states_multiply_a_stat_in_state_order() {
    // In floats 100 × 0.9 × 0.7 is just under 63, and 100 × 0.7 × 0.9 is 63.
    for (sharp_s_rating, power) in [(3, 62), (4, 62), (5, 63)] {
        let edits = json!({ "states": [
            { "id": "Weaken", "atk_rate": 90 },
            { "id": "Sharp", "atk_rate": 70, "rating": sharp_s_rating },
        ] });
        for states in [["Weaken", "Sharp"], ["Sharp", "Weaken"]] {
            let fields = json!({ "edits": edits, "attacker": { "states": states } });
            assert_values(&ask("attack", fields), &json!({ "power": power }));
        }
    }
}

#[test]
fn states_raise_max_hp_and_sp_only_to_their_limits() {
    let edits = edit_every_state(&json!({ "max_hp_rate": 200, "max_sp_rate": 200 }));
    let target = json!({ "max_hp": 99_999, "states": every_state() });
    let fields = json!({ "edits": edits, "target": target, "recover_sp_rate": 100 });
    let expected = json!({ "mean_hp_after": 999_999, "mean_sp_gain": 9999 });
    assert_values(&ask("item", fields), &expected);
}

#[test]
fn a_stat_past_1000000000_is_refused() {
    // Fifteen states multiply it by 32,768, and Aluxes wears four things.
    let attack = |pdef: i32| {
        let mut edits = edit_every_state(&json!({ "pdef_rate": 200 }));
        edits["weapons"] = json!([{ "id": 1, "pdef": pdef }]);
        edits["armors"] = json!([1, 5, 13].map(|id| json!({ "id": id, "pdef": pdef })));
        ask(
            "attack",
            json!({ "edits": edits, "defender": { "actor": 1, "states": every_state() } }),
        )
    };
    assert_values(&attack(7629), &json!({ "power": 0 }));
    assert_eq!(error(&attack(7630)).code, "too_large");
}

#[test]
fn an_actor_may_have_9999_hp() {
    let fields = json!({ "target": { "actor": 1, "max_hp": 9999 } });
    assert_values(&ask("item", fields), &json!({ "mean_hp_after": 9999 }));
}

#[test]
fn a_state_that_adds_and_removes_another_adds_it_first() {
    let edits = json!({ "states": [
        { "id": 13, "plus_states": [14], "minus_states": [14] },
        { "id": 14, "minus_states": [13] },
    ] });
    let fields = json!({ "edits": edits, "plus_states": [13] });
    assert_values(&ask("skill", fields), &json!({ "states_after": [] }));
}

#[test]
fn any_state_that_counts_as_0_hp_knocks_out() {
    let fields =
        json!({ "edits": { "states": [{ "id": 9, "zero_hp": true }] }, "plus_states": [9] });
    assert_values(&ask("skill", fields), &json!({ "ko_chance": 0.6 }));
}

#[test]
fn a_shock_cuts_hp_to_its_new_maximum_before_the_damage() {
    // Half of the time the state goes, and 150 damage meets 100 HP and not 200.
    let fields = json!({
        "edits": { "states": [{ "id": 9, "max_hp_rate": 200, "shock_release_prob": 50 }] },
        "power": 50, "atk_f": 100, "variance": 0, "target": { "max_hp": 100, "states": [9] },
    });
    let expected = json!({ "states_after": [1, 9], "state_chances": [0.5, 0.5], "ko_chance": 0.5 });
    assert_values(&ask("skill", fields), &expected);
}

#[test]
fn a_state_held_however_the_dice_fall_is_certain() {
    let fields = json!({ "plus_states": ["Venom", "Sharp"] });
    assert_values(&ask("skill", fields), &json!({ "state_chances": [0.6, 1] }));
    let fields = json!({ "plus_states": ["Sharp"], "hit": 90 });
    assert_values(&ask("skill", fields), &json!({ "state_chances": [0.9] }));
}

#[test]
fn many_states_are_refused_only_if_they_affect_one_another() {
    let inflict = |columns: Value| {
        ask("skill", json!({ "edits": edit_every_state(&columns), "plus_states": every_state() }))
    };
    let apart = inflict(json!({ "nonresistance": false }));
    assert_values(&apart, &json!({ "state_chances": vec![0.6; 15] }));
    let tangled = inflict(json!({ "nonresistance": false, "max_hp_rate": 99 }));
    assert_eq!(error(&tangled).code, "too_large");
}

#[test]
fn variance_is_refused_only_past_50000_and_only_if_it_is_rolled() {
    // The rate is 200, so the damage and its variance are 10 times the power.
    let skill = |power: i32, hit: i32| {
        let user = json!({ "str": 180 });
        let fields = json!({ "power": power, "hit": hit, "str_f": 100, "variance": 100,
            "user": user, "target": { "hp": 0 } });
        ask("skill", fields)
    };
    assert_values(&skill(5000, 100), &json!({ "max_damage": 100_000 }));
    assert_eq!(error(&skill(5001, 100)).code, "too_large");
    assert_values(&skill(5001, 0), &json!({ "hit_chance": 0 }));
    // A critical hit would vary by 60,000.
    let fields = json!({ "attacker": { "atk": 4000, "str": 980, "dex": 1 },
        "defender": { "agi": 5, "hp": 0 } });
    assert_values(&ask("attack", fields), &json!({ "critical_chance": 0, "max_damage": 230_000 }));
}

#[test]
fn fixed_damage_takes_a_fixed_number_of_hits() {
    let outcome = answer(&ask("skill", json!({ "power": 20, "variance": 0 })));
    let hits = outcome.distribution("hits_to_ko").unwrap();
    assert_eq!(hits.pairs(), [(25, 1.0)]);
    assert_eq!([hits.at_least(25), hits.at_least(26)], [1.0, 0.0]);
}

#[test]
fn a_battler_too_fast_to_catch_is_first_for_certain() {
    let race = ask("turn_order", json!({ "party": [{ "agi": 99 }, {}], "enemies": [{}] }));
    assert_values(&race, &json!({ "party_chances": [1, 0], "tie_chance": 0 }));
    assert_warns(&race, &[]);
}
