//! A melee fight played with dice, straight from the rules. It shares no code with the calculator.
//!
//! It knows the roster at level 0 without hero skills, and the enchantments in [`ENCHANTMENTS`].

use crate::support::{Value, list};
use std::collections::HashMap;

pub const ENCHANTMENTS: [&str; 4] = ["haste", "invulnerability", "bless", "eldritch_weapon"];

/// `SplitMix64`.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        (((mixed >> 32) * limit as u64) >> 32) as usize
    }

    fn d10(&mut self) -> i32 {
        self.below(10) as i32 + 1
    }

    fn successes(&mut self, dice: i32, tenths: i32) -> i32 {
        (0..dice).map(|_| i32::from(self.d10() <= tenths)).sum()
    }

    /// Failed rolls against a resistance, which is `None` for an immune unit.
    fn failures(&mut self, rolls: i32, resistance: Option<i32>) -> i32 {
        resistance.map_or(0, |resistance| rolls - self.successes(rolls, resistance))
    }
}

pub struct Unit {
    pub figures: i32,
    pub hits: i32,
    pub damage: i32,
    melee: i32,
    ranged: i32,
    to_hit: i32,
    to_block: i32,
    defense: i32,
    resistance: i32,
    ranged_type: String,
    realm: String,
    natural_weapons: bool,
    generic: bool,
    /// Abilities and enchantments, with their numbers.
    traits: HashMap<String, i32>,
}

impl Unit {
    pub fn read(unit: &Value) -> Self {
        let mut lines = include_str!("../../../data/mom/units.csv").lines();
        let columns = lines.next().unwrap().split(',');
        let line = lines.nth(unit["unit"].as_u64().unwrap() as usize).unwrap();
        let row: HashMap<&str, &str> = columns.zip(line.split(',')).collect();
        let added = list(&unit["extra_abilities"]).iter().chain(list(&unit["enchantments"]));
        let mut traits = HashMap::new();
        for word in row["abilities"].split(' ').chain(added.filter_map(Value::as_str)) {
            let (name, number) = word.split_once(':').unwrap_or((word, "0"));
            let held = traits.entry(name.to_owned()).or_insert(0);
            *held = number.parse::<i32>().unwrap().max(*held);
        }
        let base = |column: &str| row[column].parse::<i32>().unwrap();
        let number = |name: &str| traits.get(name).copied().unwrap_or(0);
        let (luck, holy) = (i32::from(traits.contains_key("lucky")), number("holy_bonus"));
        Self {
            figures: base("figures"),
            hits: base("hits"),
            damage: unit["damage"].as_i64().unwrap_or(0) as i32,
            melee: base("melee") + holy * base("melee").signum(),
            ranged: base("ranged"),
            to_hit: base("to_hit") + luck,
            to_block: luck,
            defense: base("defense") + holy,
            resistance: base("resistance") + luck + holy + number("resistance_to_all"),
            ranged_type: row["ranged_type"].into(),
            realm: row["realm"].into(),
            natural_weapons: row["kind"] == "normal" && !traits.contains_key("eldritch_weapon"),
            generic: row["race"] == "generic",
            traits,
        }
    }

    fn has(&self, name: &str) -> bool {
        self.traits.contains_key(name)
    }

    fn gazes(&self) -> bool {
        self.ranged_type.ends_with("gaze")
    }

    fn has_short_attack(&self) -> bool {
        self.gazes() || self.ranged_type == "thrown" || self.ranged_type.ends_with("breath")
    }

    fn reaches(&self, target: &Self) -> bool {
        !target.has("flying") || self.has("flying") || self.has_short_attack()
    }

    fn resists(&self, effect: &str, penalty: i32) -> Option<i32> {
        let unholy = ["chaos", "death"].contains(&&*self.realm);
        let immune = match effect {
            "poison" => self.has("poison_immunity"),
            _ if self.has("magic_immunity") => true,
            "stoning" => self.has("stoning_immunity"),
            "dispel_evil" => !unholy,
            _ => self.has("death_immunity") || self.realm == "death",
        };
        let blessed = effect == "death" && self.has("bless");
        (!immune).then_some(self.resistance - penalty + 3 * i32::from(blessed))
    }
}

/// The numbers of one kind of blow, looked up once so that a fight is only dice.
struct Blow {
    strength: i32,
    /// In tenths, before suppression and limits.
    to_hit: i32,
    shields: i32,
    to_block: i32,
    absorbed: i32,
    doom: bool,
    /// The target's shields against immolation.
    fire_shields: Option<i32>,
    gazes: Vec<Option<i32>>,
    touches: Vec<Option<i32>>,
    life_steal: Option<i32>,
    poison: (i32, Option<i32>),
}

impl Blow {
    fn new(striker: &Unit, target: &Unit, melee: bool, wall: i32, bugs: bool) -> Self {
        let kind = if melee { "melee" } else { &striker.ranged_type };
        let realm = match kind {
            "melee" => &striker.realm,
            "thrown" => "none",
            "stoning_gaze" => "nature",
            "death_gaze" => "death",
            _ => "chaos",
        };
        let guard = |afar: bool, unholy: bool| {
            target.defense
                + 2 * i32::from(afar && target.has("large_shield"))
                + 3 * i32::from(unholy && target.has("bless"))
        };
        let mut shields = guard(!melee, realm == "chaos" || realm == "death");
        if striker.has("armor_piercing") || kind == "lightning_breath" {
            shields /= 2;
        }
        let plain = striker.natural_weapons && !(bugs && striker.generic);
        let immune = target.has("weapon_immunity") || target.has("invulnerability");
        if plain && immune && (melee || (kind == "thrown" && !bugs)) {
            shields = shields.max(10);
        }
        let fireproof = target.has("fire_immunity");
        if !melee && realm != "none" && target.has("magic_immunity")
            || kind == "fire_breath" && fireproof
        {
            shields = 50;
        }
        if striker.has("illusion") && !target.has("illusion_immunity") {
            shields = 0;
        }
        let unseen = target.has("invisibility") && !striker.has("illusion_immunity");
        let eldritch = striker.has("eldritch_weapon") && (melee || kind == "thrown");
        let gaze_penalty = striker.traits.get("gaze_penalty").copied().unwrap_or(0);
        let roll = |ability: &str, effect, extra| {
            striker.traits.get(ability).map(|penalty| target.resists(effect, penalty + extra))
        };
        let touches = [
            ("dispel_evil", "dispel_evil", 4),
            ("stoning_touch", "stoning", 0),
            ("death_touch", "death", 0),
        ];
        Self {
            strength: if melee { striker.melee } else { striker.ranged },
            to_hit: 3 + striker.to_hit
                - i32::from(unseen)
                - i32::from(melee && bugs) * target.to_block,
            shields: shields + wall,
            to_block: 3 + target.to_block - i32::from(eldritch),
            absorbed: 2 * i32::from(target.has("invulnerability")),
            doom: kind == "multi_gaze",
            fire_shields: (striker.has("immolation") && !target.has("magic_immunity"))
                .then(|| if fireproof { 50 } else { guard(true, true) }),
            gazes: ["stoning", "death"]
                .into_iter()
                .filter(|effect| kind == "multi_gaze" || kind == format!("{effect}_gaze"))
                .map(|effect| target.resists(effect, gaze_penalty))
                .collect(),
            touches: touches
                .into_iter()
                .filter_map(|(name, effect, extra)| roll(name, effect, extra))
                .collect(),
            life_steal: roll("life_steal", "death", 0).flatten(),
            poison: (
                striker.traits.get("poison").copied().unwrap_or(0),
                target.resists("poison", 0),
            ),
        }
    }
}

/// A unit with all that a fight asks of it.
struct Side {
    unit: Unit,
    melee: Blow,
    short: Blow,
    /// Its resistance to the other's fear, if it has to roll.
    nerve: Option<i32>,
    hasted: bool,
    strikes_first: bool,
}

pub struct Table {
    sides: [Side; 2],
    scenario: Value,
    bugs: bool,
    damage: [i32; 2],
    pending: [i32; 2],
    pub dice: Dice,
}

/// Each side's damage, up to its hit points.
pub struct Played {
    pub after_first: [i32; 2],
    pub at_end: [i32; 2],
    pub exchanges: i32,
}

impl Table {
    pub fn new(scenario: &Value, seed: u64) -> Self {
        let bugs = scenario["ruleset"] != "fixed";
        let wall =
            [("gate", 3), ("broken", 1)].iter().find(|(place, _)| scenario["wall"] == *place);
        let side = |own: &str, other: &str, wall| {
            let (unit, foe) = (Unit::read(&scenario[own]), Unit::read(&scenario[other]));
            Side {
                melee: Blow::new(&unit, &foe, true, wall, bugs),
                short: Blow::new(&unit, &foe, false, wall, bugs),
                nerve: unit.resists("death", 0).filter(|_| foe.has("cause_fear")),
                hasted: unit.has("haste"),
                strikes_first: unit.has("first_strike") && !foe.has("negate_first_strike"),
                unit,
            }
        };
        let sides = [
            side("attacker", "defender", wall.map_or(0, |wall| wall.1)),
            side("defender", "attacker", 0),
        ];
        Self {
            sides,
            scenario: scenario.clone(),
            bugs,
            damage: [0; 2],
            pending: [0; 2],
            dice: Dice(seed),
        }
    }

    pub fn unit(&self, side: usize) -> &Unit {
        &self.sides[side].unit
    }

    /// Plays this many fights.
    pub fn fights(&mut self, count: usize) -> Vec<Played> {
        let number = |key: &str| self.scenario[key].as_i64().unwrap() as i32;
        let (limit, suppression) = (number("max_exchanges"), number("suppression"));
        let limit = if self.unit(0).reaches(self.unit(1)) { limit } else { 0 };
        let alternates =
            self.scenario["order"] == "alternate" && self.unit(1).reaches(self.unit(0));
        let fight = |_| {
            self.damage = [self.unit(0).damage, self.unit(1).damage];
            let (mut after_first, mut exchanges) = (self.damage, 0);
            while exchanges < limit && self.standing(0) > 0 && self.standing(1) > 0 {
                let starter = usize::from(alternates && exchanges % 2 == 1);
                self.exchange(starter, if exchanges == 0 { suppression / 2 } else { 0 });
                exchanges += 1;
                if exchanges == 1 {
                    after_first = self.damage;
                }
            }
            Played { after_first, at_end: self.damage, exchanges }
        };
        (0..count).map(fight).collect()
    }

    fn standing(&self, side: usize) -> i32 {
        self.unit(side).figures - self.damage[side] / self.unit(side).hits
    }

    fn wound(&self, side: usize) -> i32 {
        self.damage[side] % self.unit(side).hits
    }

    fn able(&self, side: usize) -> i32 {
        self.standing(side) - (self.pending[side] + self.wound(side)) / self.unit(side).hits
    }

    fn fear(&mut self, side: usize) -> i32 {
        let figures = self.standing(side);
        self.dice.failures(figures, self.sides[side].nerve)
    }

    fn exchange(&mut self, a: usize, tired: i32) {
        let d = 1 - a;
        self.pending = [0; 2];
        if self.unit(a).has_short_attack() {
            self.blow(a, false, self.standing(a), 0);
            if self.sides[a].hasted && !self.unit(a).gazes() {
                self.blow(a, false, self.standing(a), 0);
            }
        }
        let gaze = if self.unit(d).gazes() { self.blow(d, false, self.able(d), tired) } else { 0 };
        let lost_first = self.sides[a].strikes_first.then(|| self.strike(a, gaze, !self.bugs));
        let answering = self.able(d) - self.fear(d);
        for _ in 0..=i32::from(self.sides[d].hasted) {
            self.blow(d, true, answering, tired);
        }
        let lost = lost_first.unwrap_or_else(|| self.strike(a, gaze, true));
        if self.sides[a].hasted {
            self.blow(a, true, self.standing(a) - lost, 0);
        }
        for side in 0..2 {
            let hit_points = self.unit(side).figures * self.unit(side).hits;
            self.damage[side] = (self.damage[side] + self.pending[side]).min(hit_points);
        }
    }

    /// Returns the figures that did not strike.
    fn strike(&mut self, a: usize, gaze: i32, counts_wound: bool) -> i32 {
        let wound = if counts_wound { self.wound(a) } else { 0 };
        let lost =
            self.fear(if self.bugs { 1 - a } else { a }) + (gaze + wound) / self.unit(a).hits;
        self.blow(a, true, self.standing(a) - lost, 0);
        lost
    }

    fn blow(&mut self, side: usize, melee: bool, figures: i32, tired: i32) -> i32 {
        let (standing, wound) = (self.standing(1 - side), self.wound(1 - side));
        let (target, dice) = (&self.sides[1 - side].unit, &mut self.dice);
        let blow = if melee { &self.sides[side].melee } else { &self.sides[side].short };
        if figures <= 0 || blow.strength <= 0 {
            return 0;
        }
        let mut dealt = 0;
        for figure in 0..standing {
            if let Some(shields) = blow.fire_shields {
                let burn = dice.successes(4, 3) - dice.successes(shields, 3 + target.to_block);
                let room = target.hits - if figure == 0 { wound } else { 0 };
                dealt += (burn - blow.absorbed).clamp(0, room);
            }
            dealt +=
                blow.gazes.iter().map(|&gaze| dice.failures(1, gaze) * target.hits).sum::<i32>();
        }
        for _ in 0..figures {
            dealt += blow
                .touches
                .iter()
                .map(|&touch| dice.failures(1, touch) * target.hits)
                .sum::<i32>();
            dealt += dice.failures(blow.poison.0, blow.poison.1);
            let stolen = blow.life_steal.map_or(0, |resistance| (dice.d10() - resistance).max(0));
            self.damage[side] = (self.damage[side] - stolen).max(0);
            dealt += stolen;
            if blow.doom {
                dealt += blow.strength;
                continue;
            }
            let mut left = dice.successes(blow.strength, (blow.to_hit - tired).max(1));
            while left > 0 {
                left -= dice.successes(blow.shields, blow.to_block) + blow.absorbed;
                dealt += left.clamp(0, target.hits);
                left -= target.hits;
            }
        }
        self.pending[1 - side] += dealt;
        dealt
    }
}
