//! Follows `docs/adding-a-calculator.md` in a copy of the crate that has no front end in it.
//! The other pages' Rust is compiled in the same build.

use crate::docs::{ROOT, examples, page, pages};
use serde_json::Value;
use std::fs;
use std::path::Path;
use std::process::Command;

const GUIDE: &str = "docs/adding-a-calculator.md";

/// Stands in for the command line, which would take far longer to build.
const PROGRAM: &str = r#"
fn main() {
    let scenario = std::env::args().nth(1).unwrap().parse().unwrap();
    println!("{}", hitsheet::calculate(&scenario).unwrap().to_json());
    println!("{}", hitsheet::catalog());
    println!("{}", hitsheet::resist(700.0, 100.0));
    hitsheet::docs().unwrap();
}
"#;

fn copy(from: &Path, to: &Path) {
    if from.is_dir() {
        fs::create_dir_all(to).unwrap();
        for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
            copy(&entry.path(), &to.join(entry.file_name()));
        }
    } else {
        fs::write(to, fs::read(from).unwrap()).unwrap();
    }
}

/// Applies a diff whose hunks stand apart by blank lines.
fn patch(mut text: String, diff: &str) -> String {
    for hunk in diff.split("\n\n") {
        let [old, new] = ['+', '-'].map(|other| {
            let kept = hunk.lines().filter(|line| !line.starts_with(other));
            kept.map(|line| &line[1..]).collect::<Vec<_>>().join("\n")
        });
        assert_eq!(text.matches(&old).count(), 1, "{old}");
        text = text.replace(&old, &new);
    }
    text
}

/// The crate's root, with each other page's Rust inside a function.
fn with_other_examples(root: &str) -> String {
    let inside = "docs/architecture.md";
    let others = pages().into_iter().filter(|name| name != GUIDE && name != inside);
    let outside: String = others.flat_map(|name| examples(&name, "rust")).collect();
    let rule = examples(inside, "rust").concat();
    format!(
        "{root}
        pub fn resist(base: f64, r: f64) -> f64 {{
            use crate::{{outcome::formula, text::Num}};
            let work = &mut outcome::Work::quiet();
            {rule}
            damage
        }}
        pub fn docs() -> Result<(), Error> {{
            use crate as hitsheet;
            {outside}
            Ok(())
        }}"
    )
}

#[test]
fn a_calculator_added_as_the_guide_says_answers_and_is_in_the_catalog() {
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR")).join("new-calculator");
    let checkout = scratch.join("checkout");
    let _ = fs::remove_dir_all(&checkout);
    fs::create_dir_all(&checkout).unwrap();
    for name in ["Cargo.toml", "Cargo.lock", "README.md", "build", "data", "src"] {
        copy(&Path::new(ROOT).join(name), &checkout.join(name));
    }
    let guide = page(GUIDE);
    let mut named = guide.split('`').filter(|words| words.starts_with("src/"));
    let (rule, list) = (named.next().unwrap(), named.next().unwrap());
    for (path, text) in [
        (rule, examples(GUIDE, "rust").concat()),
        (list, patch(page(list), &examples(GUIDE, "diff")[0])),
        ("src/lib.rs", with_other_examples(&page("src/lib.rs"))),
        ("src/bin/ask.rs", PROGRAM.into()),
    ] {
        fs::write(checkout.join(path), text).unwrap();
    }

    let vector: Value = serde_json::from_str(&examples(GUIDE, "jsonl")[0]).unwrap();
    let run = Command::new(env!("CARGO"))
        .args("run --quiet --offline --no-default-features --features pw --bin ask".split(' '))
        .arg(vector["scenario"].to_string())
        .env("CARGO_TARGET_DIR", scratch.join("target"))
        .envs([("CARGO_PROFILE_DEV_OPT_LEVEL", "0"), ("CARGO_PROFILE_DEV_DEBUG", "0")])
        .current_dir(&checkout)
        .output()
        .unwrap();
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
    let printed = serde_json::Deserializer::from_slice(&run.stdout).into_iter::<Value>();
    let [result, catalog, resisted] = &printed.map(Result::unwrap).collect::<Vec<_>>()[..] else {
        panic!("{}", String::from_utf8_lossy(&run.stdout));
    };
    assert_eq!(result["values"], vector["expect"]["values"]);
    assert!(guide.contains(result["summary"].as_str().unwrap()), "{}", result["summary"]);
    let listed = catalog["calculators"].as_array().unwrap().last().unwrap();
    assert_eq!(listed["example"], vector["scenario"]);
    assert_eq!([&listed["fields"][0]["label"], &listed["values"][0]["key"]], ["HP", "hits"]);
    assert_eq!(*resisted, 350);
}
