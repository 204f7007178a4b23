//! A project's file, tried under each name. What imports must save and load again.

#![no_main]

use hitsheet::rmxp::{Project, ProjectFiles};

const FILES: &str = "Actors Classes Skills Items Weapons Armors Enemies Troops States System";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for name in FILES.split(' ') {
        let files = ProjectFiles::choose(&[format!("{name}.rxdata")]).unwrap();
        if let Ok(project) = files.import(|_| Ok(bytes.to_vec())) {
            let saved = project.to_json();
            assert_eq!(saved.parse::<Project>().map(|loaded| loaded.to_json()), Ok(saved));
        }
    }
});
