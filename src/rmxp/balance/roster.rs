//! What the page's form offers: the actors, and what each may wear.

use super::plan::{SLOTS, name};
use crate::Tables;
use crate::json::Json;
use crate::rmxp::Tactic;
use crate::rmxp::tables::{ACTORS, ARMORS, ENEMIES, TROOPS, WEAPONS, row};
use crate::scenario::Table;

pub(crate) fn describe(tables: &Tables) -> Json {
    let rows = &tables.rmxp;
    let mut actors = Vec::new();
    (ACTORS.rows)(tables, &mut |actor| {
        if !actor.name.is_empty() || actor.id == 1 || rows.starting_party.contains(&actor.id) {
            actors.push(actor.id);
        }
    });
    let actor = |&id: &i32| {
        let actor = &rows.actors[id as usize - 1];
        let class = row(&rows.classes, actor.class);
        let slot = |place: usize| {
            let (table, worn) =
                (if place == 0 { &WEAPONS } else { &ARMORS }, actor.equipment[place]);
            let allowed = class
                .map_or(&[][..], |class| if place == 0 { &class.weapons } else { &class.armors });
            let fits = |&id: &i32| {
                place == 0
                    || row(&rows.armors, id).is_some_and(|armor| armor.slot as usize + 1 == place)
            };
            Json::object([
                ("key", SLOTS[place].into()),
                ("starts_with", (worn != 0).then(|| name(table, tables, worn)).into()),
                (
                    "allowed",
                    Json::List(allowed.iter().copied().filter(fits).map(Json::from).collect()),
                ),
            ])
        };
        Json::object([
            ("id", id.into()),
            ("name", name(&ACTORS, tables, id).into()),
            ("slots", Json::List((0..SLOTS.len()).map(slot).collect())),
        ])
    };
    let named = |table: &Table| {
        Json::list(&table.named_rows(tables), |row| {
            Json::object([("id", row.id.into()), ("name", row.name.to_owned().into())])
        })
    };
    let tactic = |tactic: &Tactic| {
        Json::object([("key", tactic.key().into()), ("label", tactic.label().into())])
    };
    Json::object([
        ("actors", Json::list(&actors, actor)),
        ("weapons", named(&WEAPONS)),
        ("armors", named(&ARMORS)),
        ("enemies", named(&ENEMIES)),
        ("troops", named(&TROOPS)),
        ("tactics", Json::list(Tactic::ALL, tactic)),
    ])
}
