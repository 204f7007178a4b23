//! Dice that fall every way in turn, as the same rule is played again and again.

use crate::rmxp::rules::Dice;
use crate::rmxp::tables::StateRow;

#[derive(Default)]
pub(crate) struct Ways {
    /// The uncertain rolls of the way being played.
    rolls: Vec<bool>,
    next: usize,
    /// The chance of this way so far.
    pub chance: f64,
    started: bool,
    /// If set, rolls for other states that affect nothing else simply fail, so that ten such
    /// states take ten runs and not 1,024 ways.
    focus: Option<i32>,
    /// The states whose rolls were passed over.
    pub passed_over: Vec<i32>,
}

impl Ways {
    /// Exact for HP, SP, the state `id`, and each state that does not end up in `passed_over`.
    pub fn focused_on(id: i32) -> Self {
        Self { focus: Some(id), ..Self::default() }
    }

    /// Moves to the next way, if there is one. Play the rule once after each call.
    pub fn advance(&mut self) -> bool {
        (self.next, self.chance) = (0, 1.0);
        while let Some(last) = self.rolls.pop() {
            if last {
                self.rolls.push(false);
                return true;
            }
        }
        !std::mem::replace(&mut self.started, true)
    }

    /// A fork in the ways whose chance the caller accounts for.
    pub fn either(&mut self) -> bool {
        if self.next == self.rolls.len() {
            self.rolls.push(true);
        }
        self.next += 1;
        self.rolls[self.next - 1]
    }
}

impl Dice for Ways {
    fn roll_for(&mut self, id: i32, state: &StateRow, percent: i32) -> bool {
        if !(1..100).contains(&percent) {
            return percent > 0;
        }
        let affects_nothing = !state.zero_hp
            && state.rates[..2] == [100, 100]
            && state.plus_states.is_empty()
            && state.minus_states.is_empty();
        if affects_nothing && self.focus.is_some_and(|focus| focus != id) {
            if !self.passed_over.contains(&id) {
                self.passed_over.push(id);
            }
            return false;
        }
        let succeeds = self.either();
        self.chance *= f64::from(if succeeds { percent } else { 100 - percent }) / 100.0;
        succeeds
    }
}
