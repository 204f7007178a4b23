//! Finds the elements of class `hitsheet` in HTML.

use super::{COMPUTED, Call, Found, Holder, Status, entities, find_ignoring_case, invalid};
use std::ops::Range;

/// Tags inside these are only text.
const RAW_TEXT: [&str; 5] = ["script", "style", "textarea", "title", "xmp"];
/// These can hold paragraphs.
const BLOCKS: [&str; 8] =
    ["div", "section", "aside", "figure", "article", "blockquote", "td", "li"];

pub(super) struct HtmlTag<'a> {
    pub place: Range<usize>,
    /// In lower case.
    pub name: String,
    pub closes: bool,
    /// It ends in `/>`.
    pub is_empty: bool,
    pub attributes: Vec<(&'a str, &'a str)>,
}

pub(super) fn scan(page: &str) -> Vec<Found> {
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(tag) = next_tag(page, at) {
        at = tag.place.end;
        if tag.is_call() {
            let (call, end) = read_call(page, &tag);
            found.push(Found { start: tag.place.start, call });
            at = end;
        }
    }
    found
}

/// Also returns where to go on from.
pub(super) fn read_call(page: &str, open: &HtmlTag) -> (Result<Call, Status>, usize) {
    let name = &open.name;
    if RAW_TEXT.contains(&name.as_str()) {
        let message = format_args!("A <{name}> cannot show an answer. Use a <div> or a <span>.");
        return (Err(invalid(message)), open.place.end);
    }
    if open.is_empty {
        let message = format_args!("Write <{name} …></{name}>, so that it can hold a fallback.");
        return (Err(invalid(message)), open.place.end);
    }
    let (mut depth, mut at) = (1, open.place.end);
    let close = loop {
        let Some(tag) = next_tag(page, at) else {
            let message = format_args!("This <{name}> is never closed, so the rest was not read.");
            return (Err(invalid(message)), page.len());
        };
        at = tag.place.end;
        // A missing end tag would otherwise have the next call overwritten.
        if tag.is_call() {
            let message = format_args!("This <{name}> is not closed before the next call.");
            return (Err(invalid(message)), tag.place.start);
        }
        if tag.name == *name {
            depth += if tag.closes { -1 } else { 1 };
        }
        if depth == 0 {
            break tag.place;
        }
    };
    let data = open.attributes.iter().filter_map(|(name, value)| {
        Some((name.to_ascii_lowercase().strip_prefix("data-")?.to_owned(), *value))
    });
    if data.clone().any(|(_, value)| value.contains("{{") || value.contains("{%")) {
        return (Err(COMPUTED), close.end);
    }
    let call = Call {
        parameters: data.map(|(name, value)| (name, entities::decode(value))).collect(),
        fallback: open.place.end..close.start,
        holder: match name.as_str() {
            "span" => Holder::Span,
            name if BLOCKS.contains(&name) => Holder::Block,
            _ => Holder::Phrase,
        },
    };
    (Ok(call), close.end)
}

/// The next tag that is not in a comment. It takes in any script or the like that it opens.
fn next_tag(page: &str, mut at: usize) -> Option<HtmlTag<'_>> {
    loop {
        at += page[at..].find('<')?;
        if page[at..].starts_with("<!--") {
            at += 2 + page[at + 2..].find("-->")?;
        } else if HtmlTag::starts_at(page, at) {
            let mut tag = HtmlTag::read(page, at)?;
            if !tag.closes && !tag.is_empty && RAW_TEXT.contains(&tag.name.as_str()) {
                tag.place.end =
                    find_ignoring_case(page, tag.place.end, &format!("</{}", tag.name))?;
            }
            return Some(tag);
        } else {
            at += 1;
        }
    }
}

impl<'a> HtmlTag<'a> {
    pub fn starts_at(page: &str, at: usize) -> bool {
        matches!(page.as_bytes()[at..], [b'<', b'/', first, ..] | [b'<', first, ..] if first.is_ascii_alphabetic())
    }

    /// Reads the tag that starts here, unless the page ends inside it.
    pub fn read(page: &'a str, start: usize) -> Option<Self> {
        let is_space = |character: char| character.is_ascii_whitespace();
        let ends_name = |character| is_space(character) || matches!(character, '/' | '>');
        let closes = page[start..].starts_with("</");
        let rest = &page[start + 1 + usize::from(closes)..];
        let (name, mut rest) = rest.split_at(rest.find(ends_name)?);
        let mut attributes = Vec::new();
        loop {
            let trimmed = rest.trim_start_matches(|c| is_space(c) || c == '/');
            if let Some(after) = trimmed.strip_prefix('>') {
                let is_empty = rest[..rest.len() - trimmed.len()].ends_with('/');
                let (place, name) = (start..page.len() - after.len(), name.to_ascii_lowercase());
                return Some(Self { place, name, closes, is_empty, attributes });
            }
            let (key, after) = trimmed.split_at(trimmed.find(|c| ends_name(c) || c == '=')?);
            rest = after;
            let Some(after) = after.trim_start_matches(is_space).strip_prefix('=') else {
                continue;
            };
            let after = after.trim_start_matches(is_space);
            let value;
            (value, rest) = match after.chars().next()? {
                quote @ ('"' | '\'') => after[1..].split_once(quote)?,
                _ => after.split_at(after.find(|c| is_space(c) || c == '>')?),
            };
            attributes.push((key, value));
        }
    }

    pub fn is_call(&self) -> bool {
        // MDX spells it className.
        let is_class = |name: &str| name.eq_ignore_ascii_case("class") || name == "className";
        let classes = self.attributes.iter().find(|(name, _)| is_class(name));
        let has = |classes: &str| classes.split_ascii_whitespace().any(|class| class == "hitsheet");
        !self.closes && classes.is_some_and(|(_, classes)| has(classes))
    }
}
