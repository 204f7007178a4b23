//! The commands in the README and the docs run, and print what the pages say.

use crate::fixture::Game;
use crate::hitsheet;
use crate::projects::folder;
use serde_json::Value;
use std::fs;
use std::path::Path;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

pub fn page(name: &str) -> String {
    fs::read_to_string(Path::new(ROOT).join(name)).unwrap().replace("\r\n", "\n")
}

pub fn pages() -> Vec<String> {
    let docs = fs::read_dir(Path::new(ROOT).join("docs")).unwrap();
    let names = docs.map(|file| format!("docs/{}", file.unwrap().file_name().display()));
    let is_page = |name: &String| Path::new(name).extension().is_some_and(|end| end == "md");
    names.filter(is_page).chain(["README.md".into()]).collect()
}

/// The page's fenced examples in this language.
pub fn examples(name: &str, language: &str) -> Vec<String> {
    let text = page(name);
    let fenced = text.split("```").skip(1).step_by(2);
    fenced
        .filter_map(|code| code.strip_prefix(language)?.strip_prefix('\n'))
        .map(Into::into)
        .collect()
}

fn parse(json: &str) -> Value {
    serde_json::from_str(json).unwrap()
}

fn calc(scenario: &str) -> Value {
    parse(&hitsheet(&["calc", "-", "--format", "json"], scenario).output)
}

/// A folder with each file that a command names.
#[cfg(unix)]
fn workplace() -> String {
    let mut game = Game::default_database();
    // A report on every troop would be slow.
    game.0.get_mut("Troops").unwrap().items().truncate(2);
    let mut files: crate::fixture::Files =
        game.files().into_iter().map(|(path, bytes)| (format!("MyGame/{path}"), bytes)).collect();
    let tags = examples("docs/embedding.md", "html").concat();
    for (name, text) in [
        ("fireball.json", examples("docs/scenarios.md", "json").remove(0)),
        ("fight.json", examples("docs/rmxp.md", "json").remove(0)),
        ("Fireball.wiki", examples("docs/static.md", "text").remove(0)),
        ("guide.md", tags.clone()),
        ("index.html", tags),
        ("docs/embedding.md", page("docs/embedding.md")),
    ] {
        files.insert(name.into(), text.into());
    }
    folder("docs", &files)
}

/// A comment on the line below a command is a line that it prints.
#[cfg(unix)]
#[test]
fn every_command_runs_and_prints_what_is_shown() {
    let (workplace, mut ran) = (workplace(), 0);
    for script in pages().iter().flat_map(|name| examples(name, "sh")) {
        let mut printed = String::new();
        for line in script.lines() {
            if let Some(shown) = line.strip_prefix("# ") {
                assert!(printed.lines().any(|line| line == shown), "{shown:?} in {printed}");
            } else if !line.starts_with("npm ") && !line.starts_with("cargo install ") {
                // Those build or install Hitsheet itself, which `tests/packages` does.
                let line = line.replace("cargo run --release --", "hitsheet");
                let script = format!("hitsheet() {{ \"$PROGRAM\" \"$@\"; }}\n{line}");
                let mut shell = std::process::Command::new("sh");
                shell.args(["-c", &script]).env("PROGRAM", env!("CARGO_BIN_EXE_hitsheet"));
                let run = shell.current_dir(&workplace).output().unwrap();
                let errors = String::from_utf8_lossy(&run.stderr);
                assert!(run.status.success(), "{line}: {errors}");
                (printed, ran) = (String::from_utf8(run.stdout).unwrap(), ran + 1);
            }
        }
    }
    assert!(ran >= 7, "only {ran} commands were found");
}

#[test]
fn the_error_is_as_shown() {
    let shown = parse(&examples("docs/scenarios.md", "json")[1]);
    assert_eq!(calc(r#"{"calculator":"pw.trick","trick":"Firebal"}"#), shown);
}

#[test]
fn the_questions_have_the_answers_shown() {
    let (text, asked) = (page("docs/questions.md"), examples("docs/questions.md", "json"));
    let table = &calc(&asked[0])["table"];
    for key in ["columns", "rows"] {
        let shown = format!("`{}`", table[key].to_string().replace(',', ", "));
        assert!(text.contains(&shown), "{shown}");
    }
    let quoted = text.lines().find_map(|line| line.strip_prefix("> ")).unwrap();
    assert_eq!(calc(&asked[1])["summary"], quoted.replace("**", ""));
}

#[test]
fn the_unit_is_read_as_written() {
    let unit = &examples("docs/mom.md", "json")[0];
    let result = calc(&format!(r#"{{"calculator":"mom.defense","defender":{unit}}}"#));
    assert_eq!(result["inputs"]["defender.defense"], parse(unit)["defense"]);
}

#[test]
fn the_saved_database_is_an_excerpt_of_a_real_one() {
    let files = Game::default_database().files();
    let saved = parse(&hitsheet(&["import", &folder("docs-saved", &files)], "").output);
    for (key, shown) in parse(&examples("docs/rmxp-projects.md", "json")[0]).as_object().unwrap() {
        match shown.as_array() {
            Some(rows) => assert_eq!(rows[..], saved[key].as_array().unwrap()[..rows.len()]),
            None => assert_eq!(*shown, saved[key]),
        }
    }
}
