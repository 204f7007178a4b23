//! Rules at their boundaries, worked out from the rules alone.

use super::ask;
use crate::support::{assert_values, json, test};

#[test]
fn a_fractional_resistance_is_rounded_up_first() {
    let trick = ask("trick", json!({ "damage": 1000, "victim": { "resistance": 99.25 } }));
    assert_values(&trick, &json!({ "damage": 500 }));
}

#[test]
fn a_blow_of_exactly_the_hp_left_is_fatal() {
    for (cheat_death, left) in [(false, 0), (true, 1)] {
        let victim = json!({ "hp": 100, "cheat_death": cheat_death });
        let trick = ask("trick", json!({ "damage": 100, "victim": victim }));
        assert_values(&trick, &json!({ "hp_left": left, "dies": !cheat_death }));
    }
}

#[test]
fn there_is_no_time_to_kill_unless_hp_drains() {
    let ally = json!({ "hp": 250, "kind": "monster", "team": "player" });
    let harmless = json!({ "damage": 0, "timing": "period", "lethal": true,
        "ruleset": "documented", "victim": { "hp": 250 } });
    for (fields, seconds) in [
        (json!({ "trick": "Tentacle", "victim": { "hp": 250 } }), Some(2)),
        (json!({ "trick": "Tentacle", "victim": ally }), None),
        (harmless, None),
    ] {
        assert_values(&ask("trick", fields), &json!({ "seconds_to_kill": seconds }));
    }
}

#[test]
fn team_reaction_and_block_come_before_toughness() {
    // Half of the 100 damage gets through this guard.
    let blocked = |hp: i32| {
        json!({ "damage": 100, "blockable": true, "guard_break": 150,
            "victim": { "toughness": 0, "guard": 100, "hp": hp } })
    };
    let brittle = json!({ "toughness": 0 });
    for (fields, staggered) in [
        (json!({ "damage": 100, "victim": brittle }), true),
        (json!({ "damage": 100, "team": "player", "victim": brittle }), false),
        (json!({ "trick": "Boss trail", "timing": "instant", "victim": brittle }), false),
        (blocked(51), false),
        (blocked(50), true),
    ] {
        assert_values(&ask("trick", fields), &json!({ "staggered": staggered }));
    }
}

#[test]
fn a_zone_still_lists_its_victim_in_the_frame_that_its_lifetime_ends() {
    // Frame 4, at 0.25 s, is the first past the delay. It applies if frame 3 listed the victim.
    for (lifetime, applications) in [(0.1875, json!([0.25])), (0.18, json!([]))] {
        let fields = json!({ "trap": 10008, "frame_rate": 16, "lifetime": lifetime, "stay": 1 });
        assert_values(&ask("trap", fields), &json!({ "applications": applications }));
    }
}

#[test]
fn a_meter_decays_from_the_frame_that_its_delay_ends() {
    // Four doses make 120. The 29 frames from 0.5 s to 3.3 s take 0.7 each, which leaves 99.7.
    let fields = json!({ "trap": 10003, "frame_rate": 10, "stays": [[0, 2.9], [3.1, 3.6]] });
    let expected = json!({ "applications": [0.3, 1.4, 2.5, 3.4], "active_at": [-1] });
    assert_values(&ask("trap", fields), &expected);
}

#[test]
fn a_status_is_gone_once_its_meter_is_exactly_0() {
    // Stun gains 70 a dose and loses 0.5 a frame. The first dose is gone in frame 145, so the
    // second, in frame 146, has a delay of its own. It is down to just 30 when the third comes.
    let stays = json!([[0, 0.3], [8.875, 9.2], [14, 14.3]]);
    let fields = json!({ "trap": 10008, "frame_rate": 16, "lifetime": -1, "stays": stays });
    let expected = json!({ "applications": [0.25, 9.125, 14.25], "active_at": [14.25] });
    assert_values(&ask("trap", fields), &expected);
}
