//! Warnings say whom they are about, and a row's own values are never refused.

use crate::support::{CATALOG, Value, answer, error, json, list, test};

fn messages(scenario: &Value, code: &str) -> Vec<String> {
    let warnings = answer(scenario).warnings.into_iter();
    warnings.filter(|warning| warning.code == code).map(|warning| warning.message).collect()
}

#[test]
fn a_wasted_bonus_names_its_side() {
    let scenario = json!({ "calculator": "mom.attack",
        "attacker": { "unit": "Paladins", "extra_abilities": ["might"] },
        "defender": { "unit": "Paladins", "enchantments": ["stone_skin", "iron_skin"] } });
    assert_eq!(
        messages(&scenario, "no_effect"),
        [
            "For the attacker, Might adds nothing: it only helps a hero.",
            "For the defender, Stone Skin adds nothing to Iron Skin."
        ]
    );
}

#[test]
fn a_user_who_could_not_act_is_warned_of_though_the_skill_is_usable() {
    for (state, why) in [("Sleep", "cannot move"), ("Confuse", "can only attack")] {
        let scenario =
            json!({ "calculator": "rmxp.skill", "skill": "Fire", "user": { "states": [state] } });
        let expected =
            format!("The user {why}, so it could not use the skill. This is what it would do.");
        assert_eq!(messages(&scenario, "cannot_use"), [expected]);
        assert_eq!(answer(&scenario).value("usable"), Some(&true.into()));
    }
}

#[test]
fn every_unit_takes_its_own_abilities_back() {
    for row in list(&CATALOG["tables"]["mom.units"]) {
        let mut scenario =
            json!({ "calculator": "mom.resistance", "defender": { "unit": row["id"] } });
        let own = answer(&scenario);
        let inputs = &serde_json::to_value(&own).unwrap()["inputs"];
        scenario["defender"]["abilities"] = inputs["defender.abilities"].clone();
        assert_eq!(answer(&scenario), own);
    }
}

#[test]
fn only_caster_goes_past_20() {
    for (attack, key, ability) in [
        ("melee", "abilities", "poison:21"),
        ("spell", "extra_abilities", "hero_caster:21"),
        ("melee", "abilities", "caster:41"),
    ] {
        let attacker = json!({ key: ["caster:40", ability] });
        let refused =
            error(&json!({ "calculator": "mom.attack", "attack": attack, "attacker": attacker }));
        assert_eq!((refused.code, refused.path), ("out_of_range", format!("attacker.{key}[1]")));
        let limit = if ability.starts_with("caster") { "0 to 40" } else { "0 to 20" };
        assert!(refused.message.contains(limit), "{}", refused.message);
    }
}
