//! What the steps say of battlers, their actions and their rolls.

use super::ask;
use crate::support::{assert_reads, json, step_values, test};

#[test]
fn a_stat_lists_the_equipment_and_states_that_change_it() {
    let attacker = json!({ "actor": "Aluxes", "states": ["Sharp"] });
    let defender = json!({ "enemy": "Ghost", "states": ["Blink", "Sleep"] });
    let said = [
        "ATK of Aluxes: Base 0, Bronze Sword +112, Sharp × 150%\n",
        "EVA of Ghost: Base 0, Blink +100\n",
    ];
    assert_reads(&ask("attack", json!({ "attacker": attacker, "defender": defender })), &said, &[]);
    let battle = json!({ "hero": attacker, "foe": { "enemy": "Ghost" }, "max_turns": 1 });
    let profile = "Starting HP: Level 1, Max HP 741, 534 of 534 SP, ATK 168, PDEF 153,";
    assert_reads(&ask("battle", battle), &[said[0], profile], &[]);
}

#[test]
fn a_stat_that_comes_from_a_level_names_it() {
    let aluxes = json!({ "actor": "Aluxes", "level": 20, "dex": 70 });
    let (said, unsaid) = (["STR of Aluxes: Base 178 at level 20\n"], ["DEX of Aluxes"]);
    assert_reads(&ask("attack", json!({ "attacker": aluxes })), &said, &unsaid);
    assert_reads(&ask("skill", json!({ "skill": "Leg Sweep", "user": aluxes })), &said, &unsaid);
    let escape = ask("escape", json!({ "party": [aluxes], "troop": 1 }));
    assert_reads(&escape, &["AGI of Aluxes: Base 160 at level 20\n"], &[]);
}

#[test]
fn only_the_stats_that_a_skill_or_an_item_reads_are_explained() {
    let aluxes = json!({ "actor": "Aluxes" });
    let sweep = json!({ "skill": "Leg Sweep", "user": aluxes, "target": aluxes });
    assert_reads(&ask("skill", sweep), &["ATK of Aluxes", "PDEF of Aluxes"], &["MDEF of Aluxes"]);
    let potion = json!({ "item": "Potion", "target": aluxes });
    assert_reads(&ask("item", potion), &[], &["MDEF of Aluxes", "Average SP gained"]);
}

#[test]
fn an_enemys_action_lists_just_its_own_conditions() {
    let actions = json!([
        {},
        { "action": "guard", "hp_percent": 50, "level": 2 },
        { "action": "escape", "switch": 3 },
        { "action": "skill", "skill": "Heal", "rating": 1 },
    ]);
    let battle = json!({ "hero": { "actor": "Aluxes" }, "foe": { "enemy": "Ghost" },
        "foe_actions": actions, "max_turns": 3 });
    let said = [
        "Attack (rating 5): average damage",
        "damage to Aluxes",
        "Guard (rating 5, at 50% HP or less, from level 2): Halves",
        "Escape (rating 5, needs switch 3): It leaves",
        "255 to 345 healing to Ghost",
        "Win: Over every roll of up to 3 turns",
        "Foe flees: It cannot happen",
    ];
    assert_reads(&ask("battle", battle), &said, &[]);
}

#[test]
fn a_line_up_counts_together_only_enemies_that_are_alike() {
    let (ghost, hurt) = (json!({ "enemy": "Ghost" }), json!({ "enemy": "Ghost", "hp": 5 }));
    let drained = json!({ "enemy": "Ghost", "sp": 0 });
    let fields = json!({ "party": [{ "actor": "Gloria" }], "runs": 100,
        "enemies": [ghost, hurt, ghost, drained] });
    let battle = ask("party_battle", fields);
    assert_eq!(step_values(&battle, "start"), [486.0, 540.0, 5.0, 540.0]);
    // The five that follow count the battles' endings and knockouts.
    let counts = step_values(&battle, "count");
    assert_eq!((counts[0], counts.len()), (2.0, 6));
    assert_reads(&battle, &["below 40% HP. Knows Heal"], &["every enemy fled", "nobody had won"]);
}

#[test]
fn agility_is_shown_as_a_range_of_speeds_and_as_an_average() {
    let race = json!({ "party": [{ "agi": 40 }], "enemies": [{ "agi": 8 }] });
    assert_reads(&ask("turn_order", race), &["so 40 to 59", "so 8 to 19"], &[]);
    let from = |agi: i32| {
        ask(
            "escape",
            json!({ "party": [{ "agi": 40 }, { "agi": 21 }], "enemies": [{ "agi": agi }] }),
        )
    };
    assert_reads(&from(100), &["AGI: (40 + 21) ÷ 2", "Each failure"], &[]);
    assert_reads(&from(15), &["100%"], &["Each failure"]);
}
