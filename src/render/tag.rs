//! A scenario as the element that embeds it in a page.

use crate::{Error, Scenario, Tables, text};

/// The tag for a page or a wiki article, with the widget's `options` and the `fallback` text that
/// shows without scripts. It is a `<span>` for the inline view and a `<div>` otherwise.
///
/// # Errors
/// Any fault in the scenario's fields or questions, or an option that the widget lacks.
pub fn embed_tag(
    scenario: &Scenario,
    options: &[(&str, &str)],
    fallback: &str,
    tables: &Tables,
) -> Result<String, Error> {
    if let Some((name, _)) =
        options.iter().find(|(name, _)| !crate::scenario::OPTIONS.contains(name))
    {
        let message = format_args!("The widget has no option {}.", text::Quoted(name));
        return Err(Error::new("unknown_field", message).at(name));
    }
    let element = if options.contains(&("view", "inline")) { "span" } else { "div" };
    let fields = scenario.to_attributes(tables)?;
    let fields = fields.iter().map(|(name, value)| (name.as_str(), value.as_str()));
    let mut tag = format!("<{element} class=\"hitsheet\"");
    for (name, value) in fields.chain(options.iter().copied()) {
        text::append(&mut tag, &format_args!(" data-{name}=\"{}\"", escaped(value)));
    }
    Ok(format!("{tag}>{}</{element}>", escaped(fallback)))
}

/// Text that stays text in HTML and in wikitext.
fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    let mut last = ' ';
    for character in text.chars() {
        // Wikitext reads '' as italics, __WORD__ as a switch and :/ as part of an address.
        let pairs_up = matches!((last, character), ('\'', '\'') | ('_', '_') | (':', '/'));
        if pairs_up || character.is_control() || "&<>\"{}[]|~".contains(character) {
            text::append(&mut escaped, &format_args!("&#{};", u32::from(character)));
        } else {
            escaped.push(character);
        }
        last = character;
    }
    escaped
}
