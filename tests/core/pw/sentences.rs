//! What a summary or a step claims in words, which readers quote as they do the numbers.

use super::ask;
use crate::support::{Value, assert_reads, json, test};

fn trick(trick: &str, victim: &Value) -> Value {
    ask("trick", json!({ "trick": trick, "victim": victim }))
}

#[test]
fn a_trick_says_what_becomes_of_the_victim() {
    assert_reads(&trick("Fireball", &json!({ "hp": 400 })), &["That kills."], &[]);
    assert_reads(&trick("Fireball", &json!({ "hp": 401 })), &["That leaves 1 HP."], &["kills."]);
    let ally = json!({ "hp": 9, "kind": "monster", "team": "player" });
    assert_reads(&trick("Fireball", &ally), &["An ally loses no HP."], &["That leaves"]);
    assert_reads(&trick("Fireball", &json!({ "hp": 9, "team": "enemy" })), &[], &["That leaves"]);
}

#[test]
fn a_difference_from_the_article_gives_its_cause_and_any_other_fate() {
    let survivor = json!({ "resistance": 100, "hp": 900, "cheat_death": true });
    let said = "99,999 damage, and the victim dies: it says that nothing reduces";
    assert_reads(&trick("Crows from within", &survivor), &[said], &[]);
    for (hp, said) in [
        (280, "267 damage, and the victim survives: it cuts Norwood's resistance only once"),
        (900, "267 damage: it cuts"),
    ] {
        let norwood =
            json!({ "resistance": 100, "hero": "Norwood", "sanity": "abnormal", "hp": hp });
        assert_reads(&trick("Fireball", &norwood), &[said], &[]);
    }
}

#[test]
fn a_trap_adds_up_the_stays_and_names_only_what_it_takes() {
    let corrosion = |stays: Value| {
        let victim = json!({ "resistance": 50 });
        ask("trap", json!({ "trap": "Boss corrosion", "stays": stays, "victim": victim }))
    };
    let said = [
        "0 HP for a stay of 10 seconds.",
        "The trap is gone after 10 seconds.",
        "It takes away 25 physical resistance.",
        "leaving: 12 − 8",
        "Share of physical resistance",
        "The meter gains 25 each time and loses 7 a second",
    ];
    assert_reads(&corrosion(json!([[1, 7], [8, 12]])), &said, &[]);
    assert_reads(&corrosion(json!([[9, 10]])), &["never sets in"], &["is gone", "takes away"]);
    let endless = ask("trap", json!({ "trap": "Corroded ground" }));
    let said = [" sanity for a stay", "until the area changes"];
    assert_reads(&endless, &said, &["is gone", "takes away", "Share of maximum HP"]);
}

#[test]
fn poison_mud_says_what_it_takes_once_that_is_known() {
    let mud = |victim| ask("movement", json!({ "ground": "poison_mud", "victim": victim }));
    let said = ["The mud takes 150 HP a second.", "Share of maximum HP"];
    assert_reads(&mud(json!({ "max_hp": 1000 })), &said, &[]);
    assert_reads(&mud(json!({})), &["takes a share of maximum HP"], &[]);
}
