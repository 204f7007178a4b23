//! The exact duel agrees with fights played with dice.

use super::dice::{Dice, ENCHANTMENTS, Played, Table, Unit};
use crate::support::{Value, answer, json, test};

const PAIRINGS: u64 = 250;
const FIGHTS: usize = 3000;

/// The abilities that make an exchange's steps depend on each other.
const ABILITIES: [&str; 10] = [
    "first_strike",
    "life_steal:3",
    "life_steal:1",
    "cause_fear",
    "immolation",
    "poison:2",
    "death_touch:0",
    "dispel_evil",
    "lucky",
    "flying",
];

/// Chaos Spawn, Night Stalker, Basilisk, Gorgons, Berserkers and Hell Hounds open with an attack.
const OPENERS: [usize; 6] = [159, 167, 182, 186, 45, 155];

fn draw_unit(dice: &mut Dice) -> Value {
    // Heroes come first in the roster, and are left out.
    let id = if dice.below(3) == 0 { OPENERS[dice.below(6)] } else { 35 + dice.below(163) };
    let mut some_of = |names: &[&'static str]| -> Vec<&str> {
        names.iter().copied().filter(|_| dice.below(5) == 0).collect()
    };
    let (abilities, enchantments) = (some_of(&ABILITIES), some_of(&ENCHANTMENTS));
    let mut unit =
        json!({ "unit": id, "extra_abilities": abilities, "enchantments": enchantments });
    let Unit { figures, hits, .. } = Unit::read(&unit);
    unit["damage"] = (dice.below((figures * hits) as usize) * dice.below(2)).into();
    unit
}

fn draw_duel(dice: &mut Dice) -> Value {
    let mut one_of = |values: &[Value]| values[dice.below(values.len())].clone();
    json!({
        "calculator": "mom.duel",
        "ruleset": one_of(&[json!("v1.31"), json!("fixed")]),
        "order": one_of(&[json!("alternate"), json!("attacker")]),
        "wall": one_of(&[json!("none"), json!("none"), json!("gate"), json!("broken")]),
        "suppression": one_of(&[json!(0), json!(0), json!(5)]),
        "max_exchanges": one_of(&[json!(2), json!(20)]),
        "attacker": draw_unit(dice),
        "defender": draw_unit(dice),
    })
}

type Measure<'a> = &'a dyn Fn(&Played) -> i32;

#[test]
fn the_duel_agrees_with_dice() {
    for seed in 0..PAIRINGS {
        let scenario = draw_duel(&mut Dice(seed));
        let exact = answer(&scenario);
        let mut table = Table::new(&scenario, !seed);
        let fights = table.fights(FIGHTS);
        let left = |damage: [i32; 2], side: usize| {
            table.unit(side).figures - damage[side] / table.unit(side).hits
        };
        let alive = |fight: &Played| [0, 1].map(|side| left(fight.at_end, side) > 0);
        let measures: [(&str, Measure); 10] = [
            ("attacker_wins", &|fight| (alive(fight) == [true, false]).into()),
            ("defender_wins", &|fight| (alive(fight) == [false, true]).into()),
            ("both_die", &|fight| (alive(fight) == [false, false]).into()),
            ("mean_exchanges", &|fight| fight.exchanges),
            ("mean_attacker_survivors", &|fight| left(fight.at_end, 0)),
            ("mean_defender_survivors", &|fight| left(fight.at_end, 1)),
            ("mean_damage_to_attacker", &|fight| fight.after_first[0] - table.unit(0).damage),
            ("mean_damage_to_defender", &|fight| fight.after_first[1] - table.unit(1).damage),
            ("attacker_dies", &|fight| (left(fight.after_first, 0) == 0).into()),
            ("defender_dies", &|fight| (left(fight.after_first, 1) == 0).into()),
        ];
        for (key, measure) in measures {
            let samples = || fights.iter().map(|fight| f64::from(measure(fight)));
            let mean = samples().sum::<f64>() / FIGHTS as f64;
            let spread = samples().map(|sample| (sample - mean).powi(2)).sum::<f64>().sqrt();
            // Five standard errors, and room for outcomes too rare to have come up.
            let allowed = (5.0 * spread + 20.0) / FIGHTS as f64;
            let value = exact.number(key).unwrap();
            assert!(
                (value - mean).abs() <= allowed,
                "{key} is {value}, dice {mean}, in {scenario}"
            );
        }
    }
}
