//! Exact battles short enough to work out on paper, and the limits of longer ones.

use super::ask;
use crate::support::{Value, answer, assert_values, assert_warns, error, json, step_values, test};

/// Makes Burst free, and its damage just the user's ATK, but for these columns.
fn burst(columns: &Value) -> Value {
    let mut skill = json!({ "id": "Burst", "sp_cost": 0, "power": 0, "atk_f": 100, "int_f": 0,
        "variance": 0 });
    skill.as_object_mut().unwrap().extend(columns.as_object().unwrap().clone());
    json!({ "skills": [skill] })
}

/// One turn in which the hero goes first and uses Burst.
fn one_turn(columns: &Value, foe: &Value, actions: &Value) -> Value {
    let fields = json!({ "edits": burst(columns), "skill": "Burst", "max_turns": 1,
        "hero": { "agi": 999, "dex": 999 }, "foe": foe, "foe_actions": actions });
    ask("battle", fields)
}

#[test]
fn a_state_that_may_wear_off_first_gives_two_kinds_of_blow() {
    let mut battle = one_turn(&json!({}), &json!({ "max_hp": 150 }), &json!([]));
    battle["hero"]["states"] = json!(["Sharp"]);
    battle["edits"]["states"] = json!([{ "id": "Sharp", "hold_turn": 0, "auto_release_prob": 25 }]);
    assert_values(&battle, &json!({ "win_chance": 0.75 }));
}

#[test]
fn a_foe_that_catches_knockout_is_beaten() {
    let battle = one_turn(&json!({ "plus_states": ["Knockout"] }), &json!({}), &json!([]));
    assert_values(&battle, &json!({ "win_chance": 0.6 }));
}

#[test]
fn guarding_and_fleeing_are_told_apart_from_skills() {
    let or_skill = |action: &str, skill: i32, hp: i32| {
        let actions = json!([{ "action": action }, { "action": "skill", "skill": skill }]);
        one_turn(&json!({}), &json!({ "max_hp": hp }), &actions)
    };
    for skill in 1..=3 {
        assert_values(&or_skill("guard", skill, 100), &json!({ "win_chance": 0.5 }));
        assert_values(&or_skill("escape", skill, 500), &json!({ "foe_escape_chance": 0.5 }));
    }
}

#[test]
fn evasion_stops_only_the_roll_of_healing_that_is_0() {
    // Burst heals 0, 1 or 2, so a quarter of uses do nothing, with Blink or once it has gone.
    // The foe flees in turn 3 if neither use has healed it.
    let heals = json!({ "power": -1, "atk_f": 0, "variance": 15, "eva_f": 100 });
    let foe = json!({ "max_hp": 100, "hp": 50, "states": ["Blink"] });
    let actions = json!([{ "action": "escape", "turn_a": 3, "turn_b": 0, "hp_percent": 50 }]);
    let mut battle = one_turn(&heals, &foe, &actions);
    battle["edits"]["states"] = json!([{ "id": "Blink", "hold_turn": 0 }]);
    battle["max_turns"] = json!(3);
    assert_values(&battle, &json!({ "foe_escape_chance": 1.0 / 16.0 }));
}

#[test]
fn a_blow_that_may_deal_0_does_not_count_as_healing() {
    // It deals 0, 1 or 2 with chances of 1/4, 1/2 and 1/4.
    let fields = json!({ "edits": burst(&json!({ "variance": 15 })), "max_turns": 1,
        "hero": { "max_hp": 8, "hp": 2, "atk": 0 }, "foe": { "atk": 1 },
        "foe_actions": [{ "action": "skill", "skill": "Burst" }] });
    let expected = json!({ "lose_chance": 0.25, "mean_hero_hp": 1, "hp_left_share": 0.125 });
    assert_values(&ask("battle", fields), &expected);
}

#[test]
fn a_revival_that_cannot_come_about_is_not_refused() {
    let fields = json!({ "hero": { "max_hp": 9999, "atk": 0 }, "max_turns": 1,
        "foe": { "minus_states": ["Knockout"] } });
    assert_values(&ask("battle", fields), &json!({ "unfinished_chance": 1 }));
}

#[test]
fn a_long_battle_drops_at_most_1e_10_and_rules_out_only_the_impossible() {
    for (level, mut fields) in [
        (2, json!({ "foe": { "enemy": "Cobold" } })),
        (3, json!({ "foe": { "enemy": "Cockatrice", "max_hp": 12 } })),
        (
            1,
            json!({ "foe": { "enemy": "Sahagin" }, "foe_policy": "attack", "skill": "Poison Edge",
            "max_turns": 9 }),
        ),
    ] {
        fields["hero"] = json!({ "actor": "Aluxes", "level": level });
        let outcome = answer(&ask("battle", fields));
        let [win, lose, flee, unfinished] = ["win", "lose", "foe_escape", "unfinished"]
            .map(|end| outcome.number(&format!("{end}_chance")).unwrap());
        assert!((win + lose + unfinished - 1.0).abs() <= 1e-10, "at level {level}");
        // None of these foes ever flees, and both sides can miss in every turn.
        assert!(flee == 0.0 && unfinished > 0.0, "at level {level}");
    }
}

#[test]
fn states_that_chase_each_other_in_mid_battle_are_refused() {
    let mut battle = one_turn(&json!({ "plus_states": [9] }), &json!({}), &json!([]));
    battle["edits"]["states"] = json!([
        { "id": 2, "minus_states": [2, 10] },
        { "id": 3, "minus_states": [3, 9] },
        { "id": 9, "plus_states": [2, 10] },
        { "id": 10, "plus_states": [3, 9] },
    ]);
    assert_eq!(error(&battle).code, "too_large");
}

#[test]
fn a_battle_past_the_limit_of_memory_or_of_work_is_refused() {
    // A condition on the foe's HP means following every HP that it could have.
    let foe = json!({ "max_hp": 999_999, "atk": 10 });
    let wide = json!({ "hero": { "max_hp": 9999, "atk": 999, "str": 999 }, "foe": foe,
        "foe_actions": [{ "hp_percent": 99 }, {}], "max_turns": 5 });
    let long = json!({ "hero": { "atk": 999 }, "foe": foe,
        "foe_actions": [{ "action": "nothing", "hp_percent": 99 }], "max_turns": 150 });
    for fields in [wide, long] {
        assert_eq!(error(&ask("battle", fields)).code, "too_large");
    }
}

#[test]
fn the_estimate_offered_keeps_the_policy_and_the_edits() {
    // The foe's attack heals the hero. With the policy it never flees, and with the edit never dies.
    let fields = json!({ "foe_policy": "attack", "foe_actions": [{ "action": "escape" }],
        "edits": { "weapons": [{ "id": 1, "atk": 0 }] }, "max_turns": 3,
        "hero": { "actor": 1, "element_ranks": { "fire": "f" } },
        "foe": { "elements": ["fire"] } });
    let offered = error(&ask("battle", fields)).instead.unwrap();
    let outcome = hitsheet::calculate(&offered).unwrap();
    assert!(outcome.number("unfinished_chance") > Some(0.999));
}

#[test]
fn a_skill_beside_another_action_is_pointed_out() {
    for (action, codes) in [("skill", &[][..]), ("guard", &["no_effect"])] {
        let actions = json!([{ "action": action, "skill": "Sharp" }]);
        assert_warns(&one_turn(&json!({}), &json!({}), &actions), codes);
    }
}

#[test]
fn the_working_gives_each_action_s_average_damage() {
    // Burst deals the ATK of 100. The attack deals 100 × 70 ÷ 20, and is never critical at DEX 1.
    let mut battle = one_turn(&json!({}), &json!({ "agi": 5 }), &json!([]));
    battle["hero"]["dex"] = json!(1);
    let means = step_values(&battle, "action");
    assert_eq!(means.iter().map(|mean| mean.round()).collect::<Vec<_>>(), [100.0, 350.0 * 0.6]);
}
