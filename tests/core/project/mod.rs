//! RPG Maker XP projects: importing them, saving them and sharing their rows.

mod balance;
mod fixture;
mod import;
mod refusals;
mod saved;

use crate::support::{Value, assert_sound, scenario};
use fixture::{Files, Game};
use hitsheet::rmxp::{Project, ProjectFiles};
use hitsheet::{Error, Outcome};

fn import_files(files: &Files) -> Result<Project, Error> {
    let paths: Vec<_> = files.keys().collect();
    ProjectFiles::choose(&paths)?.import(|path| Ok(files[path].clone()))
}

/// The default database, changed and then imported.
fn import(change: impl FnOnce(&mut Game)) -> Project {
    let mut game = Game::default_database();
    change(&mut game);
    import_files(&game.files()).unwrap()
}

fn database(project: &Project) -> Value {
    serde_json::from_str(&project.to_json()).unwrap()
}

fn warnings(project: &Project) -> Vec<&str> {
    project.warnings().iter().map(|warning| &*warning.message).collect()
}

#[track_caller]
fn answer(project: &Project, json: &Value) -> Outcome {
    let outcome = hitsheet::calculate_with(&scenario(json), project.tables());
    let outcome = outcome.unwrap_or_else(|error| panic!("{error} in {json}"));
    assert_sound(&outcome, json);
    outcome
}
