//! Static wikitext, Markdown and HTML. `tests/wiki` checks how a wiki renders the first.

use crate::hitsheet;

const FIREBALL: &str = r#""calculator": "pw.trick", "trick": "Fireball""#;
const SWEEP: &str =
    r#""sweep": { "field": "victim.resistance", "values": [0, 100], "show": ["damage"] }"#;

fn printed(fields: &str, arguments: &[&str]) -> String {
    let run = hitsheet(&[&["calc", "-", "--format"], arguments].concat(), format!("{{{fields}}}"));
    assert_eq!((run.code, run.errors.as_str()), (0, ""));
    run.output
}

#[test]
fn wikitext_has_the_answer_the_table_and_the_working_and_no_bar() {
    let wikitext = printed(&format!("{FIREBALL}, {SWEEP}"), &["wikitext"]);
    assert!(wikitext.starts_with("Fireball deals '''400''' fire damage.\n\n<table"), "{wikitext}");
    assert!(wikitext.contains(r#"<tr><td align="right">100</td><td align="right">200</td></tr>"#));
    assert!(wikitext.contains("\n# "), "{wikitext}");
    assert!(!wikitext.contains('|') && !wikitext.contains("#hitsheet"), "{wikitext}");
}

#[test]
fn markdown_has_them_too() {
    let markdown = printed(&format!("{FIREBALL}, {SWEEP}"), &["markdown"]);
    assert!(markdown.starts_with("Fireball deals **400** fire damage.\n\n| "), "{markdown}");
    assert!(markdown.contains("| ---: | ---: |\n| 0 | 400 |\n| 100 | 200 |\n"), "{markdown}");
    assert!(markdown.contains("\n1. "), "{markdown}");
}

#[test]
fn two_fields_make_a_grid() {
    let across = r#""across": { "field": "journey", "values": [1, 4] }"#;
    let markdown = printed(&format!("{FIREBALL}, {SWEEP}, {across}"), &["markdown"]);
    assert!(markdown.contains("| 0 | 400 | 700 |\n| 100 | 200 | 350 |\n"), "{markdown}");
}

#[test]
fn a_row_that_only_stands_in_for_the_rest_gives_no_sentence() {
    let html = printed(r#""calculator": "pw.trick", "sweep": { "field": "trick" }"#, &["html"]);
    assert!(html.starts_with("<table>") && html.contains("<td>Fireball</td>"), "{html}");
}

#[test]
fn a_table_too_long_for_a_page_says_that_it_was_cut() {
    let sweep = r#""sweep": { "field": "damage", "from": 1, "to": 6000, "show": ["damage"] }"#;
    let wikitext = printed(&format!("{FIREBALL}, {sweep}"), &["wikitext"]);
    assert!(wikitext.contains("''These are the first 5,000 of 6,000 rows.''"));
}

#[test]
fn a_link_opens_the_same_scenario_at_the_page_that_was_named() {
    let markdown = printed(FIREBALL, &["markdown", "--base-url", "https://example.org/a b(1)#old"]);
    let (_, address) = markdown.trim_end().rsplit_once("](").unwrap();
    assert!(address.starts_with("https://example.org/a%20b%281%29#hitsheet/1/"), "{address}");
    let opened = hitsheet(&["calc", address], "");
    assert!(opened.output.starts_with("Fireball deals 400 fire damage."), "{}", opened.errors);

    let wikitext = printed(FIREBALL, &["wikitext", "--help-page"]);
    assert!(wikitext.contains("[{{fullurl:Help:Hitsheet}}#hitsheet/1/pw.trick/"), "{wikitext}");
}

#[test]
fn a_link_that_is_not_to_a_web_page_is_refused() {
    let arguments = ["calc", "-", "--format", "html", "--base-url", "javascript:alert(1)"];
    let run = hitsheet(&arguments, format!("{{{FIREBALL}}}"));
    assert_eq!((run.code, run.output.as_str()), (1, ""));
    assert!(run.errors.contains("must start with https://"), "{}", run.errors);
}

#[test]
fn markup_in_a_name_stays_text_in_markdown() {
    let name = "<b>*a*</b> [x](y) `c` _d_ |e| www.f.org";
    let sweep = format!(r#""sweep": {{ "field": "trick", "values": ["Fireball", "{name}"] }}"#);
    let markdown = printed(&format!(r#""calculator": "pw.trick", {sweep}"#), &["markdown"]);
    let mut texts = String::new();
    for event in pulldown_cmark::Parser::new_ext(&markdown, pulldown_cmark::Options::all()) {
        if let pulldown_cmark::Event::Text(text) = event {
            texts += &text;
        }
    }
    assert!(texts.contains(&format!("Unknown trick \"{name}\"")), "{texts}");
}

#[test]
fn the_template_call_is_already_fresh() {
    let call = printed(&format!("{FIREBALL}, {SWEEP}"), &["template"]);
    assert!(call.starts_with("{{Hitsheet|calculator=pw.trick|trick=Fireball|sweep-"), "{call}");
    let run = hitsheet(&["refresh", "-", "--check"], &call);
    assert_eq!(run.output, "-: 1 up to date, 0 stale, 0 invalid, 0 skipped\n");
}
