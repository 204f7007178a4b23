//! Flat attributes, as a `name=value` on each line.

#![no_main]

use hitsheet::{Tables, Tag};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let pairs: Vec<_> = text.lines().filter_map(|line| line.split_once('=')).collect();
    if let Ok(tag) = Tag::read(&pairs, Tables::built_in()) {
        hitsheet_fuzz::exercise(&tag.scenario, Tables::built_in());
    }
});
