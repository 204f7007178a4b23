//! Every field of every calculator, to its extremes: a sound result or a clear error.

use crate::generate::{
    Reach, all_fields, at, brief, for_each_calculator, highest, least, scenarios, sibling, with,
};
use crate::support::{CATALOG, Value, assert_sound, calculators, json, list, scenario, test};
use hitsheet::Error;
use proptest::prelude::*;
use std::cell::RefCell;
use std::collections::BTreeSet;

fn check(json: &Value) -> Result<(), Error> {
    let outcome = hitsheet::calculate(&scenario(json)).inspect_err(|error| {
        assert!(error.message.ends_with(['.', '?']), "{error}");
        assert!(
            !error.path.is_empty() || ["too_large", "unsupported"].contains(&error.code),
            "{error} names no field"
        );
    })?;
    assert_sound(&outcome, json);
    let text = hitsheet::render::text(&outcome);
    let mut words = text.split(|character: char| !character.is_alphanumeric());
    assert!(!words.any(|word| ["NaN", "inf", "Infinity"].contains(&word)), "{text}");
    Ok(())
}

#[test]
fn random_scenarios_reach_every_field_and_are_sound() {
    let name = |calculator: &Value, path| format!("{} {path}", calculator["id"]);
    let every = calculators().iter().flat_map(|calculator| {
        all_fields(calculator).into_iter().map(move |(path, _)| name(calculator, path))
    });
    let unreached = RefCell::new(every.collect::<BTreeSet<_>>());
    let cases = |calculator| {
        let [extreme, everyday] =
            [Reach::Extreme, Reach::Everyday].map(|reach| scenarios(calculator, reach));
        Some((Just(calculator["id"].as_str().unwrap()), prop_oneof![extreme, everyday]))
    };
    for_each_calculator(120, cases, |(id, json)| {
        let calculator = crate::support::calculator(id);
        for (path, _) in all_fields(calculator) {
            if !at(&json, &path).is_null() {
                unreached.borrow_mut().remove(&name(calculator, path));
            }
        }
        check(&json).ok();
    });
    assert_eq!(unreached.take(), BTreeSet::new(), "these were never given");
}

/// Both ends of a range, a table or a list's length, and every choice.
fn ends(field: &Value) -> Vec<Value> {
    let keys = |key: &str| list(&field[key]).iter().map(|choice| choice["key"].clone());
    let rows = || list(&CATALOG["tables"][field["table"].as_str().unwrap()]);
    match field["type"].as_str().unwrap() {
        "flag" => vec![false.into(), true.into()],
        "integer" | "number" => {
            let ends = [least(field).into(), field["max"].clone(), field["special"].clone()];
            ends.into_iter().filter(Value::is_number).collect()
        }
        "choice" => (list(&field["choices"]).iter())
            .flat_map(|choice| match choice["key"].as_str().unwrap() {
                key if choice["numbered"] == true => {
                    vec![format!("{key}:0").into(), format!("{key}:{}", highest(field, key)).into()]
                }
                key => vec![key.into()],
            })
            .collect(),
        "grade" => keys("grades").collect(),
        "row" => {
            let ends = [&rows()[0], &rows()[rows().len() - 1]].map(|row| row["id"].clone());
            ends.into_iter().chain((field["or_none"] == true).then(|| json!(0))).collect()
        }
        "ranks" => keys("choices")
            .map(|rank| rows().iter().map(|row| (row["id"].to_string(), rank.clone())).collect())
            .chain([json!({})])
            .collect(),
        "list" => {
            let [min, max] = ["min", "max"].map(|end| field[end].as_u64().unwrap() as usize);
            let items = ends(&field["item"]);
            let run = |from, length| items.iter().cycle().skip(from).take(length).cloned();
            let short = (0..items.len()).map(|from| run(from, min.max(1)).collect());
            short.chain([run(0, min).collect(), run(0, max).collect()]).collect()
        }
        "group" => {
            let needed = list(&field["fields"]).iter().filter(|member| member["required"] == true);
            vec![needed.map(|it| (it["key"].as_str().unwrap(), ends(it).remove(0))).collect()]
        }
        other => panic!("no ends for a field of type {other}"),
    }
}

/// The example, changed so that the rule will read the field at `path`.
fn setting_for(calculator: &'static Value, path: &str) -> Value {
    let fields = all_fields(calculator);
    let mut json = brief(calculator, &calculator["example"]);
    // From the outermost group inwards.
    let stops = path.match_indices('.').map(|(stop, _)| stop).chain([path.len()]);
    let mut field = calculator;
    for here in stops.map(|stop| &path[..stop]) {
        let (group, key) = here.rsplit_once('.').unwrap_or(("", here));
        let member = list(&field["fields"]).iter().find(|member| member["key"] == key);
        field = member.unwrap_or(&field["item"]);
        if here != path && field["type"] == "group" && at(&json, here).is_null() {
            json = with(&json, here, ends(field).remove(0));
        }
        let holder = if group.is_empty() { String::new() } else { format!("/{group}") };
        let holder = json.pointer_mut(&holder.replace('.', "/")).and_then(Value::as_object_mut);
        if let (Some(holder), Some(rival)) = (holder, field["rival"].as_str()) {
            holder.remove(rival);
        }
        let when = &field["when"];
        if let (Some(key), Some(value)) = (when["field"].as_str(), list(&when["values"]).first()) {
            let beside = sibling(here, key);
            let is_beside = fields.iter().any(|(path, _)| *path == beside);
            json = with(&json, if is_beside { &beside } else { key }, value.clone());
        }
    }
    json
}

#[test]
fn each_field_is_sound_at_each_of_its_ends() {
    for calculator in calculators() {
        let (mut tried, mut answered) = (0, 0);
        for (path, field) in all_fields(calculator) {
            let setting = setting_for(calculator, &path);
            for end in ends(field) {
                let result = check(&with(&setting, &path, end));
                (tried, answered) = (tried + 1, answered + i32::from(result.is_ok()));
                // The rule may refuse it, but it must get as far as the rule.
                let misread = |error: &Error| ["unknown_field", "wrong_type"].contains(&error.code);
                assert_eq!(result.err().filter(misread), None, "{path} in {setting}");
            }
        }
        assert!(answered * 2 > tried, "{} answered {answered} of {tried}", calculator["id"]);
    }
}
