//! The quick sums against slow, plain ones.

use super::ask;
use crate::support::{Value, answer, json, test};
use hitsheet::Distribution;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use std::collections::BTreeMap;

fn for_each<T: std::fmt::Debug>(
    cases: u32,
    strategy: &impl Strategy<Value = T>,
    check: impl Fn(T),
) {
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let checked = runner.run(strategy, |case| {
        check(case);
        Ok(())
    });
    checked.unwrap();
}

/// Attacks, skills and harmful items, with every shape of damage that they can have.
fn harmful() -> impl Strategy<Value = Value> {
    (0..3, 1..40_i32, 0..=100, 1..=100_i32, 1..400, any::<bool>()).prop_map(|(kind, size, variance, hit, hp, guarding)| {
        let target = json!({ "hp": hp, "guarding": guarding });
        match kind {
            0 => ask("attack", json!({ "attacker": { "atk": size, "dex": 9 * hit + 9 }, "defender": target })),
            1 => ask("skill", json!({ "power": size + 1, "variance": variance, "hit": hit, "target": target })),
            _ => ask("item", json!({ "recover_hp": -size, "variance": variance, "hit": hit, "target": target })),
        }
    })
}

#[track_caller]
fn assert_same(got: &Distribution, expected: &BTreeMap<i64, f64>) {
    let got: BTreeMap<_, _> = got.pairs().iter().copied().collect();
    assert!(
        got.keys().all(|outcome| expected.contains_key(outcome)),
        "{got:?} lists the impossible"
    );
    for (outcome, chance) in expected {
        assert!((got.get(outcome).unwrap_or(&0.0) - chance).abs() < 1e-12, "at {outcome}");
    }
}

#[test]
fn hits_to_knock_out_follow_from_the_damage() {
    for_each(60, &harmful(), |scenario| {
        let outcome = answer(&scenario);
        let damage = outcome.distribution("damage").unwrap().pairs();
        let hp = scenario.get("target").unwrap_or(&scenario["defender"])["hp"].as_i64().unwrap();

        let (mut standing, mut counts) = (BTreeMap::from([(hp, 1.0)]), BTreeMap::new());
        for uses in 1..=100 {
            for (hp, chance) in std::mem::take(&mut standing) {
                for &(dealt, odds) in damage {
                    let sum =
                        if dealt < hp { standing.entry(hp - dealt) } else { counts.entry(uses) };
                    *sum.or_insert(0.0) += chance * odds;
                }
            }
        }
        counts.extend((!standing.is_empty()).then(|| (101, standing.values().sum())));
        assert_same(outcome.distribution("hits_to_ko").unwrap(), &counts);

        let harms = damage.iter().filter(|(dealt, _)| *dealt > 0);
        let mut means = vec![0.0];
        for hp in 1..=hp {
            let then: f64 = harms
                .clone()
                .map(|&(dealt, odds)| odds * means[(hp - dealt).max(0) as usize])
                .sum();
            means.push((1.0 + then) / harms.clone().map(|(_, odds)| odds).sum::<f64>());
        }
        let mean = outcome.number("mean_hits_to_ko").unwrap();
        assert!((mean / means[hp as usize] - 1.0).abs() < 1e-10);
    });
}

#[test]
fn damage_is_every_pair_of_rolls_counted() {
    let cases = (-30..30_i64, prop_oneof![0..=100_i64, Just(100)], any::<bool>(), any::<bool>());
    for_each(200, &cases, |(size, variance, guarding, is_item)| {
        let target = json!({ "guarding": guarding, "eva": 42 });
        let scenario = if is_item {
            ask("item", json!({ "recover_hp": -size, "variance": variance, "target": target }))
        } else {
            ask(
                "skill",
                json!({ "power": size, "variance": variance, "eva_f": 100, "target": target }),
            )
        };
        let middle = if guarding && !is_item && size > 0 { size / 2 } else { size };
        let amp =
            if middle == 0 || variance == 0 { 0 } else { (middle.abs() * variance / 100).max(1) };
        let (mut expected, mut hits) = (BTreeMap::new(), 0.0);
        let each = 1.0 / ((amp + 1) * (amp + 1)) as f64;
        for rolled in
            (0..=amp).flat_map(|first| (0..=amp).map(move |second| middle + first + second - amp))
        {
            let dealt =
                if guarding && is_item && rolled > 0 { -(-rolled).div_euclid(2) } else { rolled };
            let lands = if is_item || dealt < 0 { 1.0 } else { 0.5 };
            *expected.entry(dealt).or_insert(0.0) += each * lands;
            *expected.entry(0).or_insert(0.0) += each * (1.0 - lands);
            hits += each * lands;
        }
        let outcome = answer(&scenario);
        assert_same(outcome.distribution("damage").unwrap(), &expected);
        assert!((outcome.number("hit_chance").unwrap() - hits).abs() < 1e-12);
    });
}

#[test]
fn a_battle_against_a_dummy_lasts_as_long_as_hits_to_knock_out_say() {
    for_each(40, &(5..60, 9..500, 1..3000), |(atk, dex, hp)| {
        let (hero, foe) = (json!({ "atk": atk, "dex": dex }), json!({ "max_hp": hp }));
        let hits = answer(&ask("attack", json!({ "attacker": hero, "defender": foe })));
        let battle = answer(&ask("battle", json!({ "hero": hero, "foe": foe, "foe_actions": [] })));
        let [hits, turns] =
            [hits.distribution("hits_to_ko"), battle.distribution("turns")].map(Option::unwrap);
        for count in 1..=100 {
            assert!((hits.at_least(count) - turns.at_least(count)).abs() < 1e-9, "at {count}");
        }
    });
}
