//! Compiles the CSV tables in `data/` into Rust constants, so a bad cell stops the build.

mod mom;
mod pw;
mod rmxp;
mod table;

use std::path::Path;
use std::{env, fs};

fn main() {
    println!("cargo::rerun-if-changed=data");
    let folder = env::var("OUT_DIR").expect("cargo sets OUT_DIR");
    for (game, source) in [("pw", pw::source()), ("mom", mom::source()), ("rmxp", rmxp::source())] {
        fs::write(Path::new(&folder).join(format!("{game}.rs")), source)
            .expect("OUT_DIR is writable");
    }
}
