//! Each warning arises on one side of its condition, and not on the other.

use super::ask;
use crate::support::{Value, assert_warns, json, test};

#[test]
fn settings_for_the_player_do_nothing_for_a_monster() {
    for (mut fields, unused) in [
        (json!({}), &[][..]),
        (json!({ "ground": "slow_mud" }), &["ground"]),
        (json!({ "slow": true, "story_walk": true }), &["slow", "story_walk"]),
        (json!({ "noob_item": true }), &["noob_item"]),
        (json!({ "difficulty": "casual", "cloud_demo": true }), &["difficulty", "cloud_demo"]),
    ] {
        assert_warns(&ask("movement", fields.clone()), &[]);
        fields["victim"] = json!({ "kind": "monster" });
        assert_warns(&ask("movement", fields), unused);
    }
    assert_warns(&ask("movement", json!({ "cloud_demo": true })), &["cloud_demo"]);
}

#[test]
fn what_does_not_decide_the_tier_or_its_damage_is_pointed_out() {
    for (fields, unused) in [
        (json!({ "trick": "Fireball", "maze_level": 8 }), &[][..]),
        (json!({ "trick": "Fireball", "maze_level": 8, "journey": 2 }), &["journey"]),
        (json!({ "trick": "Fireball", "arcade": true, "journey": 2 }), &["journey"]),
        (json!({ "damage": 100 }), &[]),
        (json!({ "damage": 100, "journey": 2 }), &["damage"]),
    ] {
        assert_warns(&ask("trick", fields), unused);
    }
}

#[test]
fn each_timing_leaves_the_other_s_fields_unused() {
    for (mut fields, needs, unused) in [
        (json!({ "frame_rate": 30 }), "period", "frame_rate"),
        (json!({ "victim": { "toughness": 5 } }), "instant", "victim.toughness"),
        (json!({ "toughness_damage": 5 }), "instant", "toughness_damage"),
        (json!({ "weakness_damage": 5 }), "instant", "weakness_damage"),
    ] {
        fields["damage"] = json!(60);
        for timing in ["instant", "period"] {
            fields["timing"] = json!(timing);
            let expected = if timing == needs { &[][..] } else { &[unused] };
            assert_warns(&ask("trick", fields.clone()), expected);
        }
    }
}

#[test]
fn resistance_does_nothing_against_a_hazard_with_no_type() {
    for (victim, unused) in [
        (json!({}), &[][..]),
        (json!({ "resistance": 100 }), &["victim.resistance"]),
        (json!({ "resistance_bonus": 100 }), &["victim.resistance_bonus"]),
    ] {
        assert_warns(&ask("trick", json!({ "trick": "Fireball", "victim": victim })), &[]);
        assert_warns(&ask("trick", json!({ "trick": "Signal flare", "victim": victim })), unused);
    }
}

#[test]
fn sanity_counts_for_norwood_and_jerold_and_the_talent_for_norwood() {
    for (hero, unused) in [
        ("Norwood", &[][..]),
        ("Jerold", &["victim.sanity_talent"]),
        ("Viola", &["victim.sanity", "victim.sanity_talent"]),
    ] {
        // With no resistance to cut, Norwood has no double penalty either.
        let victim = json!({ "hero": hero, "sanity": "abnormal", "sanity_talent": 1 });
        assert_warns(&ask("trick", json!({ "trick": "Fireball", "victim": victim })), unused);
    }
}

#[test]
fn the_lethal_flag_is_only_called_ignored_when_death_is_cheated() {
    const DIFFERS: &str = "differs_from_documented";
    let hit = |lethal: bool, victim: Value| {
        ask("trick", json!({ "damage": 100, "lethal": lethal, "victim": victim }))
    };
    let cheat = |hp: i32| json!({ "hp": hp, "cheat_death": true });
    let ally = json!({ "hp": 100, "cheat_death": true, "kind": "monster", "team": "player" });
    for (scenario, codes) in [
        (hit(true, cheat(100)), &["lethal_flag_ignored", DIFFERS][..]),
        (hit(true, cheat(101)), &[DIFFERS]),
        (hit(true, json!({ "hp": 101 })), &[DIFFERS]),
        (hit(true, ally), &["ally_spared", DIFFERS]),
        (hit(false, cheat(100)), &[]),
    ] {
        assert_warns(&scenario, codes);
    }
}

#[test]
fn a_trap_warns_only_of_what_changes_its_figures() {
    let ally_outside = json!({ "kind": "monster", "team": "player", "distance": 9 });
    for fields in [
        json!({ "trap": "Acid rain pool" }),
        json!({ "trap": "Acid rain pool", "victim": ally_outside }),
        // Its power is its creator's, but a stun takes no share of that.
        json!({ "trap": "Stun smoke bomb" }),
    ] {
        assert_warns(&ask("trap", fields), &[]);
    }
}
