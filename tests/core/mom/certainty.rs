//! Only the impossible has the chance 0, and only the certain 1.

use super::{SURE, meet};
use crate::support::{Value, answer, assert_values, json, test};

/// Whether the attacker can win, the defender can, both can die, and the fight can go unfinished.
fn possible_ends(duel: &Value) -> [bool; 4] {
    let outcome = answer(duel);
    ["attacker_wins", "defender_wins", "both_die", "unfinished"]
        .map(|key| outcome.number(key).unwrap() > 0.0)
}

#[test]
fn a_sure_blow_has_one_outcome() {
    let striker = json!({ "melee": 2, "to_hit": SURE, "abilities": ["poison:3"] });
    let target = json!({ "hits": 9, "abilities": ["poison_immunity"] });
    let outcome = answer(&meet("attack", &striker, &target));
    assert_eq!(outcome.distribution("damage").unwrap().pairs(), [(2, 1.0)]);
    assert_values(&meet("attack", &striker, &json!({})), &json!({ "kill_chance": 1 }));
}

#[test]
fn a_chance_too_small_for_a_float_is_not_lost() {
    let kill_chance = |to_hit: i32, target: Value| {
        let host = json!({ "figures": 9, "melee": 60, "to_hit": to_hit });
        answer(&meet("attack", &host, &target)).number("kill_chance").unwrap()
    };
    // All 540 dice hit at 10%, or all miss at 90%.
    assert!(kill_chance(-2, json!({ "figures": 9, "hits": 60 })) > 0.0);
    assert!(kill_chance(6, json!({})) < 1.0);
}

#[test]
fn a_unit_that_surely_dies_cannot_win() {
    let (sure, blank) = (json!({ "to_hit": SURE }), json!({}));
    for (attacker, defender, [wins, loses]) in
        [(&sure, &blank, [0.7, 0.0]), (&blank, &sure, [0.0, 0.7])]
    {
        let expected = json!({ "attacker_wins": wins, "defender_wins": loses,
            "both_die": 0.3, "unfinished": 0 });
        assert_values(&meet("duel", attacker, defender), &expected);
    }
}

#[test]
fn nobody_dies_in_too_few_exchanges() {
    let mut duel = meet("duel", &json!({ "hits": 3 }), &json!({ "hits": 3 }));
    duel["max_exchanges"] = json!(2);
    assert_eq!(possible_ends(&duel), [false, false, false, true]);
}

#[test]
fn a_unit_with_no_attack_never_wins_but_may_never_be_hit() {
    let (harmless, killer) = (json!({ "melee": 0 }), json!({ "to_hit": 6 }));
    assert_eq!(possible_ends(&meet("duel", &harmless, &killer)), [false, true, false, true]);
    assert_eq!(possible_ends(&meet("duel", &killer, &harmless)), [true, false, false, true]);
}

#[test]
fn sixty_dice_can_miss_in_every_exchange() {
    assert_eq!(possible_ends(&meet("duel", &json!({ "melee": 60 }), &json!({}))), [true; 4]);
}

#[test]
fn a_fight_that_is_all_but_over_can_still_be_turned() {
    // The attacker wins by being missed 30 times running, at 10% each.
    let duel = meet("duel", &json!({ "to_hit": SURE }), &json!({ "hits": 30, "to_hit": 6 }));
    assert_eq!(possible_ends(&duel)[..3], [true; 3]);
    let outcome = answer(&duel);
    assert_eq!(outcome.distribution("defender_survivors").unwrap().pairs()[0].0, 0);
}

#[test]
fn a_run_of_luck_too_rare_to_follow_can_still_win() {
    // The lucky unit wins if all 40 of its dice hit, at 10% each.
    let lucky = json!({ "hits": 60, "melee": 10, "to_hit": -2 });
    for melee in [0, 1] {
        let other = json!({ "hits": 40, "melee": melee, "to_hit": SURE });
        for (winner, mut duel) in
            [(0, meet("duel", &lucky, &other)), (1, meet("duel", &other, &lucky))]
        {
            duel["max_exchanges"] = json!(4);
            assert!(possible_ends(&duel)[winner], "{duel}");
        }
    }
}
