//! Finds the elements in Markdown: those in its HTML, and not those that its code only shows.

use super::{Found, Status, blank, elements};
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

pub(super) fn scan(page: &str) -> Vec<Found> {
    let mark = if page.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 };
    let options = Options::ENABLE_TABLES | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let (mut html, mut indented) = (String::with_capacity(page.len()), Vec::new());
    // The parser does not see a lone carriage return as the end of every kind of line.
    let text = if page.contains('\n') { page.into() } else { page.replace('\r', "\n") };
    for (event, place) in Parser::new_ext(&text[mark..], options).into_offset_iter() {
        let (start, source) = (place.start + mark, &text[mark..][place]);
        match event {
            Event::Html(_) | Event::InlineHtml(_) if start >= html.len() => {
                html += &blank(&page[html.len()..start]);
                html += &without_quote_marks(source);
            }
            // Some dialects indent the text of a note or a tab, where the call would be live.
            Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) => {
                let call = Status::Skipped("It is indented, so it counts as a code block.");
                let shown = elements::scan(source).into_iter();
                indented.extend(
                    shown.map(|at| Found { start: start + at.start, call: Err(call.clone()) }),
                );
            }
            _ => {}
        }
    }
    let mut found = elements::scan(&html);
    found.extend(indented);
    found.sort_by_key(|found| found.start);
    found
}

/// A tag that runs over several lines of a quotation would seem to end at the next line's `>`.
fn without_quote_marks(tag: &str) -> String {
    let mut lines = tag.split_inclusive('\n');
    let mut unmarked = lines.next().unwrap_or_default().to_owned();
    for line in lines {
        let rest = line.trim_start_matches([' ', '\t', '>']);
        let rest = if rest.is_empty() && line.ends_with('>') { ">" } else { rest };
        unmarked.extend([&blank(&line[..line.len() - rest.len()]), rest]);
    }
    unmarked
}
