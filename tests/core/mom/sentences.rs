//! What a summary or a step claims in words, which readers quote as they do the numbers.

use super::{SURE, ask, meet};
use crate::support::{assert_reads, json, test};

#[test]
fn a_duel_mentions_only_the_endings_that_happen() {
    let (deadly, harmless) = (json!({ "melee": 1, "to_hit": SURE }), json!({ "melee": 0 }));
    let unsaid = ["are unfinished", "a win costs"];
    assert_reads(&meet("duel", &deadly, &deadly), &["Both die in 100%."], &unsaid);
    assert_reads(&meet("duel", &deadly, &harmless), &[], &["Both die in", "a win costs"]);
    let said = ["100% of fights are unfinished after 50 exchanges."];
    assert_reads(&meet("duel", &harmless, &harmless), &said, &[]);
    let wounded = json!({ "hits": 5, "damage": 1, "melee": 1, "to_hit": SURE });
    assert_reads(&meet("duel", &wounded, &deadly), &["a win costs 1 of 4 hit points."], &[]);
}

#[test]
fn a_duel_says_when_each_blow_falls() {
    let unit = |ranged_type: &str, abilities: &[&str], enchantments: &[&str]| {
        json!({ "hits": 5, "melee": 3, "ranged_type": ranged_type, "ranged": 1,
            "abilities": abilities, "enchantments": enchantments })
    };
    let (hasted, first) = (unit("thrown", &[], &["haste"]), unit("thrown", &["first_strike"], &[]));
    let said = [
        "breath or gaze: Twice, with Haste",
        "counter-attack: Twice, with Haste",
        "melee: At the same time as the counter-attack",
        "with Haste: After the counter-attack",
    ];
    assert_reads(&meet("duel", &hasted, &hasted), &said, &["Defender's First Strike"]);
    let said = [
        "breath or gaze: Before melee",
        "first strike: Before the counter-attack",
        "counter-attack: By the figures still able",
        "Defender's First Strike: In the exchanges that it starts",
    ];
    assert_reads(&meet("duel", &first, &first), &said, &[]);
    let gazer = unit("death_gaze", &[], &["haste"]);
    assert_reads(&meet("duel", &gazer, &first), &["breath or gaze: Before melee"], &[]);
}

#[test]
fn an_attack_counts_invulnerability_only_where_there_is_some() {
    for attack in ["melee", "spell"] {
        let on = |enchantments: &[&str]| {
            ask("attack", json!({ "attack": attack, "defender": { "enchantments": enchantments } }))
        };
        let words = ["and 2 for Invulnerability"];
        assert_reads(&on(&["invulnerability"]), &words, &[]);
        assert_reads(&on(&[]), &[], &words);
    }
}

#[test]
fn a_wall_names_the_attack_and_any_chance_to_break_it() {
    let by = |unit: &str, attack: &str| {
        ask("wall", json!({ "attacker": { "unit": unit }, "attack": attack, "wall": "intact" }))
    };
    let said = ["Against a boulder attack by Catapult,", "a 50% chance to break the section."];
    assert_reads(&by("Catapult", "ranged"), &said, &[]);
    assert_reads(&by("Wraiths", "melee"), &["a melee attack by Wraiths,"], &["Each attack has"]);
}

#[test]
fn only_a_move_is_called_diagonal() {
    let path = json!([{ "diagonal": true }, {}, { "action": "shoot", "diagonal": true }]);
    let scenario = ask("move", json!({ "mover": { "moves": 9 }, "path": path }));
    assert_reads(&scenario, &["Step 1: grass, diagonally:", "Step 2: grass:"], &["t, diagonally"]);
}
