//! What a party chooses, seen in the SP that it spends.
//!
//! Gloria knows Heal (force 150, 80 SP), Remedy from level 5 (60 SP), Greater Heal from 13 (300,
//! 160 SP) and Raise from 25 (240 SP). Hilda knows Fire (140, 75 SP), Greater Ice from 13 (180,
//! 150 SP) and Mass Thunder from 29 (180, 300 SP). At INT 1 an amount is about its force.

use super::ask;
use crate::support::{Value, answer, json, list, test};

/// It goes before any enemy here, and its attack is useless.
fn caster(actor: &str, level: i32) -> Value {
    json!({ "actor": actor, "level": level, "max_sp": 500, "atk": 0, "int": 1, "agi": 999 })
}

fn ally(hp: i32, max_hp: i32) -> Value {
    json!({ "hp": hp, "max_hp": max_hp, "max_sp": 500, "atk": 0 })
}

fn dummy(hp: i32) -> Value {
    json!({ "max_hp": hp, "actions": [] })
}

/// One turn, in which some skills are edited.
fn turn(party: &[Value], enemies: &[Value], skills: &Value) -> Value {
    let fields = json!({ "party": party, "enemies": enemies, "edits": { "skills": skills },
        "max_turns": 1, "runs": 5 });
    ask("party_battle", fields)
}

#[track_caller]
fn assert_spends(fight: &Value, sp: i32) {
    let start = |member: &Value| member["sp"].as_f64().unwrap_or(500.0);
    let start: f64 = list(&fight["party"]).iter().map(start).sum();
    assert_eq!(start - answer(fight).number("mean_party_sp").unwrap(), f64::from(sp), "{fight}");
}

#[test]
fn the_most_harm_wins_and_of_equals_the_cheapest() {
    for (level, enemies, hp, greater_ice, sp) in [
        (13, 1, 9999, json!({ "id": 11 }), 150),
        (13, 1, 9999, json!({ "id": 11, "hit": 50 }), 75),
        (13, 1, 9999, json!({ "id": 11, "power": 9, "sp_cost": 10 }), 75),
        (13, 1, 1, json!({ "id": 11 }), 75),
        (13, 1, 1, json!({ "id": 11, "sp_cost": 10 }), 10),
        (29, 1, 9999, json!({ "id": 11 }), 150),
        (29, 2, 9999, json!({ "id": 11 }), 300),
    ] {
        let enemies = vec![dummy(hp); enemies];
        assert_spends(&turn(&[caster("Hilda", level)], &enemies, &json!([greater_ice])), sp);
    }
}

#[test]
fn a_choice_follows_states_as_they_change() {
    // Resist raises MDEF to 300, which stops Fire from turn 2 on. It may also replace a state.
    // Hilda's Clumsy changes no damage, and is gone by then.
    for (hers, states) in [(&[][..], &[][..]), (&[], &["Barrier"]), (&["Clumsy"], &[])] {
        let enemy = json!({ "max_hp": 9999, "mdef": 200, "states": states,
            "actions": [{ "action": "skill", "skill": "Resist" }] });
        let resist = json!([{ "id": "Resist", "minus_states": ["Barrier"] }]);
        let mut fight = turn(&[caster("Hilda", 1)], &[enemy], &resist);
        fight["party"][0]["states"] = json!(hers);
        fight["edits"]["states"] = json!([{ "id": "Clumsy", "hold_turn": 0 }]);
        fight["max_turns"] = json!(2);
        assert_spends(&fight, 75);
    }
}

#[test]
fn a_healer_picks_what_should_restore_the_most_that_is_missing() {
    for (patient, hit, sp) in
        [(ally(1, 999), 100, 160), (ally(1, 999), 40, 80), (ally(70, 200), 100, 80)]
    {
        let skills = json!([{ "id": "Greater Heal", "hit": hit }]);
        assert_spends(&turn(&[caster("Gloria", 13), patient], &[dummy(9)], &skills), sp);
    }
}

#[test]
fn a_cure_is_not_healing() {
    let (mut healer, mut patient) = (caster("Gloria", 5), ally(300, 999));
    (healer["sp"], patient["states"]) = (json!(79), json!(["Dazzle"]));
    assert_spends(&turn(&[healer, patient], &[dummy(9)], &json!([])), 0);
}

#[test]
fn a_skill_for_its_user_heals_nobody_else() {
    let skills = json!([{ "id": "Heal", "scope": "user" }]);
    let mut healer = caster("Gloria", 1);
    assert_spends(&turn(&[healer.clone(), ally(1, 999)], &[dummy(9)], &skills), 0);
    healer["hp"] = json!(1);
    assert_spends(&turn(&[healer, ally(999, 999)], &[dummy(9)], &skills), 80);
}

#[test]
fn two_healers_never_tend_the_same_ally() {
    let mut party = vec![caster("Gloria", 1), caster("Gloria", 25), ally(1, 999)];
    assert_spends(&turn(&party, &[dummy(9)], &json!([])), 80);
    // Healing for everyone standing still leaves the fallen to be raised.
    party.push(ally(0, 999));
    let skills = json!([{ "id": "Heal", "scope": "all_allies" }]);
    assert_spends(&turn(&party, &[dummy(9)], &skills), 80 + 240);
}

#[test]
fn a_member_guards_only_if_its_attack_would_heal() {
    let burst = json!([{ "id": "Burst", "power": 100, "int_f": 0, "variance": 0 }]);
    for (rank, hp_left) in [("e", 400.0), ("f", 450.0)] {
        let enemy = json!({ "element_ranks": { "fire": rank },
            "actions": [{ "action": "skill", "skill": "Burst" }] });
        let fight = turn(&[json!({ "elements": ["fire"] })], &[enemy], &burst);
        assert_eq!(answer(&fight).number("mean_party_hp"), Some(hp_left), "rank {rank}");
    }
}
