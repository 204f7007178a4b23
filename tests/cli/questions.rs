//! Sweeps, searches, links and CSV through `calc`.

use crate::hitsheet;
use serde_json::{Value, json};

const SWEEP: &str = r#"{ "calculator": "pw.trick", "trick": "Fireball",
  "sweep": { "field": "victim.resistance", "from": 0, "to": 200, "step": 100, "show": ["damage"] } }"#;
const SOLVE: &str = r#"{ "calculator": "pw.trick", "trick": "Fireball",
  "solve": { "field": "victim.resistance", "value": "damage", "at_most": 150 } }"#;

fn calc(format: &str, scenario: &str) -> String {
    let run = hitsheet(&["calc", "-", "--format", format], scenario);
    // Off a terminal there is no progress bar.
    assert_eq!((run.code, run.errors.as_str()), (0, ""));
    run.output
}

#[test]
fn a_sweep_prints_as_json_text_and_csv() {
    let result: Value = serde_json::from_str(&calc("json", SWEEP)).unwrap();
    assert_eq!(result["table"]["rows"], json!([[0, 400], [100, 200], [200, 134]]));
    assert_eq!(calc("csv", SWEEP), "victim.resistance,damage\n0,400\n100,200\n200,134\n");
    assert!(calc("text", SWEEP).contains("Resistance  Damage (HP)\n         0          400\n"));
}

#[test]
fn a_narrow_grid_prints_as_a_grid() {
    let grid = r#"{"calculator":"pw.trick","sweep":"trick","across":{"field":"journey","to":4}}"#;
    let text = calc("text", grid);
    let words = |line| text.lines().nth(line).unwrap().split_whitespace().collect::<Vec<_>>();
    assert_eq!(words(1), ["Trick", "1", "2", "3", "4"]);
    assert_eq!(words(2), ["Fireball", "400", "500", "600", "700"]);
}

#[test]
fn a_solution_prints_as_json_text_and_csv() {
    assert_eq!(serde_json::from_str::<Value>(&calc("json", SOLVE)).unwrap()["solution"], 167);
    assert!(calc("text", SOLVE).starts_with("You need 167 fire resistance"));
    let csv = calc("csv", SOLVE);
    assert!(csv.starts_with("solution,damage,") && csv.contains("\n167,150,"), "{csv}");
}

#[test]
fn a_link_opens_as_an_argument_or_as_input() {
    let written =
        hitsheet(&["calc", "-", "--format=link", "--base-url=https://example.org/"], SOLVE).output;
    assert!(written.starts_with("https://example.org/#hitsheet/1/pw.trick/"), "{written}");
    assert_eq!(hitsheet(&["calc", written.trim()], "").output, calc("text", SOLVE));
    assert_eq!(calc("text", &written), calc("text", SOLVE));
    let cut = hitsheet(&["calc", &written[..60]], "");
    assert!(cut.code == 1 && cut.errors.contains("damaged or cut off"), "{}", cut.errors);
}
