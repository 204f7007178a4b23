//! Share links. One that is made from a scenario must read back.

#![no_main]

use hitsheet::Tables;
use hitsheet::explore::Link;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let tables = Tables::built_in();
    let scenario = Link::read(text).map(|link| link.scenario).or_else(|_| text.parse());
    if let Ok(link) = scenario.and_then(|scenario| Link::new(&scenario, tables)) {
        assert_eq!(Link::read(&link.fragment()).map(|read| read.fragment()), Ok(link.fragment()));
    }
});
