//! The balance report: which of a game's fights are trivial, which are hopeless, and why.
//!
//! It holds no game maths. Every figure comes from a sweep or a solve over a calculator, and each
//! finding carries the scenario that gives it again with its working.

mod duels;
mod fight;
mod flags;
mod plan;
mod render;
#[cfg(all(target_arch = "wasm32", feature = "wasm"))]
pub(crate) mod roster;
mod run;
mod skills;
mod suggestions;
mod troops;

use crate::explore::Progress;
use crate::json::Json;
use crate::rmxp::tables::ENEMIES;
use crate::tables::Held;
use crate::{Error, Tables, Warning};
use plan::{Plan, Section};
use run::Run;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Waker};

const ASSUMES: &str = "This report assumes the default battle scripts. It leaves out items, \
    troop and common events, and whatever your own scripts change.";

/// A balance report being worked out one calculation at a time. Drop it to cancel.
///
/// ```
/// use hitsheet::{Json, Tables, rmxp::Balance};
///
/// let plan = Json::parse(r#"{ "troops": ["Ghost*2"], "levels": [1, 5], "sections": ["troops"] }"#)?;
/// let mut balance = Balance::new(&plan, Tables::built_in())?;
/// while balance.advance() {
///     println!("{} of {}", balance.progress().done, balance.progress().total);
/// }
/// assert!(balance.to_text().contains("Ghost*2"));
/// # Ok::<(), hitsheet::Error>(())
/// ```
pub struct Balance<'a> {
    run: Rc<Run<'a>>,
    /// The sections as one piece of straight-line code that pauses after each calculation.
    work: Option<Pin<Box<dyn Future<Output = ()> + 'a>>>,
    total: usize,
    warnings: Vec<Warning>,
}

/// The lists of a report. Each entry is a flat object.
#[derive(Clone, Copy, PartialEq, Eq)]
enum List {
    Fights,
    Beatable,
    Flags,
    Skills,
    Duels,
    Suggestions,
}

impl List {
    const ALL: [Self; 6] =
        [Self::Fights, Self::Beatable, Self::Flags, Self::Skills, Self::Duels, Self::Suggestions];

    fn key(self) -> &'static str {
        ["fights", "beatable", "flags", "skills", "duels", "suggestions"][self as usize]
    }
}

impl<'a> Balance<'a> {
    /// Checks a plan, and calculates nothing yet. `{}` asks for everything about the starting party.
    ///
    /// # Errors
    /// Any fault in the plan, with its key as the path.
    pub fn new(plan: &Json, tables: &'a Tables) -> Result<Self, Error> {
        Self::holding(plan, Held::Borrowed(tables))
    }

    pub(crate) fn holding(plan: &Json, tables: Held<'a>) -> Result<Self, Error> {
        let mut warnings = Vec::new();
        let plan = Plan::read(plan, &tables, &mut warnings)?;
        let sections: Vec<Section> = Section::ALL
            .iter()
            .copied()
            .filter(|section| plan.sections.contains(section))
            .collect();
        let total = sections.iter().map(|&section| size(section, &plan)).sum();
        let run = Rc::new(Run::new(plan, tables));
        let shared = Rc::clone(&run);
        let work = Box::pin(async move {
            for section in sections {
                shared.section.set(section);
                match section {
                    Section::Troops => troops::report(&shared).await,
                    Section::Flags => flags::report(&shared).await,
                    Section::Skills => skills::report(&shared).await,
                    Section::Duels => duels::report(&shared).await,
                    Section::Suggestions => suggestions::report(&shared).await,
                }
            }
        });
        Ok(Self { run, work: Some(work), total, warnings })
    }

    /// Does about one calculation. Returns `false` once the report is whole.
    pub fn advance(&mut self) -> bool {
        let context = &mut Context::from_waker(Waker::noop());
        self.work.take_if(|work| work.as_mut().poll(context).is_ready());
        self.work.is_some()
    }

    /// In units of about one battle.
    pub fn progress(&self) -> Progress {
        Progress { done: self.run.done.get(), total: self.total }
    }

    /// What it is working on, in words.
    pub fn stage(&self) -> &'static str {
        self.run.section.get().label()
    }

    /// The report so far: its plan, a list for each kind of finding, and whether it is `complete`.
    pub fn to_json(&self) -> Json {
        let mut report = self.heading();
        for (list, findings) in List::ALL.into_iter().zip(&*self.run.findings.borrow()) {
            report.add(list.key(), Json::List(findings.clone()));
        }
        report
    }

    /// The report so far, for a terminal.
    pub fn to_text(&self) -> String {
        render::text(self)
    }

    /// The report so far as one table, with a row for each finding. No cell can run as a formula.
    pub fn to_csv(&self) -> String {
        render::csv(&self.to_json())
    }

    /// All but the findings.
    pub(crate) fn heading(&self) -> Json {
        let enemy = |&id: &i32| {
            Json::object([("id", id.into()), ("name", self.run.name(&ENEMIES, id).into())])
        };
        Json::object([
            ("assumes", ASSUMES.into()),
            ("complete", self.work.is_none().into()),
            ("plan", self.run.plan.to_json()),
            ("warnings", Json::list(&self.warnings, Warning::to_json)),
            ("verdicts", fight::describe_verdicts(&self.run.plan)),
            ("troops", troops::describe(&self.run)),
            ("enemies", Json::list(&self.run.plan.enemies, enemy)),
        ])
    }
}

#[cfg(all(target_arch = "wasm32", feature = "wasm"))]
impl Balance<'_> {
    /// Hands over what has been found since the last call, and the section now under way.
    pub(crate) fn take_findings(&self) -> Json {
        let section = self.work.is_some().then(|| self.run.section.get().key());
        let mut found = Json::object([("section", section.into())]);
        for (list, findings) in List::ALL.into_iter().zip(self.run.findings.take()) {
            found.add(list.key(), Json::List(findings));
        }
        found
    }

    pub(crate) fn csv_of(report: &Json) -> String {
        render::csv(report)
    }
}

/// A section's share of the progress.
fn size(section: Section, plan: &Plan) -> usize {
    match section {
        Section::Troops => plan.troops.len() * (plan.levels.len() + 1),
        Section::Flags => plan.enemies.len(),
        Section::Skills => plan.actors.len(),
        Section::Duels => plan.actors.len() * plan.enemies.len(),
        Section::Suggestions => plan.troops.len() * suggestions::SIZE,
    }
}
