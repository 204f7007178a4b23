use crate::calculator::Game;

pub(crate) const GAME: Game = Game { id: "rmxp", title: "RPG Maker XP", calculators: &[] };

#[derive(Clone, Debug)]
pub(crate) struct Tables;

impl Tables {
    pub const BUILT_IN: Self = Self;
}
