//! How far the player has come, and what makes the game easier.

use crate::outcome::{Work, formula, min};
use crate::scenario::{Field, choices, fields};

choices! {
    pub enum Difficulty {
        Casual = ("casual", "Casual"),
        Normal = ("normal", "Normal"),
        Expert = ("expert", "Expert"),
    }
}

fields! {
    /// Where the player is in the game.
    pub struct Progress {
        journey: i32 = Field::integer("Journey", 1, 99).default(1).readers_own(),
        maze_level: i32 = Field::integer("Maze level", 0, 999).default(0).readers_own()
            .help("0 is outside the maze."),
        arcade: bool = Field::flag("Arcade mode").readers_own(),
        frame_rate: i32 = Field::integer("Frame rate", 10, 240).default(60).readers_own(),
    }
}

fields! {
    /// The settings that lower the damage a player takes.
    pub struct Easing {
        difficulty: Difficulty = Field::choice("Difficulty", Difficulty::CHOICES)
            .default(Difficulty::Normal as i32).readers_own(),
        cloud_demo: bool = Field::flag("Cloud demo").readers_own()
            .help("In the cloud demo, casual halves damage."),
        noob_item: bool = Field::flag("Noob item").readers_own().help("Halves damage."),
    }
}

impl Progress {
    pub(super) fn in_maze(&self) -> bool {
        self.maze_level > 0
    }

    /// Which of a row's four columns applies, from 1.
    pub(super) fn tier(&self, work: &mut Work) -> i32 {
        let Self { journey, maze_level, arcade, .. } = *self;
        if journey != 1 && (self.in_maze() || arcade) {
            work.no_effect("journey", "The journey does not count in the maze or in arcade mode.");
        }
        if self.in_maze() {
            if arcade {
                work.no_effect("arcade", "Arcade mode does not count in the maze.");
            }
            work.step("tier", format_args!("Tier of maze level {maze_level}"))
                .sets("tier")
                .compute(formula!(min((maze_level + 6) / 7, 4)))
        } else if arcade {
            work.step("tier", "Tier in arcade mode").sets("tier").state("Always the first", 1)
        } else {
            work.step("tier", format_args!("Tier of journey {journey}"))
                .sets("tier")
                .compute(formula!(min(journey, 4)))
        }
    }
}

impl Easing {
    /// Lowers damage to the player. It does not round.
    pub(super) fn ease(&self, damage: f64, is_player: bool, work: &mut Work) -> f64 {
        const MONSTER: &str = "Only helps the player";
        let step = work.step("casual", "Casual difficulty");
        let damage = match self.difficulty {
            _ if !is_player => step.skip(MONSTER, damage),
            Difficulty::Casual if self.cloud_demo => step.compute(formula!(damage * 0.5)),
            Difficulty::Casual => step.compute(formula!(damage * 0.65)),
            _ => step.skip("Not on casual", damage),
        };
        let step = work.step("noob_item", "Noob item");
        match self.noob_item {
            _ if !is_player => step.skip(MONSTER, damage),
            true => step.compute(formula!(damage * 0.5)),
            false => step.skip("Not carried", damage),
        }
    }

    pub(super) fn warn_if_unused(&self, is_player: bool, work: &mut Work) {
        let casual = self.difficulty == Difficulty::Casual;
        if casual && !is_player {
            work.no_effect("difficulty", "Casual difficulty only helps the player.");
        }
        if self.noob_item && !is_player {
            work.no_effect("noob_item", "The noob item only helps the player.");
        }
        if self.cloud_demo && !(casual && is_player) {
            work.no_effect("cloud_demo", "The cloud demo only matters to a player on casual.");
        }
    }
}
