//! Attacks, skills, items, escape and turn order.

use super::ask;
use crate::support::{Value, answer, calculator, error, json, test, warning_codes};

#[test]
fn leg_sweep_with_140_attack_starts_from_force_160() {
    let outcome = answer(&calculator("rmxp.skill")["example"]);
    let first = &outcome.steps[0];
    assert_eq!((&*first.formula, &*first.shown), ("20 + 140 × 100 ÷ 100", "160"));
    assert!(first.label.starts_with("Force (power)"));
    assert!(outcome.summary.contains("354 to 478 damage to Zombie, and hits 90% of the time"));
}

#[test]
fn healing_is_called_healing() {
    let heal = ask("skill", json!({ "skill": "Heal", "target": { "actor": "Aluxes", "hp": 1 } }));
    assert!(answer(&heal).summary.starts_with("Heal restores 288 to 388 HP to Aluxes"));
}

#[test]
fn each_warning_arises_where_it_should() {
    let dazzled = json!({ "states": ["Dazzle"] });
    for (name, fields, expected) in [
        ("skill", json!({ "skill": "Leg Sweep" }), &[][..]),
        ("skill", json!({ "skill": "Fire", "user": dazzled }), &[]),
        ("skill", json!({ "skill": "Leg Sweep", "user": dazzled }), &["hit_rate_truncated"]),
        ("skill", json!({ "atk_f": 100 }), &["shows_miss"]),
        ("skill", json!({ "skill": "Raise" }), &["no_effect"]),
        ("skill", json!({ "skill": "Fire", "user": { "sp": 74 } }), &["cannot_use"]),
        ("skill", json!({ "skill": "Fire", "user": { "states": ["Mute"] } }), &["cannot_use"]),
        ("attack", json!({ "attacker": { "actor": "Hilda", "weapon": 1 } }), &["cannot_equip"]),
        ("attack", json!({ "defender": { "guarding": true, "states": [2] } }), &["no_effect"]),
        ("item", json!({ "recover_hp": -99, "pdef_f": 9 }), &[]),
        ("turn_order", json!({ "party": [{}], "enemies": [{}] }), &[]),
        ("turn_order", json!({ "party": [{}, {}], "enemies": [{}] }), &["tie_order"]),
    ] {
        let scenario = ask(name, fields);
        assert_eq!(warning_codes(&answer(&scenario)), expected, "{scenario}");
    }
}

#[test]
fn a_bug_comes_with_the_figure_that_a_fix_would_give() {
    let instead = |scenario: Value, key: &str| {
        let result = serde_json::to_value(answer(&scenario)).unwrap();
        [&result["values"][key], &result["warnings"][0]["instead"][key]]
            .map(|n| n.as_f64().unwrap())
    };
    let dazzled = json!({ "power": 9, "atk_f": 100, "user": { "states": ["Dazzle"] } });
    assert_eq!(instead(ask("skill", dazzled), "hit_chance"), [0.0, 0.2]);
    let bomb = json!({ "recover_hp": -500, "pdef_f": 100, "target": { "pdef": 60 } });
    assert_eq!(instead(ask("item", bomb), "max_damage"), [200.0, 470.0]);
}

#[test]
fn a_battler_that_cannot_exist_is_refused_at_its_field() {
    for (defender, path) in [
        (json!({ "actor": 1, "enemy": 1 }), "defender.enemy"),
        (json!({ "enemy": 1, "level": 2 }), "defender.level"),
        (json!({ "weapon": 1 }), "defender.weapon"),
        (json!({ "actor": 1, "shield": 5 }), "defender.shield"),
        (json!({ "actor": 1, "max_hp": 10_000 }), "defender.max_hp"),
        (json!({ "enemy": "Ghost", "hp": 541 }), "defender.hp"),
        (json!({ "sp": 501 }), "defender.sp"),
    ] {
        assert_eq!(error(&ask("attack", json!({ "defender": defender }))).path, path);
    }
    for (sides, path) in [
        (json!({ "party": [{}] }), "troop"),
        (json!({ "party": [{}], "troop": 1, "enemies": [{}] }), "troop"),
        (json!({ "party": [{ "hp": 0 }], "troop": 1 }), "party"),
        (json!({ "party": [{}], "enemies": [{}, { "hp": 501 }] }), "enemies[1].hp"),
    ] {
        assert_eq!(error(&ask("escape", sides)).path, path);
    }
}

#[test]
fn rows_fill_in_the_inputs() {
    let fields = json!({ "skill": "Fire", "user": { "actor": "Basil", "level": 2 } });
    let inputs = &serde_json::to_value(answer(&ask("skill", fields))).unwrap()["inputs"];
    assert_eq!([&inputs["power"], &inputs["user.weapon"], &inputs["user.atk"]], [140, 5, 110]);
}

#[test]
fn a_million_hp_has_the_mean_that_renewal_theory_gives() {
    // Each use deals 0, 1 or 2 with chances of 1/4, 1/2 and 1/4.
    let fields = json!({ "power": 1, "target": { "max_hp": 999_999 } });
    let outcome = answer(&ask("skill", fields));
    assert!((outcome.number("mean_hits_to_ko").unwrap() - 999_999.25).abs() < 1e-4);
    assert_eq!(outcome.distribution("hits_to_ko").unwrap().pairs(), [(101, 1.0)]);
}

#[test]
fn what_cannot_be_listed_or_never_ends_is_refused() {
    let wide = json!({ "power": 9999, "str_f": 200, "user": { "str": 999 } });
    assert_eq!(error(&ask("skill", wide)).code, "too_large");
    let endless = json!([
        { "id": 2, "minus_states": [2, 10] },
        { "id": 3, "minus_states": [3, 9] },
        { "id": 9, "plus_states": [2, 10] },
        { "id": 10, "plus_states": [3, 9] },
    ]);
    let fields = json!({ "edits": { "states": endless }, "defender": { "states": [9] } });
    assert_eq!(error(&ask("attack", fields)).code, "too_large");
}

#[test]
fn every_state_at_once_has_its_own_chance() {
    let outcome = answer(&ask("skill", json!({ "plus_states": (2..=16).collect::<Vec<_>>() })));
    let chances = outcome.value("state_chances").unwrap().items().iter();
    let percents: Vec<_> =
        chances.map(|chance| (chance.as_f64().unwrap() * 100.0).round()).collect();
    assert_eq!(percents, [[60.0; 11].as_slice(), &[100.0; 4]].concat());
}
