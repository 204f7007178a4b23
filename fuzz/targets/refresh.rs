//! Pages in each markup. Refreshing a second time must change nothing.

#![no_main]

use hitsheet::Tables;
use hitsheet::refresh::{Options, refresh};
use hitsheet::render::{Markup, Writer};

libfuzzer_sys::fuzz_target!(|page: &str| {
    for markup in [Markup::Wikitext, Markup::Html, Markup::Markdown] {
        let writer = Writer::new(markup, Tables::built_in());
        let run = |page: &str| refresh(page, &writer, &Options::default()).map(|done| done.page);
        if let Ok(once) = run(page) {
            assert_eq!(run(&once).as_ref(), Ok(&once));
        }
    }
});
