//! Matching names as people type them, and suggesting the nearest.

use super::{host, is_space};
use std::fmt::{self, Write};

/// How much of a person's text an error repeats, and a suggestion compares.
const LONGEST_ECHO: usize = 60;

/// Lower case, with each run of spaces, underscores and `also` as one underscore.
fn fold(text: &str, also: &[char]) -> String {
    let lowered;
    let text = if text.is_ascii() {
        text
    } else {
        lowered = host::lowercase(text);
        &lowered
    };
    let mut folded = String::with_capacity(text.len());
    let mut after_gap = false;
    for character in text.chars() {
        if character == '_' || is_space(character) || also.contains(&character) {
            after_gap = !folded.is_empty();
            continue;
        }
        if std::mem::take(&mut after_gap) {
            folded.push('_');
        }
        folded.push(if character == '’' { '\'' } else { character.to_ascii_lowercase() });
    }
    folded
}

/// A key, a path or a choice in `snake_case`, however it was spaced.
pub(crate) fn fold_key(text: &str) -> String {
    fold(text, &['-', '.', '[', ']'])
}

/// Whether `typed` means this key or choice.
pub(crate) fn same_key(typed: &str, key: &str) -> bool {
    typed == key || (!start_differently(typed, key) && fold_key(typed) == fold_key(key))
}

/// Whether `typed` means this row's name. Unlike in a key, punctuation counts.
pub(crate) fn same_name(typed: &str, name: &str) -> bool {
    typed == name || (!start_differently(typed, name) && fold(typed, &[]) == fold(name, &[]))
}

/// A shortcut that spares most rows of a table from being folded.
fn start_differently(a: &str, b: &str) -> bool {
    a.bytes()
        .zip(b.bytes())
        .take_while(|(a, b)| a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric())
        .any(|(a, b)| !a.eq_ignore_ascii_case(&b))
}

/// A person's text in quotes, cut short and with control characters blanked.
pub(crate) struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut characters = self.0.chars();
        f.write_char('"')?;
        for character in characters.by_ref().take(LONGEST_ECHO) {
            f.write_char(if character.is_control() { ' ' } else { character })?;
        }
        f.write_str(if characters.next().is_some() { "…\"" } else { "\"" })
    }
}

/// Finds which of the valid spellings is nearest to what was typed.
pub(crate) struct Spelling {
    typed: Vec<u8>,
    best: Option<(usize, String)>,
}

/// Reads ` Did you mean "…"?`, or is empty when there was nothing to offer.
pub(crate) struct Nearest(Option<String>);

impl Spelling {
    pub fn of(typed: &str) -> Self {
        let mut typed = fold_key(typed).into_bytes();
        typed.truncate(LONGEST_ECHO);
        Self { typed, best: None }
    }

    pub fn consider(&mut self, valid: &str) {
        self.consider_as(valid, valid);
    }

    /// Compares with `spelling`, but suggests `valid` should it be the nearest.
    pub fn consider_as(&mut self, spelling: &str, valid: &str) {
        let spelling = fold_key(spelling).into_bytes();
        let typed = &self.typed[..];
        let mut distance = 2 * edit_distance(typed, &spelling);
        // "boulder" means "Rolling boulder", although many letters are missing.
        if typed.len() >= 3 && spelling.windows(typed.len()).any(|part| part == typed) {
            distance = distance.min(3);
        }
        if self.best.as_ref().is_none_or(|(best, _)| distance < *best) {
            self.best = Some((distance, valid.to_owned()));
        }
    }

    pub fn nearest(self) -> Nearest {
        Nearest(self.best.map(|(_, valid)| valid))
    }
}

impl fmt::Display for Nearest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.as_ref().map_or(Ok(()), |valid| write!(f, " Did you mean {}?", Quoted(valid)))
    }
}

/// Letters added, dropped, changed or swapped with a neighbour.
fn edit_distance(a: &[u8], b: &[u8]) -> usize {
    let width = b.len() + 1;
    let mut costs = vec![0; (a.len() + 1) * width];
    for i in 0..=a.len() {
        for j in 0..width {
            let at = i * width + j;
            costs[at] = if i == 0 || j == 0 {
                i + j
            } else {
                let changed = costs[at - width - 1] + usize::from(a[i - 1] != b[j - 1]);
                let best = changed.min(costs[at - width] + 1).min(costs[at - 1] + 1);
                let swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
                if swapped { best.min(costs[at - 2 * width - 2] + 1) } else { best }
            };
        }
    }
    costs[costs.len() - 1]
}
