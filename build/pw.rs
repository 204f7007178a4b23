//! Pascal's Wager's tables.

use crate::table::{Row, constant, read, variant};

pub fn source() -> String {
    [
        constant("TRICK_ROWS", "TrickRow", &read("pw/tricks"), trick),
        constant("TRAP_ROWS", "TrapRow", &read("pw/traps"), trap),
        constant("STATUS_ROWS", "StatusRow", &read("pw/statuses"), status),
        constant("HERO_ROWS", "HeroRow", &read("pw/heroes"), hero),
    ]
    .concat()
}

fn trick(row: &Row) -> String {
    [
        row.plain("id toughness_damage weakness_damage guard_break"),
        row.plain("blockable lethal kills_player status trap"),
        row.texts("name used_by"),
        row.members("timing", |cell| optional("Timing", cell)),
        row.choice("team", "Team"),
        row.members("damage_type", |cell| optional("DamageType", cell)),
        by_tier(row, "damage"),
        format!("reacts: {}", row.cell("reaction") != "none"),
    ]
    .concat()
}

fn trap(row: &Row) -> String {
    [
        row.plain("id"),
        row.texts("name used_by"),
        row.choice("logic", "Logic"),
        row.choice("team", "Team"),
        row.floats("radius height lifetime delay interval dodge_factor"),
        by_tier(row, "power"),
        format!("statuses: &[{}, {}], ", row.cell("status_1"), row.cell("status_2")),
        format!("powered_by_creator: {}", row.cell("power_source") == "creator"),
    ]
    .concat()
}

fn status(row: &Row) -> String {
    [
        row.plain("id refreshes"),
        row.texts("name"),
        row.choice("effect", "Effect"),
        row.members("resisted_by", |cell| optional("DamageType", cell)),
        row.floats("power_permille flat resistance_permille stat_permille"),
        row.floats("buildup decay_delay decay_per_second duration"),
    ]
    .concat()
}

fn hero(row: &Row) -> String {
    [
        row.plain("id"),
        row.texts("name"),
        row.floats("guard_ratio guard_break_ratio guard_energy_ratio start_energy"),
    ]
    .concat()
}

fn optional(type_name: &str, cell: &str) -> String {
    if cell == "none" { "None".into() } else { format!("Some({})", variant(type_name, cell)) }
}

fn by_tier(row: &Row, name: &str) -> String {
    let cells = [1, 2, 3, 4].map(|tier| row.cell(&format!("{name}_{tier}")));
    format!("{name}: [{}], ", cells.join(", "))
}
