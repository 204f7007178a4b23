//! The odds of who rolls the highest speed.

use crate::distribution::chance_against;
use crate::rmxp::rules::Fighter;

pub(crate) struct Race {
    /// Each battler's chance of being first. One at 0 HP has none.
    pub first: Vec<f64>,
    /// The chance that the top speed is shared.
    pub tie: f64,
}

impl Race {
    /// A tie goes to the earlier of `fighters`.
    pub fn of(fighters: &[&Fighter]) -> Self {
        let (mut first, mut tie) = (vec![0.0; fighters.len()], 0.0);
        for (index, fighter) in fighters.iter().enumerate().filter(|(_, one)| one.is_standing()) {
            let (agi, rolls) = (fighter.stats.agi.0, fighter.speed_rolls().0);
            for speed in agi..agi + rolls {
                // The chance of coming first with this speed, and of doing so with nobody level.
                let (mut wins, mut outright) = (1.0, 1.0);
                for (place, rival) in fighters.iter().enumerate() {
                    if place != index && rival.is_standing() {
                        wins *= chance_below(rival, speed + i64::from(place > index));
                        outright *= chance_below(rival, speed);
                    }
                }
                first[index] += wins / rolls as f64;
                tie += (wins - outright) / rolls as f64;
            }
        }
        let rivals = first.iter().filter(|&&chance| chance > 0.0).count() - 1;
        for chance in &mut first {
            *chance = chance_against(*chance, rivals as f64);
        }
        Self { first, tie }
    }
}

fn chance_below(fighter: &Fighter, speed: i64) -> f64 {
    let rolls = fighter.speed_rolls().0;
    (speed - fighter.stats.agi.0).clamp(0, rolls) as f64 / rolls as f64
}
