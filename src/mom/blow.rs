//! The damage of one blow or spell, as an exact distribution.

use super::assault::Assault;
use super::bugs::Rules;
use super::fighter::{Fighter, Stat};
use super::roll::Roll;
use super::shields::{add_step, chance_step};
use super::{Ability, Bug, Effect, Element, Enchantment, RangedType, Spell, SpellRealm};
use crate::distribution::dense;
use crate::outcome::{Work, formula};
use crate::text::Num;
use std::borrow::Cow;

pub(super) const IMMOLATION: Spell = Spell {
    strength: 4,
    realm: SpellRealm::Chaos,
    element: Element::Fire,
    area: true,
    armor_piercing: false,
    illusion: false,
    doom: false,
};

/// The dice of an attack and of the blocks against it.
pub(super) struct Dice {
    pub strength: i32,
    pub hit_chance: f64,
    pub shields: i32,
    pub block_chance: f64,
    /// What every block roll stops besides.
    absorbed: usize,
}

/// What lowers to-hit besides the two units.
#[derive(Clone, Copy, Default)]
pub(super) struct Handicap {
    pub distance: i32,
    pub suppression: i32,
}

impl Assault<'_> {
    /// With `headings`, the steps stand under sections of their own.
    pub fn dice(
        &self,
        target: &Fighter,
        handicap: Handicap,
        headings: bool,
        rules: &Rules,
        work: &mut Work,
    ) -> Dice {
        if headings {
            work.section("To hit");
        }
        let to_hit = self.striker.map_or(0, |it| self.aim(it, target, handicap, rules, work));
        let hit_chance = chance_step(("hit_chance", "Chance to hit"), to_hit, 0.1, work);
        if headings {
            work.section("Shields");
        }
        Dice {
            strength: self.strength,
            hit_chance,
            shields: self.shields(target, rules, work),
            block_chance: self.block_chance(target, work),
            absorbed: if target.under(Enchantment::Invulnerability) { 2 } else { 0 },
        }
    }

    /// The to-hit bonus, with a step for each thing that changes it.
    fn aim(
        &self,
        striker: &Fighter,
        target: &Fighter,
        Handicap { distance, suppression }: Handicap,
        rules: &Rules,
        work: &mut Work,
    ) -> i32 {
        let mut total = striker.stat(Stat::ToHit);
        let weapon =
            striker.stat(if self.is_melee() { Stat::MeleeToHit } else { Stat::RangedToHit });
        if weapon != 0 {
            total = if self.ranged == RangedType::Thrown && rules.suffers(Bug::ThrownLosesToHit) {
                work.step("thrown_to_hit", "Weapon's to hit").state("Lost when thrown", total)
            } else {
                add_step(("weapon_to_hit", "Weapon's to hit"), None, total, weapon, work)
            };
        }
        let to_block = target.stat(Stat::ToBlock);
        if self.is_melee() && to_block != 0 && rules.suffers(Bug::ToBlockLowersToHit) {
            let step = work.step("target_to_block", "Target's to block");
            total = step.compute(formula!(total - to_block));
        }
        if self.ranged.is_shot() {
            let step = work.step("distance", "Distance");
            total = if self.ranged.is_magic_shot() {
                step.skip("Magic loses nothing", total)
            } else if striker.has(Ability::LongRange) && distance >= 6 {
                step.state("Long Range loses only 1", total - 1)
            } else {
                step.compute(formula!(total - distance / 3))
            };
        }
        if target.is_hidden_from(striker) {
            total = add_step(("invisibility", "Invisible target"), None, total, -1, work);
        }
        if suppression > 0 {
            let step = work.step("suppression", "Earlier attacks, in the first exchange");
            total = step.compute(formula!(total - suppression / 2));
        }
        total
    }
}

impl Dice {
    pub fn state_strength(&self, work: &mut Work) -> i32 {
        let step = work.step("strength", "Attack strength").sets("strength");
        step.state("With all bonuses", self.strength)
    }

    /// What one figure's attack deals, up to `cap`. The first block roll lets through at most
    /// `room`; what is over meets a new block roll, and so on for each `hits` dealt.
    fn damage(&self, mut room: usize, hits: usize, cap: usize) -> Vec<f64> {
        let mut blocked = dense::binomial(self.shields as usize, self.block_chance);
        // Reversed, so that adding it subtracts the blocks. The sum is then too high by `most`.
        blocked.reverse();
        let most = blocked.len() - 1 + self.absorbed;
        let mut left = dense::binomial(self.strength as usize, self.hit_chance);
        let mut damage = vec![0.0; cap.min(self.strength as usize) + 1];
        let mut scratch = vec![0.0; left.len() + blocked.len() - 1];
        let mut dealt = 0;
        while !left.is_empty() && dealt < cap {
            let through = &mut scratch[..left.len() + blocked.len() - 1];
            through.fill(0.0);
            dense::add_sum(through, &left, &blocked);
            let mut index = 0;
            while index < through.len() && index <= most + room {
                damage[cap.min(dealt + index.saturating_sub(most))] += through[index];
                index += 1;
            }
            left.clear();
            if index < through.len() {
                left.push(0.0);
                left.extend_from_slice(&through[index..]);
            }
            (dealt, room) = (dealt + room, hits);
        }
        if !left.is_empty() {
            damage[cap] += dense::total(&left);
        }
        dense::trim(damage)
    }
}

impl Spell {
    /// What the spell deals to a target that has already taken `damage`, up to `cap`.
    pub(super) fn damage(
        &self,
        dice: &Dice,
        target: &Fighter,
        damage: i32,
        cap: usize,
    ) -> Vec<f64> {
        if target.shrugs_off(self.realm.realm()).is_some() {
            return dense::nothing();
        }
        let hits = target.hits() as usize;
        let room = hits - damage as usize % hits;
        let deal = |room, cap: usize| {
            if self.doom {
                dense::certain(cap.min(self.strength as usize))
            } else {
                dice.damage(room, hits, cap)
            }
        };
        if self.area {
            dense::repeat(deal(room, room), &deal(hits, hits), target.standing(damage) - 1, cap)
        } else {
            deal(room, cap)
        }
    }
}

/// Most parts of most blows deal nothing, which then costs no allocation.
type Odds = Cow<'static, [f64]>;

/// A unit's blow against one target, for any number of figures.
pub(super) struct Blow<'a> {
    target: &'a Fighter,
    /// What each striking figure deals, apart from life steal.
    pub each: Odds,
    /// What each striking figure's life steal deals.
    pub drain: Odds,
    /// What a gaze deals for each of the target's figures.
    gaze: Odds,
    immolation: Option<Dice>,
}

/// The touches that kill a figure outright.
const TOUCHES: [(Ability, Effect); 3] = [
    (Ability::DispelEvil, Effect::DispelEvil),
    (Ability::StoningTouch, Effect::Stoning),
    (Ability::DeathTouch, Effect::Death),
];

impl<'a> Blow<'a> {
    /// Its distributions are capped at the target's full hit points.
    pub fn new(
        striker: &Fighter,
        ranged: RangedType,
        dice: &Dice,
        target: &'a Fighter,
        rules: &Rules,
        work: &mut Work,
    ) -> Self {
        let [each, drain, gaze] = [const { Cow::Borrowed(dense::NOTHING) }; 3];
        let mut blow = Self { target, each, drain, gaze, immolation: None };
        if dice.state_strength(work) > 0 {
            blow.add_attack(ranged, dice, work);
            blow.add_touches(striker, work);
            blow.add_gazes(striker, ranged, work);
            blow.add_immolation(striker, ranged, rules, work);
        }
        blow
    }

    fn cap(&self) -> usize {
        self.target.hit_points() as usize
    }

    fn add_attack(&mut self, ranged: RangedType, dice: &Dice, work: &mut Work) {
        let (step, hits) =
            (work.step("attack", "Average damage of one figure"), self.target.hits());
        if ranged == RangedType::MultiGaze {
            let strength = step.state("Doom: it deals its strength, with no rolls", dice.strength);
            self.each = dense::certain(self.cap().min(strength as usize)).into();
            return;
        }
        self.each = dice.damage(hits as usize, hits as usize, self.cap()).into();
        let absorbed = if dice.absorbed > 0 { " and 2 for Invulnerability" } else { "" };
        let reason = format_args!(
            "Hits less blocks{absorbed}, with a new block roll after each {hits} dealt"
        );
        step.state(reason, dense::mean(&self.each));
    }

    /// The target's roll against one of the striker's abilities, as a step.
    fn roll(&self, effect: Effect, penalty: i32, threat: &str, work: &mut Work) -> Roll {
        let roll = Roll::in_combat(effect, -penalty, self.target);
        roll.finish(work.step(effect.key(), format_args!("Chance to fail against {threat}")));
        roll
    }

    /// Adds a roll that kills one figure when it fails.
    fn or_die(&self, odds: &[f64], roll: Roll) -> Odds {
        let hits = self.target.hits() as usize;
        let mut death = dense::certain(hits);
        (death[0], death[hits]) = (1.0 - roll.fail_chance(), roll.fail_chance());
        dense::sum(odds, &dense::trim(death), self.cap()).into()
    }

    fn add_touches(&mut self, striker: &Fighter, work: &mut Work) {
        for &(touch, effect) in &TOUCHES {
            if striker.has(touch) {
                let roll = self.roll(effect, striker.number(touch), touch.label(), work);
                self.each = self.or_die(&self.each, roll);
            }
        }
        if striker.has(Ability::LifeSteal) {
            let penalty = striker.number(Ability::LifeSteal);
            self.drain = self.roll(Effect::LifeSteal, penalty, "Life Steal", work).drain().into();
        }
        let doses = striker.number(Ability::Poison);
        if doses > 0 {
            let (roll, count) = (self.roll(Effect::Poison, 0, "Poison", work), f64::from(doses));
            let chance = roll.fail_chance();
            work.step("doses", "Average poison of one figure").compute(formula!(count * chance));
            self.each =
                dense::sum(&self.each, &dense::binomial(doses as usize, chance), self.cap()).into();
        }
    }

    fn add_gazes(&mut self, striker: &Fighter, ranged: RangedType, work: &mut Work) {
        for (gaze, effect, threat) in [
            (RangedType::StoningGaze, Effect::Stoning, "the stoning gaze"),
            (RangedType::DeathGaze, Effect::Death, "the death gaze"),
        ] {
            if ranged == gaze || ranged == RangedType::MultiGaze {
                let roll = self.roll(effect, striker.number(Ability::GazePenalty), threat, work);
                self.gaze = self.or_die(&self.gaze, roll);
            }
        }
    }

    fn add_immolation(
        &mut self,
        striker: &Fighter,
        ranged: RangedType,
        rules: &Rules,
        work: &mut Work,
    ) {
        if !striker.has(Ability::Immolation)
            || (ranged.is_shot() && !rules.suffers(Bug::ImmolationAtRange))
        {
            return;
        }
        let (target, quiet) = (self.target, &mut Work::quiet());
        let dice = Assault::of(&IMMOLATION).dice(target, Handicap::default(), false, rules, quiet);
        let burn = IMMOLATION.damage(&dice, target, target.damage, self.cap());
        let shields = Num(dice.shields);
        let reason =
            format_args!("A fire spell of strength 4 on every figure, against defense {shields}");
        work.step("immolation", "Average damage of Immolation").state(reason, dense::mean(&burn));
        // Whether it can deal damage at all does not depend on the target's wounds.
        self.immolation = (burn.len() > 1).then_some(dice);
    }

    pub fn gazes(&self) -> bool {
        self.gaze.len() > 1
    }

    pub fn immolates(&self) -> bool {
        self.immolation.is_some()
    }

    /// Adds what comes once in a blow, against a target that has already taken `damage`.
    pub fn add_once(&self, odds: Vec<f64>, damage: i32) -> Vec<f64> {
        let cap = self.cap();
        let odds = dense::repeat(odds, &self.gaze, self.target.standing(damage), cap);
        match &self.immolation {
            Some(dice) => {
                dense::sum(&odds, &IMMOLATION.damage(dice, self.target, damage, cap), cap)
            }
            None => odds,
        }
    }
}
