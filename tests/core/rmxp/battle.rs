//! The exact battle, and its agreement with the sampled one.

use super::ask;
use crate::support::{Value, answer, error, json, list, test, warning_codes};
use hitsheet::Outcome;

/// The fight of an `rmxp.battle` scenario, as an `rmxp.party_battle`.
fn as_party_battle(battle: &Value) -> Value {
    let or_raw = |key: &str| battle.get(key).cloned().unwrap_or(json!({}));
    let mut sampled =
        json!({ "party": [or_raw("hero")], "enemies": [or_raw("foe")], "tactic": "attack" });
    for (key, value) in battle.as_object().unwrap() {
        match key.as_str() {
            "skill" => sampled["party"][0]["skill"] = value.clone(),
            "foe_actions" => sampled["enemies"][0]["actions"] = value.clone(),
            "foe_policy" | "max_turns" | "edits" => sampled[key] = value.clone(),
            _ => {}
        }
    }
    ask("party_battle", sampled)
}

fn interval(outcome: &Outcome, key: &str) -> [f64; 2] {
    outcome.intervals.iter().find(|(name, _)| *name == key).unwrap().1
}

#[test]
fn one_battler_a_side_agrees_with_the_exact_battle() {
    let (mut compared, mut outside) = (0, 0);
    let battles = crate::vectors::scenarios().filter(|one| one["calculator"] == "rmxp.battle");
    for (seed, battle) in battles.enumerate() {
        let mut sampled = as_party_battle(&battle);
        sampled["seed"] = json!(seed);
        let (exact, sampled) = (answer(&battle), answer(&sampled));
        let same =
            ["win_chance", "lose_chance", "foe_escape_chance", "unfinished_chance", "mean_turns"];
        for (key, estimate) in
            same.map(|key| (key, key)).into_iter().chain([("mean_hero_hp", "mean_party_hp")])
        {
            let (truth, [low, high]) = (exact.number(key).unwrap(), interval(&sampled, estimate));
            let beyond = (low - truth).max(truth - high) - 1e-9;
            assert!(
                beyond < (high - low) / 2.0 + 1e-9,
                "{key} is {truth}, not {low} to {high}: {battle}"
            );
            compared += 1;
            outside += i32::from(beyond > 0.0);
        }
    }
    assert!(compared > 400 && outside * 20 <= compared, "{outside} of {compared} fell outside");
}

#[test]
fn a_refusal_offers_the_same_fight_as_an_estimate() {
    let absorbs = json!({ "hero": { "actor": 1, "element_ranks": { "water": "f" } }, "foe": { "enemy": "Sahagin" } });
    let shrinks = json!({
        "edits": { "states": [{ "id": 9, "max_hp_rate": 50 }] },
        "skill": "Weaken", "max_turns": 9, "foe_actions": [{ "action": "guard" }, {}],
    });
    let revives = json!({ "foe": { "minus_states": ["Knockout"] }, "foe_policy": "attack" });
    let wild = json!({ "hero": { "atk": 9999, "str": 999 } });
    for (fields, code) in [
        (absorbs, "unsupported"),
        (shrinks, "unsupported"),
        (revives, "unsupported"),
        (wild, "too_large"),
    ] {
        let battle = ask("battle", fields);
        let refusal = error(&battle);
        assert_eq!(refusal.code, code, "{battle}");
        let offered = &serde_json::to_value(refusal.to_json()).unwrap()["error"]["instead"];
        assert_eq!(answer(offered).values, answer(&as_party_battle(&battle)).values);
    }
}

#[test]
fn a_mistake_offers_no_estimate() {
    for (fields, path) in [
        (json!({ "hero": { "enemy": 1 } }), "hero.enemy"),
        (json!({ "foe": { "actor": 1 } }), "foe.actor"),
        (json!({ "hero": { "max_hp": 10_000 } }), "hero.max_hp"),
        (json!({ "hero": { "hp": 0 } }), "hero.hp"),
        (json!({ "foe": { "guarding": true } }), "foe.guarding"),
        (json!({ "skill": "Heal" }), "skill"),
        (json!({ "foe_actions": [{}, { "action": "skill" }] }), "foe_actions[1].skill"),
    ] {
        let error = error(&ask("battle", fields));
        assert_eq!((&*error.path, error.instead), (path, None));
    }
}

#[test]
fn only_what_cannot_happen_has_no_chance() {
    let harmless = answer(&ask("battle", json!({ "foe": { "atk": 0 } })));
    assert_eq!(harmless.number("lose_chance"), Some(0.0));
    assert_eq!(harmless.distribution("hero_hp").unwrap().pairs(), [(500, 1.0)]);
    // The hero can miss a hundred times running.
    assert!(harmless.number("win_chance") < Some(1.0));
    let sure = json!({ "hero": { "agi": 999, "dex": 999, "atk": 999 } });
    assert_eq!(answer(&ask("battle", sure)).number("win_chance"), Some(1.0));
}

#[test]
fn an_action_that_needs_a_switch_is_named() {
    let outcome = answer(&ask("battle", json!({ "foe_actions": [{}, { "switch": 7 }] })));
    assert_eq!(warning_codes(&outcome), ["not_modelled"]);
}

#[test]
fn tracking_the_foes_hp_gives_the_same_odds_as_counting_its_wounds() {
    let actions = json!([{}, { "action": "guard" }, { "action": "skill", "skill": "Venom" }]);
    let counted = json!({ "hero": { "actor": 1, "level": 3 }, "foe": { "enemy": 6 }, "foe_actions": actions });
    let mut tracked = counted.clone();
    // Never taken, but its condition makes the solver follow the foe's HP.
    let never = json!({ "hp_percent": 50, "level": 99 });
    tracked["foe_actions"] = json!([list(&actions), &[never]].concat());
    let [counted, tracked] = [counted, tracked].map(|fields| answer(&ask("battle", fields)));
    for key in ["win_chance", "lose_chance", "mean_turns", "mean_hero_hp_on_win"] {
        let [a, b] = [&counted, &tracked].map(|outcome| outcome.number(key).unwrap());
        assert!((a - b).abs() < 1e-8 * a.max(1.0), "{key}: {a} and {b}");
    }
}
