use crate::calculator::Game;

pub(crate) const GAME: Game = Game { id: "mom", title: "Master of Magic", calculators: &[] };

#[derive(Clone, Debug)]
pub(crate) struct Tables;

impl Tables {
    pub const BUILT_IN: Self = Self;
}
