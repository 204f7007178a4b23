//! Random scenarios for any calculator, drawn from what the catalog says of its fields.

use crate::support::{CATALOG, Value, calculators, json, list};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::Union;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

/// Where numbers and lengths fall.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    /// Small enough that most scenarios have an answer, and soon.
    Everyday,
    /// Anywhere in a field's range, and often at its very ends.
    Extreme,
}

/// Runs a seeded property over every calculator for which `cases` gives a strategy.
/// `PROPTEST_CASES` raises the number of cases.
pub fn for_each_calculator<S: Strategy>(
    count: u32,
    cases: impl Fn(&'static Value) -> Option<S>,
    check: impl Fn(S::Value),
) {
    let count = std::env::var("PROPTEST_CASES").map_or(count, |count| count.parse().unwrap());
    let config = Config {
        cases: count,
        failure_persistence: None,
        max_shrink_iters: 300,
        ..Config::default()
    };
    for strategy in calculators().iter().filter_map(cases) {
        let seeded = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
        let run = TestRunner::new_with_rng(config.clone(), seeded).run(&strategy, |case| {
            check(case);
            Ok(())
        });
        run.unwrap_or_else(|failure| panic!("{failure}"));
    }
}

/// The calculator's example with a few, or many, of its fields changed.
pub fn scenarios(calculator: &'static Value, reach: Reach) -> BoxedStrategy<Value> {
    let changed = [0.05, 0.15, 0.5].map(|density| values(calculator, reach, density));
    (Union::new(changed), prop::bool::weighted(0.9))
        .prop_map(|(changes, from_example)| {
            let bare = json!({ "calculator": calculator["id"] });
            merged(if from_example { &calculator["example"] } else { &bare }, &changes)
        })
        .boxed()
}

fn merged(base: &Value, changes: &Value) -> Value {
    let (Value::Object(_), Value::Object(changes)) = (base, changes) else {
        return changes.clone();
    };
    let mut base = base.clone();
    for (key, value) in changes {
        base[key] = merged(&base[key], value);
    }
    base
}

/// Values of one field. Each member of a group is given with the chance `density`.
pub fn values(field: &'static Value, reach: Reach, density: f64) -> BoxedStrategy<Value> {
    let choices = || select(list(&field["choices"]));
    match field["type"].as_str().unwrap_or("group") {
        "flag" => any::<bool>().prop_map(Value::from).boxed(),
        "integer" | "number" => numbers(field, reach).prop_map(Value::from).boxed(),
        "choice" => {
            let most = field["max"].as_u64().unwrap_or(0);
            let most = if reach == Reach::Extreme { most } else { most.min(4) };
            (choices(), prop_oneof![Just(most), 0..=most])
                .prop_map(|(choice, amount)| match choice["key"].as_str() {
                    Some(key) if choice["numbered"] == true => {
                        format!("{key}:{}", amount.min(highest(field, key))).into()
                    }
                    _ => choice["key"].clone(),
                })
                .boxed()
        }
        "grade" => (select(list(&field["grades"])), select(&["key", "number"]))
            .prop_map(|(grade, form)| grade[form].clone())
            .boxed(),
        "row" => rows(field).boxed(),
        "ranks" => prop::collection::vec((rows(field), choices()), 0..4)
            .prop_map(|ranks| {
                ranks.iter().map(|(id, rank)| (id.to_string(), rank["key"].clone())).collect()
            })
            .boxed(),
        "list" => {
            let [min, max] = ["min", "max"].map(|end| field[end].as_u64().unwrap() as usize);
            let entries =
                |lengths| prop::collection::vec(values(&field["item"], reach, density), lengths);
            let few = entries(min..=max.min(min + 3));
            let any = if reach == Reach::Extreme { entries(max..=max) } else { few.clone() };
            prop_oneof![4 => few, 1 => any].prop_map(Value::from).boxed()
        }
        "group" => groups(field, reach, density),
        other => panic!("no strategy for a field of type {other}"),
    }
}

fn groups(group: &'static Value, reach: Reach, density: f64) -> BoxedStrategy<Value> {
    let member = |field: &'static Value| {
        // A group is nothing without its members, and most name their row.
        let chance = match field["type"].as_str() {
            _ if field["required"] == true => 0.98,
            Some("group") => 0.9,
            Some("row") => density.max(0.5),
            _ => density,
        };
        let key = field["key"].as_str().unwrap();
        prop::option::weighted(
            chance,
            values(field, reach, density).prop_map(move |value| (key, value)),
        )
    };
    let members: Vec<_> = list(&group["fields"]).iter().map(member).collect();
    members.prop_map(|members| members.into_iter().flatten().collect()).boxed()
}

fn rows(field: &Value) -> impl Strategy<Value = Value> + use<> {
    let rows = list(&CATALOG["tables"][field["table"].as_str().unwrap()]);
    let none = (field["or_none"] == true).then(|| json!(0));
    select(rows.iter().map(|row| row["id"].clone()).chain(none).collect::<Vec<_>>())
}

/// The highest number that a choice takes.
pub fn highest(field: &Value, choice: &str) -> u64 {
    field["max_of"][choice].as_u64().or(field["max"].as_u64()).unwrap()
}

/// The lowest number that a field takes.
pub fn least(field: &Value) -> f64 {
    let min = field["min"].as_f64().unwrap();
    match field["above_min"] == true {
        false => min,
        true if field["type"] == "integer" => min + 1.0,
        true => (min + 1e-100).max(min.next_up()),
    }
}

pub fn numbers(field: &Value, reach: Reach) -> BoxedStrategy<f64> {
    let [min, max, step] = ["min", "max", "step"].map(|key| field[key].as_f64().unwrap());
    let whole = field["type"] == "integer";
    let least = least(field);
    let near_zero = |steps: i32| {
        let start = 0.0_f64.clamp(min, max);
        (-steps / 4..=steps).prop_map(move |count| {
            (start + f64::from(count) * step)
                .clamp(least.max(min + (least - min).ceil() * step), max)
        })
    };
    let everyday = prop_oneof![near_zero(12), near_zero(200)];
    if reach == Reach::Everyday {
        return everyday.boxed();
    }
    let ends: Vec<f64> = [least, max, max].into_iter().chain(field["special"].as_f64()).collect();
    let anywhere =
        (least..=max).prop_map(move |number| if whole { number.round() } else { number });
    prop_oneof![3 => select(ends), 1 => anywhere, 2 => everyday].boxed()
}

/// Each field that is not a group, with its path. A list of groups also lends its first entry.
pub fn all_fields(group: &'static Value) -> Vec<(String, &'static Value)> {
    let each = list(&group["fields"]).iter().flat_map(|field| {
        let key = field["key"].as_str().unwrap();
        let is_group = field["type"] == "group";
        let (inner, joint) = if is_group { (field, "") } else { (&field["item"], ".0") };
        let below = move |(path, leaf)| (format!("{key}{joint}.{path}"), leaf);
        let itself = (!is_group).then(|| (key.to_owned(), field));
        itself.into_iter().chain(all_fields(inner).into_iter().map(below))
    });
    each.collect()
}

/// Those of [`all_fields`] that hold one value.
pub fn single_fields(group: &'static Value) -> Vec<(String, &'static Value)> {
    let mut fields = all_fields(group);
    fields.retain(|(_, field)| field["type"] != "list" && field["type"] != "ranks");
    fields
}

/// What the scenario gives at this path; null if nothing.
pub fn at<'a>(scenario: &'a Value, path: &str) -> &'a Value {
    scenario.pointer(&format!("/{}", path.replace('.', "/"))).unwrap_or(&Value::Null)
}

/// The path of the field called `key` that stands beside this one.
pub fn sibling(path: &str, key: &str) -> String {
    path.rsplit_once('.').map_or_else(|| key.into(), |(group, _)| format!("{group}.{key}"))
}

/// The scenario with its battles cut short, for a test that runs it once for every field.
pub fn brief(calculator: &Value, scenario: &Value) -> Value {
    let mut brief = scenario.clone();
    for (key, most) in [("runs", 10.0), ("max_turns", 4.0), ("max_exchanges", 4.0)] {
        if list(&calculator["fields"]).iter().any(|field| field["key"] == key) {
            brief[key] = scenario[key].as_f64().unwrap_or(most).min(most).into();
        }
    }
    brief
}

/// The scenario with one field set, as a user would write it.
pub fn with(scenario: &Value, path: &str, value: Value) -> Value {
    let mut changed = scenario.clone();
    let slot = path.split('.').fold(&mut changed, |slot, key| match key.parse::<usize>() {
        Ok(index) => {
            if list(slot).is_empty() {
                *slot = json!([null]);
            }
            &mut slot[index]
        }
        Err(_) => &mut slot[key],
    });
    *slot = value;
    changed
}
