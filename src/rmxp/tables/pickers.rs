//! The tables as fields see them: ids and names.

use super::{ABSENT, Slot, row};
use crate::Tables;
use crate::scenario::{Row, Table};

/// A table whose rows show `$detail` beside their names.
macro_rules! picker {
    ($rows:ident, $noun:literal) => {
        picker!($rows, $noun, |_, _| "")
    };
    ($rows:ident, $noun:literal, |$row:pat_param, $tables:pat_param| $detail:expr) => {
        Table {
            key: concat!("rmxp.", stringify!($rows)),
            noun: $noun,
            rows: |tables, visit| {
                for (id, found) in (1..).zip(&*tables.rmxp.$rows) {
                    let ($row, $tables) = (found, &tables.rmxp);
                    if exists(&found.name) {
                        visit(Row { id, name: &found.name, detail: $detail });
                    }
                }
            },
        }
    };
}

pub(crate) const ACTORS: Table = picker!(actors, "actor", |actor, tables| {
    row(&tables.classes, actor.class).map_or("", |class| &class.name)
});
pub(crate) const ENEMIES: Table = picker!(enemies, "enemy");
pub(crate) const TROOPS: Table = picker!(troops, "troop");
pub(crate) const SKILLS: Table = picker!(skills, "skill", |skill, _| skill.scope.label());
pub(crate) const ITEMS: Table = picker!(items, "item");
pub(crate) const WEAPONS: Table = picker!(weapons, "weapon");
pub(crate) const ARMORS: Table = picker!(armors, "armor", |armor, _| armor.slot.label());
pub(crate) const STATES: Table = picker!(states, "state");
pub(crate) const ELEMENTS: Table = picker!(elements, "element");

pub(crate) const SHIELDS: Table = worn::<{ Slot::Shield as u8 }>("rmxp.shields", "shield");
pub(crate) const HELMETS: Table = worn::<{ Slot::Helmet as u8 }>("rmxp.helmets", "helmet");
pub(crate) const BODY_ARMORS: Table = worn::<{ Slot::Body as u8 }>("rmxp.bodies", "body armor");
pub(crate) const ACCESSORIES: Table =
    worn::<{ Slot::Accessory as u8 }>("rmxp.accessories", "accessory");

const fn worn<const SLOT: u8>(key: &'static str, noun: &'static str) -> Table {
    Table { key, noun, rows: |tables, visit| armors_for(SLOT, tables, visit) }
}

/// Armors for other slots are blank: never offered, but an edit may move one here.
#[inline(never)]
fn armors_for<'a>(slot: u8, tables: &'a Tables, visit: &mut dyn FnMut(Row<'a>)) {
    for (id, armor) in (1..).zip(&*tables.rmxp.armors) {
        let name = if armor.slot as u8 == slot { &armor.name } else { "" };
        if exists(&armor.name) {
            visit(Row { id, name, detail: "" });
        }
    }
}

/// Only a project has gaps, and only a full build reads projects.
fn exists(name: &str) -> bool {
    !cfg!(feature = "full") || name != ABSENT
}
